#include "cuplumb/Run/Access.h"
#include "cuplumb/Run/Registers.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using cuplumb::target::Direction;
using cuplumb::target::Space;

namespace cuplumb::fault {

namespace {
struct MemoryOperand {
  StringRef Opcode;
  Direction Way;
  Space Memory;
  /// Among the operands in brackets.
  unsigned Position = 0;
};
} // namespace

static constexpr MemoryOperand MemoryOperands[] = {
    {"LD", Direction::Read, Space::Generic},
    {"LDG", Direction::Read, Space::Global},
    {"LDS", Direction::Read, Space::Shared},
    {"LDL", Direction::Read, Space::Local},
    {"LDSM", Direction::Read, Space::Shared},
    {"ST", Direction::Write, Space::Generic},
    {"STG", Direction::Write, Space::Global},
    {"STS", Direction::Write, Space::Shared},
    {"STL", Direction::Write, Space::Local},
    {"STSM", Direction::Write, Space::Shared},
    {"ATOM", Direction::Update, Space::Generic},
    {"ATOMG", Direction::Update, Space::Global},
    {"ATOMS", Direction::Update, Space::Shared},
    {"RED", Direction::Update, Space::Global},
    {"REDG", Direction::Update, Space::Global},
    {"LDGSTS", Direction::Read, Space::Global, 1},
    {"LDGSTS", Direction::Write, Space::Shared, 0},
};

static bool isEnabled(const Instruction &I, const Lane &L) {
  StringRef Guard = I.Guard;
  bool IsNegated = Guard.consume_front("!");
  unsigned Number = 0;
  return !Guard.consume_front("P") || !to_integer(Guard, Number, 10) ||
         Number >= L.Predicates.size() || !L.Predicates[Number] == IsNegated;
}

/// Sums terms such as "R2.64", "R0.X4", "UR4" and "-0x10".
static std::optional<uint64_t> evaluate(StringRef Sum, bool IsWide,
                                        Registers &Values) {
  uint64_t Address = 0;
  for (StringRef Term : split(Sum, '+')) {
    auto [Name, Suffix] = Term.split('.');
    std::optional<uint32_t> Low = Values.valueOf(Name), High = 0;
    if (IsWide && Suffix != "U32")
      High = Values.valueOf(Name, 1);
    if (!Low || !High)
      return std::nullopt;
    unsigned Scale = 1;
    if (Suffix.consume_front("X"))
      to_integer(Suffix, Scale, 10);
    Address += Make_64(*High, *Low) * Scale;
  }
  return IsWide ? Address : Lo_32(Address);
}

std::optional<Access> decodeAccess(const Listing &Code, size_t At,
                                   const Fault &F,
                                   function_ref<bool(uint64_t)> IsMapped) {
  const Instruction &I = Code[At];
  SmallVector<StringRef, 2> Sums;
  for (StringRef Operand : I.Operands)
    if (Operand.consume_back("]"))
      Sums.push_back(Operand.rsplit('[').second);

  auto IsAtFault = [&](const Access &A) {
    // The high bits of a shared address name a block of the cluster.
    constexpr uint64_t OffsetInBlock = 0xffffff;
    if (F.Kind == Exception::Misaligned)
      return *A.Address % A.Need.Alignment != 0;
    if (A.Need.Memory == Space::Shared)
      return (*A.Address & OffsetInBlock) + A.Need.Alignment > F.SharedBytes;
    return A.Need.Memory == Space::Local || !IsMapped(*A.Address);
  };
  std::optional<Access> Unplaced;
  for (const MemoryOperand &M : MemoryOperands) {
    if (M.Opcode != I.Opcode || M.Position >= Sums.size())
      continue;
    Access A = {{I.width(), M.Way, M.Memory}};
    bool IsWide = M.Memory == Space::Global || M.Memory == Space::Generic;
    // Of two operands, neither can be blamed without its address.
    Unplaced = Unplaced ? std::nullopt : std::optional(A);
    for (; A.Lane < F.Lanes.size(); ++A.Lane) {
      const Lane &L = F.Lanes[A.Lane];
      Registers Values(Code, At, F, L);
      A.Address = evaluate(Sums[M.Position], IsWide, Values);
      if (A.Address && isEnabled(I, L) && IsAtFault(A))
        return A;
      // Memory of the program's may still be out of reach, as another GPU's is.
      if (A.Lane == 0 && Unplaced && F.Kind != Exception::Misaligned)
        Unplaced->Address = A.Address;
    }
  }
  return Unplaced;
}

} // namespace cuplumb::fault
