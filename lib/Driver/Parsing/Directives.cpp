#include "cuplumb/Driver/Parsing/Directives.h"
#include "clang/Basic/LangOptions.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace cuplumb {

StringRef Directive::includedName() const {
  if (Name != "include" || Operand.size() < 3)
    return "";
  bool IsDelimited = (Operand.front() == '"' && Operand.back() == '"') ||
                     (Operand.front() == '<' && Operand.back() == '>');
  return IsDelimited ? Operand.drop_front().drop_back() : "";
}

static std::vector<Directive> scan(const std::string &Text, bool StopAtCode) {
  LangOptions Options;
  Options.LineComment = Options.CPlusPlus = Options.CPlusPlus11 = true;
  Options.CPlusPlus14 = Options.RawStringLiterals = true;
  const char *Start = Text.c_str();
  Lexer Tokens(SourceLocation(), Options, Start, Start, Start + Text.size());

  Token Current;
  StringRef Spelling;
  auto Advance = [&] {
    Tokens.LexFromRawLexer(Current);
    Spelling = {Tokens.getBufferLocation() - Current.getLength(),
                Current.getLength()};
    return Current.isNot(tok::eof) && !Current.isAtStartOfLine();
  };
  auto ExtendTo = [&](StringRef From) {
    return StringRef(From.begin(), Spelling.end() - From.begin());
  };

  std::vector<Directive> Result;
  Advance();
  while (Current.isNot(tok::eof)) {
    if (Current.isNot(tok::hash) || !Current.isAtStartOfLine()) {
      if (StopAtCode)
        break;
      Advance();
      continue;
    }
    Directive D;
    D.Text = Spelling;
    while (Advance()) {
      D.Text = ExtendTo(D.Text);
      if (D.Name.empty())
        D.Name = Spelling;
      else
        D.Operand = D.Operand.empty() ? Spelling : ExtendTo(D.Operand);
    }
    D.Next = Current.is(tok::eof) ? Text.size() : Spelling.begin() - Start;
    Result.push_back(D);
  }
  return Result;
}

std::vector<Directive> leadingDirectives(const std::string &Text) {
  return scan(Text, /*StopAtCode=*/true);
}

std::vector<Directive> allDirectives(const std::string &Text) {
  return scan(Text, /*StopAtCode=*/false);
}

} // namespace cuplumb
