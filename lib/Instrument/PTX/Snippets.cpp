#include "cuplumb/Instrument/PTX/Snippets.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cuplumb::instrument::ptx {

static constexpr StringRef RemainderMark = "; // cuplumb remainder\n";

/// The offset as text that can follow a name.
static std::string plus(StringRef Offset) {
  if (Offset.empty())
    return "";
  if (std::optional<uint64_t> Value = integerOf(Offset))
    return "+" + std::to_string(static_cast<int64_t>(*Value));
  return ("+(" + Offset + ")").str();
}

std::string probe(const Statement &S, const Access &A, StringRef Result,
                  WidthOf Width) {
  std::string Text;
  raw_string_ostream OS(Text);
  unsigned Bits = Width(A.Operand.Base);
  if (Bits == 0 || Bits == 64)
    OS << formatv("\tmov.u64 {0}, {1};\n", Result, A.Operand.Base);
  else
    OS << formatv("\tcvt.u64.u{2} {0}, {1};\n", Result, A.Operand.Base, Bits);
  if (!A.Operand.Offset.empty())
    OS << formatv("\tadd.s64 {0}, {0}, {1};\n", Result,
                  plus(A.Operand.Offset).substr(1));

  auto ClearIf = [&](const Twine &Predicate) {
    OS << "\t@" << Predicate << " mov.u64 " << Result << ", 0;\n";
  };
  auto ClearIfCompares = [&](StringRef Operand, StringRef How, unsigned To) {
    OS << "\t{ .reg .pred cuplumb_idle; .reg .b32 cuplumb_count;\n"
       << formatv("\tmov.u32 cuplumb_count, {0};\n"
                  "\tsetp.{1}.u32 cuplumb_idle, cuplumb_count, {2};\n",
                  Operand, How, To);
    ClearIf("cuplumb_idle");
    OS << "\t}\n";
  };
  if (!S.Guard.empty())
    ClearIf((S.GuardIsNegated ? "" : "!") + S.Guard);
  if (A.Lanes < 32)
    ClearIfCompares("%laneid", "ge", A.Lanes);
  if (Width(A.SourceSize.ltrim('!')) == 1)
    ClearIf(A.SourceSize);
  else if (!A.SourceSize.empty())
    ClearIfCompares(A.SourceSize, "eq", 0);
  return Text;
}

std::string remainder(StringRef Result, StringRef Value, unsigned Alignment) {
  return formatv("\tand.b32 {0}, {1}, {2}{3}", Result, Value, Alignment - 1,
                 RemainderMark);
}

std::string withoutChecks(StringRef Module) {
  std::string Text;
  while (Module.contains(RemainderMark)) {
    auto [Before, After] = Module.split(RemainderMark);
    Text.append(Before.rtrim("0123456789")).append("0;\n");
    Module = After;
  }
  return Text.append(Module);
}

static std::string byteAccess(StringRef Opcode, const Statement &S,
                              const Access &A) {
  static constexpr const char *Spaces[] = {".global", ".shared", ".local",
                                           ".const", ""};
  return formatv("{0}{1}{2}{3}.u8", Opcode,
                 S.has("volatile") ? ".volatile" : "",
                 Spaces[to_underlying(A.Need.Memory)],
                 S.has("shared::cluster") ? "::cluster" : "");
}

static std::string byteAt(const Access &A, unsigned Index) {
  if (std::optional<uint64_t> Offset = integerOf(A.Operand.Offset))
    return formatv("[{0}+{1}]", A.Operand.Base,
                   static_cast<int64_t>(*Offset + Index));
  return formatv("[{0}{1}+{2}]", A.Operand.Base, plus(A.Operand.Offset), Index);
}

/// The bytes pass through an aligned buffer, which leaves it to ptxas to
/// convert between them and registers of any type.
static void splitLoadOrStore(raw_ostream &OS, const Statement &S,
                             const Access &A) {
  bool IsLoad = A.Need.Way == Direction::Read;
  StringRef Type = *find_if(reverse(S.Modifiers), bitsOfType);
  unsigned ElementSize = elementBits(S) / 8;
  StringRef Data = S.Operands[IsLoad ? 0 : 1];
  SmallVector<StringRef> Elements;
  Data.trim("{}").split(Elements, ',');

  auto MoveElements = [&] {
    // A vector register has no elements to name.
    if (Elements.size() * ElementSize < A.Need.Alignment) {
      OS << formatv(IsLoad ? "\tld.local.v{0}.{1} {2}, [cuplumb_bytes];\n"
                           : "\tst.local.v{0}.{1} [cuplumb_bytes], {2};\n",
                    A.Need.Alignment / ElementSize, Type, Data);
      return;
    }
    for (auto [Index, Element] : enumerate(Elements))
      if (Element.trim() != "_")
        OS << formatv(IsLoad ? "\tld.local.{0} {1}, [cuplumb_bytes+{2}];\n"
                             : "\tst.local.{0} [cuplumb_bytes+{2}], {1};\n",
                      Type, Element.trim(), Index * ElementSize);
  };

  OS << formatv("\t.local .align {0} .b8 cuplumb_bytes[{0}];\n",
                A.Need.Alignment);
  if (!IsLoad)
    MoveElements();
  for (unsigned Index = 0; Index < A.Need.Alignment; ++Index) {
    unsigned Element = Index / ElementSize;
    if (Element < Elements.size() && Elements[Element].trim() == "_")
      continue;
    OS << formatv(IsLoad ? "\t{0} cuplumb_byte, {1};\n"
                           "\tst.local.u8 [cuplumb_bytes+{2}], cuplumb_byte;\n"
                         : "\tld.local.u8 cuplumb_byte, [cuplumb_bytes+{2}];\n"
                           "\t{0} {1}, cuplumb_byte;\n",
                  byteAccess(IsLoad ? "ld" : "st", S, A), byteAt(A, Index),
                  Index);
  }
  if (IsLoad)
    MoveElements();
}

/// A copy that is done at once has also been done when it is waited for.
static void splitAsyncCopy(raw_ostream &OS, const Statement &S,
                           const Access &To, const Access &From,
                           WidthOf Width) {
  if (Width(From.SourceSize.ltrim('!')) == 1)
    OS << formatv(
        "\tmov.u32 cuplumb_low, {0};\n\t@{1} mov.u32 cuplumb_low, 0;\n",
        To.Need.Alignment, From.SourceSize);
  else
    OS << formatv("\tmov.u32 cuplumb_low, {0};\n",
                  From.SourceSize.empty() ? S.Operands[2] : From.SourceSize);
  for (unsigned Index = 0; Index < To.Need.Alignment; ++Index)
    OS << formatv("\tsetp.gt.u32 cuplumb_test, cuplumb_low, {0};\n"
                  "\tmov.u16 cuplumb_byte, 0;\n"
                  "\t@cuplumb_test {1} cuplumb_byte, {2};\n"
                  "\t{3} {4}, cuplumb_byte;\n",
                  Index, byteAccess("ld", S, From), byteAt(From, Index),
                  byteAccess("st", S, To), byteAt(To, Index));
}

std::string splitIfMisaligned(const Statement &S, WidthOf Width) {
  SmallVector<Access, 2> Accesses = accessesOf(S);
  if (Accesses.size() != (S.Name == "cp" ? 2U : 1U) || S.Operands.size() < 2)
    return S.Text.str();

  std::string Text;
  raw_string_ostream OS(Text);
  OS << "{\n\t.reg .pred cuplumb_test; .reg .b16 cuplumb_byte;\n"
        "\t.reg .b32 cuplumb_low; .reg .b64 cuplumb_at;\n";
  for (const Access &A : Accesses)
    OS << probe(S, A, "cuplumb_at", Width)
       << "\tcvt.u32.u64 cuplumb_low, cuplumb_at;\n"
       << remainder("cuplumb_low", "cuplumb_low", A.Need.Alignment)
       << "\tsetp.ne.u32 cuplumb_test, cuplumb_low, 0;\n"
          "\t@cuplumb_test bra cuplumb_split;\n";
  OS << '\t' << S.Text << "\n\tbra cuplumb_done;\ncuplumb_split:\n";
  if (S.Name == "cp")
    splitAsyncCopy(OS, S, Accesses[0], Accesses[1], Width);
  else
    splitLoadOrStore(OS, S, Accesses[0]);
  OS << "cuplumb_done:\n\t}";
  return Text;
}

} // namespace cuplumb::instrument::ptx
