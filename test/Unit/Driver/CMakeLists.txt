cuplumb_unit_test(DriverTests
  CacheTest.cpp
  CompileFlagsTest.cpp
  ConfigTest.cpp
  DatabaseTest.cpp
  PrefixTest.cpp
  DEPENDS cuplumbDriver
  PRECOMPILE <gmock/gmock.h> <llvm/Support/FileSystem.h>
)
