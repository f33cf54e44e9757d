cuplumb_library(cuplumbTarget
  Accesses.cpp
  Constants.cpp
  Intrinsics.cpp
  Origins.cpp
  Scopes.cpp
  Syntax.cpp
)
