// Only the build that wrote the bytes reads them, so none here are damaged.

#include "Evaluation.h"
#include <gmock/gmock.h>

namespace cuplumb::test {
namespace {

struct ArchiveTest : testing::Test, Builder {
  template <typename T> T copyOf(const T &Root, bool WithLayouts = true) {
    return ir::Reader(Kept.keepText(ir::Writer::write(Root, WithLayouts)), Kept)
        .read<T>();
  }
  ir::Arena Kept;
};

std::string textOf(const ir::Module &M) {
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  for (const ir::Body &B : M.Bodies)
    dump(B, OS);
  return Text;
}

TEST_F(ArchiveTest, OnlyManyBytesAreCompressed) {
  for (size_t Size : {0, 1000, 1 << 20}) {
    std::string Plain(Size, 'x');
    ir::Packed Bytes(Plain);
    Bytes.compress(Kept);
    EXPECT_EQ(ir::Writer::write(Bytes).size() < Size, Size > 1000);
    EXPECT_EQ(copyOf(Bytes).unpack(Kept), Plain);
  }
}

TEST_F(ArchiveTest, ModuleSurvives) {
  Code P = parameter("p", pointerTo(Float));
  auto *Load = define({.Name = "load"}, {when(isAligned(P, 16), readWide(P))});
  Code A = local("a", arrayOf(Float, 8));
  define({.Name = "main", .Result = Int},
         {call(Load, {A}), returns(number(INT64_MIN))});

  ir::Module Original{file().Bodies}, Copy = copyOf(Original);
  ASSERT_EQ(Copy.Bodies.size(), 2U);
  EXPECT_EQ(textOf(Copy), textOf(Original));
  EXPECT_EQ(Copy.Bodies[0].Of->At->File->Path, "/project/a.cu");
  // Cache keys are hashes of the bytes, so no address may get into them.
  EXPECT_EQ(ir::Writer::write(Copy), ir::Writer::write(Original));
}

TEST_F(ArchiveTest, ModelSurvives) {
  ir::Function Copy = copyOf(*declare({.Name = "cudaMemcpy"}));
  ASSERT_TRUE(Copy.Model);
  const auto *Meaning = std::get_if<model::Copy>(&Copy.Model->Meaning);
  ASSERT_TRUE(Meaning);
  EXPECT_EQ(Meaning->KindArg, 3);
}

TEST_F(ArchiveTest, CycleSurvivesUnlessLayoutsAreLeftOut) {
  // struct List { List *Next; };
  ir::Type List{.Is = ir::Type::Record, .Name = "List"};
  ir::Leaf Next{.Ty = pointerTo(&List)};
  ir::Layout Inside{.Leaves = Next};
  List.Inside = &Inside;

  const ir::Type *Copy = copyOf(Next.Ty);
  ASSERT_EQ(Copy->Element->leaves().size(), 1U);
  EXPECT_EQ(Copy->Element->leaves()[0].Ty, Copy);

  const ir::Type *Bare = copyOf(Next.Ty, /*WithLayouts=*/false);
  EXPECT_EQ(Bare->Element->Name, "List");
  EXPECT_TRUE(Bare->Element->leaves().empty());
}

TEST_F(ArchiveTest, LongChainDoesNotOverflowTheStack) {
  constexpr unsigned Length = 100'000;
  const ir::Type *Chain = nullptr;
  for (unsigned I = 0; I < Length; ++I)
    Chain = Kept.keep(ir::Type{.Element = Chain});
  unsigned Found = 0;
  for (const ir::Type *T = copyOf(Chain); T; T = T->Element)
    ++Found;
  EXPECT_EQ(Found, Length);
}

TEST_F(ArchiveTest, SummarySurvives) {
  Code N = parameter("n", Int);
  auto *Next =
      define({.Name = "next", .Result = Int}, {returns(add(N, number(1)))});
  auto *Main = define({.Name = "main", .Result = Int},
                      {returns(call(Next, {number(41)}))});
  // The parameter and its use in the result must stay one symbol.
  analysis::Summary Copy = copyOf(Evaluation::summarize(*this, Next, Kept));
  Evaluation Done(*this, Main, &Copy);
  EXPECT_EQ(Done.Applied, 1U);
  EXPECT_EQ(Done.result()->constant(), 42);
}

} // namespace
} // namespace cuplumb::test
