// A function whose body is not evaluated may do whatever its parameter types
// allow, and may call the function objects that it is given. Unless it is a
// library's, it may also keep pointers, and change all that it can reach.

#include "cuplumb/Engine/Evaluator.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace cuplumb::analysis {

void Evaluator::callBack(Value Closure, const Type *Class, const Site *At) {
  if (!Closure || !Class || !Class->Inside)
    return;
  for (const Function *Operator : Class->Inside->CallOperators) {
    if (Operator->IsLibrary || !Run.isReachable())
      continue;
    // Which side runs it is the library's choice, unless only one can.
    SaveAndRestore Runs(Run.On,
                        Run.On == Side::Device || Operator->FollowsCaller
                            ? Run.On
                            : Operator->Runs);
    State Skipped = Run.fork(Make.isZero(Mem.fresh()), nullptr);
    Call C{.At = At,
           .Begin = At,
           .Callee = Operator,
           .This = {Closure, Operator->This},
           .Result = Operator->Result};
    for (const Decl *Parameter : Operator->Parameters)
      C.Arguments.push_back(unknownArgument(*Parameter, false));
    if (C.Result->isAggregate())
      C.Slot = Mem.addressOf(newVariable(nullptr, C.Result, nullptr));
    // It may run many times, each on what the one before has left.
    size_t FirstChange = Mem.Changes.size();
    unsigned LastOld = Mem.objectCount();
    invoke(C);
    auto IsOld = [&](const Memory::Change &Change) {
      return Change.Held && !Change.Owner->IsDead &&
             Change.Owner->Serial <= LastOld &&
             !(Change.Held.root() &&
               Change.Held.root()->Is == Object::Allocation);
    };
    auto Changes = to_vector(
        make_filter_range(drop_begin(Mem.Changes, FirstChange), IsOld));
    for (const Memory::Change &Change : Changes)
      Mem.forget(Change.Owner, Change.Begin, Change.End, Loss::UnseenCall);
    if (!Changes.empty()) {
      State Once = Run.fork(Make.isZero(Mem.fresh()), nullptr);
      invoke(C);
      Mem.join(std::move(Once));
    }
    Mem.join(std::move(Skipped));
  }
}

void Evaluator::exposeContents(const Deferred::Exposure &Given) {
  if (Run.For == Purpose::Summary &&
      any_of(rootsOf(Given.Address.Number),
             [](Object *O) { return !O->IsNew; }))
    Left.Exposures.push_back(Given);
  if (Given.IsKept)
    Mem.expose(Given.Address);
  for (Object *Root : rootsOf(Given.Address.Number))
    if (Root->Is == Object::Code)
      Run.publish(Root->Address);

  SmallVector<Value, 4> Work = Mem.pointersAt(Given.Address, Given.Size, true);
  SmallPtrSet<const Term *, 8> Seen;
  SmallPtrSet<const Object *, 8> Holders(llvm::from_range,
                                         rootsOf(Given.Address.Number));
  while (!Work.empty() && Run.spend()) {
    Value Pointer = Work.pop_back_val();
    if (!Seen.insert(Pointer.Number).second)
      continue;
    Object *Root = Pointer.root();
    if (Root && Root->Is == Object::Code) {
      Run.publish(Pointer);
      continue;
    }
    // What a std::function holds.
    if (Root && Root->Is == Object::Allocation && Top &&
        CalledBack.insert(Root).second) {
      callBack(Root->Address, Root->Ty, Given.At);
      CalledBack.erase(Root);
    }
    if (Root && Root->isImmutable()) {
      Holders.insert(Root);
      append_range(Work, Mem.pointersAt(Pointer, std::nullopt, true));
      continue;
    }
    Run.emit({.Is = Given.OnlyReads ? Event::Read : Event::Escape,
              .Address = Pointer},
             Given.At);
    // What lay there before the call, a caller finds by itself.
    const Symbol *Loaded = Pointer.Number->Sym;
    bool IsFoundAgain = Loaded && Loaded->Source &&
                        Holders.contains(Loaded->LoadedFrom) &&
                        !Pointer.widening();
    Holders.insert(Root);
    append_range(Work, Mem.pointersAt(Pointer, std::nullopt, true));
    if (!IsFoundAgain)
      Run.handOver(Pointer, Given.At);
    if (Run.For == Purpose::Summary && Root && !Root->IsNew && !IsFoundAgain)
      Left.Exposures.push_back(
          {Pointer, std::nullopt, Given.OnlyReads, Given.IsKept, Given.At});
    if (!Given.OnlyReads &&
        !(Root && (Root->IsNew ? Root->isConstant() : !Root->IsUsed)))
      Mem.forget(Pointer);
    if (!Given.OnlyReads)
      Run.noteAlias(Pointer);
  }
}

void Evaluator::exposeArgument(const Argument &A, bool OnlyReads,
                               const Call &C) {
  if (!A.V.isAddress())
    return;
  bool IsKept = !C.Callee || !C.Callee->IsLibrary;
  if (A.Ty->isAggregate())
    return exposeContents({A.V, A.Ty->Size, OnlyReads, IsKept, C.At});

  const Type *Pointee = A.Ty->isPointerLike() ? A.Ty->Element : &ir::VoidType;
  if (Object *Root = A.V.root())
    Root->NeedsMemory |= IsKept;
  bool IsReference = A.Ty->Is == Type::Reference;
  bool IsConst = OnlyReads || Pointee->IsConst ||
                 (IsReference && Pointee->isTracked() && C.Callee &&
                  C.Callee->OnlyForwards);
  Run.emit({.Is = IsConst ? Event::Read : Event::Escape,
            .Alignment = Pointee->Alignment,
            .Address = A.V,
            .Ty = Pointee,
            .Operation = C.Callee ? model::asWritten(C.Callee->Name) : "call"},
           C.At);
  std::optional<int64_t> Size;
  if (IsReference || &A == &C.This)
    Size = Pointee->Size;
  bool ReadsInside = OnlyReads || (IsConst && Pointee->Container &&
                                   !Pointee->Container->IsFunction);
  // Code that may only read an object is taken to leave it alone later too.
  exposeContents({A.V, Size, ReadsInside, IsKept && !IsConst, C.At});
  if (IsKept && IsConst && !ReadsInside)
    for (Value Inner : Mem.pointersAt(A.V, Size))
      Mem.expose(Inner);
  if (IsConst || Pointee->Is == Type::Floating || Pointee->Is == Type::Callable)
    return;
  Mem.forget(A.V, Size);
  Run.noteLent(A.V);
  if (Pointee->isTracked() || Pointee->Is == Type::Void)
    Run.noteUnknownStore(A.V, nullptr);
}

void Evaluator::noteDeviceArrays(const Call &C) {
  for (auto [Parameter, Given] : zip(C.Callee->Parameters, C.Arguments)) {
    if (!Parameter->OnDevice || !Given.V.isAddress())
      continue;
    const model::DeviceArray &Rule = *Parameter->OnDevice;
    if (Rule.Scratch != model::None && !C[Rule.Scratch].root())
      continue;
    auto Known = [&](model::Arg Position) {
      return C[Position] ? C[Position].Number->constant() : std::nullopt;
    };
    unsigned Alignment =
        Rule.alignmentFor(Known(Rule.ElementType), Known(Rule.ComputeType));
    bool AsksMore = Alignment > alignmentOf(Given.Ty->Element);
    Run.emit({.Is = Rule.IsRead || Given.Ty->Element->IsConst ? Event::Read
                                                              : Event::Escape,
              .IsInstruction = AsksMore,
              .Expects = MemorySpace::Device,
              .Alignment = AsksMore ? Alignment : 1,
              .Address = Given.V,
              .Operation = model::asWritten(C.Callee->Name),
              .Parameter = Parameter},
             C.At);
  }
}

Value Evaluator::callUnseen(const Call &C, bool OnlyReads) {
  bool IsPure = C.Callee && C.Callee->IsPure;
  OnlyReads |= IsPure;
  for (const Argument &A : C.Arguments)
    callBack(A.V, A.Ty->nonReference(), C.At);
  if (C.Callee)
    noteDeviceArrays(C);
  if (C.This.V)
    exposeArgument(C.This, OnlyReads, C);
  for (const Argument &A : C.Arguments)
    exposeArgument(A, OnlyReads, C);
  Run.flushLost();
  if (C.Callee && C.Callee->IsNoReturn) {
    Run.stop();
    return {};
  }
  if (!IsPure && (!C.Callee || !C.Callee->IsLibrary))
    Run.runUnseenCode(C.At);
  if (C.Slot) {
    Mem.forget(C.Slot, C.Result->Size);
    return C.Slot;
  }
  if (!C.Result->isTracked())
    return {};

  SmallVector<const Term *, 4> Inputs;
  if (IsPure && C.This.V)
    Inputs.push_back(C.This.V.Number);
  for (const Argument &A : C.Arguments) {
    IsPure &= A.V && !A.Ty->isAggregate();
    if (A.V)
      Inputs.push_back(A.V.Number);
  }
  if (IsPure)
    return Run.pureResult(C.Callee->Symbol, Inputs, C.Result, C.At);

  ++Run.Impurities;
  erase_if(Inputs, [](const Term *T) { return T->constant(); });
  Symbol Description{
      .Varies = any_of(Inputs, [](const Term *T) { return T->Varies; }),
      .IsStatus = C.Result->IsStatus,
      .IsQuery = C.Arguments.size() == 1 &&
                 C.Arguments[0].Ty->Is == Type::Pointer &&
                 !(C.Callee && C.Callee->IsLibrary) && !C.Result->IsStatus,
      .In = Mem.InLoop};
  // A predicate that is not in view may be a test of alignment.
  (C.Result->Is == Type::Boolean ? Description.Hides : Description.Inputs) =
      Make.keepAll<const Term *>(Inputs);
  Value Result = Mem.unknown(C.Result, C.At, Description);
  if (Object *Pointee = Result.root())
    Pointee->ReturnedBy = C.Callee;
  return Result;
}

} // namespace cuplumb::analysis
