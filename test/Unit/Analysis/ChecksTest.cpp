// How an obligation ends, and which check speaks if it is refuted.

#include "Builder.h"
#include <gmock/gmock.h>

namespace cuplumb::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

struct ChecksTest : testing::Test, Builder {
  /// Checks a function that nothing calls, and that has one obligation.
  void expect(Verdict Ends, llvm::ArrayRef<Code> Statements,
              const std::vector<std::string> &Checks = {}) {
    define({.Name = "f", .Runs = Runs}, Statements);
    Results = linkAll();
    EXPECT_THAT(verdictsOf(Results), ElementsAre(Ends));
    EXPECT_EQ(checksOf(Results), Checks);
  }

  ir::Side Runs = ir::Side::Device;
  LinkResults Results;
};

TEST_F(ChecksTest, RoundOffsetIsProved) {
  Code I = parameter("i", Int), A = local("a", arrayOf(Float, 64), 16);
  expect(Verdict::Proved,
         {readWide(add(A, binary(ir::Operator::Multiply, I, number(4))))});
}

TEST_F(ChecksTest, OddOffsetIsRefuted) {
  Code A = local("a", arrayOf(Float, 64), 16);
  expect(Verdict::Refuted, {readWide(add(A, number(1)))},
         {"cuplumb-misaligned-access"});
}

TEST_F(ChecksTest, UnderalignedArrayIsRefuted) {
  Runs = ir::Side::Host;
  expect(Verdict::Refuted, {readWide(local("a", arrayOf(Float, 64)))},
         {"cuplumb-underaligned-object"});
}

TEST_F(ChecksTest, ParameterIsRequiredOfTheCaller) {
  expect(Verdict::Required, {readWide(parameter("p", pointerTo(Float)))});
}

TEST_F(ChecksTest, LostOffsetIsUnknownAndSaysWhy) {
  Runs = ir::Side::Host;
  Code A = local("a", arrayOf(Float, 64), 16), G = global("g", Int);
  // The offset was wrong, but the call may have put it right.
  expect(Verdict::Unknown,
         {assign(G, number(1)), call(declare({.Name = "unseen"})),
          readWide(add(A, G))});
  EXPECT_THAT(Results.Obligations.at(0).Reason.str(), HasSubstr("not in view"));
}

TEST_F(ChecksTest, OddOffsetUnderItsOwnGuardIsQuiet) {
  Code Odd = add(parameter("p", pointerTo(Float)), number(1));
  expect(Verdict::Proved, {when(isAligned(Odd, 16), readWide(Odd))});
}

TEST_F(ChecksTest, GuardThatIsTooNarrowIsRefuted) {
  Code P = parameter("p", pointerTo(Float));
  expect(Verdict::Refuted, {when(isAligned(P, 8), readWide(P))},
         {"cuplumb-incomplete-guard"});
}

TEST_F(ChecksTest, CopyAgainstItsKindIsRefuted) {
  Runs = ir::Side::Host;
  Code H = local("h", arrayOf(Float, 4)), D = local("d", pointerTo(Float));
  expect(Verdict::Refuted,
         {cudaMalloc(D, 16), cudaMemcpy(D, H, 16, CopyKind::DeviceToHost)},
         {"cuplumb-memcpy-direction"});
}

TEST_F(ChecksTest, CopyThroughAReusedPointerIsQuiet) {
  // p held a host address once, but not at the copy.
  Runs = ir::Side::Host;
  Code H = local("h", arrayOf(Float, 4)), P = local("p", pointerTo(Float));
  expect(Verdict::Proved, {assign(P, H), cudaMalloc(P, 16),
                           cudaMemcpy(P, H, 16, CopyKind::HostToDevice)});
}

} // namespace
} // namespace cuplumb::test
