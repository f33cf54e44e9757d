// Carries out the plan for one function.

#include "cuplumb/Instrument/IR/FunctionFlow.h"
#include "cuplumb/Instrument/IR/Passes.h"
#include "cuplumb/Instrument/IR/Reporter.h"
#include "cuplumb/Instrument/IR/SlowCopy.h"
#include "cuplumb/Instrument/IR/Snippets.h"
#include "cuplumb/Instrument/Plan.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace cuplumb::instrument {

namespace {
/// Computes values of a block ahead of the place where the block does.
class Repeater {
public:
  /// For the point ahead of From. With Edge, for the way from there into the
  /// block of From.
  Repeater(IRBuilderBase &Builder, Instruction &From, BasicBlock *Edge)
      : Builder(Builder), From(From), Edge(Edge) {}

  Value *get(Value *V) {
    auto *I = dyn_cast<Instruction>(V);
    if (!I || I->getParent() != From.getParent() ||
        (!Edge && I->comesBefore(&From)))
      return V;
    if (auto *Phi = dyn_cast<PHINode>(I))
      return Phi->getIncomingValueForBlock(Edge);
    if (Value *Known = Copies.lookup(I))
      return Known;
    Instruction *Copy = I->clone();
    for (Use &Operand : Copy->operands())
      Operand = get(Operand);
    return Copies[I] = Builder.Insert(Copy);
  }

private:
  IRBuilderBase &Builder;
  Instruction &From;
  BasicBlock *Edge;
  SmallDenseMap<Value *, Value *> Copies;
};

/// A test that has been computed, and has yet to be branched on.
struct PendingTest {
  Instruction *Before;
  Value *Fails;
  /// Null if the failure is not reported.
  BasicBlock *Report;
};

/// Emits the checks of one copy of the body.
class Emitter {
public:
  Emitter(Function &F, const FunctionFlow &Body, IRReporter &Reporter,
          bool Recover, const ValueToValueMapTy &Copy)
      : F(F), Body(Body), Reporter(Reporter), Recover(Recover),
        IsSilent(!Recover && IRReporter::mustBeSilent(F)), Copy(Copy) {}

  void emit(ArrayRef<Check> Checks);

private:
  template <typename T> T *mapped(T *Original) const {
    Value *Twin = Copy.lookup(Original);
    return Twin ? cast<T>(Twin) : Original;
  }

  PendingTest prepare(const Check &C);
  BasicBlock *edgeInto(unsigned Header);
  Value *operandOf(IRBuilderBase &Builder, Repeater &Values,
                   const IRAccess &Access);
  Value *sumOf(IRBuilderBase &Builder, Repeater &Values, const Residue &Sum);
  const Instruction &sourceOf(const Check &C);

  Function &F;
  const FunctionFlow &Body;
  IRReporter &Reporter;
  bool Recover;
  bool IsSilent;
  const ValueToValueMapTy &Copy;
  SmallDenseMap<unsigned, BasicBlock *> Edges;
  std::optional<Residues> Low;
};
} // namespace

/// Whether the access is a load, a store or a memory intrinsic that its marker
/// has reported already.
static bool isSplitInSilence(const IRAccess &Access) {
  return Access.Need.Splittable && !Access.Code && !Access.Conditional &&
         !isMarker(*Access.At);
}

static void setAlignment(Instruction &I, Align Alignment) {
  if (auto *Transfer = dyn_cast<MemTransferInst>(&I))
    Transfer->setSourceAlignment(Alignment);
  if (auto *Memory = dyn_cast<MemIntrinsic>(&I))
    Memory->setDestAlignment(Alignment);
  else
    setLoadStoreAlignment(&I, Alignment);
}

/// The back end splits an access that claims no alignment into bytes.
static void splitIf(Value *Condition, Instruction &I) {
  Instruction *Then = nullptr, *Else = nullptr;
  SplitBlockAndInsertIfThenElse(Condition, I.getIterator(), &Then, &Else,
                                unlikely(I.getContext()));
  BasicBlock *Join = I.getParent();
  Instruction *Bytewise = I.clone();
  Bytewise->insertBefore(Then->getIterator());
  Bytewise->dropUnknownNonDebugMetadata();
  setAlignment(*Bytewise, Align(1));
  I.moveBefore(Else->getIterator());
  if (I.use_empty())
    return;
  PHINode *Loaded = PHINode::Create(I.getType(), 2, "", Join->begin());
  I.replaceAllUsesWith(Loaded);
  Loaded->addIncoming(Bytewise, Bytewise->getParent());
  Loaded->addIncoming(&I, I.getParent());
}

BasicBlock *Emitter::edgeInto(unsigned Header) {
  BasicBlock *&Edge = Edges[Header];
  if (!Edge) {
    BasicBlock *To = mapped(Body.Blocks[Header]);
    BasicBlock *From = mapped(
        Body.Blocks[*min_element(Body.Graph.Blocks[Header].Predecessors)]);
    Edge = SplitBlockPredecessors(To, {From}, ".checks");
  }
  return Edge;
}

Value *Emitter::operandOf(IRBuilderBase &Builder, Repeater &Values,
                          const IRAccess &Access) {
  Instruction *At = mapped(Access.At);
  if (Access.Code && (Access.Conditional || !Access.Operand))
    return Access.Code->probe(Builder, *cast<CallInst>(At), Access.Statement,
                              Access.InCode);
  Value *Operand = asInteger(
      Builder, recompute(Builder, Values.get(At->getOperand(*Access.Operand))),
      64);
  if (Access.Offset != 0)
    Operand = Builder.CreateAdd(Operand, Builder.getInt64(Access.Offset));
  if (!Access.Conditional)
    return Operand;
  return Builder.CreateSelect(
      Builder.CreateIsNull(cast<MemIntrinsic>(At)->getLength()),
      Builder.getInt64(0), Operand);
}

/// Null if a term has no value of its own.
Value *Emitter::sumOf(IRBuilderBase &Builder, Repeater &Values,
                      const Residue &Sum) {
  if (any_of(Sum.Terms, [&](auto Term) { return !Body.Values[Term.first]; }))
    return nullptr;
  Value *Total = Sum.Constant ? Builder.getInt32(Sum.Constant) : nullptr;
  for (auto [Term, Coefficient] : Sum.Terms) {
    Value *Part = asInteger(Builder, Values.get(mapped(Body.Values[Term])), 32);
    if (Coefficient != 1)
      Part = Builder.CreateMul(Part, Builder.getInt32(Coefficient));
    Total = Total ? Builder.CreateAdd(Total, Part) : Part;
  }
  return Total;
}

/// An access that the optimiser hoists or merges loses its line. Its marker has
/// stayed behind, and still has the same remainder.
const Instruction &Emitter::sourceOf(const Check &C) {
  auto HasLine = [](const IRAccess &Access) {
    const DebugLoc &Location = Access.At->getDebugLoc();
    return Location && Location.getLine() != 0;
  };
  const IRAccess &Own = Body.Accesses[C.Site];
  if (HasLine(Own) || !F.getSubprogram())
    return *Own.At;
  if (!Low)
    Low.emplace(Body.Graph.Nodes);
  unsigned Bits = Log2_32(Own.Need.Alignment);
  size_t Count = Body.Accesses.size();
  for (size_t Step = 1; Step < Count; ++Step) {
    size_t Index = (C.Site + Step) % Count;
    const IRAccess &Other = Body.Accesses[Index];
    if (HasLine(Other) && Other.Need.Alignment >= Own.Need.Alignment &&
        Low->of(Body.Graph.Sites[Index].Value, Bits) ==
            Low->of(Body.Graph.Sites[C.Site].Value, Bits))
      return *Other.At;
  }
  return *Own.At;
}

PendingTest Emitter::prepare(const Check &C) {
  const IRAccess &Access = Body.Accesses[C.Site];
  const Site &S = Body.Graph.Sites[C.Site];
  BasicBlock *Edge = C.BeforeLoop ? edgeInto(S.Block) : nullptr;
  Instruction &From = *mapped(Body.Accesses[C.At].At);
  Instruction *Before = Edge ? Edge->getTerminator() : &From;

  // The test needs only the terms of the remainder, which are often the same
  // in each iteration. The address itself is left to the report.
  IRBuilder<> Builder(Before);
  Builder.SetCurrentDebugLocation(Access.At->getDebugLoc());
  Repeater ForTest(Builder, From, Edge);
  Value *Tested =
      S.Conditional ? nullptr : sumOf(Builder, ForTest, C.Remainder);
  if (!Tested)
    Tested = operandOf(Builder, ForTest, Access);
  Value *Fails =
      Builder.CreateIsNotNull(remainderOf(Builder, Tested, S.Alignment));
  if (Recover && isSplitInSilence(Access))
    return {Before, Fails, nullptr};

  BasicBlock *Report = BasicBlock::Create(F.getContext(), "misaligned", &F);
  Builder.SetInsertPoint(Report);
  Repeater ForReport(Builder, From, Edge);
  Reporter.report(Builder, F, Access.Need, chainOf(sourceOf(C)),
                  operandOf(Builder, ForReport, Access),
                  reactionOf(Recover && Access.Need.Splittable, IsSilent));
  return {Before, Fails, Report};
}

void Emitter::emit(ArrayRef<Check> Checks) {
  // Tests are computed while the blocks are still those of the plan.
  SmallVector<PendingTest> Tests;
  MapVector<const Instruction *, std::pair<const IRAccess *, Value *>> Splits;
  for (const Check &C : Checks) {
    PendingTest &Test = Tests.emplace_back(prepare(C));
    const IRAccess &Access = Body.Accesses[C.Site];
    if (!Recover || !Access.Need.Splittable || isMarker(*Access.At))
      continue;
    Value *Earlier = Splits[Access.At].second;
    Splits[Access.At] = {
        &Access, Earlier
                     ? IRBuilder<>(Test.Before).CreateOr(Earlier, Test.Fails)
                     : Test.Fails};
  }

  for (auto [Before, Fails, Report] : Tests) {
    if (!Report)
      continue;
    BasicBlock *Tail = branchIf(Fails, *Before, *Report);
    if (!Report->getTerminator())
      BranchInst::Create(Tail, Report);
  }

  for (auto [Access, Fails] : make_second_range(Splits)) {
    if (Access->Code)
      Access->Code->splitIfMisaligned(*cast<CallInst>(mapped(Access->At)));
    else
      splitIf(Fails, *mapped(Access->At));
  }
}

/// A program that recovers runs on with false claims, from which the back end
/// would make wide accesses of its own.
static void dropClaims(Function &F) {
  for (Argument &Parameter : F.args())
    if (!Parameter.hasByValAttr())
      Parameter.removeAttr(Attribute::Alignment);
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    I.setMetadata(LLVMContext::MD_align, nullptr);
    if (isa<LoadInst, StoreInst>(I) && !I.isAtomic()) {
      TypeSize Size = F.getDataLayout().getTypeAllocSize(getLoadStoreType(&I));
      setAlignment(I, commonAlignment(getLoadStoreAlignment(&I),
                                      Size.getKnownMinValue()));
    } else if (isa<AssumeInst>(I)) {
      I.eraseFromParent();
    } else if (auto *Call = dyn_cast<CallBase>(&I)) {
      Call->removeRetAttr(Attribute::Alignment);
    }
  }
}

Statistics insertChecks(Function &F, IRReporter &Reporter, bool Recover) {
  if (Recover)
    dropClaims(F);
  FunctionFlow Body = FunctionFlow::ofAccesses(F, Recover);
  Plan P = makePlan(Body.Graph, Recover);

  ValueToValueMapTy Same;
  if (P.Test.empty()) {
    Emitter(F, Body, Reporter, Recover, Same).emit(P.Checks);
  } else {
    SlowCopy Slow(F, Body, P);
    Emitter(F, Body, Reporter, Recover, Slow.twins()).emit(P.Checks);
    Emitter(F, Body, Reporter, Recover, Same).emit(P.FastChecks);
    Slow.connect();
  }

  eraseMarkers(SmallVector<Instruction *>(
      make_pointer_range(make_filter_range(instructions(F), isMarker))));
  return P.Stats;
}

} // namespace cuplumb::instrument
