# The CMake package of cuplumb: find_package(cuplumb).

if(CMAKE_VERSION VERSION_LESS 3.20)
  set(cuplumb_FOUND FALSE)
  set(cuplumb_NOT_FOUND_MESSAGE "cuplumb needs CMake 3.20 or later")
  return()
endif()

cmake_policy(PUSH)
cmake_policy(VERSION 3.20)

get_filename_component(cuplumb_EXECUTABLE "${CMAKE_CURRENT_LIST_DIR}" REALPATH)
get_filename_component(cuplumb_EXECUTABLE "${cuplumb_EXECUTABLE}/../../../bin/cuplumb" ABSOLUTE)
if(NOT TARGET cuplumb::cuplumb)
  add_executable(cuplumb::cuplumb IMPORTED GLOBAL)
  set_target_properties(cuplumb::cuplumb PROPERTIES IMPORTED_LOCATION "${cuplumb_EXECUTABLE}")
endif()

# cuplumb_check(<target> [EXCLUDE_FROM_ALL] [<option of cuplumb check>...])
#
# Adds the target cuplumb-check-<target>, which checks the sources of <target>
# once that is built, and fails on a finding. cuplumb-check runs all of them.
function(cuplumb_check target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "EXCLUDE_FROM_ALL" "" "")
  if(NOT TARGET ${target})
    message(FATAL_ERROR "cuplumb_check: there is no target named '${target}'")
  endif()
  if(NOT arg_EXCLUDE_FROM_ALL)
    set(all ALL)
  else()
    set(all "")
  endif()

  set_target_properties(${target} PROPERTIES EXPORT_COMPILE_COMMANDS ON)
  get_target_property(folder ${target} SOURCE_DIR)
  set(sources "$<TARGET_PROPERTY:${target},SOURCES>")
  add_custom_target(cuplumb-check-${target} ${all}
    COMMAND cuplumb::cuplumb check -p "${CMAKE_BINARY_DIR}"
            "$<FILTER:${sources},INCLUDE,[.](cu|c|cc|cpp|cxx|cuh|h|hpp)$>"
            ${arg_UNPARSED_ARGUMENTS}
    WORKING_DIRECTORY "${folder}"
    COMMENT "Checking ${target} with cuplumb"
    COMMAND_EXPAND_LISTS VERBATIM
  )
  # Its generated headers have to exist.
  add_dependencies(cuplumb-check-${target} ${target})

  if(NOT TARGET cuplumb-check)
    add_custom_target(cuplumb-check)
  endif()
  add_dependencies(cuplumb-check cuplumb-check-${target})
endfunction()

# cuplumb_instrument(<target> [<option of cuplumb instrument>...])
#
# Compiles the CUDA sources of <target> with the run-time asserts, in place of
# any other compiler launcher.
function(cuplumb_instrument target)
  if(NOT TARGET ${target})
    message(FATAL_ERROR "cuplumb_instrument: there is no target named '${target}'")
  endif()
  get_target_property(program cuplumb::cuplumb IMPORTED_LOCATION)
  set_property(TARGET ${target} PROPERTY CUDA_COMPILER_LAUNCHER "${program}" instrument ${ARGN})
endfunction()

cmake_policy(POP)
