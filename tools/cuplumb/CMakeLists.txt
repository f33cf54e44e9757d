find_library(CLANG_CPP_LIBRARY clang-cpp PATHS ${LLVM_LIBRARY_DIR} NO_DEFAULT_PATH REQUIRED)

add_executable(cuplumb
  Main.cpp
)
target_compile_definitions(cuplumb PRIVATE CUPLUMB_VERSION="${PROJECT_VERSION}")
target_link_libraries(cuplumb PRIVATE
  cuplumbChecks
  ${CLANG_CPP_LIBRARY} LLVM
)
