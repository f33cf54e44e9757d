#include "RandomKernel.h"
#include "cuplumb/Instrument/PTX/Module.h"
#include "llvm/ADT/StringExtras.h"
#include <gmock/gmock.h>

using namespace cuplumb::instrument;
using namespace cuplumb::instrument::ptx;
using namespace llvm;
using testing::ElementsAre;

namespace {

/// All that a statement means, and nothing of its layout.
std::string meaningOf(const Statement &S) {
  std::string Meaning =
      (Twine(int{S.Is}) + S.Guard + S.Name).str() + join(S.Modifiers, ".");
  for (StringRef Operand : S.Operands)
    Meaning += "|" + join(tokensOf(Operand), " ");
  return Meaning;
}

TEST(Syntax, SplitsAnInstruction) {
  Statement S = cantFail(
      parseStatements("@!%p1 ld.shared::cta .v2.f32 {%f1, %f2}, [%r1+-8];"))[0];
  EXPECT_EQ(S.Guard, "%p1");
  EXPECT_TRUE(S.GuardIsNegated);
  EXPECT_THAT(S.Modifiers, ElementsAre("shared::cta", "v2", "f32"));
  EXPECT_THAT(S.destinations(), ElementsAre("%f1", "%f2"));
  EXPECT_EQ(addressOf(S.Operands[1])->Base, "%r1");
  EXPECT_EQ(integerOf(addressOf(S.Operands[1])->Offset), -8ULL);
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

TEST(Syntax, NamesTheLineThatItCannotRead) {
  EXPECT_EQ(toString(parseStatements("ret;\n\nld.u32 %r, [%a;").takeError()),
            "line 3: cannot read this statement as PTX");
}

TEST(Syntax, InnerNamesHideOuterOnes) {
  std::vector<Statement> Statements = cantFail(
      parseStatements(".reg .b64 %r<3>; { .reg .b16 %r1; ret; } ret;"));
  Scopes Names(Statements);
  EXPECT_EQ(Names.registerBits("%r1", 3), 16U);
  EXPECT_EQ(Names.registerBits("%r2", 3), 64U);
  EXPECT_EQ(Names.registerBits("%r1", 5), 64U);
  EXPECT_EQ(Names.registerBits("%r3", 5), 0U);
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
