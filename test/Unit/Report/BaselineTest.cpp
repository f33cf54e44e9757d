#include "cuplumb/Report/Baseline.h"
#include "Scratch.h"
#include "llvm/ADT/StringExtras.h"
#include <random>

using namespace llvm;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

namespace cuplumb {
namespace {

class BaselineTest : public Scratch {
protected:
  void record(ArrayRef<Diagnostic> Diagnostics) {
    Sources Files(Folder);
    cantFail(Baseline::write(path("known.json"), Diagnostics, Files));
  }

  std::vector<unsigned> linesLeft(std::vector<Diagnostic> Diagnostics) {
    Sources Files(Folder);
    cantFail(Baseline::read(path("known.json"))).dropKnown(Diagnostics, Files);
    std::vector<unsigned> Lines;
    Lines.reserve(Diagnostics.size());
    for (const Diagnostic &D : Diagnostics)
      Lines.push_back(D.Where.Line);
    return Lines;
  }

  std::string faultOf(StringRef Text) {
    write("known.json", Text);
    return toString(Baseline::read(path("known.json")).takeError());
  }
};

TEST_F(BaselineTest, SurvivesReformattingAndRewording) {
  write("a.cu", "int f() {\n  return *(int *)p;\n}\n");
  record(at("a.cu", 2));
  write("a.cu", "\xEF\xBB\xBF"
                "int f()\r\n{\r\n\treturn *(int*) p; // caf\xE9\r\n}\r\n");
  Diagnostic Reworded = at("a.cu", 3);
  Reworded.Message = "said otherwise";
  EXPECT_THAT(linesLeft({Reworded}), IsEmpty());
}

TEST_F(BaselineTest, ReportsAnEditedLineAndAnotherCheck) {
  write("a.cu", " f(){\n*(int *)p;\n");
  record(at("a.cu", 2));
  Diagnostic Other = at("a.cu", 2);
  Other.Check = "cuplumb-misaligned-access";
  EXPECT_THAT(linesLeft({Other}), ElementsAre(2));
  write("a.cu", " f(){\n*(long *)p;\n");
  EXPECT_THAT(linesLeft({at("a.cu", 2)}), ElementsAre(2));
}

TEST_F(BaselineTest, NamesTheNewOfTwoEqualLines) {
  write("a.cu", " f(){\na;\nb;\n*(int *)p;\nc;\n");
  record(at("a.cu", 4));
  write("a.cu", " f(){\n*(int *)p;\na;\nb;\n*(int *)p;\nc;\n");
  EXPECT_THAT(linesLeft({at("a.cu", 2), at("a.cu", 5)}), ElementsAre(2));
}

TEST_F(BaselineTest, FollowsARenamedFunctionButNotACopy) {
  write("a.cu", "int f(){\n*(int *)p;\n");
  record(at("a.cu", 2));
  write("a.cu", "int f(){}\nint g(){\n*(int *)p;\n");
  EXPECT_THAT(linesLeft({at("a.cu", 3, 1, "g")}), ElementsAre(3));
  write("a.cu", "int g(){\n*(int *)p;\n");
  EXPECT_THAT(linesLeft({at("a.cu", 2, 1, "g")}), IsEmpty());
}

TEST_F(BaselineTest, FollowsARenamedFileButNotACopy) {
  write("a.cu", "*(int *)p;\n");
  record(at("a.cu", 1));
  write("b.cu", read("a.cu"));
  EXPECT_THAT(linesLeft({at("b.cu", 1)}), ElementsAre(1));
  ASSERT_FALSE(sys::fs::remove(path("a.cu")));
  EXPECT_THAT(linesLeft({at("b.cu", 1)}), IsEmpty());
}

TEST_F(BaselineTest, LeavesAsManyAsWereAddedWhereverLinesGo) {
  std::mt19937 Random(7); // NOLINT(bugprone-random-generator-seed)
  std::vector<std::string> Lines;
  auto Insert = [&](StringRef Kind, unsigned Count) {
    while (Count--)
      Lines.insert(Lines.begin() + Random() % (Lines.size() + 1),
                   Kind.str() + utostr(Random() % 3));
  };
  auto Analyse = [&] {
    write("a.cu", join(Lines, "\n"));
    std::vector<Diagnostic> Found;
    for (auto [Index, Line] : enumerate(Lines))
      if (Line.starts_with("bad"))
        Found.push_back(at("a.cu", Index + 1));
    return Found;
  };
  for (int Round = 0; Round < 100; ++Round) {
    Lines.clear();
    Insert("bad", Random() % 8);
    Insert("good", Random() % 8);
    record(Analyse());
    unsigned Added = Random() % 3;
    Insert("bad", Added);
    Insert("good", Random() % 8);
    std::shuffle(Lines.begin(), Lines.end(), Random);
    EXPECT_EQ(linesLeft(Analyse()).size(), Added) << "round " << Round;
  }
}

TEST_F(BaselineTest, ReadsVersionOne) {
  write("a.cu", "x = *(int *)p;\n");
  write("known.json",
        "\xEF\xBB\xBF{\"cuplumb-baseline\": 1, \"findings\": [\r\n"
        R"({"file":"a.cu","function":"f","check":"cuplumb-byte-cast",)"
        R"("code":"x=*(int*)p;","context":"00000000"}]})");
  EXPECT_THAT(linesLeft({at("a.cu", 1)}), IsEmpty());
}

TEST_F(BaselineTest, NamesWhatIsWrongWithAFile) {
  EXPECT_THAT(faultOf("<<<<<<< HEAD"), HasSubstr("not JSON"));
  EXPECT_THAT(faultOf("[]"), HasSubstr("not a file from --write-baseline"));
  EXPECT_THAT(faultOf(R"({"cuplumb-baseline": 2})"), HasSubstr("version 2"));
  EXPECT_THAT(faultOf(R"({"cuplumb-baseline": 1, "findings": [{}]})"),
              HasSubstr("findings[0].file"));
}

} // namespace
} // namespace cuplumb
