// Preprocessor directives, read without running the preprocessor.

#ifndef CUPLUMB_DRIVER_PARSING_DIRECTIVES_H
#define CUPLUMB_DRIVER_PARSING_DIRECTIVES_H

#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace cuplumb {

struct Directive {
  /// "include", "define" and so on.
  llvm::StringRef Name;
  /// From the '#' to the end of the last token.
  llvm::StringRef Text;
  /// What follows the name.
  llvm::StringRef Operand;
  /// The offset of the first token after it.
  unsigned Next = 0;

  /// The file that an #include names; empty if a macro names it.
  llvm::StringRef includedName() const;
  bool isQuotedInclude() const {
    return !includedName().empty() && Operand.starts_with("\"");
  }
};

/// Those before the first token of code. They point into Text.
std::vector<Directive> leadingDirectives(const std::string &Text);

std::vector<Directive> allDirectives(const std::string &Text);

} // namespace cuplumb

#endif
