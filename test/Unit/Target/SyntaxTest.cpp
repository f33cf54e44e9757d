#include "cuplumb/Target/Scopes.h"
#include <gmock/gmock.h>

using namespace cuplumb::target;
using namespace llvm;
using testing::ElementsAre;

namespace {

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

TEST(Syntax, EvaluatesConstantExpressions) {
  EXPECT_EQ(constantOf("+1*4"), 4U);
  EXPECT_EQ(constantOf("2 + 3 * (0x10 - 8) / 4"), 8U);
  EXPECT_EQ(constantOf("8 - 4 - 2"), 2U);
  EXPECT_EQ(constantOf("+-8"), -8ULL);
  for (StringRef Text : {"", "1 +", "(1", "1 2", "4 / 0", "+ $1", "1 << 2"})
    EXPECT_EQ(constantOf(Text), std::nullopt) << Text.str();
}

} // namespace
