#include "cuplumb/Run/Registers.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"

using namespace llvm;

namespace cuplumb::fault {

/// The instructions on the paths from Begin up to End, or nothing if there is
/// no such path. A warp stops long before it could pass either of them again.
static std::optional<std::vector<size_t>> between(const Listing &Code,
                                                  size_t Begin, size_t End) {
  SetVector<size_t> Reached(from_range, ArrayRef(Begin));
  std::vector<std::vector<size_t>> Predecessors(Code.size());
  for (size_t Done = 0; Done < Reached.size(); ++Done) {
    size_t From = Reached[Done];
    SmallVector<size_t> Successors;
    if (Code[From].fallsThrough())
      Successors.push_back(From + 1);
    if (std::optional<size_t> Target = Code[From].target())
      Successors.push_back(*Target);
    for (size_t Call : seq(Code[From].Opcode == "RET" ? Code.size() : 0))
      if (Code[Call].Opcode == "CALL")
        Successors.push_back(Call + 1);
    for (size_t To : Successors) {
      if (To >= Code.size() || (To == Begin && To != End))
        continue;
      Predecessors[To].push_back(From);
      if (To != End)
        Reached.insert(To);
    }
  }
  if (End >= Code.size() || Predecessors[End].empty())
    return std::nullopt;
  SetVector<size_t> OnPath(from_range, Predecessors[End]);
  for (size_t Done = 0; Done < OnPath.size(); ++Done)
    OnPath.insert_range(Predecessors[OnPath[Done]]);
  return std::vector(OnPath.begin(), OnPath.end());
}

Registers::Registers(const Listing &Code, size_t At, const Fault &F,
                     const Lane &L)
    : Code(Code), At(At), F(F), L(L), IsTarget(Code.size()) {
  size_t Now = (L.PC - (*F.PC - At * InstructionSize)) / InstructionSize;
  if (Now == At)
    Since = {At};
  else if (std::optional<std::vector<size_t>> Path = between(Code, At, Now))
    Since = std::move(*Path);
  for (const Instruction &I : Code)
    if (std::optional<size_t> Target = I.target();
        Target && *Target < Code.size())
      IsTarget[*Target] = true;
}

std::optional<uint32_t> Registers::valueOf(StringRef Operand, unsigned Half) {
  Fuel = 256;
  return read(Operand, At, Half);
}

static bool writesPredicate(const Instruction &I, StringRef Predicate) {
  return is_contained(ArrayRef(I.Operands).take_front(3), Predicate);
}

bool Registers::hasRun(size_t Index) const {
  StringRef Guard = Code[Index].Guard;
  return Guard.empty() ||
         (Guard == Code[At].Guard &&
          none_of(seq(std::min(Index, At), std::max(Index, At)),
                  [&](size_t Between) {
                    return writesPredicate(Code[Between], Guard.ltrim('!'));
                  }));
}

template <typename Predicate>
std::optional<size_t> Registers::lastBefore(size_t Before,
                                            Predicate Writes) const {
  for (; Before != 0 && !IsTarget[Before] && Code[Before - 1].fallsThrough();
       --Before)
    if (const Instruction &I = Code[Before - 1]; Writes(I))
      return hasRun(Before - 1) ? std::optional(Before - 1) : std::nullopt;
  return std::nullopt;
}

Registers::Value Registers::readRegister(Register R, size_t Before) {
  // Before lies past the fault only within a straight line.
  SmallVector<size_t> Writers;
  for (size_t Index : seq(std::min(Before, At), At))
    if (Code[Index].writes(R))
      Writers.push_back(Index);
  for (size_t Index : Since)
    if ((Index < At || Index >= Before) && Code[Index].writes(R))
      Writers.push_back(Index);

  ArrayRef<uint32_t> Saved = R.IsUniform ? F.UniformRegisters : L.Registers;
  if (!Since.empty() && R.Number < Saved.size()) {
    if (Writers.empty())
      return Saved[R.Number];
    if (Value Step = Writers.size() == 1 ? stepOf(Writers[0], R) : std::nullopt)
      return Lo_32(Saved[R.Number] - *Step);
  }
  std::optional<size_t> Writer = lastBefore(
      Before, [&](const Instruction &I) { return I.writes(R).has_value(); });
  Value Result = Writer
                     ? compute(Code[*Writer], *Writer, *Code[*Writer].writes(R))
                     : std::nullopt;
  return Result ? Value(Lo_32(*Result)) : std::nullopt;
}

Registers::Value Registers::stepOf(size_t Index, Register R) {
  Instruction I = Code[Index];
  auto IsBranch = [&](size_t Other) { return Code[Other].target(); };
  if (Index <= At || !hasRun(Index) || any_of(seq(At, Index), IsBranch))
    return std::nullopt;
  if (I.has("WIDE") && I.Operands.size() == 4 &&
      Register::of(I.Operands[0]) == Register::of(I.Operands[3])) {
    I.Operands[3] = "RZ";
    Value Low = compute(I, Index, 0);
    if (I.writes(R) == 0U)
      return Low;
    Value High = compute(I, Index, 1), Sum = read(I.Operands[0], Index + 1);
    return Low && High && Sum ? Value(*High + (*Sum < *Low)) : std::nullopt;
  }
  StringRef *Self = find_if(drop_begin(I.Operands), [&](StringRef Operand) {
    return Register::of(Operand) == R;
  });
  bool IsSum = I.Opcode.ends_with("IADD3") || I.Opcode == "VIADD" ||
               (I.Opcode == "IMAD" && !I.has("WIDE") && I.Operands.size() > 3 &&
                (Self == &I.Operands[3] || I.Operands[2] == "0x1"));
  if (!IsSum || Self == I.Operands.end())
    return std::nullopt;
  *Self = "RZ";
  return compute(I, Index, 0);
}

Registers::Value Registers::readCarry(StringRef Predicate, size_t Before) {
  if (Predicate.ends_with("PT"))
    return !Predicate.starts_with('!');
  std::optional<size_t> Writer = lastBefore(Before, [&](const Instruction &I) {
    return writesPredicate(I, Predicate);
  });
  // A sum of three may spread its carry over two predicates.
  if (!Writer || Code[*Writer].Operands.size() < 3 ||
      Code[*Writer].Operands[1] != Predicate ||
      Code[*Writer].Operands[2].contains('P'))
    return std::nullopt;
  Value Sum = compute(Code[*Writer], *Writer, 0);
  return Sum ? Value(*Sum >> 32) : std::nullopt;
}

/// The first bank holds the parameters and, before Blackwell, begins with the
/// dimensions.
Registers::Value Registers::readConstant(uint64_t Offset) const {
  if (StringRef Rest = F.Parameters.substr(Offset - F.ParameterOffset);
      Offset >= F.ParameterOffset && Rest.size() >= 4)
    return support::endian::read32le(Rest.data());
  if (size_t Word = Offset / 4; F.Entry && F.Architecture < 100 && Word < 6)
    return Word < 3 ? F.Dimensions.Block[Word] : F.Dimensions.Grid[Word - 3];
  return std::nullopt;
}

Registers::Value Registers::read(StringRef Operand, size_t Before,
                                 unsigned Half) {
  if (int64_t Number = 0; to_integer(Operand, Number))
    return Half ? Hi_32(Number) : Lo_32(Number);
  if (Operand.starts_with('-') || Operand.starts_with('~')) {
    Value Plain = Half ? std::nullopt : read(Operand.drop_front(), Before);
    return Plain ? Value(uint64_t{Lo_32(~*Plain)} + Operand.starts_with('-'))
                 : std::nullopt;
  }
  if (Operand.starts_with("RZ") || Operand == "URZ" || Operand == "SRZ")
    return 0;
  if (std::optional<Register> R = Register::of(Operand))
    return readRegister({R->IsUniform, R->Number + Half}, Before);
  if (Operand.consume_front("c[0x0][") && Operand.consume_back("]")) {
    Value Offset = read(Operand, Before);
    return Offset ? readConstant(*Offset + 4 * Half) : std::nullopt;
  }
  // This only goes into the high bits of a shared address.
  if (Operand == "SR_CgaCtaId")
    return 0;
  auto [Name, Axis] = Operand.split('.');
  if (is_contained({"X", "Y", "Z"}, Axis) &&
      is_contained({"SR_TID", "SR_CTAID"}, Name))
    return (Name == "SR_TID" ? L.Thread : F.Block)[Axis[0] - 'X'];
  return std::nullopt;
}

/// Knows the instructions that addresses are made with.
Registers::Value Registers::compute(const Instruction &I, size_t Index,
                                    unsigned Half) {
  if (Fuel == 0 || I.Operands.size() < 2 || I.Operands[0].contains('P'))
    return std::nullopt;
  --Fuel;
  // Predicates ahead of the sources are results, and those after are carries.
  SmallVector<StringRef, 4> Sources;
  bool IsKnown = true;
  auto Known = [&](Value V) {
    IsKnown &= V.has_value();
    return V.value_or(0);
  };
  uint64_t Carry = 0;
  for (StringRef Operand : drop_begin(I.Operands)) {
    if (!Operand.ltrim("!U").starts_with('P'))
      Sources.push_back(Operand);
    else if (!Sources.empty() && I.has("X"))
      Carry += Known(readCarry(Operand, Index));
  }
  auto Source = [&](size_t Position, unsigned Word = 0) {
    return Known(Position < Sources.size()
                     ? read(Sources[Position], Index, Word)
                     : std::nullopt);
  };
  auto Extended = [&](size_t Position, bool IsSigned) -> uint64_t {
    uint64_t Word = Source(Position);
    return IsSigned ? SignExtend64<32>(Word) : Word;
  };

  // The uniform datapath has the same instructions, with a "U" in front.
  StringRef Opcode = I.Opcode;
  Opcode.consume_front("U");
  uint64_t Result = 0;
  if (is_contained({"MOV", "LDC", "LDCU", "S2R", "S2UR", "R2UR", "CS2R"},
                   Opcode) &&
      I.width() >= 4) {
    Result = Source(0, Half);
  } else if (Opcode == "IMAD" && I.has("WIDE") && !I.has("X")) {
    bool IsSigned = !I.has("U32");
    Result = Extended(0, IsSigned) * Extended(1, IsSigned) + Source(2);
    Result = Half ? (Result >> 32) + Source(2, 1) : Lo_32(Result);
  } else if (Half != 0) {
    // None of the others has a second word.
    IsKnown = false;
  } else if (Opcode == "IMAD" && !I.has("HI") && !I.has("WIDE")) {
    Result = Lo_32(Source(0) * Source(1)) + Source(2) + Carry;
  } else if (Opcode == "IADD3") {
    Result = Source(0) + Source(1) + Source(2) + Carry;
  } else if (Opcode == "VIADD" && I.Modifiers.empty()) {
    Result = Source(0) + Source(1);
  } else if (Opcode == "LEA") {
    uint64_t Wide = Extended(0, I.has("SX32"));
    if (I.has("HI") && !I.has("SX32"))
      Wide |= Source(2) << 32;
    Wide <<= Source(Sources.size() - 1) % 32;
    Result = (I.has("HI") ? Hi_32(Wide) : Lo_32(Wide)) + Source(1) + Carry;
  } else if (Opcode == "SHF") {
    uint64_t Wide = Source(0) | Source(2) << 32, Amount = Source(1);
    if (Amount >= 32)
      return std::nullopt;
    Wide = I.has("L")                     ? Wide << Amount
           : I.has("S32") || I.has("S64") ? static_cast<int64_t>(Wide) >> Amount
                                          : Wide >> Amount;
    Result = I.has("HI") ? Hi_32(Wide) : Lo_32(Wide);
  } else if (Opcode == "LOP3") {
    // Bit 4a + 2b + c of the table is the result for the bits a, b and c.
    uint64_t A = Source(0), B = Source(1), C = Source(2), Table = Source(3);
    for (unsigned Row : seq(8))
      if (Table >> Row & 1)
        Result |=
            Lo_32((Row & 4 ? A : ~A) & (Row & 2 ? B : ~B) & (Row & 1 ? C : ~C));
  } else {
    return std::nullopt;
  }
  return IsKnown ? Value(Result) : std::nullopt;
}

} // namespace cuplumb::fault
