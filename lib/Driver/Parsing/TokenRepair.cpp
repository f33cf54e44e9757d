#include "cuplumb/Driver/Parsing/TokenRepair.h"
#include "cuplumb/Driver/Parsing/LooseMode.h"
#include "cuplumb/Driver/Parsing/SpelledTokens.h"
#include "clang/Basic/OperatorPrecedence.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/Sema.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cuplumb {

static int nesting(const Token &T) {
  return T.isOneOf(tok::l_paren, tok::l_square, tok::l_brace) -
         T.isOneOf(tok::r_paren, tok::r_square, tok::r_brace);
}

static int closingAngles(const Token &T) {
  return T.is(tok::greater)                 ? 1
         : T.is(tok::greatergreater)        ? 2
         : T.is(tok::greatergreatergreater) ? 3
                                            : 0;
}

/// Whether what follows \p Less is `...>(`, and no sensible comparison.
static bool areTemplateArguments(const Token &Less, SpelledTokens &Rest) {
  bool HasComma = false;
  for (int Angles = 1, Depth = 0; Angles > 0;) {
    Token T = Rest.next();
    Depth += nesting(T);
    if (Depth < 0 || T.isOneOf(tok::eof, tok::semi, tok::hash))
      return false;
    if (Depth > 0)
      continue;
    Angles += T.is(tok::less) - closingAngles(T);
    prec::Level Binding = getBinOpPrecedence(T.getKind(), true, true);
    HasComma |= Binding == prec::Comma && Angles == 1;
    if (Angles < 0 || (Binding > prec::Comma && Binding < prec::Relational))
      return false;
  }
  Token Open = Rest.next(), First = Rest.next();
  // `-> Row<T> (*)` is a type.
  if (Open.isNot(tok::l_paren) ||
      (First.isOneOf(tok::star, tok::amp, tok::ampamp) &&
       Rest.next().is(tok::r_paren)))
    return false;
  // In `f(a.x < b, c > (d))` nothing but the spaces shows what is meant.
  return !HasComma || First.is(tok::r_paren) ||
         (!Less.hasLeadingSpace() && !Open.hasLeadingSpace());
}

TokenRepair::TokenRepair(Sema &Semantics)
    : Semantics(Semantics), PP(Semantics.getPreprocessor()) {}

bool TokenRepair::precedesTemplateCall(const Token &Access) const {
  // Outside classes and functions, a qualified name is mostly being declared.
  if (Access.is(tok::coloncolon) &&
      (!Semantics.CurContext || Semantics.CurContext->isFileContext()))
    return false;
  SpelledTokens Rest(PP, Access.getLocation());
  Token Name = Rest.next();
  if (Name.isNot(tok::raw_identifier))
    return false;
  Token Next = Rest.next();
  if (Name.getRawIdentifier() == "operator")
    return nesting(Next) > 0 && nesting(Rest.next()) < 0 &&
           Rest.next().is(tok::less);
  if (Next.isNot(tok::less))
    return false;
  const IdentifierInfo *Word = PP.getIdentifierInfo(Name.getRawIdentifier());
  return Word->getTokenID() == tok::identifier && !Word->hasMacroDefinition() &&
         areTemplateArguments(Next, Rest);
}

Token TokenRepair::take() {
  llvm::SaveAndRestore Quiet(IsTaking, true);
  Token T;
  PP.Lex(T);
  if (PP.IsPreviousCachedToken(T))
    PP.ReplacePreviousCachedToken({});
  return T;
}

void TokenRepair::replace(const Token &Current, const Token &New) {
  if (PP.IsPreviousCachedToken(Current))
    PP.ReplacePreviousCachedToken(New);
  // The watcher is shown the very token that the parser is about to get.
  const_cast<Token &>(Current) = New;
}

void TokenRepair::giveBack(ArrayRef<Token> Tokens) {
  PP.EnterTokenStream(Tokens.copy(PP.getPreprocessorAllocator()),
                      /*DisableMacroExpansion=*/true, /*IsReinject=*/false);
}

Token TokenRepair::word(StringRef Text, SourceLocation At) const {
  Token T;
  T.startToken();
  T.setIdentifierInfo(PP.getIdentifierInfo(Text));
  T.setKind(T.getIdentifierInfo()->getTokenID());
  T.setLocation(At);
  return T;
}

void TokenRepair::repairLaunch(const Token &Opening) {
  if (Opening.is(tok::lessless)) {
    if (SpelledTokens(PP, Opening.getLocation()).next().isNot(tok::less))
      return;
    take();
    Token Whole = Opening;
    Whole.setKind(tok::lesslessless);
    replace(Opening, Whole);
  }
  static constexpr StringRef Types[] = {"dim3", "dim3", "size_t",
                                        "cudaStream_t"};
  SmallVector<Token, 32> Tokens;
  int Depth = 0, Commas = 0;
  do {
    Token T = take();
    bool StartsArgument = Tokens.empty() || Tokens.back().is(tok::comma);
    if (T.is(tok::l_brace) && Depth == 0 && StartsArgument &&
        Commas < int(std::size(Types)))
      Tokens.push_back(word(Types[Commas], T.getLocation()));
    Commas += Depth == 0 && T.is(tok::comma);
    Depth += nesting(T);
    if (Depth == 0 && T.is(tok::greater) && !Tokens.empty() &&
        Tokens.back().is(tok::greatergreater))
      Tokens.back().setKind(tok::greatergreatergreater);
    else
      Tokens.push_back(T);
  } while (Depth >= 0 && Tokens.back().isNot(tok::eof) &&
           (Depth > 0 ||
            !Tokens.back().isOneOf(tok::greatergreatergreater, tok::semi)));
  giveBack(Tokens);
}

static Token markAt(tok::TokenKind Kind, const Token &Place) {
  Token T;
  T.startToken();
  T.setKind(Kind);
  T.setLocation(Place.getLocation());
  return T;
}

void TokenRepair::repairAssembly() {
  SmallVector<Token, 32> Tokens;
  for (int Depth = 0;;) {
    Token T = take();
    if (Depth == 1 && T.is(tok::string_literal)) {
      if (Tokens.back().is(tok::r_paren))
        Tokens.push_back(markAt(tok::comma, Tokens.back()));
      // It names a string of modifiers, which an address may stand for.
      if (PP.getSpelling(T) == R"("C")")
        PP.CreateString(R"("l")", T, T.getLocation(), T.getLocation());
    }
    Tokens.push_back(T);
    Depth += nesting(T);
    if (T.isOneOf(tok::eof, tok::semi) || (Depth <= 0 && nesting(T) < 0))
      return giveBack(Tokens);
  }
}

void TokenRepair::dropPragma(const Token &Hash) {
  Token Word = SpelledTokens(PP, Hash.getLocation()).next();
  if (Word.isNot(tok::raw_identifier) || Word.getRawIdentifier() != "pragma")
    return;
  const SourceManager &SM = PP.getSourceManager();
  SourceLocation Use = SM.getExpansionLoc(Hash.getLocation());
  Token Next = take();
  while (Next.isNot(tok::eof) && SM.getExpansionLoc(Next.getLocation()) == Use)
    Next = take();
  replace(Hash, Next);
  watch(Hash);
}

static bool namesBuiltIn(const Token &T) {
  return T.is(tok::identifier) &&
         llvm::is_contained({"blockDim", "blockIdx", "gridDim", "threadIdx"},
                            T.getIdentifierInfo()->getName());
}

void TokenRepair::renameBuiltIn(const Token &Name) {
  StringRef Text = Name.getIdentifierInfo()->getName();
  if (SpelledTokens(PP, Name.getLocation()).next().is(tok::semi) &&
      !PP.getSourceManager().isInSystemHeader(Name.getLocation()))
    replace(Name, word(("__cuplumb_" + Text).str(), Name.getLocation()));
}

void TokenRepair::convertBuiltIn(const Token &Name) {
  if (!SpelledTokens(PP, Name.getLocation())
           .next()
           .isOneOf(tok::colon, tok::r_paren, tok::comma, tok::eof))
    return;
  giveBack({markAt(tok::l_paren, Name), Name, markAt(tok::r_paren, Name)});
  replace(Name, word("__cuplumb_value", Name.getLocation()));
}

void TokenRepair::watch(const Token &Current) {
  if (IsTaking)
    return;
  bool NamesOperator =
      std::exchange(FollowsOperator, Current.is(tok::kw_operator));
  if (NamesOperator)
    return;
  if (Current.isOneOf(tok::kw_extern, tok::semi, tok::l_brace, tok::equal))
    IsInExtern = Current.is(tok::kw_extern);
  bool IsFirstArm = FollowsQuestion;
  if (Current.isNot(tok::l_paren))
    FollowsQuestion = Current.is(tok::question);
  if (IsInExtern && namesBuiltIn(Current))
    renameBuiltIn(Current);
  else if (IsFirstArm && isLooseMode(PP.getLangOpts()) && namesBuiltIn(Current))
    convertBuiltIn(Current);
  else if (Current.is(tok::hash) && Current.getLocation().isMacroID())
    dropPragma(Current);
  else if (Current.isOneOf(tok::lessless, tok::lesslessless))
    repairLaunch(Current);
  else if (Current.is(tok::kw_asm))
    repairAssembly();
  else if (Current.isOneOf(tok::period, tok::arrow, tok::coloncolon) &&
           precedesTemplateCall(Current))
    giveBack(word("template", Current.getLocation()));
}

} // namespace cuplumb
