#include "Substitution.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace cuplumb::analysis {

Substitution::Substitution(const Summary &Of, Evaluator &Caller, const Call &C)
    : Run(Caller.Run), Mem(Run.Mem), Make(Run.Make), Of(Of),
      Callee(Make.keep(Activation{C.Callee, C.At, C.Begin, Mem.In})),
      FirstLoop(Run.LoopCount), LastOld(Mem.objectCount()) {
  Run.LoopCount += Of.Loops;
  Paths[nullptr] = Mem.Now.Where;
  SaveAndRestore Inside(Mem.In, Callee);
  bind(Of.This, C.This.V);
  bind(Of.Slot, C.Slot);
  for (auto [Parameter, Declared, Given] :
       zip(Of.Parameters, C.Callee->Parameters, C.Arguments))
    bind(Parameter, Caller.passed(Given, *C.Callee, Declared->Ty));
  for (auto [Which, Axes] : enumerate(Of.Threads))
    for (auto [Axis, Symbol] : enumerate(Axes))
      if (Symbol)
        Leaves[Symbol] = {
            Run.builtin({decltype(model::Builtin::Is)(Which), unsigned(Axis)})};
}

void Substitution::bind(Value Parameter, Value Given) {
  if (!Parameter || !Given)
    return;
  // A flag is a test of its symbol.
  const Term *Leaf = Parameter.Number;
  while (Leaf->Is == Term::IsZero)
    Leaf = Leaf->Operands[0];
  Leaves[Leaf] = Given;
  Mem.noteCase(Given);
}

Symbol Substitution::describe(const Term *Leaf) {
  Symbol New = *Leaf->Sym;
  auto MapAll = [&](ArrayRef<const Term *> Old) {
    SmallVector<const Term *> Mapped;
    for (const Term *T : Old)
      New.Varies |= Mapped.emplace_back((*this)(T))->Varies;
    return Make.keepAll<const Term *>(Mapped);
  };
  New.Hides = MapAll(New.Hides);
  New.Inputs = MapAll(New.Inputs);
  New.Presumed = (*this)(New.Presumed);
  New.In = (*this)(New.In);
  New.Limit = (*this)(New.Limit);
  New.First = (*this)(New.First);
  New.Next = nullptr;
  New.Source = nullptr;
  New.IsTable = false;
  const Term *Start =
      New.LoadedFrom ? (*this)(New.LoadedFrom->Address.Number) : nullptr;
  New.LoadedFrom = Start ? Start->Root : nullptr;
  return New;
}

/// For a symbol that is no input.
Value Substitution::copyOf(const Term *Leaf) {
  const Symbol &Old = *Leaf->Sym;
  const Object *Target = Old.PointsInto;
  bool IsStart = Target && Target->Address.Number == Leaf;
  Symbol New = describe(Leaf);
  if (Value Meanwhile = Leaves.lookup(Leaf))
    return Meanwhile;
  if (Old.Is == Symbol::Index && New.Limit->equals(1))
    return Run.constant(0);
  if (Old.PureFunction && !Target)
    return Run.pureResult(Old.PureFunction, New.Inputs,
                          Old.Hides.empty() ? &ir::SizeType : &ir::BoolType,
                          nullptr);
  if (Old.Source) {
    Load Source = *Old.Source;
    Source.Address = (*this)(Source.Address);
    Source.IsInitial = false;
    New.Is = Symbol::Unknown;
    return Mem.anyValueFor(Source, New);
  }

  Object *Copy = nullptr;
  if (IsStart) {
    Object Description = *Target;
    Description.Address = {};
    Description.ExposedSince.reset();
    New.PointsInto = Copy = Mem.create(Description);
    if (Target->CreatedIn)
      Copy->CreatedIn = (*this)(Target->CreatedIn);
    if (Target->Is == Object::Variable)
      New.In = nullptr;
  } else if (Target) {
    New.PointsInto = (*this)(Target->Address.Number)->Root;
  }
  Value Result = Leaves[Leaf] = {Make.symbol(New)};
  if (Old.Next)
    OpenSymbols.push_back({Leaf, Result.Number});
  if (!Copy)
    return Result;
  Made.insert(Leaf);
  Copy->Address = Result;
  Copy->Address.Trail = (*this)(Target->Address.Trail);
  if (Target->ExposedSince)
    Mem.expose(Copy->Address);
  return Copy->Address;
}

Value Substitution::valueOf(const Term *Leaf) {
  if (Value Known = Leaves.lookup(Leaf))
    return Known;
  const Symbol &Old = *Leaf->Sym;
  const Object *Target = Old.PointsInto;
  bool IsStart = Target && Target->Address.Number == Leaf;
  Value Result;
  if (Old.Is == Symbol::Iteration) {
    Result = {(*this)(Old.In)->Iteration};
  } else if (Old.Source && Old.Source->IsInitial && Old.Source->Address) {

    Value Address = (*this)(Old.Source->Address);
    Result =
        Mem.load(Address, Old.Source->Ty, Old.Source->At, Old.Source->Promised);
  } else if (IsStart && Target->Is == Object::Code) {
    Result = Mem.addressOf(*Target->Callee);
  } else if (IsStart && Target->isStatic()) {
    Result = Mem.staticVariable(*Target->Named)->Address;
  } else {
    Result = copyOf(Leaf);
  }
  return Leaves[Leaf] = Result;
}

const Term *Substitution::operator()(const Term *T) {
  auto Replace = [&](const Term *Part) -> const Term * {
    if (Part->Is == Term::Constant)
      return Make.constant(Part->Value);
    // An unsigned operand would have wrapped, and terms do not know their type.
    if (Part->Is == Term::Quotient || Part->Is == Term::Remainder)
      if (const Term *Dividend = (*this)(Part->Operands[0]);
          Dividend->constant().value_or(0) < 0)
        return Mem.fresh(
            Part->Is == Term::Quotient
                ? 0
                : std::min(Dividend->Zeros, (*this)(Part->Operands[1])->Zeros),
            Loss::Wrapping);
    return Part->Is == Term::Leaf ? valueOf(Part).Number : nullptr;
  };
  return T ? Make.rewrite(T, Replace, Done) : nullptr;
}

Value Substitution::operator()(Value V) {
  Value Result{(*this)(V.Number), (*this)(V.Trail)};
  // An integer has no trail in the callee, but may bring one.
  if (V && (!V.Trail || V.Trail->Is == Step::Scaled))
    for (const Addend &A : V.Number->addends())
      if (Value Given = Leaves.lookup(A.Atom);
          Given.Trail && Given.isAddress() == Result.isAddress())
        return {Result.Number, Given.Trail};
  if (V.countsBytes())
    for (const Addend &A : V.Number->addends())
      if (Leaves.lookup(A.Atom).countsBytes() &&
          A.Factor % V.Trail->Ty->Size == 0)
        return Mem.withStep(
            Result,
            {.Is = Step::Rescaled, .At = V.Trail->At, .Ty = V.Trail->Ty});
  return Result;
}

const Step *Substitution::operator()(const Step *S) {
  if (!S)
    return nullptr;
  if (!S->Before && S->Start && S->Start->Is == Term::Leaf) {
    Value Start = valueOf(S->Start);
    if (!Made.contains(S->Start))
      return Start.Trail;
  }
  if (const void *Known = Parts.lookup(S))
    return static_cast<const Step *>(Known);
  Step New = *S;
  const Step *Before = (*this)(S->Before);
  New.Start = (*this)(S->Start);
  New.Size = (*this)(S->Size);
  New.In = (*this)(S->In);
  New.Where =
      S->Is == Step::Cast ? (*this)(S->Where).value_or(nullptr) : nullptr;
  const Step *Result = Mem.withStep({nullptr, Before}, New).Trail;
  Parts[S] = Result;
  return Result;
}

const Loop *Substitution::operator()(const Loop *L) {
  if (!L)
    return Mem.InLoop;
  if (const void *Known = Parts.lookup(L))
    return static_cast<const Loop *>(Known);
  Loop *New = Make.keep(Loop{FirstLoop + L->Serial, (*this)(L->Outer)});
  New->IsUnrolled = L->IsUnrolled;
  if (L->Iteration) {
    New->Iteration = Make.symbol({.Is = Symbol::Iteration, .In = New});
    OpenLoops.push_back({L, New});
  }
  Parts[L] = New;
  return New;
}

const Activation *Substitution::operator()(const Activation *A) {
  if (!A || !A->Caller)
    return A ? Callee : nullptr;
  if (const void *Known = Parts.lookup(A))
    return static_cast<const Activation *>(Known);
  const Activation *New =
      Make.keep(Activation{A->Of, A->Call, A->Begin, (*this)(A->Caller)});
  Parts[A] = New;
  return New;
}

const KernelLaunch *Substitution::operator()(const KernelLaunch *L) {
  if (!L)
    return Run.InLaunch;
  if (const void *Known = Parts.lookup(L))
    return static_cast<const KernelLaunch *>(Known);
  KernelLaunch New{L->At, (*this)(L->In)};
  for (unsigned Axis = 0; Axis < 3; ++Axis) {
    New.Grid[Axis] = (*this)(L->Grid[Axis]);
    New.Block[Axis] = (*this)(L->Block[Axis]);
  }
  SmallVector<Value> Buffers;
  for (Value Buffer : L->Buffers)
    Buffers.push_back((*this)(Buffer));
  New.Buffers = Make.keepAll<Value>(Buffers);
  const KernelLaunch *Kept = Make.keep(New);
  Parts[L] = Kept;
  return Kept;
}

std::optional<Path> Substitution::operator()(Path P) {
  SmallVector<Path> New;
  for (; !Paths.contains(P); P = P->Before)
    New.push_back(P);
  std::optional<Path> Result = Paths.lookup(P);
  for (Path C : reverse(New)) {
    const Term *Test = Result ? Make.truth((*this)(C->Test)) : nullptr;
    std::optional<bool> Holds = Result ? lookUp(*Result, Test) : !C->Holds;
    if (!Holds)
      Result = extend(Make, *Result, Test, C->Holds,
                      {C->Site.At, (*this)(C->Site.In)});
    else if (*Holds != C->Holds)
      Result.reset();
    // Mapping the test may have led here already, by way of a cast's path.
    Result = Paths.try_emplace(C, Result).first->second;
  }
  return Result;
}

std::optional<Event> Substitution::operator()(const Event &E) {
  std::optional<Path> Where = (*this)(E.Where);
  if (!Where)
    return std::nullopt;
  Event New = E;
  New.On = E.On == Of.On ? Run.On : E.On;
  New.Where = *Where;
  New.Address = (*this)(E.Address);
  New.Claimed = (*this)(E.Claimed);
  New.Operand = (*this)(E.Operand);
  New.In = (*this)(E.In);
  New.InLoop = (*this)(E.InLoop);
  New.Launch = (*this)(E.Launch);
  if (E.Copied) {
    CopyCall Copy = *E.Copied;
    for (Value *Part : {&Copy.To, &Copy.From, &Copy.Size, &Copy.ToPitch,
                        &Copy.FromPitch, &Copy.Height})
      *Part = (*this)(*Part);
    Copy.Kind = (*this)(Copy.Kind);
    Copy.Recorded = (*this)(Copy.Recorded);
    New.Copied = Make.keep(Copy);
  }
  // Only now is it known whether the pointer was cast.
  if (New.Is == Event::Handover && !New.Ty) {
    const Step *Cast = castHandedOver(New.Address);
    if (!Cast && Run.For != Purpose::Summary)
      return std::nullopt;
    New.Ty = Cast ? Cast->Ty : nullptr;
    New.Alignment = alignmentOf(New.Ty);
  }
  return New;
}

void Substitution::finish() {
  SmallVector<const Term *> Wanderers;
  while (!OpenLoops.empty() || !OpenSymbols.empty()) {
    if (OpenLoops.empty()) {
      auto [Old, New] = OpenSymbols.pop_back_val();
      New->Sym->Next = (*this)(Old->Sym->Next);
      if (Made.contains(Old))
        Wanderers.push_back(New);
      continue;
    }
    auto [Old, New] = OpenLoops.pop_back_val();
    New->Continues = (*this)(Old->Continues);
    New->BackEdge = (*this)(Old->BackEdge).value_or(nullptr);
  }
  for_each(Wanderers, shareSpace);
}

} // namespace cuplumb::analysis
