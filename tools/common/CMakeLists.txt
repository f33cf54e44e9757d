# Each module links cuplumbReport in its own way.
cuplumb_library(cuplumbInClang
  InClang.cpp
  DEPENDS cuplumbConfig cuplumbFrontend cuplumbLink
)
target_include_directories(cuplumbInClang PUBLIC .)
target_precompile_headers(cuplumbInClang REUSE_FROM cuplumbReport)

# A module that Clang or clang-tidy loads. It exports nothing of the libraries
# in it, so that it cannot take over a symbol of the program or of another
# module.
function(cuplumb_clang_module name)
  add_library(${name} MODULE ${ARGN})
  set_target_properties(${name} PROPERTIES PREFIX "")
  target_link_libraries(${name} PRIVATE cuplumbInClang)
  target_link_options(${name} PRIVATE LINKER:--exclude-libs,ALL)
endfunction()
