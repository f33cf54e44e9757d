// Each test builds a function, and looks at what its last load gives.

#include "Evaluation.h"
#include <gmock/gmock.h>

namespace cuplumb::test {
namespace {

using analysis::Loss;

struct MemoryTest : testing::Test, Builder {
  /// Runs \p Statements, and then loads from \p Place.
  const analysis::Term *valueOf(Code Place, std::vector<Code> Statements) {
    Statements.push_back(returns(Place));
    Done.emplace(*this, define({.Name = "f", .Result = Place->Ty}, Statements));
    return Done->result();
  }
  Code callUnseen() { return call(declare({.Name = "unseen"})); }
  Code giveAway(Code Place) {
    return call(declare({.Name = "keep"}, {pointerTo(Place->Ty)}),
                {addressOf(Place)});
  }

  std::optional<Evaluation> Done;
};

Loss lossOf(const analysis::Term *T) {
  return T->Sym ? T->Sym->Lost : Loss::None;
}

TEST_F(MemoryTest, StoreThroughAPointerReachesOnlyItsElement) {
  Code A = local("a", arrayOf(Int, 2)), P = local("p", pointerTo(Int));
  Code First = element(A, number(0)), Second = element(A, number(1));
  auto *Sum = valueOf(add(First, Second),
                      {assign(First, number(1)), assign(Second, number(2)),
                       assign(P, add(A, number(1))),
                       assign(dereference(P), number(40))});
  EXPECT_EQ(Sum->constant(), 41);
}

TEST_F(MemoryTest, StoreAtAnUnknownIndexMayReachAnyElement) {
  Code I = parameter("i", Int), A = local("a", arrayOf(Int, 64));
  Code First = element(A, number(0));
  auto *Held = valueOf(
      First, {assign(First, number(1)), assign(element(A, I), number(2))});
  EXPECT_FALSE(Held->constant());
}

TEST_F(MemoryTest, JoinChoosesByTheTest) {
  Code C = parameter("c", Int), X = local("x", Int);
  auto *Held =
      valueOf(X, {assign(X, number(16)), when(C, assign(X, number(48)))});
  analysis::Terms &Make = Done->Make;
  EXPECT_EQ(Held, Make.select(Make.truth(Done->argument(0)), Make.constant(48),
                              Make.constant(16)));
}

TEST_F(MemoryTest, StoreThroughAJoinedPointerReachesOneOfTheTwo) {
  Code C = parameter("c", Int), X = local("x", Int), Y = local("y", Int);
  Code P = local("p", pointerTo(Int));
  auto *Held =
      valueOf(X, {assign(X, number(1)), assign(Y, number(2)),
                  when(C, assign(P, addressOf(X)), assign(P, addressOf(Y))),
                  assign(dereference(P), number(9))});
  analysis::Terms &Make = Done->Make;
  EXPECT_EQ(Held, Make.select(Make.truth(Done->argument(0)), Make.constant(9),
                              Make.constant(1)));
}

TEST_F(MemoryTest, UnseenCallForgetsAGlobal) {
  Code G = global("g", Int);
  EXPECT_EQ(lossOf(valueOf(G, {assign(G, number(1)), callUnseen()})),
            Loss::UnseenCall);
  EXPECT_EQ(valueOf(G, {callUnseen(), assign(G, number(1))})->constant(), 1);
}

TEST_F(MemoryTest, UnseenCallForgetsAllThatEscapedBefore) {
  // The first callee may have kept &p, through which the second finds x.
  Code X = local("x", Int), P = local("p", pointerTo(Int));
  auto *Held = valueOf(X, {assign(P, addressOf(X)), giveAway(P),
                           assign(X, number(1)), callUnseen()});
  EXPECT_EQ(lossOf(Held), Loss::UnseenCall);
}

TEST_F(MemoryTest, UnseenCallLeavesAPrivateVariable) {
  // To take an address is not yet to give it away.
  Code X = local("x", Int), Y = local("y", Int), P = local("p", pointerTo(Int));
  auto *Held = valueOf(X, {assign(P, addressOf(X)), assign(X, number(1)),
                           giveAway(Y), callUnseen()});
  EXPECT_EQ(Held->constant(), 1);
}

} // namespace
} // namespace cuplumb::test
