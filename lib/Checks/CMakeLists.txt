cuplumb_library(cuplumbChecks
  AllocatorAlignment.cpp
  ByteCast.cpp
  Checker.cpp
  Checks.cpp
  IncompleteGuard.cpp
  MemcpyDirection.cpp
  MemcpyReversed.cpp
  MemcpySize.cpp
  MemorySpace.cpp
  Merging.cpp
  MisalignedAccess.cpp
  UnderalignedObject.cpp
  VectorCast.cpp
  Evidence/Context.cpp
  Evidence/Copy.cpp
  Evidence/Cursor.cpp
  Evidence/DataFlow.cpp
  Evidence/Notes.cpp
  Evidence/Sections.cpp
  Evidence/Spaces.cpp
  Evidence/Suspect.cpp
  Evidence/Tails.cpp
  Evidence/Witnesses.cpp
  DEPENDS cuplumbEngine
)
target_precompile_headers(cuplumbChecks REUSE_FROM cuplumbEngine)
