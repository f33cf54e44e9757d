#include "cuplumb/Models/InlinePTX.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include <gmock/gmock.h>

using namespace cuplumb::model;
using namespace llvm;

namespace {

constexpr unsigned Operands = 3;

std::string spell(AsmOperand Operand) {
  switch (Operand.Is) {
  case AsmOperand::Constant:
    return itostr(Operand.Number);
  case AsmOperand::Register:
    return "r" + itostr(Operand.Number);
  case AsmOperand::LaneIndex:
    return "lane";
  default:
    return "?";
  }
}

/// Such as "@r1 r3=add(r0,4)", with each access as " ld[r3]:8R".
std::string stepsOf(StringRef Asm) {
  static constexpr StringRef Names[] = {
      "other", "move", "add",    "sub",  "mul",    "shl",   "shr",
      "and",   "or",   "xor",    "eq",   "ne",     "lt",    "gt",
      "le",    "ge",   "select", "trap", "branch", "label", "loop"};
  static_assert(std::size(Names) == AsmStep::LoopHead + 1);
  SmallVector<std::string> Steps;
  for (const AsmStep &S : readInlinePTX(Asm, Operands).Steps) {
    std::string &Text = Steps.emplace_back();
    if (S.Guard)
      Text += (S.GuardIsNegated ? "@!" : "@") + spell(*S.Guard) + " ";
    for (unsigned Result : S.Results)
      Text += "r" + utostr(Result) + "=";
    Text +=
        formatv("{0}({1})", Names[S.Is], join(map_range(S.Inputs, spell), ","));
    for (const AsmAccess &A : S.Accesses)
      Text += formatv(" {0}[{1}]:{2}{3}", A.Instruction, spell(A.Subject),
                      spell(A.Alignment), A.IsAddress ? "RW"[A.Writes] : '#');
  }
  return join(Steps, "; ");
}

TEST(InlinePTX, NamesAccessesByTheirOperands) {
  EXPECT_EQ(stepsOf("ld.u8 %0, [%1]"), "r0=other() ld[r1]:1R");
  EXPECT_EQ(stepsOf("// a; b\nst.v2.f32 [%0+2*4], {%1, %1};"),
            "r3=add(r0,8); other(r1,r1) st[r3]:8W");
  EXPECT_EQ(stepsOf("cp.async.ca.shared.global [%0], [%1], %2;"),
            "other(r2) cp.async[r0]:r2W cp.async[r1]:r2R");
  EXPECT_EQ(stepsOf("cp.async.bulk.prefetch.L2.global [%0], %1;"),
            "other(r1) cp.async.bulk.prefetch[r0]:16R "
            "cp.async.bulk.prefetch[r1]:16#");
}

TEST(InlinePTX, AnOffsetMayNameOperands) {
  EXPECT_EQ(stepsOf("st.u32 [%0+4*%1-2], 0;"),
            "r3=mul(4,r1); r4=add(r0,r3); r5=sub(r4,2); other() st[r5]:4W");
  EXPECT_EQ(stepsOf("st.u32 [%0+(%1)], 0;").find("st[r0]"), std::string::npos);
}

TEST(InlinePTX, EachScopeHasItsOwnRegisters) {
  EXPECT_EQ(
      stepsOf("mov.u64 a, %0; { .reg .u64 a; mov.u64 a, %1; } st.u32 [a], 0;"),
      "r3=move(r0); r4=move(r1); other() st[r3]:4W");
}

TEST(InlinePTX, FollowsOnlyPlainIntegerArithmetic) {
  EXPECT_EQ(stepsOf("mad.wide.u32 %0, %1, 4, %2;"),
            "r3=mul(r1,4); r0=add(r3,r2)");
  EXPECT_EQ(stepsOf("mov.u32 %0, %%laneid;"), "r0=move(lane)");
  for (StringRef Asm :
       {"cvt.rzi.u64.f64 %0, %1;", "mul.hi.u32 %0, %1, %2;",
        "add.cc.u32 %0, %1, %2;", "add.u16 %0, %1, %2;",
        "setp.lt.f32 %0, %1, %2;", "setp.lt.and.s32 %0, %1, %2, q;"})
    EXPECT_THAT(stepsOf(Asm), testing::StartsWith("r0=other(")) << Asm.str();
}

TEST(InlinePTX, KnowsPredicatesAndBranches) {
  EXPECT_EQ(stepsOf("setp.lo.u32 p, %1, %2; @!p bra L; trap; L:"),
            "r3=lt(r1,r2); @!r3 branch(); trap(); label()");
  EXPECT_EQ(stepsOf("L%=: mbarrier.try_wait.b64 %%p, [%0], 0; @!%%p bra L%=;"),
            "loop(); r3=other() mbarrier[r0]:8R; @!r3 branch()");
}

TEST(InlinePTX, TextThatCannotBeReadMayDoAnything) {
  EXPECT_EQ(stepsOf("st.u32 [%0, 0;"), "r0=r1=r2=other() asm[?]:32W");
  EXPECT_EQ(stepsOf(""), "");
}

TEST(InlinePTX, BarriersAndWaitsSynchronize) {
  auto Synchronizes = [](StringRef Asm) {
    return any_of(readInlinePTX(Asm, Operands).Steps,
                  [](const AsmStep &S) { return S.Synchronizes; });
  };
  for (StringRef Asm : {"bar.sync %0, 64;", "barrier.cluster.wait;",
                        "mbarrier.test_wait.b64 p, [%0], %1;",
                        "mbarrier.try_wait.parity.b64 p, [a], 0;"})
    EXPECT_TRUE(Synchronizes(Asm)) << Asm.str();
  EXPECT_FALSE(Synchronizes("mbarrier.init.b64 [%0], 1;"));
}

} // namespace
