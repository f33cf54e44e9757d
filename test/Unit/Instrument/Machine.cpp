#include "Machine.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace cuplumb::instrument {

using namespace ptx;

namespace {
class Machine {
public:
  Machine(const Module &M, ArrayRef<uint64_t> Parameters)
      : M(M), Parameters(Parameters) {}
  Execution run();

private:
  uint64_t &at(StringRef Name) {
    return Registers[{M.Names.lookup(Name, Next).value().Scope, Name}];
  }
  uint64_t read(StringRef Operand) {
    std::optional<uint64_t> Literal = integerOf(Operand);
    return Literal ? *Literal : at(Operand);
  }
  uint64_t compute(const Statement &S);
  /// Returns whether the access was aligned.
  bool access(const Statement &S);

  const Module &M;
  ArrayRef<uint64_t> Parameters;
  std::map<std::pair<unsigned, StringRef>, uint64_t> Registers;
  unsigned Next = 0;
  Execution Result;
};
} // namespace

uint64_t Machine::compute(const Statement &S) {
  if (S.Name == "ld")
    return Parameters[addressOf(S.Operands[1])->Base.back() - '0'];
  auto Source = [&](size_t Index) {
    return Index < S.Operands.size() ? read(S.Operands[Index]) : 0;
  };
  uint64_t A = Source(1), B = Source(2), C = Source(3);
  return StringSwitch<std::optional<uint64_t>>(S.Name)
      .Cases({"mov", "cvt", "cvta"}, A)
      .Case("add", A + B)
      .Case("sub", A - B)
      .Case("mul", A * B)
      .Case("mad", A * B + C)
      .Case("and", A & B)
      .Case("or", A | B)
      .Case("xor", A ^ B)
      .Case("shl", A << (B % 64))
      .Case("shr", A >> (B % 64))
      .Case("min", std::min(A, B))
      .Case("selp", C ? A : B)
      .Case("setp", S.has("ne") ? A != B : A < B)
      .Default(std::nullopt)
      .value();
}

bool Machine::access(const Statement &S) {
  Address From = addressOf(S.Operands[S.Name == "ld" ? 1 : 0]).value();
  uint64_t Place = read(From.Base) + integerOf(From.Offset).value_or(0);
  unsigned Size = (S.has("v2") ? 2 : 1) * bitsOfType(S.Modifiers.back()) / 8;
  if (Place % Size != 0) {
    Result.Misaligned = Place;
    return false;
  }
  Result.Accesses.push_back(Place);
  // Memory holds pointers, of which one in seven is off by four.
  if (S.Name == "ld")
    at(S.Operands[0]) = Place * 48 + (Place % 7 == 0 ? 4 : 0);
  return true;
}

Execution Machine::run() {
  const Function &Kernel =
      *find_if(M.Functions, [](const Function &F) { return F.IsKernel; });
  for (Next = Kernel.Header + 1; Next < Kernel.End; ++Next) {
    const Statement &S = M.Statements[Next];
    if (S.Is != Statement::Instruction ||
        (!S.Guard.empty() && (at(S.Guard) != 0) == S.GuardIsNegated))
      continue;
    if (S.Name == "call")
      Result.Reported = at("%cuplumb_operand");
    if (S.Name == "call" || S.Name == "ret")
      break;
    if (S.Name == "bra") {
      Next = M.Names.lookup(S.Operands[0], Next).value().Statement;
    } else if (S.has("global") && S.Name != "cvta") {
      if (!access(S))
        break;
    } else {
      bool IsNarrow = M.Names.registerBits(S.Operands[0], Next) == 32;
      at(S.Operands[0]) = compute(S) & (IsNarrow ? UINT32_MAX : UINT64_MAX);
    }
  }
  return Result;
}

Execution execute(const Module &M, ArrayRef<uint64_t> Parameters) {
  return Machine(M, Parameters).run();
}

} // namespace cuplumb::instrument
