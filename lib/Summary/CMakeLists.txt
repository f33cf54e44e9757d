cuplumb_library(cuplumbSummary
  Apply.cpp
  Extract.cpp
  FieldFacts.cpp
  Pruning.cpp
  Substitution.cpp
  DEPENDS cuplumbEngine
)
target_precompile_headers(cuplumbSummary REUSE_FROM cuplumbEngine)
