cuplumb_unit_test(AnalysisTests
  ArchiveTest.cpp
  Builder.cpp
  ChecksTest.cpp
  LinkTest.cpp
  MemoryTest.cpp
  SummaryTest.cpp
  DEPENDS cuplumbLink
  PRECOMPILE <gmock/gmock.h> <cuplumb/Link/Link.h>
)
