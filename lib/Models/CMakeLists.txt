cuplumb_library(cuplumbModels
  Arguments.cpp
  Calls.cpp
  Containers.cpp
  InlinePTX.cpp
  Tensors.cpp
  DEPENDS cuplumbTarget
)
