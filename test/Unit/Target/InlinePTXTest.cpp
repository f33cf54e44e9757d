#include "cuplumb/Models/InlinePTX.h"
#include "llvm/Support/FormatVariadic.h"
#include <gmock/gmock.h>

using namespace cuplumb::model;
using namespace llvm;

namespace {

/// For each access: the instruction, the address, the alignment, Read or Write.
std::string accessesIn(StringRef Asm) {
  std::string Text;
  for (const AsmAccess &A : readInlinePTX(Asm).Accesses)
    Text += formatv("{0}{1} %{2}+{3}:{4}{5}{6}", Text.empty() ? "" : ", ",
                    A.Instruction, A.Operand ? std::to_string(*A.Operand) : "?",
                    A.Offset, A.AlignmentOperand ? "%" : "",
                    A.AlignmentOperand.value_or(A.Alignment), "RW"[A.Writes]);
  return Text;
}

TEST(InlinePTX, NamesAccessesByTheirOperands) {
  EXPECT_EQ(accessesIn("ld.u8 %0, [%1]"), "ld %1+0:1R");
  EXPECT_EQ(accessesIn("// a; b\nst.v2.f32 [%0+2*4], {%1, %1};"), "st %0+8:8W");
  EXPECT_EQ(accessesIn("cp.async.ca.shared.global [%0], [%1], %2;"),
            "cp.async %0+0:%2W, cp.async %1+0:%2R");
  EXPECT_EQ(accessesIn("cp.async.bulk.prefetch.L2.global [%0], %1;"),
            "cp.async.bulk.prefetch %0+0:16R");
  EXPECT_EQ(
      accessesIn("L%=: mbarrier.try_wait.b64 %%p, [%0], 0; @!%%p bra L%=;"),
      "mbarrier %0+0:8R");
}

TEST(InlinePTX, FollowsAnAddressThroughRegisters) {
  EXPECT_EQ(accessesIn("{ .reg .u64 a; add.u64 a, 12, %1; sub.u64 a, a, 16; "
                       "ld.u64 %0, [a]; }"),
            "ld %1+-4:8R");
  EXPECT_EQ(accessesIn(
                "cvta.to.shared.u64 a, %0; cvt.u32.u64 s, a; st.u32 [s+4], 0;"),
            "st %0+4:4W");
  EXPECT_EQ(
      accessesIn(
          "mov.u64 a, %0; { .reg .u64 a; mov.u64 a, %1; } st.u32 [a], 0;"),
      "st %0+0:4W");
}

TEST(InlinePTX, DoesNotGuessAnAddress) {
  for (StringRef Asm :
       {"ld.u64 %0, [a]; st.u32 [%0], 0;", "st.u32 [%0+%1], 0;",
        "@p add.u64 %0, %0, 2; st.u32 [%0], 0;",
        "L: st.u32 [%0], 0; add.u64 %0, %0, 2; @p bra L;",
        "cvt.rzi.u64.f64 a, %0; st.u32 [a], 0;", "st.u32 [%0, 0;"}) {
    AsmMeaning Meaning = readInlinePTX(Asm);
    ASSERT_FALSE(Meaning.Accesses.empty()) << Asm.str();
    for (const AsmAccess &A : Meaning.Accesses)
      EXPECT_FALSE(A.Operand) << Asm.str();
  }
  EXPECT_EQ(accessesIn(""), "");
  EXPECT_EQ(accessesIn("%"), "");
}

TEST(InlinePTX, AnEnablerDecidesEveryAccess) {
  auto Enabler = [](StringRef Asm) { return readInlinePTX(Asm).Enabler; };
  EXPECT_EQ(Enabler("setp.ne.b32 p, %1, 0; @p st.u32 [%0], 0;"), 1U);
  EXPECT_EQ(Enabler("setp.eq.b32 p, %1, 0; @!p st.u32 [%0], 0;"), 1U);
  for (StringRef Asm :
       {"setp.ne.b32 p, %1, 0; @!p st.u32 [%0], 0;",
        "setp.lt.s32 p, %1, 0; @p st.u32 [%0], 0;",
        "setp.ne.b32 p, %1, 0; @p bra L; st.u32 [%0], 0; L:",
        "setp.ne.b32 p, %1, 0; @p st.u32 [%0], 0; st.u32 [%2], 0;"})
    EXPECT_EQ(Enabler(Asm), std::nullopt) << Asm.str();
}

TEST(InlinePTX, KnowsTheResultOnlyIfItIsUnchanged) {
  EXPECT_TRUE(readInlinePTX("cvta.to.global.u64 %0, %1;").ConvertsAddress);
  EXPECT_FALSE(readInlinePTX("cvta.to.global.u64 a, %1; add.u64 %0, a, 4;")
                   .ConvertsAddress);
  EXPECT_TRUE(readInlinePTX("mov.u32 %0, %%laneid;").ReadsLaneIndex);
  EXPECT_FALSE(
      readInlinePTX("mov.u32 a, %%laneid; shr.u32 %0, a, 1;").ReadsLaneIndex);
}

TEST(InlinePTX, TrapsOnlyIfNothingAvoidsIt) {
  EXPECT_TRUE(readInlinePTX("trap;").Traps);
  EXPECT_FALSE(readInlinePTX("@p trap;").Traps);
  EXPECT_FALSE(readInlinePTX("@p bra L; trap; L:").Traps);
}

TEST(InlinePTX, BarriersAndWaitsSynchronize) {
  for (StringRef Asm : {"bar.sync %0, 64;", "barrier.cluster.wait;",
                        "mbarrier.test_wait.b64 p, [%0], %1;",
                        "mbarrier.try_wait.parity.b64 p, [a], 0;"})
    EXPECT_TRUE(readInlinePTX(Asm).Synchronizes) << Asm.str();
  EXPECT_FALSE(readInlinePTX("mbarrier.init.b64 [%0], 1;").Synchronizes);
}

} // namespace
