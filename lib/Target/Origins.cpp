#include "cuplumb/Target/Origins.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace cuplumb::target {

Origins::Register Origins::registerFor(StringRef Name, unsigned Index) const {
  std::optional<Declaration> Found;
  if (Index < Statements.size())
    Found = Names.lookup(Name, Index);
  return {Found ? Found->Scope : Outside, Name};
}

std::optional<Origin> Origins::of(StringRef Name) const {
  if (!isName(Name) || Lexer(Name).next() != Name)
    return std::nullopt;
  Register Key = registerFor(Name, At);
  auto Found = Written.find(Key);
  if (Found == Written.end() && Key.first == Outside)
    return Origin{Name};
  if (Found != Written.end() && Found->second.Is == Content::Value)
    return Found->second.From;
  return std::nullopt;
}

std::optional<Origin> Origins::sum(StringRef Name, StringRef Constant,
                                   bool Subtract) const {
  std::optional<Origin> Result = of(Name);
  std::optional<uint64_t> Offset = constantOf(Constant);
  if (!Result || !Offset)
    return std::nullopt;
  Result->Offset += Subtract ? -*Offset : *Offset;
  return Result;
}

std::optional<Origin> Origins::of(const Address &Operand) const {
  return Operand.Offset.empty() ? of(Operand.Base)
                                : sum(Operand.Base, Operand.Offset);
}

std::optional<Origin> Origins::enabler() const {
  const Statement &S = Statements[At];
  Content Guard = Written.lookup(registerFor(S.Guard, At));
  if (Guard.Is != (S.GuardIsNegated ? Content::IsZero : Content::IsNotZero))
    return std::nullopt;
  return Guard.From;
}

static bool isInteger(StringRef Type) {
  return bitsOfType(Type) >= 16 && StringRef("bsu").contains(Type.front()) &&
         !Type.starts_with("bf") && !Type.contains('x');
}

static bool canHoldAddress(StringRef Type) {
  return isInteger(Type) && bitsOfType(Type) >= 32;
}

std::optional<Origin> Origins::valueOf(const Statement &S) const {
  ArrayRef<StringRef> Inputs = ArrayRef(S.Operands).drop_front();
  if (S.is("cvta") && Inputs.size() == 1) {
    std::optional<Origin> Result = of(Inputs[0]);
    if (Result)
      Result->ChangedSpace = true;
    return Result;
  }
  if (!all_of(S.Modifiers, canHoldAddress))
    return std::nullopt;
  if ((S.is("mov") || S.is("cvt")) && Inputs.size() == 1)
    return of(Inputs[0]);
  if (S.is("sub") && Inputs.size() == 2)
    return sum(Inputs[0], Inputs[1], /*Subtract=*/true);
  if (S.is("add") && Inputs.size() == 2)
    return isName(Inputs[0]) ? sum(Inputs[0], Inputs[1])
                             : sum(Inputs[1], Inputs[0]);
  return std::nullopt;
}

Origins::Content Origins::resultOf(const Statement &S) const {
  if (std::optional<Origin> From = valueOf(S))
    return {Content::Value, *From};
  bool TestsForZero = S.is("setp") && (S.has("eq") || S.has("ne")) &&
                      S.Operands.size() == 3 && isInteger(S.Modifiers.back()) &&
                      constantOf(S.Operands[2]) == 0U;
  if (std::optional<Origin> From =
          TestsForZero ? of(S.Operands[1]) : std::nullopt)
    return {S.has("eq") ? Content::IsZero : Content::IsNotZero, *From};
  return {};
}

void Origins::forgetResultsOf(unsigned Index) {
  for (StringRef Name : Statements[Index].destinations())
    Written[registerFor(Name, Index)] = {};
}

void Origins::advance() {
  const Statement &S = Statements[At];
  if (S.Is == Statement::Label) {
    // A branch may come from anywhere in the text.
    for (unsigned Index = 0; Index < Statements.size(); ++Index)
      forgetResultsOf(Index);
  } else if (S.Guard.empty() && S.destinations().size() == 1) {
    Content Result = resultOf(S);
    Written[registerFor(S.destinations().front(), At)] = Result;
  } else {
    forgetResultsOf(At);
  }
  ++At;
}

} // namespace cuplumb::target
