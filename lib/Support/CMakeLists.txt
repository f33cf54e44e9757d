cuplumb_library(cuplumbSupport
  Output.cpp
  Process.cpp
  Unsaved.cpp
)
