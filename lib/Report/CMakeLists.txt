# Pages.inc holds the pages of docs/checks as the cases of a StringSwitch.
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/checks/*.md)
add_custom_command(
  OUTPUT Pages.inc
  COMMAND ${CMAKE_COMMAND} "-DPAGES=${pages}" -P ${CMAKE_CURRENT_SOURCE_DIR}/EmbedPages.cmake
  DEPENDS EmbedPages.cmake ${pages}
  VERBATIM
)

# Only its reader of NOLINT comments is linked in.
find_library(CLANG_TIDY_LIBRARY libclangTidy.a PATHS ${LLVM_LIBRARY_DIR} NO_DEFAULT_PATH REQUIRED)

cuplumb_library(cuplumbReport
  Baseline.cpp
  Capture.cpp
  Changes.cpp
  Contracts.cpp
  Diagnostic.cpp
  Findings.cpp
  Fixes.cpp
  GitHub.cpp
  Pages.cpp
  Pages.inc
  Placement.cpp
  Sarif.cpp
  Sources.cpp
  Specificity.cpp
  Text.cpp
  DEPENDS cuplumbLink cuplumbSupport ${CLANG_TIDY_LIBRARY}
  PRECOMPILE <clang/AST/ASTContext.h> <clang/Basic/SourceManager.h> <llvm/Support/JSON.h>
)
target_include_directories(cuplumbReport PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
