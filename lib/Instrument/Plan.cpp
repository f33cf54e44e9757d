#include "cuplumb/Instrument/Plan.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace cuplumb::instrument {

// A second copy of a function doubles the time ptxas spends on it. In a long
// function a few checks cost little, unless a loop repeats them.
static constexpr unsigned AlwaysDuplicateSize = 3000;
static constexpr unsigned NeverDuplicateSize = 6000;

namespace {
class Planner {
public:
  Planner(const Flow &Function, bool Recover)
      : Function(Function), Recover(Recover), Low(Function.Nodes),
        Tree(Function.Blocks) {}

  Plan run();

private:
  unsigned bitsOf(unsigned Index) const {
    return Log2_32(Function.Sites[Index].Alignment);
  }
  Residue remainderOf(unsigned Index) {
    return Low.of(Function.Sites[Index].Value, bitsOf(Index));
  }

  std::vector<unsigned> withoutImplied(ArrayRef<unsigned> Sites);
  std::vector<Check> place(ArrayRef<unsigned> Sites);
  bool canPrecedeLoop(const Site &S, const Residue &Remainder) const;
  BitVector blocksInLoops() const;
  void addFastPath(Plan &Result, ArrayRef<unsigned> Unproved);

  const Flow &Function;
  bool Recover;
  Residues Low;
  Dominators Tree;
};
} // namespace

/// For each block, the facts that hold on every path to it. Values are in SSA
/// form, so nothing ends a fact.
static std::vector<BitVector> availableFacts(ArrayRef<Block> Blocks,
                                             ArrayRef<BitVector> Made) {
  std::vector<BitVector> OnEntry(Blocks.size(),
                                 BitVector(Made.front().size(), true));
  OnEntry.front().reset();
  for (bool Changed = true; std::exchange(Changed, false);) {
    for (auto [Index, B] : enumerate(Blocks)) {
      BitVector Before = OnEntry[Index];
      for (unsigned From : B.Predecessors) {
        BitVector OnExit = OnEntry[From];
        OnEntry[Index] &= OnExit |= Made[From];
      }
      Changed |= Before != OnEntry[Index];
    }
  }
  return OnEntry;
}

/// Leaves out the sites whose remainder has been checked on every path.
std::vector<unsigned> Planner::withoutImplied(ArrayRef<unsigned> Sites) {
  if (Recover)
    return Sites;

  std::map<std::pair<unsigned, Residue>, unsigned> Facts;
  std::vector<unsigned> Needs;
  for (unsigned Index : Sites)
    Needs.push_back(
        Facts.try_emplace({bitsOf(Index), remainderOf(Index)}, Facts.size())
            .first->second);
  auto Establish = [&](unsigned Index, BitVector &Holding) {
    const Site &S = Function.Sites[Index];
    for (unsigned Bits = bitsOf(Index); Bits > 0 && !S.Conditional; --Bits)
      if (auto Fact = Facts.find({Bits, Low.of(S.Value, Bits)});
          Fact != Facts.end())
        Holding.set(Fact->second);
  };

  std::vector<BitVector> Made(Function.Blocks.size(), BitVector(Facts.size()));
  for (unsigned Index : Sites)
    Establish(Index, Made[Function.Sites[Index].Block]);
  std::vector<BitVector> Holding = availableFacts(Function.Blocks, Made);

  std::vector<unsigned> Kept;
  for (auto [Index, Need] : zip(Sites, Needs)) {
    BitVector &Here = Holding[Function.Sites[Index].Block];
    if (!Here.test(Need))
      Kept.push_back(Index);
    Establish(Index, Here);
  }
  return Kept;
}

bool Planner::canPrecedeLoop(const Site &S, const Residue &Remainder) const {
  const Block &Header = Function.Blocks[S.Block];
  auto IsLatch = [&](unsigned From) { return Tree.dominates(S.Block, From); };
  size_t Latches = count_if(Header.Predecessors, IsLatch);
  return S.Earliest == 0 && Header.EdgesTakeCode && Latches > 0 &&
         Latches + 1 == Header.Predecessors.size() &&
         all_of(Remainder.Terms, [&](auto Term) {
           return Function.Nodes[Term.first].Block < S.Block;
         });
}

/// ptxas moves no load across a branch, so checks are gathered at as few
/// points of a block as possible, and those as late as possible.
std::vector<Check> Planner::place(ArrayRef<unsigned> Sites) {
  std::vector<Check> Checks;
  for (unsigned Index : Sites) {
    const Site &S = Function.Sites[Index];
    Check C{Index, Index, false, remainderOf(Index)};
    // Checks keep their order, so that the first bad access is the one named.
    const Site *Last = Checks.empty() || Checks.back().BeforeLoop
                           ? nullptr
                           : &Function.Sites[Checks.back().At];
    if (!Recover && !S.Conditional) {
      if (!Last || Last->Block != S.Block)
        C.BeforeLoop = canPrecedeLoop(S, C.Remainder);
      else if (Last->Position >= S.Earliest)
        C.At = Checks.back().At;
    }
    Checks.push_back(std::move(C));
  }
  return Checks;
}

/// An estimate: the blocks that lie between the ends of a backward edge.
BitVector Planner::blocksInLoops() const {
  BitVector InLoop(Function.Blocks.size());
  for (auto [Index, B] : enumerate(Function.Blocks))
    for (unsigned From : B.Predecessors)
      if (From >= Index)
        InLoop.set(Index, From + 1);
  return InLoop;
}

void Planner::addFastPath(Plan &Result, ArrayRef<unsigned> Unproved) {
  if (!Function.CanDuplicate || Function.Size > NeverDuplicateSize ||
      (Function.JoinsThreads && !Function.IsKernel))
    return;
  BitVector InLoop = blocksInLoops();
  RootTest Test;
  std::vector<unsigned> Untested;
  for (unsigned Index : Unproved) {
    const Site &S = Function.Sites[Index];
    std::optional<RootTest> Part =
        Low.rootTestFor(S.Value, bitsOf(Index), [&](const Node &N) {
          // A jump into a loop would keep ptxas from optimising it.
          return N.AtEntry ||
                 (N.IsLoadedPointer && !Function.JoinsThreads && !Recover &&
                  N.Block != S.Block && !InLoop.test(N.Block));
        });
    if (!Part) {
      Untested.push_back(Index);
      continue;
    }
    for (auto [Root, Bits] : *Part)
      Test[Root] = std::max(Test[Root], Bits);
  }

  unsigned Saved = 0;
  bool SavedInLoop = false;
  for (const Check &C : Result.Checks) {
    if (binary_search(Untested, C.Site))
      continue;
    ++Saved;
    SavedInLoop |= !C.BeforeLoop && InLoop.test(Function.Sites[C.Site].Block);
  }
  if (Test.empty() || Saved == 0 ||
      (Function.Size > AlwaysDuplicateSize && !SavedInLoop))
    return;
  Result.Test = std::move(Test);
  if (Function.Sites[Unproved.front()].Block == 0)
    Result.EntrySite = Unproved.front();
  Result.FastChecks = place(withoutImplied(Untested));
  Result.Stats.OffFastPath = Saved;
}

Plan Planner::run() {
  std::vector<unsigned> Unproved;
  for (unsigned Index = 0; Index < Function.Sites.size(); ++Index)
    if (!remainderOf(Index).isZero())
      Unproved.push_back(Index);

  Plan Result;
  Result.Checks = place(withoutImplied(Unproved));
  addFastPath(Result, Unproved);
  Result.Stats.Proved = Function.Sites.size() - Unproved.size();
  Result.Stats.Merged = Unproved.size() - Result.Checks.size();
  Result.Stats.Checked = Result.Checks.size();
  Result.Stats.BeforeLoop =
      count_if(Result.Checks, [](const Check &C) { return C.BeforeLoop; });
  return Result;
}

Plan makePlan(const Flow &Function, bool Recover) {
  return Planner(Function, Recover).run();
}

} // namespace cuplumb::instrument
