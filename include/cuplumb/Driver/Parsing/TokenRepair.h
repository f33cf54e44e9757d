// Mends, on their way to the parser, tokens that only nvcc can read. The text
// stays as it is, so places, fixes and the cache refer to the real file.

#ifndef CUPLUMB_DRIVER_PARSING_TOKENREPAIR_H
#define CUPLUMB_DRIVER_PARSING_TOKENREPAIR_H

#include "clang/Lex/Token.h"
#include "llvm/ADT/ArrayRef.h"

namespace clang {
class Preprocessor;
class Sema;
} // namespace clang

namespace cuplumb {

class TokenRepair {
public:
  explicit TokenRepair(clang::Sema &Semantics);

  /// For the preprocessor's token watcher.
  void watch(const clang::Token &Current);

private:
  /// `<< <` and `>> >`, and braces without their type.
  void repairLaunch(const clang::Token &Opening);
  /// Operands without a comma between them, and the constraint "C".
  void repairAssembly();
  /// `#pragma` in a macro, which nvcc reads again after it has preprocessed.
  void dropPragma(const clang::Token &Hash);
  /// `extern const dim3 blockDim;`, which has another type in Clang.
  void renameBuiltIn(const clang::Token &Name);
  /// `test ? threadIdx : blockIdx`, whose arms have two types in Clang. Once
  /// the first has nvcc's type, the second converts to it.
  void convertBuiltIn(const clang::Token &Name);
  /// Whether a call of a template follows, without the keyword.
  bool precedesTemplateCall(const clang::Token &Access) const;

  /// The next token, which the parser will not get unless it is given back.
  clang::Token take();
  void replace(const clang::Token &Current, const clang::Token &New);
  void giveBack(llvm::ArrayRef<clang::Token> Tokens);
  clang::Token word(llvm::StringRef Text, clang::SourceLocation At) const;

  clang::Sema &Semantics;
  clang::Preprocessor &PP;
  bool IsTaking = false, FollowsOperator = false, IsInExtern = false;
  bool FollowsQuestion = false;
};

} // namespace cuplumb

#endif
