// The tokens that are spelled after one. Unlike the preprocessor's look-ahead,
// this cannot disturb a parser that is about to backtrack.

#ifndef CUPLUMB_DRIVER_PARSING_SPELLEDTOKENS_H
#define CUPLUMB_DRIVER_PARSING_SPELLEDTOKENS_H

#include "clang/Lex/Preprocessor.h"

namespace cuplumb {

class SpelledTokens {
public:
  SpelledTokens(const clang::Preprocessor &PP, clang::SourceLocation Start)
      : IsInMacro(Start.isMacroID()), Raw(lexerAt(PP, Start)) {
    next();
  }

  /// A raw token, or `eof` at the end of the file or of the macro.
  clang::Token next() {
    clang::Token T;
    Raw.LexFromRawLexer(T);
    if (IsInMacro && T.isAtStartOfLine())
      T.setKind(clang::tok::eof);
    return T;
  }

private:
  static clang::Lexer lexerAt(const clang::Preprocessor &PP,
                              clang::SourceLocation At) {
    const clang::SourceManager &SM = PP.getSourceManager();
    auto [File, Offset] = SM.getDecomposedSpellingLoc(At);
    llvm::StringRef Text = SM.getBufferData(File);
    return {SM.getLocForStartOfFile(File), PP.getLangOpts(), Text.begin(),
            Text.begin() + Offset, Text.end()};
  }

  bool IsInMacro;
  clang::Lexer Raw;
};

} // namespace cuplumb

#endif
