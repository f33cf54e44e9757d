#include "cuplumb/Driver/Commands/Database.h"
#include "Scratch.h"

using namespace cuplumb;
using testing::ElementsAre;
using testing::HasSubstr;

namespace {

class DatabaseTest : public ScratchTest {
protected:
  Database load(const std::string &Text) {
    return llvm::cantFail(Database::load(write("compile_commands.json", Text)));
  }
  std::string errorOf(const std::string &Text) {
    return toString(
        Database::load(write("compile_commands.json", Text)).takeError());
  }
};

TEST_F(DatabaseTest, ReadsAPyTorchExtension) {
  Database D = load(R"([
    {"directory": "/b", "file": "/s/op.cu", "output": "op.o", "command":
     "nvcc -DNAME=\\\"_gcc\\\" --compiler-options ''\"'\"'-fPIC'\"'\"'' -c /s/op.cu"},
    {"directory": "/b", "file": "op.o", "command": "c++ op.o -shared -o op.so"},
    {"directory": "/b", "file": "op.so", "command": ""}])");
  ASSERT_EQ(D.entries().size(), 1U);
  EXPECT_THAT(D.entries()[0].Command,
              ElementsAre("nvcc", "-DNAME=\"_gcc\"", "--compiler-options",
                          "'-fPIC'", "-c", "/s/op.cu"));
}

TEST_F(DatabaseTest, DropsTheStepsThatBearSeesInsideNvcc) {
  Database D = load(R"([
    {"directory": "/s", "file": "a.cu", "arguments": ["nvcc", "-c", "a.cu"]},
    {"directory": "/s", "file": "a.cu", "arguments": ["gcc", "-E", "-D__NVCC__", "a.cu"]},
    {"directory": "/s", "file": "/tmp/t_a.cudafe1.cpp", "arguments": ["gcc", "-c"]}])");
  ASSERT_EQ(D.entries().size(), 1U);
  EXPECT_EQ(D.entriesFor("/s/a.cu").size(), 1U);
}

TEST_F(DatabaseTest, KeepsTheCompilersPartOfAShellCommand) {
  Database D = load("\xEF\xBB\xBF"
                    R"([{"directory": "build", "file": "a.any",
    "command": "cd sub && nvcc -x cu a.any && nvcc -M a.any"}])");
  ASSERT_EQ(D.entries().size(), 1U);
  const DatabaseEntry &Entry = D.entries()[0];
  EXPECT_EQ(Entry.Directory, Root + "/build/sub");
  EXPECT_EQ(Entry.Lang, Language::Cuda);
  EXPECT_THAT(Entry.Command, ElementsAre("nvcc", "-x", "cu", "a.any"));
}

TEST_F(DatabaseTest, AnUnlistedFileBorrowsFromItsNearestOfTheSameLanguage) {
  Database D = load(R"([
    {"directory": "/s", "file": "far/a.cu", "command": "nvcc"},
    {"directory": "/s", "file": "near/a.cu", "command": "nvcc"},
    {"directory": "/s", "file": "near/new.cpp", "command": "c++"}])");
  EXPECT_EQ(D.nearestEntry("/s/near/new.cu", Language::Cuda)->File,
            "/s/near/a.cu");
  EXPECT_EQ(D.nearestEntry("/s/near/new.c", Language::C), nullptr);
}

TEST_F(DatabaseTest, NamesWhatIsBroken) {
  EXPECT_THAT(errorOf("[\n{\"file\": }]"), HasSubstr("[2:"));
  EXPECT_THAT(errorOf("{}"), HasSubstr("expected array"));
  EXPECT_THAT(errorOf(R"([{"directory": "/", "file": "a.cu"}])"),
              HasSubstr("entries[0].command"));
  EXPECT_THAT(errorOf(std::string("\xFF\xFE[\0]\0", 6)), HasSubstr("UTF-16"));
}

} // namespace
