cmake_minimum_required(VERSION 3.25)
project(cuplumb VERSION 0.1.0 LANGUAGES C CXX)

option(CUPLUMB_WERROR "Treat compiler warnings as errors" OFF)
option(CUPLUMB_BUILD_TESTS "Build the tests" ON)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/cuplumb)

find_package(LLVM 22.1 REQUIRED CONFIG HINTS /usr/lib/llvm-22)

add_compile_options(-Wall -Wextra -Wno-unused-parameter -Wno-missing-field-initializers
                    $<$<BOOL:${CUPLUMB_WERROR}>:-Werror>)
include_directories(include)
include_directories(SYSTEM ${LLVM_INCLUDE_DIRS})

# A static library of the core. It links no LLVM library: the modules take
# those symbols from the program that loads them.
function(cuplumb_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "DEPENDS;PRECOMPILE")
  add_library(${name} STATIC ${arg_UNPARSED_ARGUMENTS})
  target_link_libraries(${name} PUBLIC ${arg_DEPENDS})
  if(arg_PRECOMPILE)
    target_precompile_headers(${name} PRIVATE ${arg_PRECOMPILE})
  endif()
endfunction()

add_subdirectory(lib)
add_subdirectory(tools)
if(CUPLUMB_BUILD_TESTS)
  add_subdirectory(test)
endif()
