cuplumb_library(cuplumbIR
  Entities.cpp
  Node.cpp
  Packed.cpp
  DEPENDS cuplumbModels
)
