// Restates an asm statement with what lib/Target knows of its instructions.

#include "cuplumb/Models/InlinePTX.h"
#include "cuplumb/Target/Accesses.h"
#include "cuplumb/Target/Scopes.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;
using cuplumb::target::Statement;

namespace cuplumb::model {

/// What a load or store may need, in text that cannot be read.
constexpr unsigned WidestAccess = 32;

/// Resolves the escapes of an asm statement, and writes operand N as "$N".
static std::string asPTX(StringRef Text) {
  std::string Result;
  while (!Text.empty()) {
    char Escaped = Text.size() > 1 && Text[0] == '%' ? Text[1] : '\0';
    if (Escaped == '=' || StringRef("%{|}").contains(Escaped)) {
      Result += Escaped == '=' ? '0' : Escaped;
      Text = Text.drop_front(2);
    } else {
      Result += isDigit(Escaped) ? '$' : Text[0];
      Text = Text.drop_front();
    }
  }
  // The last instruction may be ended by the next asm statement.
  return Result + "\n;";
}

namespace {

class Translator {
public:
  Translator(ArrayRef<Statement> Statements, unsigned Operands)
      : Statements(Statements), Names(Statements), Operands(Operands) {
    Program.Registers = Operands;
  }

  AsmProgram run();

private:
  unsigned registerFor(StringRef Name);
  AsmOperand operand(StringRef Text);
  /// Adds a step whose result goes to a register of its own.
  AsmOperand compute(AsmStep::Kind Is, AsmOperand Left, AsmOperand Right);
  AsmOperand address(const target::Address &Written);
  std::optional<unsigned> labelNamed(StringRef Name) const;
  AsmStep translate(const Statement &S);

  ArrayRef<Statement> Statements;
  target::Scopes Names;
  unsigned Operands, At = 0;
  DenseMap<std::pair<unsigned, StringRef>, unsigned> Registers;
  AsmProgram Program;
};

} // namespace

unsigned Translator::registerFor(StringRef Name) {
  if (unsigned Number = 0; Name.starts_with('$') &&
                           to_integer(Name.drop_front(), Number, 10) &&
                           Number < Operands)
    return Number;
  std::optional<target::Declaration> Declared = Names.lookup(Name, At);
  auto [Entry, IsNew] = Registers.try_emplace(
      {Declared ? Declared->Scope : 0, Name}, Program.Registers);
  Program.Registers += IsNew;
  return Entry->second;
}

AsmOperand Translator::operand(StringRef Text) {
  if (std::optional<uint64_t> Literal = target::constantOf(Text))
    return {AsmOperand::Constant, int64_t(*Literal)};
  if (Text == "%laneid")
    return {AsmOperand::LaneIndex};
  if (target::isName(Text) && target::Lexer(Text).next() == Text)
    return {AsmOperand::Register, registerFor(Text)};
  return {};
}

AsmOperand Translator::compute(AsmStep::Kind Is, AsmOperand Left,
                               AsmOperand Right) {
  Program.Steps.push_back(
      {.Is = Is, .Results = {Program.Registers}, .Inputs = {Left, Right}});
  return {AsmOperand::Register, Program.Registers++};
}

/// The compiler puts numbers for the operands of an offset, so it may be any
/// sum of products.
AsmOperand Translator::address(const target::Address &Written) {
  AsmOperand Sum = operand(Written.Base);
  if (AsmOperand Whole = operand(Written.Offset);
      Whole.Is == AsmOperand::Constant)
    return compute(AsmStep::Add, Sum, Whole);
  SmallVector<StringRef, 8> Tokens = target::tokensOf(Written.Offset);
  for (ArrayRef<StringRef> Rest = Tokens; !Rest.empty();) {
    StringRef Sign = Rest.consume_front();
    if (Rest.empty() || (Sign != "+" && Sign != "-"))
      return {};
    AsmOperand Product = operand(Rest.consume_front());
    for (; Rest.size() > 1 && Rest[0] == "*"; Rest = Rest.drop_front(2))
      Product = compute(AsmStep::Multiply, Product, operand(Rest[1]));
    Sum = compute(Sign == "+" ? AsmStep::Add : AsmStep::Subtract, Sum, Product);
  }
  return Sum;
}

std::optional<unsigned> Translator::labelNamed(StringRef Name) const {
  std::optional<target::Declaration> Found = Names.lookup(Name, At);
  if (Found && Found->Is == target::Declaration::Label)
    return Found->Statement;
  return std::nullopt;
}

/// Narrower types, carries, high halves and saturation are not followed.
static bool isPlainModifier(StringRef Word) {
  return is_contained(
      {"lo", "wide", "pred", "b32", "s32", "u32", "b64", "s64", "u64"}, Word);
}

static AsmStep::Kind kindOf(const Statement &S) {
  using enum AsmStep::Kind;
  ArrayRef<StringRef> Modifiers = S.Modifiers;
  // The same byte of another block's shared memory has the same low bits.
  if (S.is("cvta") || S.is("mapa"))
    return S.Operands.size() >= 2 ? Move : Other;
  if (Modifiers.empty() ||
      !all_of(Modifiers.drop_front(S.is("setp")), isPlainModifier))
    return Other;
  auto [Is, Inputs] = StringSwitch<std::pair<AsmStep::Kind, size_t>>(
                          S.is("setp") ? Modifiers[0] : S.Name)
                          .Cases({"mov", "cvt"}, {Move, 1})
                          .Case("add", {Add, 2})
                          .Case("mad", {Add, 3})
                          .Case("sub", {Subtract, 2})
                          .Case("mul", {Multiply, 2})
                          .Case("shl", {ShiftLeft, 2})
                          .Case("shr", {ShiftRight, 2})
                          .Case("and", {And, 2})
                          .Case("or", {Or, 2})
                          .Case("xor", {Xor, 2})
                          .Case("eq", {Equal, 2})
                          .Case("ne", {NotEqual, 2})
                          .Cases({"lt", "lo"}, {Less, 2})
                          .Cases({"gt", "hi"}, {Greater, 2})
                          .Cases({"le", "ls"}, {LessOrEqual, 2})
                          .Cases({"ge", "hs"}, {GreaterOrEqual, 2})
                          .Case("selp", {Select, 3})
                          .Default({Other, 0});
  return S.Operands.size() == Inputs + 1 ? Is : Other;
}

AsmStep Translator::translate(const Statement &S) {
  AsmStep Step{.Synchronizes = S.synchronizes(),
               .GuardIsNegated = S.GuardIsNegated};
  if (!S.Guard.empty())
    Step.Guard = operand(S.Guard);
  if (S.branches() && !S.is("call")) {
    Step.Is = S.is("trap") ? AsmStep::Trap : AsmStep::Branch;
    if (S.is("bra") && !S.Operands.empty())
      Step.Target = labelNamed(S.Operands[0]);
    return Step;
  }

  for (const target::Access &A : target::allAccessesOf(S))
    Step.Accesses.push_back(
        {A.Instruction, address(A.Operand),
         A.AlignmentOperand.empty()
             ? AsmOperand{AsmOperand::Constant, A.Need.Alignment}
             : operand(A.AlignmentOperand),
         A.Need.What == target::Subject::Address,
         A.Need.Way != target::Direction::Read, A.Lanes});
  // A barrier is named by its first operand, and not written to it.
  if (!(S.is("bar") || S.is("barrier")) || S.has("red"))
    for (StringRef Name : S.destinations())
      Step.Results.push_back(registerFor(Name));
  Step.Is = Step.Results.size() == 1 ? kindOf(S) : AsmStep::Other;
  for (StringRef Text :
       ArrayRef(S.Operands).drop_front(!Step.Results.empty())) {
    if (Step.Is != AsmStep::Other)
      Step.Inputs.push_back(operand(Text));
    else if (Step.Accesses.empty() || !target::addressOf(Text))
      for (StringRef Token : target::tokensOf(Text))
        if (target::isName(Token))
          Step.Inputs.push_back(operand(Token));
  }
  if (Step.Is == AsmStep::Other)
    return Step;
  Step.IsSigned = !S.Modifiers.empty() && S.Modifiers.back().starts_with('s');
  Step.IsWide = S.has("wide") || target::elementBits(S) == 64;
  if (S.is("mad"))
    Step.Inputs = {compute(AsmStep::Multiply, Step.Inputs[0], Step.Inputs[1]),
                   Step.Inputs[2]};
  return Step;
}

AsmProgram Translator::run() {
  DenseMap<unsigned, size_t> Passed;
  for (; At < Statements.size(); ++At) {
    const Statement &S = Statements[At];
    if (S.Is == Statement::Label) {
      Passed[At] = Program.Steps.size();
      Program.Steps.push_back({.Is = AsmStep::Label, .Target = At});
    } else if (S.Is == Statement::Instruction) {
      AsmStep Step = translate(S);
      if (Step.Target && Passed.contains(*Step.Target))
        Program.Steps[Passed[*Step.Target]].Is = AsmStep::LoopHead;
      Program.Steps.push_back(std::move(Step));
    }
  }
  return std::move(Program);
}

AsmProgram readInlinePTX(StringRef Text, unsigned Operands) {
  std::string PTX = asPTX(Text);
  if (auto Statements = expectedToOptional(target::parseStatements(PTX)))
    return Translator(*Statements, Operands).run();
  AsmStep Unreadable;
  for (unsigned Each = 0; Each < Operands; ++Each)
    Unreadable.Results.push_back(Each);
  // In PTX, only an address stands in brackets.
  if (Text.contains('['))
    Unreadable.Accesses = {{.Instruction = "asm",
                            .Alignment = {AsmOperand::Constant, WidestAccess},
                            .Writes = true}};
  return {{Unreadable}, Operands};
}

} // namespace cuplumb::model
