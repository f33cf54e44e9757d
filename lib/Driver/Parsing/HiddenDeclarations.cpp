#include "cuplumb/Driver/Parsing/HiddenDeclarations.h"
#include "cuplumb/Driver/Parsing/SpelledTokens.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace cuplumb {

static bool isAboutUnknownName(unsigned DiagnosticId) {
  static constexpr unsigned Errors[] = {
      diag::err_no_member,       diag::err_no_member_template,
      diag::err_no_template,     diag::err_typename_nested_not_found,
      diag::err_undeclared_use,  diag::err_undeclared_var_use,
      diag::err_unknown_typename};
  return llvm::is_contained(Errors, DiagnosticId);
}

/// Whether a name after this token is being declared, rather than used.
static bool precedesDeclaredName(const Token &T) {
  static constexpr StringRef Users[] = {
      "case",  "const",  "defined", "delete", "elif",   "else",    "if",
      "ifdef", "ifndef", "new",     "return", "static", "typedef", "undef"};
  return T.is(tok::raw_identifier)
             ? !llvm::is_contained(Users, T.getRawIdentifier())
             : T.isOneOf(tok::star, tok::amp, tok::greater, tok::r_brace);
}

static bool declares(const Preprocessor &PP, SourceRange Range,
                     StringRef Name) {
  SpelledTokens Rest(PP, Range.getBegin());
  for (Token Previous = Rest.next(), Current = Rest.next();
       Current.isNot(tok::eof) && Current.getLocation() < Range.getEnd();
       Previous = std::exchange(Current, Rest.next()))
    if (Current.is(tok::raw_identifier) && Current.getRawIdentifier() == Name &&
        !Current.isAtStartOfLine() && precedesDeclaredName(Previous))
      return true;
  return false;
}

void HiddenDeclarations::SourceRangeSkipped(SourceRange Range, SourceLocation) {
  if (!PP.getSourceManager().isInSystemHeader(Range.getBegin()))
    Skipped.push_back(Range);
}

std::string HiddenDeclarations::explain(const Diagnostic &Error) const {
  if (!isAboutUnknownName(Error.getID()) || Error.getLocation().isInvalid())
    return "";
  const SourceManager &SM = PP.getSourceManager();
  SmallString<32> Buffer;
  StringRef Name =
      PP.getSpelling(SM.getSpellingLoc(Error.getLocation()), Buffer);
  for (SourceRange Range : Skipped) {
    if (!declares(PP, Range, Name))
      continue;
    const char *Directive = SM.getCharacterData(Range.getBegin());
    return llvm::formatv(
        ", which '{0}' hides at {1}:{2}",
        StringRef(Directive, std::strcspn(Directive, "\r\n")).rtrim(" \t\\"),
        llvm::sys::path::filename(SM.getFilename(Range.getBegin())),
        SM.getSpellingLineNumber(Range.getBegin()));
  }
  return "";
}

} // namespace cuplumb
