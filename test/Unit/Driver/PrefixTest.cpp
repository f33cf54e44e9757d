#include "cuplumb/Driver/Parsing/Prefix.h"
#include "Scratch.h"

using namespace cuplumb;
using testing::ElementsAre;
using testing::IsEmpty;

namespace {

class PrefixTest : public ScratchTest {
protected:
  Prefix scan(const std::string &Text) {
    return PrefixScanner().scan(Root + "/main.cu", Text);
  }
  std::string local(const std::string &Name) {
    return "#include \"" + Root + "/" + Name + "\"\n";
  }
};

TEST_F(PrefixTest, EndsWithTheLastIncludeBeforeCode) {
  std::string Text = "/* #include <no> */\n#define A \\\n 1\n#include <a>\n"
                     "#define B\nint x;\n#include <b>\n";
  Prefix P = scan(Text);
  EXPECT_THAT(P.Steps, ElementsAre("#define A \\\n 1\n", "#include <a>\n"));
  EXPECT_EQ(P.Size, Text.find("#define B"));
}

TEST_F(PrefixTest, LayoutAndCommentsDoNotMatter) {
  EXPECT_EQ(scan("\xEF\xBB\xBF// caf\xE9\r\n  #  include <a> // "
                 "why\r\n\r\n#include<b>")
                .Steps,
            scan("#include <a>\n#include <b>\n").Steps);
}

TEST_F(PrefixTest, AConditionalIsOneStepOrNone) {
  EXPECT_THAT(scan("#if A\n#include <a>\n#else\n#endif\n").Steps,
              ElementsAre("#if A\n#include <a>\n#else\n#endif\n"));
  EXPECT_THAT(scan("#if A\n#include <a>\nint x;\n#endif\n").Steps, IsEmpty());
}

TEST_F(PrefixTest, StopsAtWhatDependsOnItsPlace) {
  for (const char *First : {"#include NAME\n", "#line 7\n", "#endif\n",
                            "#if __has_include(\"x.h\")\n#endif\n",
                            "#define CAST(p) (int *)p // NOLINT\n"})
    EXPECT_THAT(scan(First + std::string("#include <a>\n")).Steps, IsEmpty())
        << First;
}

TEST_F(PrefixTest, AHeadersLeadingIncludesComeBeforeIt) {
  write("common.h",
        "#pragma once\n#include <heavy>\n#define X\n#include <later>\n");
  write("sub/own.h", "#include \"../common.h\"\nvoid f();\n");
  EXPECT_THAT(scan("#include \"sub/own.h\"\n#include \"elsewhere.h\"\n").Steps,
              ElementsAre("#include <heavy>\n", local("common.h"),
                          local("sub/own.h"), "#include \"elsewhere.h\"\n"));
}

TEST_F(PrefixTest, ALightHeaderEndsNoPrefix) {
  write("light.h", "#include <heavy>\nvoid f();\n");
  write("long.h", "#include <heavy>\n" + std::string(20'000, ';'));
  std::string Text = "#include <first>\n#include \"light.h\"\n";
  Prefix P = scan(Text);
  EXPECT_THAT(P.Steps, ElementsAre("#include <first>\n", "#include <heavy>\n"));
  EXPECT_EQ(P.Size, Text.find("#include \""));
  EXPECT_THAT(scan("#include \"long.h\"\n").Steps,
              ElementsAre("#include <heavy>\n", local("long.h")));
}

TEST_F(PrefixTest, AHeaderThatCannotBeIncludedTwiceIsNotMoved) {
  write("table.h", "int x;\n");
  write("own.h", "#include \"table.h\"\n#include <after>\n");
  write("ping.h", "#pragma once\n#include \"pong.h\"\n");
  write("pong.h", "#pragma once\n#include \"ping.h\"\n");
  EXPECT_THAT(scan("#include \"own.h\"\n").Steps, ElementsAre(local("own.h")));
  EXPECT_THAT(scan("#include \"ping.h\"\n").Steps,
              ElementsAre(local("ping.h")));
}

} // namespace
