#include "cuplumb/Report/Changes.h"
#include <gmock/gmock.h>

using testing::ElementsAre;
using testing::IsEmpty;

namespace cuplumb {
namespace {

std::vector<unsigned> changedLines(const char *Diff, const char *File) {
  Changes Changed = Changes::fromDiff(Diff, "/top");
  std::vector<unsigned> Lines;
  for (unsigned Line = 1; Line < 20; ++Line)
    if (Changed.contains({File, Line, 1}))
      Lines.push_back(Line);
  return Lines;
}

TEST(Changes, CountsAddedLinesOnly) {
  const char *Diff = "--- a/a.cu\n+++ b/a.cu\n"
                     "@@ -1 +1 @@\n-old\n\\ No newline at end of file\n+new\n"
                     "@@ -4,2 +3,0 @@ void f()\n-gone\n-gone\n"
                     "@@ -9,2 +7,4 @@\n same\n+new\n+new\n same\n";
  EXPECT_THAT(changedLines(Diff, "/top/a.cu"), ElementsAre(1, 8, 9));
}

TEST(Changes, SourceTextIsNoHeader) {
  const char *Diff = "+++ b/a.cu\n@@ -0,0 +1,2 @@\n+++ b/b.cu\n+x\n"
                     "@@ -3,0 +5 @@\n+y\n";
  EXPECT_THAT(changedLines(Diff, "/top/a.cu"), ElementsAre(1, 2, 5));
  EXPECT_THAT(changedLines(Diff, "/top/b.cu"), IsEmpty());
}

TEST(Changes, ReadsQuotedNames) {
  EXPECT_THAT(changedLines("+++ b/a b.cu\t\n@@ -1 +2 @@\n+x\n", "/top/a b.cu"),
              ElementsAre(2));
  EXPECT_THAT(changedLines(R"(+++ "b/\303\251 \"t\"\\\t.cu")"
                           "\t\n@@ -1 +2 @@\n+x\n",
                           "/top/\xC3\xA9 \"t\"\\\t.cu"),
              ElementsAre(2));
}

TEST(Changes, ANoteOrALaterLineOfTheExpressionCounts) {
  Changes Changed = Changes::fromDiff("+++ b/a.cu\n@@ -5 +5 @@\n+x\n", "/top");
  Diagnostic Plain{"check", {"/top/a.cu", 4, 1}};
  EXPECT_FALSE(Changed.touches(Plain));
  Diagnostic Noted = Plain;
  Noted.Notes.push_back({{"/top/a.cu", 5, 1}});
  EXPECT_TRUE(Changed.touches(Noted));
  Diagnostic Long = Plain;
  Long.Range = {Plain.Where, {"/top/a.cu", 5, 9}};
  EXPECT_TRUE(Changed.touches(Long));
}

} // namespace
} // namespace cuplumb
