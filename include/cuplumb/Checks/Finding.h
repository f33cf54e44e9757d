// What a check reports, in terms of the AST that it was run on.

#ifndef CUPLUMB_CHECKS_FINDING_H
#define CUPLUMB_CHECKS_FINDING_H

#include "clang/Basic/Diagnostic.h"
#include <string>
#include <vector>

namespace clang {
class FunctionDecl;
} // namespace clang

namespace cuplumb {

struct Note {
  clang::SourceLocation Location;
  std::string Message;
  /// Edits that belong together, in file locations.
  std::vector<clang::FixItHint> Fix;
  /// Whether the edits may be applied without a person reading them.
  bool FixIsSafe = false;
};

struct Finding {
  /// The full name, such as "cuplumb-byte-cast".
  llvm::StringRef Check;
  /// Never in a system header, but possibly in a macro.
  clang::SourceLocation Location;
  clang::SourceRange Range;
  std::string Message;
  std::vector<Note> Notes;
  /// The function that holds Location.
  const clang::FunctionDecl *Function = nullptr;
  /// Where the defect happens. Both hold for a `__host__ __device__` function
  /// that goes wrong on either side.
  bool OnHost = false;
  bool OnDevice = false;
};

} // namespace cuplumb

#endif
