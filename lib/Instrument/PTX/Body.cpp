#include "cuplumb/Instrument/PTX/Body.h"
#include "llvm/ADT/STLExtras.h"
#include <set>

using namespace llvm;

namespace cuplumb::instrument::ptx {

static bool endsBlock(const Statement &S) {
  return S.Is == Statement::Instruction &&
         is_contained({"bra", "brx", "ret", "exit", "trap"}, S.Name);
}

static Expected<unsigned> findLabel(const Module &M, StringRef Name,
                                    unsigned At) {
  std::optional<Declaration> Label = M.Names.lookup(Name, At);
  if (!Label || Label->Is != Declaration::Label)
    return createStringError("'" + Name + "' is not a label");
  return Label->Statement;
}

/// The statements that a branch may go to.
static Expected<SmallVector<unsigned, 2>> targetsOf(const Module &M,
                                                    unsigned At) {
  const Statement &S = M.Statements[At];
  if (S.Name != "bra" && S.Name != "brx")
    return SmallVector<unsigned, 2>();
  Expected<unsigned> Label =
      findLabel(M, S.Operands.empty() ? "" : S.Operands.back(), At);
  if (!Label)
    return Label.takeError();
  if (S.Name == "bra")
    return SmallVector<unsigned, 2>{*Label};

  // The label is that of a ".branchtargets" list.
  SmallVector<unsigned, 2> Targets;
  for (StringRef Token : tokensOf(M.Statements[*Label + 1].Text))
    if (isName(Token))
      if (Error E =
              findLabel(M, Token, *Label).moveInto(Targets.emplace_back()))
        return E;
  return Targets;
}

static std::vector<unsigned>
reversePostOrder(ArrayRef<SmallVector<unsigned, 2>> Successors) {
  std::vector<unsigned> Order;
  std::vector<bool> Seen(Successors.size());
  std::vector<std::pair<unsigned, unsigned>> Stack = {{0, 0}};
  Seen[0] = true;
  while (!Stack.empty()) {
    auto [B, Next] = Stack.back();
    if (Stack.back().second++ == Successors[B].size()) {
      Order.push_back(B);
      Stack.pop_back();
    } else if (unsigned To = Successors[B][Next]; !Seen[To]) {
      Seen[To] = true;
      Stack.emplace_back(To, 0);
    }
  }
  std::ranges::reverse(Order);
  return Order;
}

Expected<Body> Body::of(const Module &M, const Function &F) {
  Body Result;
  Result.Start = F.Header + 2;
  while (M.Statements[Result.Start].Is == Statement::Directive)
    ++Result.Start;

  // The first block holds the opening brace, so no branch leads to it. The last
  // is the closing brace.
  std::set<unsigned> Starts = {F.Header + 1, F.End};
  DenseMap<unsigned, SmallVector<unsigned, 2>> Targets;
  for (unsigned At : F.body()) {
    if (!endsBlock(M.Statements[At]))
      continue;
    if (Error E = targetsOf(M, At).moveInto(Targets[At]))
      return E;
    Starts.insert(At + 1);
    Starts.insert(Targets[At].begin(), Targets[At].end());
  }
  std::vector<unsigned> Begins(Starts.begin(), Starts.end());
  size_t Count = Begins.size();
  Begins.push_back(F.End + 1);

  std::vector<SmallVector<unsigned, 2>> Successors(Count);
  for (unsigned B = 0; B + 1 < Count; ++B) {
    unsigned Last = Begins[B + 1] - 1;
    for (unsigned Target : Targets.lookup(Last))
      Successors[B].push_back(lower_bound(Begins, Target) - Begins.begin());
    if (!endsBlock(M.Statements[Last]) || !M.Statements[Last].Guard.empty())
      Successors[B].push_back(B + 1);
  }

  std::vector<unsigned> Order = reversePostOrder(Successors);
  std::vector<unsigned> Rank(Count);
  for (auto [Index, B] : enumerate(Order)) {
    Rank[B] = Index;
    unsigned End = Begins[B + 1];
    Result.Extents.push_back(
        {.Begin = Begins[B],
         .End = End,
         .WayOut = End - endsBlock(M.Statements[End - 1])});
    Result.FallsOffEnd |= B + 1 == Count;
  }
  Result.Blocks.resize(Order.size());
  for (unsigned B : Order)
    for (unsigned To : Successors[B])
      Result.Blocks[Rank[To]].Predecessors.push_back(Rank[B]);

  for (auto [B, Own] : drop_begin(zip(Result.Blocks, Result.Extents))) {
    unsigned Last = Result.Extents[B.Predecessors.front()].End - 1;
    const Statement &Exit = M.Statements[Last];
    bool Jumps = is_contained(Targets.lookup(Last), Own.Begin);
    Own.WayIn = Jumps ? Last : Own.Begin;
    B.EdgesTakeCode = (!Jumps || (Exit.is("bra") && Exit.Guard.empty())) &&
                      M.Names.depthOf(Own.WayIn) == 1 &&
                      M.Names.depthOf(Own.Begin) == 1;
  }
  return Result;
}

} // namespace cuplumb::instrument::ptx
