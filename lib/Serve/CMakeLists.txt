cuplumb_library(cuplumbServe
  Board.cpp
  Documents.cpp
  Lane.cpp
  Markers.cpp
  Server.cpp
  DEPENDS cuplumbDriver
)
target_precompile_headers(cuplumbServe REUSE_FROM cuplumbReport)
