cuplumb_library(cuplumbChecks
  Checks.cpp
)
