#include "cuplumb/Driver/Config/Config.h"
#include <gmock/gmock.h>
#include <random>

using namespace cuplumb;
using testing::ElementsAre;
using testing::HasSubstr;

static constexpr char Everything[] = R"(# A comment.
checks: [-cuplumb-byte-cast, "cuplumb-vector-*"]
flags: -Iinclude -D 'NAME=a b'
architecture: sm_90a
excludes:
  - third_party
budget: 500
timeout: 0
allocators:
  - {function: pool::take, space: pinned, result: 0, size: 1, alignment: 64}
copies:
  - function: download
    destination: 1
    source: 0
    size: 2
    kind: device-to-host
  - {function: copy, kind-argument: 3}
)";

static Config parse(llvm::StringRef Text) {
  return llvm::cantFail(parseConfig("/p/.cuplumb.yaml", Text));
}

static std::string errorOf(llvm::StringRef Text) {
  return toString(parseConfig("/p/.cuplumb.yaml", Text).takeError());
}

TEST(ConfigTest, ReadsEveryKey) {
  Config C = parse(Everything);
  EXPECT_EQ(C.Checks, "-cuplumb-byte-cast,cuplumb-vector-*,");
  EXPECT_THAT(C.Flags, ElementsAre("-Iinclude", "-D", "NAME=a b"));
  EXPECT_EQ(C.Arch->name(), "sm_90a");
  EXPECT_EQ(C.Budget, 500U);
  EXPECT_EQ(C.Timeout, 0U);
  ASSERT_EQ(C.Models.Allocators.size(), 1U);
  const UserAllocator &A = C.Models.Allocators[0];
  EXPECT_EQ(std::tie(A.Function, A.Space, A.Result, A.Size, A.Alignment),
            std::tuple("pool::take", MemorySpace::Pinned, 0U, 1U, 64U));
  ASSERT_EQ(C.Models.Copies.size(), 2U);
  const UserCopy &Copy = C.Models.Copies[0];
  EXPECT_EQ(std::tie(Copy.Destination, Copy.Source, Copy.Size, Copy.Kind),
            std::tuple(1U, 0U, 2U, CopyKind::DeviceToHost));
  EXPECT_EQ(C.Models.Copies[1].KindArgument, 3U);
}

TEST(ConfigTest, AcceptsFilesAsPeopleSaveThem) {
  for (const char *Text : {"", "# nothing\n", "---\n", "checks:\n"})
    EXPECT_EQ(parse(Text).Checks, "") << Text;
  EXPECT_EQ(parse("\xEF\xBB\xBF"
                  "budget: 7\r\n")
                .Budget,
            7U);
  EXPECT_EQ(parse("# caf\xE9\nbudget: 7 # d\xE9j\xE0\n").Budget, 7U);
  EXPECT_THAT(parse("checks: >\n  -*,\n  cuplumb-memcpy-size\n").Checks,
              HasSubstr("-*, cuplumb-memcpy-size"));
}

TEST(ConfigTest, SuggestsTheNearestName) {
  EXPECT_EQ(
      errorOf("budget: 1\nexclude: a\n"),
      "/p/.cuplumb.yaml:2:1: unknown key 'exclude'; did you mean 'excludes'?");
  EXPECT_THAT(errorOf("arch: sm_80"),
              HasSubstr("did you mean 'architecture'?"));
  EXPECT_THAT(errorOf("checks: -cuplumb-bytecast"),
              HasSubstr("did you mean 'cuplumb-byte-cast'?"));
  EXPECT_THAT(errorOf("allocators: [{function: f, space: devise}]"),
              HasSubstr("did you mean 'device'?"));
}

TEST(ConfigTest, NamesOtherMistakes) {
  EXPECT_THAT(errorOf("budget: lots"),
              HasSubstr("1:9: expected a whole number"));
  EXPECT_THAT(errorOf("budget: 1\nbudget: 2"), HasSubstr("given twice"));
  EXPECT_THAT(errorOf("- a"), HasSubstr("key: value"));
  EXPECT_THAT(errorOf("excludes:\n  - *.gen.cu"), HasSubstr("needs quotes"));
  EXPECT_THAT(errorOf(R"(excludes: 'a\/')"), HasSubstr("invalid glob"));
  EXPECT_THAT(errorOf("copies: [{size: 1}]"), HasSubstr("needs a 'function'"));
  EXPECT_THAT(errorOf("allocators: [{function: f, alignment: 12}]"),
              HasSubstr("power of two"));
  EXPECT_THAT(errorOf("flags: [a"), HasSubstr(".cuplumb.yaml:1:"));
}

TEST(ConfigTest, ExcludesFollowGitignore) {
  Config C =
      parse("excludes: [vendor/, /top.cu, src/old, '*.gen.cu', '**/x/y']");
  for (const char *File :
       {"/p/vendor/a.cu", "/p/lib/vendor/b/a.cu", "/p/top.cu",
        "/p/src/old/a.cu", "/p/a/b.gen.cu", "/p/x/y/a.cu", "/p/q/x/y/a.cu"})
    EXPECT_TRUE(C.excludes(File)) << File;
  for (const char *File :
       {"/p/vendors/a.cu", "/p/lib/top.cu", "/p/lib/src/old/a.cu",
        "/pp/vendor/a.cu", "/vendor/a.cu"})
    EXPECT_FALSE(C.excludes(File)) << File;
}

TEST(ConfigTest, ADamagedFileIsReadOrRefusedWithAPlace) {
  // NOLINTNEXTLINE(bugprone-random-generator-seed)
  std::mt19937 Random(1);
  llvm::StringRef Marks = "[]{}:,-*&!\"'\n\t #\\";
  for (int Round = 0; Round < 2000; ++Round) {
    std::string Text = Everything;
    for (int Edit = 0; Edit < 2; ++Edit)
      Text[Random() % Text.size()] = Marks[Random() % Marks.size()];
    llvm::Expected<Config> C = parseConfig("/p/.cuplumb.yaml", Text);
    if (C)
      EXPECT_FALSE(C->excludes("/p/a.cu"));
    else
      EXPECT_THAT(toString(C.takeError()),
                  testing::StartsWith("/p/.cuplumb.yaml:"));
  }
}
