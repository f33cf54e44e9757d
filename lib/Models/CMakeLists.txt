cuplumb_library(cuplumbModels
  Calls.cpp
  Containers.cpp
  InlinePTX.cpp
  DEPENDS cuplumbTarget
)
