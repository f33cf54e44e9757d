// Applies a summary at a call.

#include "Substitution.h"

using namespace llvm;

namespace cuplumb::analysis {

/// Past this, a summary that does not fit is applied to less knowledge instead.
constexpr uint64_t MaxWorkOnMisfits = 200'000;

/// Whether the caller knows what the callee took for unknown.
static bool knowsMore(const Summary &S, Substitution &Here, const Call &C) {
  if (S.HasWildAccess && any_of(C.Arguments, [](const Argument &A) {
        return A.V.isAddress() && A.Ty->Is == Type::Integer;
      }))
    return true;
  for (auto [Target, Slot] : S.Dispatches)
    for (Object *Root : rootsOf(Here(Target)))
      if (Root->Is == Object::Code || (Root->IsNew && !Here.isOwn(Root)))
        return true;
  return false;
}

/// The same bytes, counted from the start of the caller's object.
static Use within(Object *Root, Value Given, Use Own, Terms &Make) {
  std::optional<int64_t> Start =
      Make.subtract(Given.Number, Root->Address.Number)->constant();
  const Step *Place = Given.place();
  if (Own.Begin == INT64_MIN && Place && Place->Is == Step::Member &&
      Place->Start == Given.Number && Place->Size)
    std::tie(Own.Begin, Own.End) = std::pair(0, Place->Size->Value);
  if (!Start || Own.Begin == INT64_MIN)
    return {Root, INT64_MIN, INT64_MAX, Own.IsWritten};
  return {Root, wrappingAdd(Own.Begin, *Start), wrappingAdd(Own.End, *Start),
          Own.IsWritten};
}

/// The caller's objects that may change in ways which the summary does not
/// allow for.
static SmallSetVector<Object *, 4> findMisfits(const Summary &S,
                                               Substitution &Here,
                                               const Call &C, Memory &Mem,
                                               Terms &Make) {
  SmallSetVector<Object *, 4> Misfits;
  SmallDenseMap<const Object *, SmallVector<Use, 1>, 16> ByRoot;
  for (const Use &Own : S.Uses) {
    Value Given = Here(Own.Input->Address);
    for (Object *Root : rootsOf(Given.Number)) {
      Use Mine = within(Root, Given, Own, Make);
      bool Overlaps = any_of(ByRoot[Root], [&](const Use &Other) {
        return (Mine.IsWritten || Other.IsWritten) && Mine.Begin < Other.End &&
               Other.Begin < Mine.End;
      });
      ByRoot[Root].push_back(Mine);
      // Buffers hold data, and kernels are often given parts of one.
      bool IsBuffer = C.Callee->IsKernel || Root->Is == Object::Allocation ||
                      Root->Is == Object::DynamicShared;
      if ((Overlaps && (!IsBuffer || !Here.isBare(Root))) ||
          Root->IsAmbiguous ||
          (S.CallsUnseen && Root->ExposedSince && !Own.Input->ExposedSince))
        Misfits.insert(Root);
    }
  }
  // A pointer at an unknown index stands for all of a table that was unknown,
  // and not for the entries that the caller has put there.
  for (const Contents &Table : S.Effects)
    if (any_of(Table.Loose, [](const LooseCell &L) { return !L.IsTag; }))
      for (Object *Root : rootsOf(Here(Table.Owner->Address).Number))
        if (!Here.isOwn(Root) &&
            any_of(Mem.Now.contentsOf(Root).Cells,
                   [](const Cell &Known) { return Known.Held.isAddress(); }))
          Misfits.insert(Root);
  return Misfits;
}

namespace {
/// A store in the caller's terms; without a type, bytes to forget.
struct Effect {
  Value Address, Held;
  const Type *Ty;
  std::optional<int64_t> Size;
  Loss Why = Loss::None;
};
} // namespace

static std::vector<Effect> effectsOf(const Summary &S, Substitution &Here,
                                     Execution &Run) {
  std::vector<Effect> Effects;
  for (const Contents &C : S.Effects) {
    Value Start = Here(C.Owner->Address);
    auto At = [&](const Term *Offset, const Decl *Field) {
      Value Address{Run.Make.add(Start.Number, Offset), Start.Trail};
      if (!Field || Field->Is != Decl::Field)
        return Address;
      return Run.Mem.withStep(Address, {.Is = Step::Member,
                                        .Named = Field,
                                        .Ty = Field->Ty,
                                        .Start = Address.Number});
    };
    if (C.Version)
      Effects.push_back(
          {Start, {}, nullptr, std::nullopt, C.Version->Sym->Lost});
    for (const LooseCell &Each : C.Loose) {
      Effects.push_back({At(Here(Each.Offset), Each.Field), Here(Each.Held),
                         Each.IsTag ? Each.Field->Ty : &ir::VoidPointer});
    }
    for (const Cell &Each : C.Cells) {
      Value Address = At(Run.Make.constant(Each.Offset), Each.Field);
      Effects.push_back(Each.isHole()
                            ? Effect{Address,
                                     {},
                                     nullptr,
                                     Each.Size,
                                     Each.Held.Number->Sym->Lost}
                            : Effect{Address, Here(Each.Held), Each.Ty});
    }
  }
  return Effects;
}

std::optional<Value> apply(const Summary &S, Evaluator &Caller, const Call &C) {
  Execution &Run = Caller.Run;
  Memory &Mem = Run.Mem;
  if ((S.On != Run.On && Run.On != Side::Either) ||
      C.Arguments.size() < S.Parameters.size() || bool(S.Slot) > bool(C.Slot))
    return std::nullopt;
  std::optional<Substitution> Current(std::in_place, S, Caller, C);
  SmallSetVector<Object *, 4> Misfits =
      findMisfits(S, *Current, C, Mem, Run.Make);
  auto ForgetMisfits = [&] {
    for (Object *Root : Misfits)
      Mem.forgetAll(Root, Loss::Misfit);
  };
  if (knowsMore(S, *Current, C) ||
      (!Misfits.empty() && Caller.SpentOnMisfits <= MaxWorkOnMisfits)) {
    Current->finish();
    return std::nullopt;
  }
  if (!Misfits.empty()) {
    Current->finish();
    ForgetMisfits();
    Current.emplace(S, Caller, C);
  }
  Substitution &Here = *Current;
  if (!Run.spend(S.Events.size() + S.Uses.size()))
    return Value();

  std::vector<Event> Events;
  for (const Event &E : S.Events)
    if (std::optional<Event> Mapped = Here(E))
      Events.push_back(*Mapped);
  std::vector<Effect> Effects = effectsOf(S, Here, Run);
  std::vector<Deferred::Exposure> Exposures = S.Exposures;
  for (Deferred::Exposure &Given : Exposures)
    Given.Address = Here(Given.Address);
  for (auto [Target, Slot] : S.Dispatches)
    Caller.Left.Dispatches.push_back({Here(Target), Slot});
  // A handler may find any of its stores done, and not the later ones.
  for (const Use &Own : S.Uses) {
    Value Given = Own.IsWritten ? Here(Own.Input->Address) : Value();
    for (Object *Root : rootsOf(Given.Number)) {
      Use Written = within(Root, Given, Own, Run.Make);
      Mem.Changes.push_back({Root, Written.Begin, Written.End});
    }
  }
  Value Result = Here(S.Result);
  std::optional<Path> Exit = S.Returns ? Here(S.Exit) : std::nullopt;
  Here.finish();

  for (const Event &E : Events)
    Run.record(E);
  for (const Deferred::Exposure &Given : Exposures)
    Caller.exposeContents(Given);
  if (S.EndsAfterUnseenCall || (S.CallsUnseen && Caller.TryDepth))
    Run.runUnseenCode(C.At);
  if (S.HasBarrier)
    Run.synchronize();
  for (const Effect &Each : Effects) {
    if (!Each.Ty) {
      Mem.forget(Each.Address, Each.Size, Each.Why);
      continue;
    }
    Mem.store(Each.Address, Each.Ty, Each.Held);
    if (Object *Root = Each.Address.root();
        Each.Held.isAddress() && (!Root || !Root->IsNew))
      Run.publish(Each.Held);
  }
  ForgetMisfits();
  Run.Impurities += !S.IsPure;
  Mem.HasWildAccess |= S.HasWildAccess;
  Run.flushLost();
  if (!Exit) {
    Mem.Now = State();
    return Value();
  }
  Mem.Now.Where = *Exit;
  return C.Slot ? C.Slot : Result ? Result : Run.unknown(C.Result, C.At);
}

} // namespace cuplumb::analysis
