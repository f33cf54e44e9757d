find_package(GTest REQUIRED CONFIG)
find_library(CLANG_CPP_LIBRARY clang-cpp PATHS ${LLVM_LIBRARY_DIR} NO_DEFAULT_PATH REQUIRED)

# A GoogleTest program. lit finds it by its name, which must end in "Tests".
function(cuplumb_unit_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "DEPENDS;PRECOMPILE")
  if(NOT name MATCHES "Tests$")
    message(FATAL_ERROR "lit would not run ${name}: the name must end in 'Tests'")
  endif()
  add_executable(${name} ${arg_UNPARSED_ARGUMENTS})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  # Optimising GoogleTest's macros takes far longer than running them.
  target_compile_options(${name} PRIVATE -O0)
  target_link_libraries(${name} PRIVATE ${arg_DEPENDS} GTest::gmock GTest::gtest_main
                        ${CLANG_CPP_LIBRARY} LLVM)
  if(arg_PRECOMPILE)
    target_precompile_headers(${name} PRIVATE <gtest/gtest.h> ${arg_PRECOMPILE})
  endif()
endfunction()

configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

file(GLOB layers CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(layer IN LISTS layers)
  cmake_path(GET layer PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
