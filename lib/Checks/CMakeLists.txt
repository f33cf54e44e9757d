cuplumb_library(cuplumbChecks
  AllocatorAlignment.cpp
  ByteCast.cpp
  Checks.cpp
  IncompleteGuard.cpp
  MemcpyDirection.cpp
  MemcpyReversed.cpp
  MemcpySize.cpp
  MemorySpace.cpp
  MisalignedAccess.cpp
  Reporter.cpp
  UnderalignedObject.cpp
  VectorCast.cpp
  Wording.cpp
  DEPENDS cuplumbAnalysis
)
target_precompile_headers(cuplumbChecks REUSE_FROM cuplumbAnalysis)
