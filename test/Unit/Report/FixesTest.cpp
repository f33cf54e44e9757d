#include "cuplumb/Report/Fixes.h"
#include "Scratch.h"
#include <filesystem>

using namespace llvm;
using testing::HasSubstr;

namespace cuplumb {
namespace {

class FixesTest : public Scratch {
protected:
  void add(const DiagnosticNote &Note) {
    Left.push_back(at("a.cu", Left.size() + 1));
    Left.back().Notes.push_back(Note);
  }

  /// The error, if there is one.
  std::string apply() {
    Sources Files(Folder);
    return toString(applySafeFixes(Left, Files).takeError());
  }

  std::vector<Diagnostic> Left;
};

TEST_F(FixesTest, KeepsTheMarkTheLineEndingsAndTheEncoding) {
  std::string Mark = ByteOrderMark.str();
  write("a.cu", Mark + "int a; // \xE9\r\nint b;\r\nint c;");
  add(mend("a.cu", 1, 1, 0, "alignas(8) "));
  add(mend("a.cu", 2, 1, 4, "long\n"));
  add(mend("a.cu", 3, 6, 1, "{};"));
  EXPECT_EQ(apply(), "");
  EXPECT_EQ(read("a.cu"),
            Mark + "alignas(8) int a; // \xE9\r\nlong\r\nb;\r\nint c{};");
  EXPECT_EQ(Left.size(), 0U);
}

TEST_F(FixesTest, AppliesASharedEditOnceAndLeavesACollision) {
  write("a.cu", "int a;\n");
  add(mend("a.cu", 1, 1, 0, "alignas(8) "));
  add(mend("a.cu", 1, 1, 0, "alignas(8) "));
  add(mend("a.cu", 1, 1, 0, "alignas(16) "));
  EXPECT_EQ(apply(), "");
  EXPECT_EQ(read("a.cu"), "alignas(8) int a;\n");
  ASSERT_EQ(Left.size(), 1U);
  EXPECT_EQ(Left[0].Where.Line, 3U);
}

TEST_F(FixesTest, LeavesAFindingWithAnUnsafeFixWhole) {
  write("a.cu", "int a;\n");
  add(mend("a.cu", 1, 1, 3, "long"));
  Left[0].Notes[0].FixIsSafe = false;
  Left[0].Notes.push_back(mend("a.cu", 1, 5, 1, "b"));
  EXPECT_EQ(apply(), "");
  EXPECT_EQ(read("a.cu"), "int a;\n");
  EXPECT_EQ(Left.size(), 1U);
}

TEST_F(FixesTest, ChangesNothingIfOneFileWasEditedMeanwhile) {
  write("a.cu", "int a;\n");
  write("b.cu", "int b;\n");
  add(mend("a.cu", 1, 1, 3, "long"));
  add(mend("b.cu", 1, 1, 3, "long"));
  write("b.cu", "float b;\n");
  EXPECT_THAT(apply(), HasSubstr("'b.cu': it has changed"));
  EXPECT_EQ(read("a.cu"), "int a;\n");
  EXPECT_EQ(Left.size(), 2U);
  EXPECT_EQ(std::ranges::distance(std::filesystem::directory_iterator(Folder)),
            2);
}

TEST_F(FixesTest, KeepsPermissionsAndRefusesAReadOnlyFile) {
  write("a.cu", "int a;\n");
  add(mend("a.cu", 1, 1, 3, "long"));
  ASSERT_FALSE(sys::fs::setPermissions(path("a.cu"), sys::fs::owner_read));
  EXPECT_THAT(apply(), HasSubstr("Permission denied"));
  ASSERT_FALSE(sys::fs::setPermissions(path("a.cu"), sys::fs::owner_all));
  EXPECT_EQ(apply(), "");
  EXPECT_EQ(*sys::fs::getPermissions(path("a.cu")), sys::fs::owner_all);
}

} // namespace
} // namespace cuplumb
