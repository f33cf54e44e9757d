#include "cuplumb/Run/Listing.h"
#include "cuplumb/Support/Output.h"
#include "cuplumb/Support/Process.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace cuplumb::fault {

std::optional<Register> Register::of(StringRef Operand) {
  Register R = {Operand.consume_front("U")};
  if (!Operand.consume_front("R") || Operand.consumeInteger(10, R.Number))
    return std::nullopt;
  return R;
}

Instruction::Instruction(StringRef Whole) : Text(Whole) {
  if (Whole.consume_front("@"))
    std::tie(Guard, Whole) = getToken(Whole);
  auto [Word, Rest] = getToken(Whole);
  Opcode = Word.split('.').first;
  Word.split('.').second.split(Modifiers, '.', -1, /*KeepEmpty=*/false);
  for (StringRef Operand : split(Rest, ','))
    Operands.push_back(Operand.trim());
}

bool Instruction::has(StringRef Modifier) const {
  return is_contained(Modifiers, Modifier);
}

/// A modifier such as "128", "U16", "F64" or "BF16x4" gives it in bits.
unsigned Instruction::width() const {
  if (Opcode == "LDSM" || Opcode == "STSM")
    return 16;
  for (StringRef Modifier : Modifiers) {
    auto [Element, Times] = Modifier.ltrim("BFSU").split('x');
    unsigned Bits = 0, Count = 1;
    if (to_integer(Element, Bits, 10) &&
        (Times.empty() || to_integer(Times, Count, 10)) &&
        is_contained({8U, 16U, 32U, 64U, 128U, 256U}, Bits * Count))
      return Bits * Count / 8;
  }
  return 4;
}

std::optional<unsigned> Instruction::writes(Register R) const {
  if (Opcode == "CALL")
    return 0;
  // The destination may follow a predicate. A comparison writes only those.
  const StringRef *To = find_if(Operands, [](StringRef Operand) {
    return !Operand.starts_with('P') && !Operand.starts_with("UP");
  });
  std::optional<Register> First;
  if (To != Operands.end() && !Opcode.ends_with("SETP"))
    First = Register::of(*To);
  unsigned Count = Opcode.ends_with("SHF") ? 1 : std::max(1U, width() / 4);
  if (has("WIDE") || Opcode.starts_with('D') || Opcode == "CS2R")
    Count = 2;
  // Matrices and textures.
  if (Opcode.ends_with("MMA") || Opcode.starts_with('T'))
    Count = Opcode.ends_with("GMMA") ? 128 : 8;
  if (!First || First->IsUniform != R.IsUniform ||
      R.Number - First->Number >= Count)
    return std::nullopt;
  return R.Number - First->Number;
}

std::optional<size_t> Instruction::target() const {
  uint64_t Offset = 0;
  if (Opcode != "BRA" || Operands.empty() ||
      !to_integer(Operands.back(), Offset))
    return std::nullopt;
  return Offset / InstructionSize;
}

bool Instruction::fallsThrough() const {
  return !Guard.empty() || Operands.size() > 1 || has("DIV") ||
         !is_contained({"BRA", "BRX", "EXIT", "RET"}, Opcode);
}

Listing parseListing(StringRef Output) {
  Listing Code;
  for (StringRef Line : split(Output, '\n'))
    if (Line.ltrim().starts_with("/*") && Line.contains(';'))
      Code.emplace_back(Line.split("*/").second.split(';').first.trim());
  return Code;
}

Expected<std::string> disassemble(StringRef Nvdisasm, unsigned Architecture,
                                  StringRef Code) {
  Expected<std::string> Folder = createTemporaryFolder();
  if (!Folder)
    return Folder.takeError();
  scope_exit Remove(
      [&] { std::ignore = sys::fs::remove_directories(*Folder); });
  std::string Path = *Folder + "/code";
  if (Error E = writeFile(Path, Code))
    return E;
  // The variant with "a" has all the instructions of the plain one.
  std::string Target =
      "SM" + utostr(Architecture) + (Architecture >= 90 ? "a" : "");
  Expected<Captured> Result = capture({Nvdisasm, "--binary", Target, Path});
  if (!Result)
    return Result.takeError();
  if (Result->Status != 0)
    return createStringError(StringRef(Result->Messages).split('\n').first);
  return std::move(Result->Output);
}

} // namespace cuplumb::fault
