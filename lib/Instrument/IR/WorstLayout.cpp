// An object aligned to 4 bytes usually lands on 16, which hides a float4 access
// to it until some unrelated change moves it.

#include "cuplumb/Instrument/IR/FunctionFlow.h"
#include "cuplumb/Instrument/IR/Passes.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"
#include "llvm/Support/NVPTXAddrSpace.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;

namespace cuplumb::instrument {

/// The static shared memory that ptxas allows a kernel.
static constexpr uint64_t SharedLimit = 48 * 1024;
/// The access assumed where a pointer goes out of sight.
static constexpr unsigned WidestVector = 16;
static constexpr unsigned MaxPointersFollowed = 2000;

namespace {
/// An offset from the start of the object: Known modulo Modulus.
struct Offset {
  uint64_t Known = 0;
  uint64_t Modulus = MaxAlignment;
};

struct WideAccess {
  Offset At;
  unsigned Alignment;
};

/// The object goes Skip bytes into a block with the given alignment.
struct Placement {
  uint64_t Skip;
  Align Block;
};

/// Follows the pointers into one object through unoptimised code.
class AccessFinder {
public:
  AccessFinder(Value &Object, Align Declared, const DataLayout &Layout)
      : Declared(Declared), Layout(Layout) {
    follow(&Object, {});
    while (!Work.empty()) {
      auto [Pointer, At] = Work.pop_back_val();
      for (Use &U : Pointer->uses())
        visit(U, At);
    }
  }

  std::optional<Placement> worstPlacement() const;

private:
  void follow(Value *Pointer, Offset At);
  void visit(Use &U, Offset At);
  void visitCall(CallBase &Call, Use &U, Offset At);
  Offset advance(Offset At, GEPOperator &Address) const;
  void record(Offset At, unsigned Alignment) {
    if (Alignment > Declared.value())
      Found.push_back({At, Alignment});
  }
  void loseSight() { record({0, 1}, WidestVector); }

  Align Declared;
  const DataLayout &Layout;
  SmallVector<std::pair<Value *, Offset>> Work;
  DenseSet<std::tuple<Value *, uint64_t, uint64_t>> Seen;
  SmallVector<WideAccess> Found;
};
} // namespace

void AccessFinder::follow(Value *Pointer, Offset At) {
  At.Known %= At.Modulus;
  if (Seen.size() == MaxPointersFollowed)
    loseSight();
  else if (Seen.insert({Pointer, At.Known, At.Modulus}).second)
    Work.push_back({Pointer, At});
}

Offset AccessFinder::advance(Offset At, GEPOperator &Address) const {
  unsigned Width = Layout.getIndexTypeSizeInBits(Address.getType());
  SmallMapVector<Value *, APInt, 4> Indices;
  APInt Constant(Width, 0);
  if (!Address.collectOffset(Layout, Width, Indices, Constant))
    return {0, 1};
  At.Known += Constant.getZExtValue();
  for (const APInt &Scale : make_second_range(Indices))
    At.Modulus = MinAlign(At.Modulus, Scale.getZExtValue());
  return At;
}

void AccessFinder::visitCall(CallBase &Call, Use &U, Offset At) {
  if (!Call.isArgOperand(&U) || Call.isLifetimeStartOrEnd() ||
      isa<MemIntrinsic, AssumeInst>(Call) ||
      Call.isByValArgument(U.getOperandNo()))
    return;
  Function *Callee = Call.getCalledFunction();
  if (Callee && !Callee->isDeclaration() &&
      U.getOperandNo() < Callee->arg_size())
    follow(Callee->getArg(U.getOperandNo()), At);
  else if (!Callee || !isSystemCall(Callee->getName()))
    loseSight();
}

void AccessFinder::visit(Use &U, Offset At) {
  User *By = U.getUser();
  if (auto *I = dyn_cast<Instruction>(By))
    for (const IRAccess &Access : plainAccessesOf(*I))
      if (Access.Operand == U.getOperandNo())
        record(At, Access.Need.Alignment);

  if (auto *Address = dyn_cast<GEPOperator>(By)) {
    follow(By, advance(At, *Address));
  } else if (isa<AddrSpaceCastOperator, PHINode, SelectInst>(By)) {
    follow(By, At);
  } else if (auto *Call = dyn_cast<CallBase>(By)) {
    visitCall(*Call, U, At);
  } else if (auto *Return = dyn_cast<ReturnInst>(By)) {
    for (User *Caller : Return->getFunction()->users())
      if (isa<CallBase>(Caller))
        follow(Caller, At);
  } else if (isa<StoreInst>(By) && U.getOperandNo() == 0) {
    auto *Variable = dyn_cast<AllocaInst>(By->getOperand(1));
    if (!Variable || !isAllocaPromotable(Variable))
      return loseSight();
    for (User *Reader : Variable->users())
      if (isa<LoadInst>(Reader))
        follow(Reader, At);
  } else if (!isa<LoadInst, StoreInst, AtomicRMWInst, AtomicCmpXchgInst,
                  CmpInst>(By)) {
    loseSight();
  }
}

/// No one address is worst for all accesses: 4 bytes past a boundary suits a
/// float4 at offset 12. This takes the one that fails most of them.
std::optional<Placement> AccessFinder::worstPlacement() const {
  if (Found.empty())
    return std::nullopt;
  unsigned Widest = 0;
  for (const WideAccess &Access : Found)
    Widest = std::max(Widest, Access.Alignment);
  auto Failures = [&](uint64_t Skip) {
    return count_if(Found, [&](const WideAccess &Access) {
      // Of an offset that is not known in full, the rest is taken to be zero.
      return (Skip + Access.At.Known) % Access.Alignment != 0;
    });
  };
  uint64_t Worst = Declared.value();
  for (uint64_t Skip = 0; Skip < Widest; Skip += Declared.value())
    if (Failures(Skip) > Failures(Worst))
      Worst = Skip;
  return Placement{Worst, Align(Widest)};
}

static Type *padded(Type *Object, uint64_t Skip) {
  LLVMContext &Context = Object->getContext();
  return StructType::get(
      Context, {ArrayType::get(Type::getInt8Ty(Context), Skip), Object},
      /*isPacked=*/true);
}

/// Replaces a local variable or a parameter with a copy at its worst address.
static Value *displace(Value &Object, Type *Contents, Align Declared,
                       IRBuilderBase &Builder) {
  std::optional<Placement> Place =
      AccessFinder(Object, Declared, Builder.GetInsertBlock()->getDataLayout())
          .worstPlacement();
  if (!Place)
    return nullptr;
  AllocaInst *Block = Builder.CreateAlloca(padded(Contents, Place->Skip));
  Block->setAlignment(Place->Block);
  Value *Moved = Builder.CreateConstInBoundsGEP1_64(
      Builder.getInt8Ty(), Block, Place->Skip, Object.getName());
  for (User *By : make_early_inc_range(Object.users()))
    if (auto *Lifetime = dyn_cast<LifetimeIntrinsic>(By))
      Lifetime->replaceUsesOfWith(&Object, Block);
  Object.replaceAllUsesWith(Moved);
  return Moved;
}

static void displaceLocals(Function &F) {
  for (Instruction &I : make_early_inc_range(F.front())) {
    auto *Local = dyn_cast<AllocaInst>(&I);
    if (!Local || Local->isArrayAllocation())
      continue;
    IRBuilder<> Builder(Local);
    if (displace(*Local, Local->getAllocatedType(), Local->getAlign(), Builder))
      Local->eraseFromParent();
  }
  for (Argument &Parameter : F.args()) {
    Type *Contents = Parameter.getParamByValType();
    if (!isCopyable(Parameter))
      continue;
    Align Declared = Parameter.getParamAlign().valueOrOne();
    IRBuilder<> Builder(&F.front(), F.front().begin());
    if (Value *Moved = displace(Parameter, Contents, Declared, Builder))
      Builder.CreateMemCpy(Moved, Declared, &Parameter, Declared,
                           F.getDataLayout().getTypeAllocSize(Contents));
  }
}

/// The kernels that can reach a use of a variable. Through a function pointer
/// any kernel can.
static SmallVector<Function *> kernelsUsing(GlobalVariable &Variable) {
  SetVector<Value *> Reached;
  Reached.insert(&Variable);
  bool ByAny = false;
  for (size_t Index = 0; Index < Reached.size(); ++Index) {
    Value *V = Reached[Index];
    if (auto *F = dyn_cast<Function>(V))
      ByAny |= !isKernel(*F) && F->hasAddressTaken();
    for (User *By : V->users()) {
      auto *I = dyn_cast<Instruction>(By);
      Reached.insert(I ? static_cast<Value *>(I->getFunction()) : By);
    }
  }
  SmallVector<Function *> Kernels;
  for (Function &F : *Variable.getParent())
    if (isKernel(F) && (ByAny || Reached.contains(&F)))
      Kernels.push_back(&F);
  return Kernels;
}

static void displace(GlobalVariable &Variable, Placement Place) {
  Type *Padded = padded(Variable.getValueType(), Place.Skip);
  auto *Block = new GlobalVariable(
      *Variable.getParent(), Padded, false, GlobalValue::InternalLinkage,
      UndefValue::get(Padded), "", &Variable, GlobalValue::NotThreadLocal,
      Variable.getAddressSpace());
  Block->setAlignment(Place.Block);
  Block->takeName(&Variable);
  IRBuilder<> Folder(Variable.getContext());
  Variable.replaceAllUsesWith(
      Folder.CreateConstInBoundsGEP1_64(Folder.getInt8Ty(), Block, Place.Skip));
  Variable.eraseFromParent();
}

static void displaceShared(Module &M) {
  const DataLayout &Layout = M.getDataLayout();
  auto AlignmentOf = [&](const GlobalVariable &Variable) {
    return Layout.getValueOrABITypeAlignment(Variable.getAlign(),
                                             Variable.getValueType());
  };
  // Dynamic shared memory may take all that there is.
  DenseMap<Function *, uint64_t> Used;
  SmallVector<std::pair<GlobalVariable *, SmallVector<Function *>>> Variables;
  for (GlobalVariable &Variable : M.globals()) {
    if (Variable.getAddressSpace() != NVPTXAS::ADDRESS_SPACE_SHARED)
      continue;
    for (Function *Kernel :
         Variables.emplace_back(&Variable, kernelsUsing(Variable)).second)
      Used[Kernel] += Variable.isDeclaration()
                          ? SharedLimit
                          : Layout.getTypeAllocSize(Variable.getValueType()) +
                                AlignmentOf(Variable).value() - 1;
  }

  for (auto &[Variable, Kernels] : Variables) {
    if (Variable->isDeclaration())
      continue;
    std::optional<Placement> Place =
        AccessFinder(*Variable, AlignmentOf(*Variable), Layout)
            .worstPlacement();
    if (!Place)
      continue;
    uint64_t Extra = Place->Skip + Place->Block.value();
    if (any_of(Kernels,
               [&](Function *K) { return Used[K] + Extra > SharedLimit; })) {
      warn(M.getSourceFileName() + ": '" + demangle(Variable->getName()) +
           "' keeps its place: there may be no room left in shared memory");
      continue;
    }
    for (Function *Kernel : Kernels)
      Used[Kernel] += Extra;
    displace(*Variable, *Place);
  }
}

void useWorstLayout(Module &M) {
  for (Function &F : M)
    if (!F.isDeclaration())
      displaceLocals(F);
  if (M.getTargetTriple().isNVPTX())
    displaceShared(M);
}

} // namespace cuplumb::instrument
