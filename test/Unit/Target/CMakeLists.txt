cuplumb_unit_test(TargetTests
  AccessesTest.cpp
  InlinePTXTest.cpp
  SyntaxTest.cpp
  DEPENDS cuplumbModels cuplumbTarget
  PRECOMPILE <gmock/gmock.h> <llvm/Support/FormatVariadic.h>
)
