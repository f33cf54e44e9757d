#include "RandomKernel.h"
#include "cuplumb/Instrument/PTX/Module.h"
#include "llvm/ADT/StringExtras.h"
#include <gmock/gmock.h>

using namespace cuplumb::instrument;
using namespace cuplumb::instrument::ptx;
using namespace llvm;

namespace {

/// All that a statement means, and nothing of its layout.
std::string meaningOf(const Statement &S) {
  std::string Meaning =
      (Twine(int{S.Is}) + S.Guard + S.Name).str() + join(S.Modifiers, ".");
  for (StringRef Operand : S.Operands)
    Meaning += "|" + join(tokensOf(Operand), " ");
  return Meaning;
}

TEST(Syntax, LayoutAndCommentsDoNotMatter) {
  const char *Gaps[] = {" ", "\t", "\r\n", " /* st.u32 [%a], 0; { */ ",
                        " // }; \"\n"};
  for (unsigned Seed = 0; Seed < 200; ++Seed) {
    std::mt19937 Random(Seed);
    std::string Module = randomKernel(Random), Spread;
    StringRef Text = StringRef(Module).substr(Module.find(".visible"));
    for (StringRef Token : tokensOf(Text))
      Spread.append(Token).append(Gaps[Random() % std::size(Gaps)]);
    std::vector<Statement> Plain = cantFail(parseStatements(Text));
    std::vector<Statement> Other = cantFail(parseStatements(Spread));
    ASSERT_EQ(Plain.size(), Other.size()) << Spread;
    for (auto [A, B] : zip(Plain, Other))
      ASSERT_EQ(meaningOf(A), meaningOf(B));
  }
}

TEST(Syntax, StatementsCoverAllTokensInOrder) {
  for (unsigned Seed = 0; Seed < 200; ++Seed) {
    std::mt19937 Random(Seed);
    std::string Text = randomKernel(Random);
    SmallVector<StringRef, 8> Tokens;
    for (const Statement &S : cantFail(parseStatements(Text)))
      Tokens.append(tokensOf(S.Text));
    ASSERT_EQ(Tokens, tokensOf(Text));
  }
}

TEST(Syntax, FollowsTheInliningChain) {
  Module M = cantFail(Module::parse(R"(.version 8.0
    .entry k() .pragma "nounroll"; {
      .loc 1 9 3
      .loc 2 40 1, function_name $L__name, inlined_at 1 9 3
      ret;
    }
    .file 1 "caf\303\251 \"x\".cu"
    .file 2 "/usr/include/lib.h"
    .section .debug_str { $L__name: .b8 103,101,116,0 })"));
  Chain Frames = M.chainOf(M.Functions[0], M.Functions[0].End - 1);
  ASSERT_EQ(Frames.size(), 2U);
  EXPECT_EQ(Frames[0].Function, "get");
  EXPECT_EQ(locationOf(Frames), "caf\303\251 \"x\".cu:9:3");
}

} // namespace
