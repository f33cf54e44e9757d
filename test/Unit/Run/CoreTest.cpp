#include "Explain.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/MemoryBuffer.h"
#include <gmock/gmock.h>
#include <random>

using namespace cuplumb::fault;
using namespace llvm;
using testing::AnyOf;
using testing::HasSubstr;
using testing::StartsWith;

static std::string core(StringRef Name) {
  return (*MemoryBuffer::getFile(CORES "/" + Name + ".core"))
      ->getBuffer()
      .str();
}

TEST(Core, IsRefusedWhereverItIsCut) {
  std::string Whole = core("batch_norm");
  for (size_t Size = 0; Size < Whole.size(); Size += 61)
    EXPECT_THAT(explainBytes(Whole.substr(0, Size)), HasSubstr("truncated"));
}

TEST(Core, GivesAReportOrAReasonHoweverItIsDamaged) {
  std::mt19937 Random(1); // NOLINT(bugprone-random-generator-seed)
  for (StringRef Name : {"call", "vector_add", "wgmma_gemm"}) {
    std::string Whole = core(Name);
    size_t Headers = support::endian::read64le(&Whole[40]);
    unsigned Reports = 0;
    for (int Round = 0; Round < 500; ++Round) {
      std::string Damaged = Whole;
      for (int Change = 0; Change < 40; ++Change)
        Damaged[Random() % Headers] = Random() % 2 ? 0xff : Random();
      Damaged[Headers + Random() % (Whole.size() - Headers)] = Random();
      std::string Text = explainBytes(Damaged);
      EXPECT_THAT(Text, AnyOf(HasSubstr("[cuplumb]\n"), StartsWith("it ")));
      Reports += !Text.starts_with("it ");
    }
    // Otherwise the damage would only have tested the first checks.
    EXPECT_GT(Reports, 100U);
  }
}
