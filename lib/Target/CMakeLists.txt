cuplumb_library(cuplumbTarget
  Accesses.cpp
  Constants.cpp
  Intrinsics.cpp
  Scopes.cpp
  Syntax.cpp
)
