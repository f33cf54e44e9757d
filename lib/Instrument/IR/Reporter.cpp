#include "cuplumb/Instrument/IR/Reporter.h"
#include "cuplumb/Instrument/IR/FunctionFlow.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/NVPTXAddrSpace.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace cuplumb::instrument {

IRReporter::IRReporter(Module &M)
    : M(M), OnDevice(M.getTargetTriple().isNVPTX()) {}

static Constant *generic(GlobalVariable *Variable) {
  return ConstantExpr::getPointerBitCastOrAddrSpaceCast(
      Variable, PointerType::getUnqual(Variable->getContext()));
}

/// Equal bytes of one owner are stored once.
Constant *IRReporter::data(StringRef Bytes, bool Writable, StringRef Owner) {
  Constant *&Stored = Data[(Owner + Bytes).str()];
  if (Stored)
    return Stored;
  Constant *Array = ConstantDataArray::getString(M.getContext(), Bytes,
                                                 /*AddNull=*/!Writable);
  auto *Variable = new GlobalVariable(
      M, Array->getType(), !Writable, GlobalValue::PrivateLinkage, Array,
      Writable ? "__cuplumb_site" : "__cuplumb_text", nullptr,
      GlobalValue::NotThreadLocal,
      OnDevice ? NVPTXAS::ADDRESS_SPACE_GLOBAL : 0);
  Variable->setAlignment(Align(Writable ? 4 : 1));
  return Stored = generic(Variable);
}

Constant *IRReporter::nameOf(const Function &F) {
  return data(displayName(F.getName()), /*Writable=*/false);
}

/// Modules that are linked together have one such variable between them.
Constant *IRReporter::sharedVariable(StringRef Name, unsigned Bytes) {
  GlobalVariable *Variable = M.getNamedGlobal(Name);
  if (!Variable) {
    Type *Array = ArrayType::get(Type::getInt8Ty(M.getContext()), Bytes);
    Variable = new GlobalVariable(M, Array, false, GlobalValue::WeakAnyLinkage,
                                  Constant::getNullValue(Array), Name, nullptr,
                                  GlobalValue::NotThreadLocal,
                                  OnDevice ? NVPTXAS::ADDRESS_SPACE_GLOBAL : 0);
    Variable->setAlignment(Align(16));
  }
  return generic(Variable);
}

static Value *fieldOf(IRBuilderBase &Builder, Value *Record, unsigned Offset) {
  return Builder.CreateConstGEP1_32(Builder.getInt8Ty(), Record, Offset);
}

static Value *loadByte(IRBuilderBase &Builder, Value *Record, unsigned Offset) {
  return Builder.CreateZExt(
      Builder.CreateLoad(Builder.getInt8Ty(), fieldOf(Builder, Record, Offset)),
      Builder.getInt32Ty());
}

std::pair<Value *, Value *> IRReporter::kernelSlot(IRBuilderBase &Builder) {
  Value *Launch = Builder.CreateZExt(
      Builder.CreateIntrinsic(Intrinsic::nvvm_read_ptx_sreg_gridid, {}),
      Builder.getInt64Ty());
  return {Launch,
          Builder.CreateGEP(ArrayType::get(Builder.getInt64Ty(), 2),
                            sharedVariable(KernelTable, 16 * KernelTableSlots),
                            Builder.CreateAnd(Launch, KernelTableSlots - 1))};
}

Value *IRReporter::kernelName(IRBuilderBase &Builder, Value *Given) {
  if (!OnDevice)
    return Given;
  Builder.CreateIntrinsic(Intrinsic::nvvm_membar_sys, {});
  auto [Launch, Slot] = kernelSlot(Builder);
  Value *Owner = Builder.CreateLoad(Builder.getInt64Ty(), Slot);
  Value *Name = Builder.CreateLoad(Given->getType(), fieldOf(Builder, Slot, 8));
  Value *IsOurs = Builder.CreateAnd(Builder.CreateICmpEQ(Owner, Launch),
                                    Builder.CreateIsNotNull(Name));
  return Builder.CreateSelect(
      Builder.CreateIsNotNull(Given), Given,
      Builder.CreateSelect(IsOurs, Name, data(UnknownKernel, false)));
}

Value *IRReporter::spaceName(IRBuilderBase &Builder, Value *Site,
                             Value *Operand) {
  auto Code = [&](Space S) { return Builder.getInt32(to_underlying(S)); };
  Value *Memory = loadByte(Builder, Site, record::Memory);
  if (OnDevice) {
    Value *IsGeneric = Builder.CreateICmpEQ(Memory, Code(Space::Generic));
    Value *Pointer = Builder.CreateIntToPtr(Operand, Builder.getPtrTy());
    Value *Found = Code(Space::Global);
    for (auto [Test, S] :
         {std::pair(Intrinsic::nvvm_isspacep_shared, Space::Shared),
          {Intrinsic::nvvm_isspacep_local, Space::Local},
          {Intrinsic::nvvm_isspacep_const, Space::Constant}})
      Found = Builder.CreateSelect(Builder.CreateIntrinsic(Test, {Pointer}),
                                   Code(S), Found);
    Memory = Builder.CreateSelect(IsGeneric, Found, Memory);
  }
  return Builder.CreatePtrAdd(
      data(spaceNames(), false),
      Builder.CreateMul(Memory, Builder.getInt32(SpaceNameSize)));
}

void IRReporter::print(IRBuilderBase &Builder, Function &Handler) {
  Value *Site = Handler.getArg(0), *Operand = Handler.getArg(1);
  Type *Int = Builder.getInt32Ty(), *Pointer = Builder.getPtrTy();
  Value *Format = fieldOf(Builder, Site, record::Text);
  SmallVector<Value *, 12> Arguments = {
      spaceName(Builder, Site, Operand), kernelName(Builder, Handler.getArg(2)),
      Operand,
      Builder.CreateAnd(Builder.CreateTrunc(Operand, Int),
                        loadByte(Builder, Site, record::Mask))};
  if (!OnDevice) {
    constexpr unsigned StandardError = 2;
    Arguments.insert(Arguments.begin(),
                     {Builder.getInt32(StandardError), Format});
    Builder.CreateCall(
        M.getOrInsertFunction("dprintf",
                              FunctionType::get(Int, {Int, Pointer}, true)),
        Arguments);
    return;
  }

  for (Intrinsic::ID Index : {Intrinsic::nvvm_read_ptx_sreg_ctaid_x,
                              Intrinsic::nvvm_read_ptx_sreg_ctaid_y,
                              Intrinsic::nvvm_read_ptx_sreg_ctaid_z,
                              Intrinsic::nvvm_read_ptx_sreg_tid_x,
                              Intrinsic::nvvm_read_ptx_sreg_tid_y,
                              Intrinsic::nvvm_read_ptx_sreg_tid_z})
    Arguments.push_back(Builder.CreateIntrinsic(Index, {}));
  auto *Layout = StructType::get(
      M.getContext(),
      map_to_vector(Arguments, [](Value *V) { return V->getType(); }));
  Value *Buffer = IRBuilder<>(&Handler.front(), Handler.front().begin())
                      .CreateAlloca(Layout);
  for (auto [Index, Argument] : enumerate(Arguments))
    Builder.CreateStore(Argument,
                        Builder.CreateStructGEP(Layout, Buffer, Index));
  Builder.CreateCall(M.getOrInsertFunction("vprintf", Int, Pointer, Pointer),
                     {Format, Buffer});
  Builder.CreateIntrinsic(Intrinsic::nvvm_membar_sys, {});
}

void IRReporter::recordAndTrap(IRBuilderBase &Builder, Value *Site,
                               Value *Operand) {
  Type *Int = Builder.getInt32Ty();
  Value *Words[] = {
      Builder.getInt32(RecordMark),
      Builder.CreateLoad(Int, fieldOf(Builder, Site, record::Key)),
      Builder.CreateTrunc(Operand, Int),
      Builder.CreateTrunc(Builder.CreateLShr(Operand, 32), Int)};
  Value *Record = PoisonValue::get(FixedVectorType::get(Int, std::size(Words)));
  for (auto [Index, Word] : enumerate(Words))
    Record = Builder.CreateInsertElement(Record, Word, Index);
  Builder.CreateAlignedStore(Record, sharedVariable(LastRecord, 16), Align(16),
                             /*isVolatile=*/true);
  Builder.CreateIntrinsic(Intrinsic::trap, {});
}

/// One thread prints. If the program is to stop, the others wait for it, since
/// a trap would end it in mid-sentence.
Function *IRReporter::handler(bool GoOn) {
  Function *&Handler = Handlers[GoOn];
  if (Handler)
    return Handler;
  LLVMContext &Context = M.getContext();
  IRBuilder<> Builder(Context);
  Handler = Function::Create(
      FunctionType::get(
          Builder.getVoidTy(),
          {Builder.getPtrTy(), Builder.getInt64Ty(), Builder.getPtrTy()},
          false),
      GlobalValue::InternalLinkage, GoOn ? "__cuplumb_note" : "__cuplumb_fail",
      M);
  for (Attribute::AttrKind Kind :
       {Attribute::NoInline, Attribute::NoUnwind, Attribute::Cold})
    Handler->addFnAttr(Kind);
  auto NewBlock = [&] { return BasicBlock::Create(Context, "", Handler); };
  BasicBlock *Entry = NewBlock(), *Print = NewBlock(), *After = NewBlock();

  Builder.SetInsertPoint(Entry);
  Value *State = GoOn ? fieldOf(Builder, Handler->getArg(0), record::State)
                      : sharedVariable(StopState, 4);
  Value *Before =
      Builder.CreateAtomicRMW(AtomicRMWInst::Or, State, Builder.getInt32(Taken),
                              Align(4), AtomicOrdering::Monotonic);
  Builder.CreateCondBr(Builder.CreateIsNull(Before), Print, After);

  Builder.SetInsertPoint(Print);
  print(Builder, *Handler);
  Builder.CreateStore(Builder.getInt32(Printed), State, /*isVolatile=*/true);
  Builder.CreateBr(After);

  Builder.SetInsertPoint(After);
  if (GoOn) {
    Builder.CreateRetVoid();
    return Handler;
  }
  BasicBlock *Stop = NewBlock();
  Value *Now =
      Builder.CreateLoad(Builder.getInt32Ty(), State, /*isVolatile=*/true);
  Builder.CreateCondBr(Builder.CreateICmpEQ(Now, Builder.getInt32(Printed)),
                       Stop, After);
  Builder.SetInsertPoint(Stop);
  if (OnDevice)
    recordAndTrap(Builder, Handler->getArg(0), Handler->getArg(1));
  else
    Builder.CreateCall(M.getOrInsertFunction("abort", Builder.getVoidTy()));
  Builder.CreateUnreachable();
  // It is not marked noreturn: ptxas would let it overwrite uniform registers
  // that the other threads of the warp still use, and they may fault first.
  return Handler;
}

bool IRReporter::mustBeSilent(const Function &F) {
  bool HasProduct = false;
  for (const Instruction &I : instructions(F)) {
    const auto *Call = dyn_cast<CallBase>(&I);
    const Value *Callee = Call ? Call->getCalledOperand() : nullptr;
    if (const auto *Assembly = dyn_cast_or_null<InlineAsm>(Callee))
      HasProduct |= Assembly->getAsmString().contains("wgmma.mma_async");
    else if (Callee && isSystemCall(Callee->getName()))
      return false;
  }
  return HasProduct && isKernel(F);
}

void IRReporter::report(IRBuilderBase &Builder, Function &In,
                        const Requirement &Need, const Chain &Frames,
                        Value *Operand, Reaction How) {
  bool GoOn = How == Reaction::PrintAndGoOn;
  bool NameIsKnown = !OnDevice || isKernel(In);
  FunctionsReport |= !NameIsKnown;
  // A site is listed once for each kernel that holds it.
  Constant *Site =
      data(encodeSite(Need, Frames), true, GoOn ? In.getName() : "");
  HasSilentKernel |= How == Reaction::Trap;
  if (How == Reaction::Trap)
    recordAndTrap(Builder, Site, Operand);
  else
    Builder.CreateCall(handler(GoOn), {Site, Operand,
                                       NameIsKnown ? nameOf(In)
                                                   : ConstantPointerNull::get(
                                                         Builder.getPtrTy())});
  if (!GoOn)
    Builder.CreateUnreachable();
}

void IRReporter::announceKernels() {
  auto MayReport = [&](const Instruction &I) {
    auto *Call = dyn_cast<CallBase>(&I);
    if (!Call || Call->isInlineAsm() || isa<IntrinsicInst>(Call))
      return false;
    const Function *Callee = Call->getCalledFunction();
    if (!Callee || Callee->isDeclaration())
      return !Callee || !isSystemCall(Callee->getName());
    return FunctionsReport && !is_contained(Handlers, Callee);
  };
  for (Function &F : M) {
    if (!isKernel(F) || none_of(instructions(F), MayReport))
      continue;
    // The first thread does this for the whole launch.
    IRBuilder<> Builder(addPrologue(F));
    Value *IsFirst = Builder.CreateIsNull(Builder.CreateOr(
        Builder.CreateIntrinsic(Intrinsic::nvvm_read_ptx_sreg_ctaid_x, {}),
        Builder.CreateIntrinsic(Intrinsic::nvvm_read_ptx_sreg_tid_x, {})));
    Builder.SetInsertPoint(
        SplitBlockAndInsertIfThen(IsFirst, Builder.GetInsertPoint(), false));
    auto [Launch, Slot] = kernelSlot(Builder);
    Builder.CreateStore(nameOf(F), fieldOf(Builder, Slot, 8));
    Builder.CreateStore(Launch, Slot);
  }
}

} // namespace cuplumb::instrument
