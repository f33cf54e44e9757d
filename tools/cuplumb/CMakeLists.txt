find_library(CLANG_CPP_LIBRARY clang-cpp PATHS ${LLVM_LIBRARY_DIR} NO_DEFAULT_PATH REQUIRED)

add_executable(cuplumb
  Explain.cpp
  Main.cpp
  Modules.cpp
  Path.cpp
  ReportOptions.cpp
)
target_compile_definitions(cuplumb PRIVATE CUPLUMB_VERSION="${PROJECT_VERSION}")
target_link_libraries(cuplumb PRIVATE
  cuplumbChecks
  cuplumbReport
  ${CLANG_CPP_LIBRARY} LLVM
)
