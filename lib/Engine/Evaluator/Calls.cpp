// A call is answered by a model, by the callee's summary, or by evaluating the
// callee in place; or else it is a call of unseen code.

#include "cuplumb/Engine/Evaluator.h"
#include "cuplumb/Engine/Library.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace cuplumb::analysis {

/// Only small functions nest in place, and large ones whose summaries do not
/// fit.
constexpr unsigned MaxCallDepth = 250;
constexpr unsigned MaxLibraryDepth = 12;

Value Evaluator::evaluateCall(const Node &N) {
  using ir::CallSite;
  const CallSite &Written = *N.Call;
  Value Grid = evaluate(Written.Grid), Block = evaluate(Written.Block);
  Value Target = evaluate(Written.Target);
  Call C{
      .At = N.At, .Begin = Written.Begin, .Callee = N.Callee, .Result = N.Ty};
  C.Slot = evaluate(Written.Slot);
  if (Written.This.Ty) {
    Value This = evaluate(Written.This.Value);
    C.This = {This ? This : Run.unknown(Written.This.Ty, N.At), Written.This.Ty,
              &Written.This};
  }
  for (const ir::Argument &A : Written.Arguments)
    C.Arguments.push_back({evaluate(A.Value), A.Ty, &A});
  if (!Run.isReachable())
    return {};

  switch (Written.Is) {
  case CallSite::Direct:
    return invoke(C);
  case CallSite::Virtual:
    return callVirtual(C);
  case CallSite::Indirect:
    return callThrough(Target.Number, C,
                       [&](Call &Each) { return invoke(Each); });
  case CallSite::Launch: {
    auto Launch = [&](Call &Each) { return launch(Each, Grid, Block); };
    return C.Callee ? Launch(C) : callThrough(Target.Number, C, Launch);
  }
  case CallSite::ContainerMethod:
    return Library(*this).callContainer(*N.Other, Written.Method, C);
  case CallSite::ContainerConstructor:
    Library(*this).constructContainer(*N.Other, C);
    return {};
  }
  llvm_unreachable("unknown kind of call");
}

Value Evaluator::callVirtual(Call &C) {
  const Object *Root = C.This.V.root();
  if (Root && Root->IsNew && Root->Ty && Root->Ty->Inside &&
      C.This.V.Number == Root->Address.Number) {
    for (const Function *Overrider : Root->Ty->Inside->Overriders) {
      if (Overrider->Slot == C.Callee->Slot) {
        C.Callee = Overrider;
        return invoke(C);
      }
    }
  }
  Left.Dispatches.push_back({C.This.V.Number, C.Callee->Slot});
  // What the user says of a method holds for its overriders too.
  if (C.Callee->Model)
    return invoke(C);
  // Even if the class is a library's, the object may be the user's.
  const Function *Declared = C.Callee;
  if (!C.Callee->IsLibrary)
    C.Callee = nullptr;
  Value Result = callUnseen(C);
  if (!C.Slot && Result.root())
    Result.root()->ReturnedBy = Declared;
  return Result;
}

Value Evaluator::callThrough(const Term *Target, Call &C,
                             function_ref<Value(Call &)> Perform) {
  if (std::optional<AddressChoice> Choice =
          Target ? choiceIn(Make, Target) : std::nullopt) {
    State Other = Run.fork(Choice->Test, nullptr);
    Value Then =
        Run.isReachable() ? callThrough(Choice->Then, C, Perform) : Value();
    std::swap(Other, Mem.Now);
    Value Else =
        Run.isReachable() ? callThrough(Choice->Else, C, Perform) : Value();
    Mem.join(std::move(Other));
    return Mem.choose(Choice->Test, Then, Else);
  }
  Call Resolved = C;
  Object *Root = Target ? Target->Root : nullptr;
  const ir::Layout *Closure =
      Root && Root->IsNew && Root->Ty ? Root->Ty->Inside : nullptr;
  Resolved.Callee = Root ? Root->Callee : nullptr;
  if (Closure && Closure->CallOperators.size() == 1) {
    Resolved.Callee = Closure->CallOperators[0];
    Resolved.This = {Root->Address, Resolved.Callee->This};
  }
  if (Target && !Resolved.Callee)
    Left.Dispatches.push_back({Target});
  return Perform(Resolved);
}

/// Passes by reference what a library holds by value, and the other way round.
static Argument adapt(Evaluator &E, Argument Given, const Decl &Parameter) {
  Memory &Mem = E.Run.Mem;
  const Type *Wanted = Parameter.Ty->nonReference();
  const Type *Held = Given.Ty->nonReference();
  bool IsByAddress = Given.Ty->Is == Type::Reference || Held->isAggregate();
  if (!Given.V || (Wanted->isAggregate() ? !isSame(Wanted, Held)
                                         : Held->Is == Type::Record))
    return E.unknownArgument(Parameter, false);
  if (Wanted->isAggregate() && Parameter.Ty->Is == Type::Reference)
    return {Given.V, Parameter.Ty, Given.Source};

  bool Decays = Held->Is == Type::Array || Held->Is == Type::Callable;
  Value V = IsByAddress && !Decays && !Wanted->isAggregate()
                ? Mem.load(Given.V, Held, nullptr)
                : Given.V;
  if (Wanted->Is == Type::Pointer && Held->Is == Type::Pointer &&
      !isSame(Wanted->Element, Held->Element))
    V = E.Run.retype(V, Held->Element, &ir::VoidType, nullptr);
  if (Parameter.Ty == Wanted && !Wanted->isAggregate())
    return {V, Wanted, Given.Source};
  Value Copy = Mem.addressOf(E.newVariable(nullptr, Wanted, nullptr));
  if (Wanted->isAggregate())
    Mem.copy(Copy, V, Wanted, nullptr);
  else
    Mem.store(Copy, Wanted, V);
  return {Copy, Parameter.Ty, Given.Source};
}

Value Evaluator::forward(Argument Callable, const Call &C) {
  const Type *Ty = Callable.Ty->nonReference();
  auto Perform = [&](Call &Resolved) {
    if (!Resolved.Callee)
      return callUnseen(Resolved);
    ArrayRef<Argument> Given = C.Arguments;
    // A method takes its object first.
    if (Resolved.Callee->This && !Resolved.This.V && !Given.empty()) {
      const Argument &First = Given.consume_front();
      const Type *Held = First.Ty->nonReference();
      Resolved.This = {Held->Is == Type::Pointer && Held != First.Ty
                           ? Mem.load(First.V, Held, nullptr)
                           : First.V,
                       Resolved.Callee->This};
    }
    Resolved.Arguments.clear();
    for (auto [Index, Parameter] : enumerate(Resolved.Callee->Parameters))
      Resolved.Arguments.push_back(Index < Given.size()
                                       ? adapt(*this, Given[Index], *Parameter)
                                       : unknownArgument(*Parameter, false));
    bool FitsResult = isSame(Resolved.Callee->Result, C.Result);
    Resolved.Result = Resolved.Callee->Result;
    if (!FitsResult)
      Resolved.Slot =
          Resolved.Result->isAggregate()
              ? Mem.addressOf(newVariable(nullptr, Resolved.Result, nullptr))
              : Value();
    Value Result = invoke(Resolved);
    return FitsResult ? Result : Run.unknown(C.Result, C.At);
  };

  Call Inner = C;
  Inner.This = {};
  if (Ty->Is == Type::Record && !Ty->Container) {
    ArrayRef<const Function *> Operators =
        Ty->Inside ? Ty->Inside->CallOperators : ArrayRef<const Function *>();
    Inner.Callee = Operators.size() == 1 ? Operators[0] : nullptr;
    Inner.This = {Callable.V,
                  Inner.Callee ? Inner.Callee->This : &ir::VoidPointer};
    return Perform(Inner);
  }
  bool IsHeld =
      Ty->Container || (Ty != Callable.Ty && Ty->Is != Type::Callable);
  Value Target =
      IsHeld ? Mem.load(Callable.V, &ir::VoidPointer, C.At) : Callable.V;
  return callThrough(Target.Number, Inner, Perform);
}

/// A promise about the result is checked at each return that is in view.
Value Evaluator::applyPromise(Value Result, const Call &C,
                              const Site *CheckAt) {
  const Function &F = *C.Callee;
  const Term *Alignment = F.ResultAlignment ? Make.constant(F.ResultAlignment)
                                            : C[F.AlignmentParameter].Number;
  return Alignment ? Run.assumeAligned(Result, Alignment,
                                       Make.constant(F.ResultOffset), CheckAt)
                   : Result;
}

/// What calls itself is an algorithm, however short it is.
bool Evaluator::isTooDeepInLibrary(Program::Definition Target) const {
  const Frame *Each = Top;
  for (unsigned Depth = 0; Depth < LibraryDepth; ++Depth, Each = Each->Caller)
    if (Each->Of == Target)
      return true;
  return LibraryDepth >= MaxLibraryDepth;
}

Value Evaluator::invoke(Call &C) {
  if (!Run.isReachable())
    return {};
  if (!C.Callee || (Run.On == Side::Host && C.Callee->IsKernel))
    return callUnseen(C);
  std::optional<Program::Definition> Target = Run.Code.resolve(*C.Callee);
  if (C.Callee->Model)
    return Library(*this).apply(C.Callee->Model->Meaning, C);
  if (!Target || (C.Callee->IsLibrary && isTooDeepInLibrary(*Target)))
    return applyPromise(callUnseen(C), C, nullptr);

  // Loops and floating point make new symbols each time, yet equal calls of a
  // function that touches no memory give equal values.
  bool MayBePure =
      !C.This.V && C.Result->Is != Type::Pointer && C.Result->isTracked() &&
      all_of(C.Arguments, [](auto &A) { return A.V && !A.V.isAddress(); });
  unsigned Impurities = Run.Impurities;
  Value Result = applyPromise(callDefinition(*Target, C), C, nullptr);
  if (C.Callee->IsNoReturn)
    Run.stop();
  if (!MayBePure || !Result || Result.isAddress() ||
      Run.Impurities != Impurities)
    return Result;
  Hash Key = ir::hashOf(*Target);
  for (const Argument &A : C.Arguments)
    Key = ir::combine(Key, A.V.Number->Id);
  // What is known of the earlier result lies on the path that gave it.
  auto &[Earlier, Where] = PureCalls[Key];
  if (!Earlier || (Earlier.Number != Result.Number &&
                   commonAncestor(Where, Mem.Now.Where) != Where))
    std::tie(Earlier, Where) = std::pair(Result, Mem.Now.Where);
  return {Earlier.Number, Result.Trail};
}

Value Evaluator::callDefinition(Program::Definition Target, Call &C) {
  if (C.Callee->IsLibrary)
    return enter(C, Target);
  Run.Code.noteEntered(Target);
  if (Run.isHalfSpent()) {
    Run.Out.Reached = Limit::HalfOfBudget;
    Run.Code.noteOpen(Target);
    return callUnseen(C);
  }
  if (std::optional<Value> Result = callRecursively(Target, C))
    return *Result;
  Value Result;
  Program::Way Taken = Run.For == Purpose::Probe
                           ? Program::Way::InPlace
                           : Run.Code.applySummary(Target, *this, C, Result);
  if (Taken == Program::Way::Applied)
    return Result;
  if (Taken != Program::Way::Unavailable && Top->Level < MaxCallDepth) {
    uint64_t Earlier = SpentOnMisfits, Before = Run.spent();
    Result = enter(C, Target);
    if (Taken == Program::Way::Misfit)
      SpentOnMisfits = Earlier + Run.spent() - Before;
    return Result;
  }
  if (Taken != Program::Way::Unavailable)
    Run.Out.Reached = Limit::CallDepth;
  Run.Code.noteOpen(Target);
  return skipRecursion(C);
}

Value Evaluator::passed(const Argument &A, const Function &Callee,
                        const Type *Ty) {
  if (!A.V)
    return Run.unknown(Ty, A.Source ? A.Source->At : nullptr);
  if (Callee.IsNeverInlined && A.V.root() && !Ty->isAggregate())
    A.V.root()->NeedsMemory = true;
  if (!A.V.isAddress() || !A.Source || Ty->isAggregate() || Callee.IsLibrary ||
      (Mem.In->Caller && Mem.In->Caller->isLibrary()))
    return A.V;
  return Mem.withStep(A.V,
                      {.Is = Callee.IsKernel ? Step::Launched : Step::Passed,
                       .At = A.Source->At,
                       .Callee = &Callee,
                       .Ty = Ty});
}

Value Evaluator::enter(const Call &C, Program::Definition Target,
                       bool IsWidened) {
  const ir::Body &Code = Run.Code.bodyOf(Target);
  SaveAndRestore<const Activation *> Inside(
      Mem.In, Make.keep(Activation{Code.Of, C.At, C.Begin, Mem.In}));
  return enter(C, Code, Target, IsWidened);
}

Value Evaluator::enter(const Call &C, const ir::Body &Code,
                       Program::Definition Target, bool IsWidened) {
  const Function &F = *Code.Of;
  Frame Callee{.Invocation = &C,
               .Of = Target,
               .Variables = std::vector<LValue>(Code.Variables),
               .Caller = Top,
               .OnEntry = Mem.Now.Where,
               .Level = Top ? Top->Level + 1 : 1,
               .FirstLive = Live.size(),
               .Chain = ir::hashOf(Top ? Top->Chain : 0, idOf(C.At), Target),
               .IsWidened = IsWidened};
  SaveAndRestore InFrame(Top, &Callee);
  SaveAndRestore InLibrary(LibraryDepth, F.IsLibrary ? LibraryDepth + 1 : 0);

  for (auto [Index, Parameter] : enumerate(F.Parameters)) {
    const Type *Ty = Parameter->Ty;
    Value V = passed(Index < C.Arguments.size()
                         ? C.Arguments[Index]
                         : unknownArgument(*Parameter, F.IsKernel),
                     F, Ty);
    LValue &Variable = Callee.Variables[Index];
    if (Ty->Is == Type::Reference) {
      Variable = Run.pointee(V, Ty->Element);
    } else if (Ty->isAggregate()) {
      Variable = {V};
    } else {
      Variable = {.Variable = newVariable(Parameter, Ty, Parameter->At)};
      if (Ty->isTracked())
        Mem.storeAt(Variable.Variable, 0, Ty, V);
    }
  }

  execute(Code.Code);
  Mem.Now.truncate(Callee.Level);
  Value Result = arrive(ir::ReturnLabel);
  endLifetimes(Callee.FirstLive);
  if (C.Slot)
    return C.Slot;
  return Result ? Result : Run.unknown(F.Result, C.At);
}

} // namespace cuplumb::analysis
