#include "cuplumb/Instrument/IR/Accesses.h"
#include "cuplumb/Instrument/Options.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/NVPTXAddrSpace.h"
#include "llvm/Support/Path.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace cuplumb::instrument {

static constexpr StringRef MarkerAttribute = "cuplumb-claim";

/// The requirement travels in the marker's line number.
enum : unsigned { MarkerOperand = 3, WayShift = 16, SplittableShift = 24 };

static Space spaceOf(const Instruction &I, const Type &Pointer) {
  if (!I.getModule()->getTargetTriple().isNVPTX())
    return Space::Host;
  switch (Pointer.getPointerAddressSpace()) {
  case NVPTXAS::ADDRESS_SPACE_GLOBAL:
    return Space::Global;
  case NVPTXAS::ADDRESS_SPACE_SHARED:
  case NVPTXAS::ADDRESS_SPACE_SHARED_CLUSTER:
    return Space::Shared;
  case NVPTXAS::ADDRESS_SPACE_LOCAL:
    return Space::Local;
  case NVPTXAS::ADDRESS_SPACE_CONST:
  case NVPTXAS::ADDRESS_SPACE_PARAM:
    return Space::Constant;
  default:
    return Space::Generic;
  }
}

/// The widest access that the hardware could make of this one. To claim more
/// does no harm, and CUB does: it keeps a struct aligned to 32 in storage
/// aligned to 16.
static unsigned widestAccess(const Instruction &I, const Value &Pointer) {
  if (!I.getModule()->getTargetTriple().isNVPTX() || isMarker(I))
    return MaxAlignment;
  // From sm_100 on, global memory has accesses of 32 bytes.
  StringRef Target =
      I.getFunction()->getFnAttribute("target-cpu").getValueAsString();
  unsigned Number = 0;
  if (!Target.consume_front("sm_") || Target.consumeInteger(10, Number) ||
      Number < 100 ||
      isa<GlobalVariable, AllocaInst>(getUnderlyingObject(&Pointer)))
    return 16;
  uint64_t Size = 0;
  if (isa<LoadInst, StoreInst>(I))
    Size = I.getDataLayout().getTypeStoreSize(getLoadStoreType(&I));
  else if (auto *Memory = dyn_cast<MemIntrinsic>(&I))
    Size = Memory->getLengthInBytes().value_or(APInt()).getZExtValue();
  return Size >= 32 ? 32 : 16;
}

bool isMarker(const Instruction &I) {
  auto *Call = dyn_cast<IntrinsicInst>(&I);
  return Call && Call->getIntrinsicID() == Intrinsic::var_annotation &&
         Call->hasFnAttr(MarkerAttribute);
}

void addMarker(const IRAccess &Access) {
  IRBuilder<> Builder(Access.At);
  Value *Pointer = Access.At->getOperand(*Access.Operand);
  Constant *Null = ConstantPointerNull::get(Builder.getPtrTy());
  unsigned Code = Access.Need.Alignment |
                  to_underlying(Access.Need.Way) << WayShift |
                  unsigned{Access.Need.Splittable} << SplittableShift;
  CallInst *Marker = Builder.CreateIntrinsic(
      Intrinsic::var_annotation, {Pointer->getType(), Null->getType()},
      {Pointer, Null, Null, Builder.getInt32(Code), Null});
  LLVMContext &Context = Builder.getContext();
  Marker->addFnAttr(Attribute::get(Context, MarkerAttribute));
  // Two markers merged into one would lose their lines.
  Marker->addFnAttr(Attribute::NoMerge);
  Marker->addParamAttr(0, Attribute::ReadNone);
  Marker->addParamAttr(
      0, Attribute::getWithCaptureInfo(Context, CaptureInfo::none()));
}

void eraseMarkers(ArrayRef<Instruction *> Markers) {
  SmallVector<WeakTrackingVH> Pointers;
  for (Instruction *Marker : Markers) {
    Pointers.push_back(Marker->getOperand(0));
    Marker->eraseFromParent();
  }
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(Pointers);
}

SmallVector<IRAccess, 2> plainAccessesOf(Instruction &I) {
  SmallVector<IRAccess, 2> Accesses;
  auto Add = [&](unsigned Operand, MaybeAlign Claim, Direction Way,
                 bool Splittable) {
    unsigned Bytes = std::min<uint64_t>(
        Claim.valueOrOne().value(), widestAccess(I, *I.getOperand(Operand)));
    Space Memory = spaceOf(I, *I.getOperand(Operand)->getType());
    if (Bytes > 1)
      Accesses.push_back(
          {&I, {Bytes, Way, Memory, Subject::Address, Splittable}, Operand});
  };

  if (I.hasMetadata(LLVMContext::MD_nosanitize))
    return {};
  if (auto *Load = dyn_cast<LoadInst>(&I)) {
    Add(0, Load->getAlign(), Direction::Read, !I.isAtomic());
  } else if (auto *Store = dyn_cast<StoreInst>(&I)) {
    Add(1, Store->getAlign(), Direction::Write, !I.isAtomic());
  } else if (auto *Update = dyn_cast<AtomicRMWInst>(&I)) {
    Add(0, Update->getAlign(), Direction::Update, false);
  } else if (auto *Exchange = dyn_cast<AtomicCmpXchgInst>(&I)) {
    Add(0, Exchange->getAlign(), Direction::Update, false);
  } else if (auto *Memory = dyn_cast<MemIntrinsic>(&I)) {
    auto *Length = dyn_cast<ConstantInt>(Memory->getLength());
    if (Length && Length->isZero())
      return {};
    if (auto *Transfer = dyn_cast<MemTransferInst>(&I))
      Add(1, Transfer->getSourceAlign(), Direction::Read, true);
    Add(0, Memory->getDestAlign(), Direction::Write, true);
    for (IRAccess &Access : Accesses)
      Access.Conditional = !Length;
  } else if (isMarker(I)) {
    uint64_t Code =
        cast<ConstantInt>(I.getOperand(MarkerOperand))->getZExtValue();
    Add(0, Align(static_cast<uint16_t>(Code)),
        static_cast<Direction>(Code >> WayShift), Code >> SplittableShift);
  } else if (auto *Call = dyn_cast<CallInst>(&I)) {
    for (unsigned Index = 0; Index < Call->arg_size(); ++Index)
      if (Call->isByValArgument(Index))
        Add(Index, Call->getParamAlign(Index), Direction::Read, false);
  }
  return Accesses;
}

bool isOnLocal(const IRAccess &Access) {
  auto *Local = dyn_cast<AllocaInst>(
      Access.At->getOperand(*Access.Operand)->stripPointerCasts());
  return Local && Local->getAlign() >= Access.Need.Alignment;
}

SmallVector<IRAccess, 2>
assemblyAccessesOf(CallInst &Call, const std::shared_ptr<Assembly> &Code) {
  SmallVector<IRAccess, 2> Accesses;
  for (auto [Index, S] : enumerate(Code->statements())) {
    for (const Access &A : accessesOf(S)) {
      if (!Code->canProbe(Index, A)) {
        warn(locationOf(chainOf(Call)) + ": '" + S.Name +
             "' in inline PTX is not checked: its address or condition is "
             "not known ahead of the asm statement");
        continue;
      }
      IRAccess Access{.At = &Call,
                      .Need = A.Need,
                      .Conditional = A.isConditional(S),
                      .Code = Code,
                      .Statement = static_cast<unsigned>(Index),
                      .InCode = A};
      std::optional<uint64_t> Offset =
          A.Operand.Offset.empty() ? 0 : integerOf(A.Operand.Offset);
      std::optional<uint64_t> Literal = integerOf(A.Operand.Base);
      if (Offset && Literal && (*Offset + *Literal) % A.Need.Alignment == 0)
        continue;
      if (Offset) {
        Access.Operand = Code->argumentFor(A.Operand.Base, Index);
        Access.Offset = *Offset;
      }
      // An intrinsic's spaces are in the types of its pointers.
      if (!Call.isInlineAsm()) {
        bool IsAddress = A.Need.What == Subject::Address;
        Access.Need.Memory = spaceOf(
            Call, *Call.getOperand(IsAddress ? *Access.Operand : 0)->getType());
        Access.Need.Splittable &= S.Name == "cp";
      }
      Accesses.push_back(std::move(Access));
    }
  }
  return Accesses;
}

bool isInLibrary(const DIFile *File) {
  if (!File)
    return false;
  SmallString<128> Path(File->getFilename());
  sys::path::make_absolute(File->getDirectory(), Path);
  thread_local StringMap<bool> Answers;
  auto [Answer, IsNew] = Answers.try_emplace(Path);
  if (IsNew)
    Answer->second = isLibraryHeader(Path);
  return Answer->second;
}

Chain chainOf(const Instruction &I) {
  Chain Frames;
  for (const DILocation *At = I.getDebugLoc(); At; At = At->getInlinedAt())
    Frames.push_back({At->getScope()->getSubprogram()->getName(),
                      At->getFilename(), At->getLine(), At->getColumn(),
                      isInLibrary(At->getFile())});
  if (Frames.empty())
    Frames.push_back({I.getFunction()->getName()});
  return Frames;
}

} // namespace cuplumb::instrument
