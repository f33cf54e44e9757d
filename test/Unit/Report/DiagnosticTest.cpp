#include "cuplumb/Report/Diagnostic.h"
#include "cuplumb/Report/Specificity.h"
#include <gtest/gtest.h>
#include <random>

using namespace llvm;

namespace cuplumb {
namespace {

Diagnostic withFixAt(unsigned Line) {
  Place Declared{"/caf\xE9.cuh", Line, 3};
  Diagnostic D{"cuplumb-underaligned-object", {"/a.cu", 9, 2}, "wrong"};
  Edit Insertion{{Declared, Declared}, "alignas(8) /*\xFF*/", ~0ULL};
  D.Notes.push_back({Declared, "declared here", {Insertion}, true});
  D.Range = {D.Where, {"/a.cu", 9, 7}};
  D.Function = "map::find";
  return D;
}

TEST(Diagnostic, MergesWordingsButNotCauses) {
  Diagnostic Reworded = withFixAt(1);
  Reworded.Message = "wrong for another type";
  std::vector<Diagnostic> All = {withFixAt(2), Reworded, withFixAt(1)};
  sortAndMerge(All);
  EXPECT_TRUE((All == std::vector{withFixAt(1), withFixAt(2)}));
}

TEST(Diagnostic, MissingProofYieldsToEvidenceOnItsLine) {
  Diagnostic Cast{"cuplumb-byte-cast", {"/a.cu", 9, 5}};
  Diagnostic Elsewhere{"cuplumb-byte-cast", {"/a.cu", 10, 5}};
  Diagnostic Copy{"cuplumb-memcpy-size", {"/a.cu", 10, 1}};
  std::vector<Diagnostic> All = {Cast, withFixAt(1), Copy, Elsewhere};
  dropLessSpecific(All);
  EXPECT_TRUE((All == std::vector{withFixAt(1), Copy, Elsewhere}));
}

TEST(Diagnostic, MergingIgnoresTheOrderOfItsInput) {
  std::mt19937 Random(3); // NOLINT(bugprone-random-generator-seed)
  auto Pick = [&] { return static_cast<unsigned>(1 + Random() % 3); };
  for (int Round = 0; Round < 50; ++Round) {
    std::vector<Diagnostic> First;
    for (int I = 0; I < 20; ++I) {
      First.push_back(withFixAt(Pick()));
      First.back().Where.Line = Pick();
      First.back().Message = std::to_string(Pick());
    }
    std::vector<Diagnostic> Second = First;
    std::shuffle(Second.begin(), Second.end(), Random);
    sortAndMerge(First);
    sortAndMerge(Second);
    EXPECT_TRUE(First == Second) << "round " << Round;
  }
}

} // namespace
} // namespace cuplumb
