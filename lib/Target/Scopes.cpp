#include "cuplumb/Target/Scopes.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cuplumb::target {

Scopes::Scopes(ArrayRef<Statement> Statements) : All(1) {
  unsigned Current = 0;
  for (auto [Index, S] : enumerate(Statements)) {
    if (S.Is == Statement::Open) {
      All.push_back({Current, All[Current].Depth + 1});
      Current = All.size() - 1;
    }
    ScopeOf.push_back(Current);
    if (S.Is == Statement::Close)
      Current = All[Current].Parent;
    if (S.Is == Statement::Label)
      Names[{Current, S.Name}] = {.Is = Declaration::Label,
                                  .Statement = static_cast<unsigned>(Index)};
    if (S.Is != Statement::Directive || S.Name == ".loc" ||
        S.Name == ".section")
      continue;
    bool IsHeader = !S.Text.ends_with(';') && Index + 1 < Statements.size() &&
                    Statements[Index + 1].Is == Statement::Open;
    declare(S.Text, IsHeader ? All.size() : Current, Index);
  }
}

void Scopes::declare(StringRef Directive, unsigned In, unsigned At) {
  std::optional<Declaration> Next;
  bool IsPointer = false, IsVector = false;
  Lexer Lex(Directive);
  for (StringRef Token = Lex.next(); !Token.empty() && Token != "=";
       Token = Lex.next()) {
    if (Token == ")")
      Next.reset();
    if (Next && isName(Token)) {
      Declaration D = *Next;
      D.Bits = IsVector ? 0 : D.Bits;
      bool IsRange = Lex.peek() == "<" && !Lex.next().empty();
      D.Count = IsRange ? integerOf(Lex.next()).value_or(0) : 0;
      (IsRange ? Ranges : Names)[{In, Token}] = D;
    }
    if (!Token.starts_with('.'))
      continue;
    for (StringRef Word : split(Token.drop_front(), '.')) {
      if (Word == "reg" || Word == "param") {
        Next = {Word == "reg" ? Declaration::Register : Declaration::Parameter};
        IsPointer = IsVector = false;
      } else if (!Next &&
                 is_contained({"global", "shared", "local", "const"}, Word)) {
        Next.emplace();
      }
      if (!Next)
        continue;
      Next->Statement = At;
      // What follows ".ptr" describes the memory pointed to, and is a claim.
      IsPointer |= Word == "ptr";
      IsVector |= Word == "v2" || Word == "v4";
      if (Word == "align" && !IsPointer)
        Next->Alignment = std::max(integerOf(Lex.next()).value_or(1), {1});
      if (unsigned Bits = bitsOfType(Word)) {
        Next->Bits = Bits;
        Next->Alignment = std::max<uint64_t>(Next->Alignment, Bits / 8);
      }
    }
  }
}

std::optional<Declaration> Scopes::lookup(StringRef Name, unsigned At) const {
  StringRef Stem = Name.rtrim("0123456789");
  uint64_t Number = 0;
  bool IsNumbered = to_integer(Name.drop_front(Stem.size()), Number, 10);
  for (unsigned In = ScopeOf[At];; In = All[In].Parent) {
    std::optional<Declaration> Found;
    if (auto Range = Ranges.find({In, Stem});
        IsNumbered && Range != Ranges.end() && Number < Range->second.Count)
      Found = Range->second;
    if (auto Single = Names.find({In, Name}); Single != Names.end())
      Found = Single->second;
    if (Found)
      Found->Scope = In;
    if (Found || In == 0)
      return Found;
  }
}

unsigned Scopes::registerBits(StringRef Name, unsigned At) const {
  std::optional<Declaration> Found = lookup(Name, At);
  return Found && Found->Is == Declaration::Register ? Found->Bits : 0;
}

} // namespace cuplumb::target
