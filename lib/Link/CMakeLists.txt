cuplumb_library(cuplumbLink
  CallGraph.cpp
  FieldTable.cpp
  Link.cpp
  Programs.cpp
  Roots.cpp
  Scheduler.cpp
  Tasks.cpp
  DEPENDS cuplumbChecks cuplumbSummary
)
target_precompile_headers(cuplumbLink REUSE_FROM cuplumbEngine)
