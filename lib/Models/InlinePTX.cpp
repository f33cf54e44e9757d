// Restates what lib/Target knows of an asm statement in terms of its operands.

#include "cuplumb/Models/InlinePTX.h"
#include "cuplumb/Target/Accesses.h"
#include "cuplumb/Target/Origins.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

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

static std::optional<unsigned> operandNamed(StringRef Name) {
  unsigned Number = 0;
  if (!Name.consume_front("$") || !to_integer(Name, Number, 10))
    return std::nullopt;
  return Number;
}

/// The operand that a value equals.
static std::optional<unsigned>
operandOf(const std::optional<target::Origin> &From) {
  return From && From->Offset == 0 ? operandNamed(From->Source) : std::nullopt;
}

static std::optional<AsmAccess> restate(const target::Access &A,
                                        const target::Origins &Values) {
  std::optional<target::Origin> From = Values.of(A.Operand);
  if (A.Need.What != target::Subject::Address)
    return std::nullopt;
  return AsmAccess{.Instruction = A.Instruction,
                   .Operand = From ? operandNamed(From->Source) : std::nullopt,
                   .Offset = From ? static_cast<int64_t>(From->Offset) : 0,
                   .Writes = A.Need.Way != target::Direction::Read,
                   .Alignment = A.Need.Alignment,
                   .AlignmentOperand = operandNamed(A.AlignmentOperand)};
}

AsmMeaning readInlinePTX(StringRef Text) {
  std::string PTX = asPTX(Text);
  auto Statements = expectedToOptional(target::parseStatements(PTX));
  // In PTX, only an address stands in brackets.
  if (!Statements && Text.contains('['))
    return {
        .Accesses = {
            {.Instruction = "asm", .Writes = true, .Alignment = WidestAccess}}};
  if (!Statements)
    return {};

  AsmMeaning Meaning;
  target::Origins Values(*Statements);
  SmallVector<std::optional<unsigned>, 2> Enablers;
  bool MayBeSkipped = false;
  for (const target::Statement &S : *Statements) {
    for (const target::Access &A : target::allAccessesOf(S)) {
      if (std::optional<AsmAccess> Access = restate(A, Values)) {
        Meaning.Accesses.push_back(*Access);
        Enablers.push_back(MayBeSkipped ? std::nullopt
                                        : operandOf(Values.enabler()));
      }
    }
    Meaning.IsPredicated |= !S.Guard.empty();
    Meaning.Traps |= S.is("trap") && S.Guard.empty() && !MayBeSkipped;
    Meaning.Synchronizes |= S.synchronizes();
    MayBeSkipped |= S.branches();
    Values.advance();
  }
  if (!Enablers.empty() && all_equal(Enablers))
    Meaning.Enabler = Enablers.front();

  if (std::optional<target::Origin> Result = Values.of("$0")) {
    Meaning.ConvertsAddress = Result->ChangedSpace && operandOf(Result) == 1U;
    Meaning.ReadsLaneIndex = Result->Source == "%laneid" && Result->Offset == 0;
  }
  return Meaning;
}

} // namespace cuplumb::model
