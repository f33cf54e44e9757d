// What a summary holds, and that to apply it is to evaluate the callee.

#include "Evaluation.h"
#include <gmock/gmock.h>

namespace cuplumb::test {
namespace {

using analysis::Summary;
using llvm::to_string;
using testing::ElementsAre;
using testing::StartsWith;

struct SummaryTest : testing::Test, Builder {
  Summary summaryOf(const ir::Function *F) {
    return Evaluation::summarize(*this, F, Kept);
  }
  ir::Arena Kept;
};

TEST_F(SummaryTest, DumpShowsEventsEffectsAndResultOverTheInputs) {
  Code P = parameter("p", pointerTo(Int)), N = parameter("n", Int);
  Code Store = assign(dereference(add(P, number(2))), N);
  Summary S = summaryOf(
      define({.Name = "f", .Result = Int}, {Store, returns(add(N, N))}));
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  dump(S, OS);
  EXPECT_THAT(Text, StartsWith("  write p + 8 align 4 at line " +
                               to_string(Store->At->At.Line) + "\n"));
  EXPECT_THAT(Text, testing::EndsWith("  p[8] = n\n  result 2*n\n"));
}

TEST_F(SummaryTest, KeepsOnlyTheObligationsThatAreLeftToCallers) {
  Code P = parameter("p", pointerTo(Float)), I = parameter("i", Int);
  Code Own = local("own", arrayOf(Float, 4), /*Alignment=*/16);
  Summary S =
      summaryOf(define({.Name = "f"}, {readWide(Own), readWide(add(P, I))}));
  ASSERT_EQ(S.Events.size(), 1U);
  EXPECT_THAT(to_string(S.Events[0]), StartsWith("read p + 4*i align 16"));
  EXPECT_FALSE(S.Events[0].IsProved);
  EXPECT_TRUE(S.Effects.empty());
}

TEST_F(SummaryTest, ApplyingGivesWhatInliningGives) {
  // int take(float *p, int *at, int n) {
  //   if (n) *(float4 *)(p + *at);
  //   if (n) *at += n;
  //   return *at;
  // }
  Code P = parameter("p", pointerTo(Float));
  Code At = dereference(parameter("at", pointerTo(Int)));
  Code N = parameter("n", Int);
  auto *Take = define({.Name = "take", .Result = Int},
                      {when(N, readWide(add(P, At))),
                       when(N, assign(At, add(At, N))), returns(At)});
  Code Data = parameter("data", pointerTo(Float)), X = local("x", Int);
  auto TakeSome = [&](int Count) {
    return call(Take, {Data, addressOf(X), number(Count)});
  };
  auto *Caller = define(
      {.Name = "caller", .Result = Int},
      {assign(X, number(4)), TakeSome(3), TakeSome(0), returns(TakeSome(5))});

  Summary S = summaryOf(Take);
  Evaluation Inlined(*this, Caller), Summarized(*this, Caller, &S);
  EXPECT_EQ(Summarized.Applied, 3U);
  EXPECT_EQ(Inlined.result()->constant(), 12);
  EXPECT_EQ(Summarized.result()->constant(), 12);
  EXPECT_THAT(Inlined.accesses(), ElementsAre(StartsWith("read data + 16 "),
                                              StartsWith("read data + 28 ")));
  EXPECT_EQ(Summarized.accesses(), Inlined.accesses());
}

TEST_F(SummaryTest, IsRefusedWhereItsArgumentsAlias) {
  Code P = dereference(parameter("p", pointerTo(Int)));
  Code Q = dereference(parameter("q", pointerTo(Int)));
  auto *Set = define({.Name = "set", .Result = Int},
                     {assign(P, number(1)), assign(Q, number(2)), returns(P)});
  Code X = addressOf(local("x", Int)), Y = addressOf(local("y", Int));
  auto *Caller = define({.Name = "caller", .Result = Int},
                        {call(Set, {X, Y}), returns(call(Set, {X, X}))});
  Summary S = summaryOf(Set);
  EXPECT_EQ(S.Result.Number->constant(), 1);

  Evaluation Done(*this, Caller, &S);
  EXPECT_EQ(Done.Applied, 1U);
  EXPECT_EQ(Done.result()->constant(), 2);
}

TEST_F(SummaryTest, PassesOnAnUnseenCall) {
  auto *Wrapper =
      define({.Name = "wrapper"}, {call(declare({.Name = "unseen"}))});
  Code G = global("g", Int);
  auto *Caller = define({.Name = "caller", .Result = Int},
                        {assign(G, number(1)), call(Wrapper), returns(G)});
  Summary S = summaryOf(Wrapper);
  Evaluation Done(*this, Caller, &S);
  EXPECT_EQ(Done.Applied, 1U);
  EXPECT_FALSE(Done.result()->constant());
}

} // namespace
} // namespace cuplumb::test
