cuplumb_unit_test(ProjectTests
  CacheTest.cpp
  CompileFlagsTest.cpp
  ConfigTest.cpp
  DatabaseTest.cpp
  PrefixTest.cpp
  DEPENDS cuplumbProject
  PRECOMPILE <gmock/gmock.h> <llvm/Support/FileSystem.h>
)
