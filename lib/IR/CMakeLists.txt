cuplumb_library(cuplumbIR
  Entities.cpp
  Node.cpp
  DEPENDS cuplumbModels
)
