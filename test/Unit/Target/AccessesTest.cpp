#include "cuplumb/Target/Accesses.h"
#include "cuplumb/Target/Intrinsics.h"
#include "llvm/Support/FormatVariadic.h"
#include <gmock/gmock.h>

using namespace cuplumb::target;
using namespace llvm;

namespace {

/// For each requirement: the operand, the alignment, Read, Write or Update, and
/// global, shared, local, constant or any memory.
std::string needs(StringRef Instruction) {
  std::string Text;
  for (const Access &A : accessesOf(cantFail(parseStatements(Instruction))[0]))
    Text += formatv("{0}{1}:{2}{3}{4}", Text.empty() ? "" : " ", A.Operand.Base,
                    A.Need.Alignment, "RWU"[to_underlying(A.Need.Way)],
                    "gslca"[to_underlying(A.Need.Memory)]);
  return Text;
}

TEST(Accesses, FollowTheInstructionSet) {
  std::pair<StringRef, StringRef> Cases[] = {
      {"ld.global.nc.L2::128B.v4.f32 {w,x,y,z}, [a];", "a:16Rg"},
      {"ld.global.v8.f32 v, [a];", "a:32Rg"},
      {"ld.const.u16 x, [a];", "a:2Rc"},
      {"ldu.v2.f64 v, [a];", "a:16Ra"},
      {"st.local.b128 [a], x;", "a:16Wl"},
      {"atom.add.noftz.f16x2 x, [a], y;", "a:4Ua"},
      {"red.global.add.noftz.v4.bf16 [a], v;", "a:8Ug"},
      {"multimem.ld_reduce.add.acc::f32.v2.f16x2 v, [a];", "a:8Ra"},
      {"st.async.shared::cluster.mbarrier::complete_tx::bytes.v4.b32 [a], v, "
       "[b];",
       "a:16Ws b:8Us"},
      {"st.bulk.shared::cta [a], n, 0;", "n:8Ws"},
      {"cp.async.ca.shared.global [a], [b], 8, n;", "a:8Ws b:8Rg"},
      {"cp.async.mbarrier.arrive.noinc.shared.b64 [a];", "a:8Us"},
      {"cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes [a], "
       "[b], n, [c];",
       "a:16Ws b:16Rg c:8Us n:16Ws"},
      {"cp.reduce.async.bulk.global.shared::cta.bulk_group.add.u32 [a], [b], "
       "n;",
       "a:16Ug b:16Rs n:16Ug"},
      {"cp.async.bulk.prefetch.L2.global [a], n;", "a:16Rg n:16Rg"},
      {"cp.async.bulk.tensor.2d.shared::cluster.global.tile [a], [b, {x,y}], "
       "[c];",
       "a:128Ws b:64Ra c:8Us"},
      {"cp.async.bulk.tensor.1d.global.shared::cta.bulk_group [a, {x}], [b];",
       "a:64Ra b:128Rs"},
      {"ldmatrix.sync.aligned.m8n8.x4.shared.b16 v, [a];", "a:16Rs"},
      {"stmatrix.sync.aligned.m8n8.x2.b16 [a], v;", "a:16Wa"},
      {"wmma.load.a.sync.aligned.row.m16n16k16.f16 v, [a], n;", "a:32Ra n:8Ra"},
      {"wmma.load.b.sync.aligned.col.m16n16k16.shared.s8 v, [a], n;",
       "a:8Rs n:8Rs"},
      {"wmma.store.d.sync.aligned.row.m16n16k16.global.f32 [a], v;", "a:32Wg"},
      {"mbarrier.try_wait.parity.shared::cta.b64 p, [a], x;", "a:8Rs"},
      {"mbarrier.arrive.expect_tx.shared::cluster.b64 _, [a], n;", "a:8Us"},
      {"discard.global.L2 [a], 128;", "a:128Wg"},
  };
  for (auto [Instruction, Expected] : Cases)
    EXPECT_EQ(needs(Instruction), Expected.str()) << Instruction.str();
}

TEST(Accesses, SomeInstructionsRequireNothing) {
  for (StringRef Instruction :
       {"ld.global.u8 x, [a];", "ld.param.u64 x, [a];",
        "prefetch.global.L2 [a];", "cp.async.wait_all;",
        "mbarrier.pending_count.b64 x, y;", "tex.1d.v4.f32.s32 v, [t, {x}];",
        "tcgen05.ld.sync.aligned.16x64b.x1.b32 v, [a];",
        "redux.sync.add.s32 x, y, z;"})
    EXPECT_EQ(needs(Instruction), "") << Instruction.str();
}

TEST(Accesses, OfIntrinsicsComeFromTheSameTable) {
  EXPECT_EQ(
      needs(spellIntrinsic("llvm.nvvm.cp.async.ca.shared.global.8", 2, 0)),
      "$0:8Ws $1:8Rg");
  EXPECT_EQ(needs(spellIntrinsic("llvm.nvvm.cp.async.bulk.shared.cta.to.global",
                                 5, 0)),
            "$0:16Wa $1:16Ra $2:16Wa");
  EXPECT_EQ(needs(spellIntrinsic("llvm.nvvm.ldu.global.i", 2, 64)), "$0:8Rg");
  EXPECT_EQ(spellIntrinsic("llvm.nvvm.prefetch.L2", 1, 0), "");
  EXPECT_EQ(spellIntrinsic("llvm.memcpy", 4, 0), "");
}

TEST(Accesses, OnlyPlainAccessesCanBeSplit) {
  auto Splits = [](StringRef Instruction) {
    return accessesOf(cantFail(parseStatements(Instruction))[0])[0]
        .Need.Splittable;
  };
  EXPECT_TRUE(Splits("ld.volatile.u32 x, [a];"));
  EXPECT_TRUE(Splits("cp.async.cg.shared.global [a], [b], 16;"));
  EXPECT_FALSE(Splits("ld.acquire.gpu.u32 x, [a];"));
  EXPECT_FALSE(Splits("ld.v8.s4 x, [a];"));
  EXPECT_FALSE(Splits("atom.exch.b32 x, [a], y;"));
  EXPECT_FALSE(
      Splits("cp.async.bulk.global.shared::cta.bulk_group [a], [b], n;"));
}

} // namespace
