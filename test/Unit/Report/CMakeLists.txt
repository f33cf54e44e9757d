cuplumb_unit_test(ReportTests
  BaselineTest.cpp
  ChangesTest.cpp
  DiagnosticTest.cpp
  FixesTest.cpp
  FormatsTest.cpp
  DEPENDS cuplumbReport
  PRECOMPILE <gmock/gmock.h> <clang/Basic/SourceManager.h> <llvm/Support/JSON.h>
)
