// Each test runs with callees evaluated in place and with them summarised,
// which must not change the answer.

#include "Builder.h"
#include <gmock/gmock.h>

namespace cuplumb::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

struct LinkTest : testing::TestWithParam<unsigned>, Builder {
  /// int offset() { return Floats; }
  void defineOffset(int Floats) {
    define({.Name = "offset", .Result = Int}, {returns(number(Floats))});
  }
  /// int main() { alignas(16) float a[8]; *(float4 *)(a + offset()); }
  void defineMain() {
    Code A = local("a", arrayOf(Float, 8), /*Alignment=*/16);
    Code Offset = call(declare({.Name = "offset", .Result = Int}));
    define({.Name = "main"}, {readWide(add(A, Offset))});
  }
};

INSTANTIATE_TEST_SUITE_P(Calls, LinkTest,
                         testing::Values(DefaultInlineLimit, 0),
                         [](const auto &Limit) {
                           return Limit.param ? "InPlace" : "Summarized";
                         });

TEST_P(LinkTest, ResultComesFromAnotherModule) {
  defineMain();
  startFile("/project/offset.cu");
  defineOffset(4);
  LinkResults Results = linkAll(GetParam());
  EXPECT_EQ(Results.Summaries, GetParam() ? 0U : 1U);
  EXPECT_EQ(Results.Roots, 1U);
  EXPECT_THAT(verdictsOf(Results), ElementsAre(Verdict::Proved));
}

TEST_P(LinkTest, ArgumentReachesAnotherModule) {
  Code A = local("a", arrayOf(Float, 8), /*Alignment=*/16);
  define({.Name = "main"}, {call(declare({.Name = "load"}, {pointerTo(Float)}),
                                 {add(A, number(1))})});
  startFile("/project/load.cu");
  define({.Name = "load"}, {readWide(parameter("p", pointerTo(Float)))});

  // The finding belongs to the caller's unit, and stands at the callee's cast.
  LinkResults Results = linkAll(GetParam());
  ASSERT_THAT(checksOf(Results, 0), ElementsAre("cuplumb-misaligned-access"));
  EXPECT_EQ(Results.Units[0].Findings[0].Where.At->File->Path,
            "/project/load.cu");
  EXPECT_THAT(checksOf(Results, 1), IsEmpty());
}

TEST_P(LinkTest, TwoProgramsDoNotMix) {
  defineMain();
  startFile("/project/offset.cu");
  defineOffset(4);
  startFile("/other/main.cu");
  defineMain();
  startFile("/other/offset.cu");
  defineOffset(1);

  LinkResults Results = linkAll(GetParam());
  EXPECT_THAT(checksOf(Results, 0), IsEmpty());
  EXPECT_THAT(checksOf(Results, 2), ElementsAre("cuplumb-misaligned-access"));
  EXPECT_THAT(verdictsOf(Results),
              testing::UnorderedElementsAre(Verdict::Proved, Verdict::Refuted));
}

TEST_P(LinkTest, MissingDefinitionIsUnknown) {
  defineMain();
  // A file with its own main cannot supply it.
  startFile("/project/tool.cu");
  defineOffset(1);
  define({.Name = "main"}, {});

  LinkResults Results = linkAll(GetParam());
  EXPECT_THAT(checksOf(Results), IsEmpty());
  EXPECT_THAT(verdictsOf(Results), ElementsAre(Verdict::Unknown));
}

TEST_P(LinkTest, NeitherOfTwoEquallyNearDefinitionsIsChosen) {
  defineMain();
  startFile("/project/round.cu");
  defineOffset(4);
  startFile("/project/odd.cu");
  defineOffset(1);

  LinkResults Results = linkAll(GetParam());
  EXPECT_THAT(checksOf(Results), IsEmpty());
  EXPECT_THAT(verdictsOf(Results), ElementsAre(Verdict::Unknown));
}

} // namespace
} // namespace cuplumb::test
