// Applies a summary at a call.

#include "Substitution.h"

using namespace llvm;

namespace cuplumb::analysis {

static bool holdsFor(const Summary &S, Substitution &Here, const Call &C) {
  if (S.HasWildAccess && any_of(C.Arguments, [](const Argument &A) {
        return A.V.isAddress() && A.Ty->Is == Type::Integer;
      }))
    return false;
  for (auto [Target, Slot] : S.Dispatches)
    for (Object *Root : rootsOf(Here(Target)))
      if (Root->Is == Object::Code || (Root->IsNew && !Here.isOwn(Root)))
        return false;

  // For each of the caller's objects, whether some input that it is gets
  // written.
  SmallDenseMap<const Object *, bool, 16> IsWritten;
  SmallPtrSet<const Object *, 8> Written(llvm::from_range, S.Written);
  for (Object *Input : S.Used) {
    for (Object *Root : rootsOf(Here(Input->Address.Number))) {
      auto [Entry, IsNew] =
          IsWritten.try_emplace(Root, Written.contains(Input));
      // Buffers hold data, and kernels are often given parts of one.
      bool IsBuffer = C.Callee->IsKernel || Root->Is == Object::Allocation;
      if (!IsNew && (Entry->second || Written.contains(Input)) &&
          (!IsBuffer || !Here.isBare(Root)))
        return false;
      if (Root->IsAmbiguous ||
          (S.CallsUnseen && Root->ExposedSince && !Input->ExposedSince))
        return false;
    }
  }
  return true;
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
    auto At = [&](const Term *Offset) {
      return Value{Run.Make.add(Start.Number, Offset), Start.Trail};
    };
    if (C.Version)
      Effects.push_back(
          {Start, {}, nullptr, std::nullopt, C.Version->Sym->Lost});
    for (const LooseCell &Each : C.Loose) {
      Value Address = At(Here(Each.Offset));
      if (Each.Field && Each.Field->Is == Decl::Field)
        Address = Run.Mem.withStep(Address, {.Is = Step::Member,
                                             .Named = Each.Field,
                                             .Ty = Each.Field->Ty,
                                             .Start = Address.Number});
      Effects.push_back({Address, Here(Each.Held), &ir::VoidPointer});
    }
    for (const Cell &Each : C.Cells) {
      Value Address = At(Run.Make.constant(Each.Offset));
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
  Substitution Here(S, Caller, C);
  if (!holdsFor(S, Here, C)) {
    Here.finish();
    return std::nullopt;
  }
  if (!Run.spend(S.Events.size() + S.Used.size()))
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
  for (Object *Input : S.Written)
    for (Object *Root : rootsOf(Here(Input->Address.Number)))
      Mem.Changes.push_back({Root, INT64_MIN, INT64_MAX});
  Value Result = Here(S.Result);
  std::optional<Path> Exit = S.Returns ? Here(S.Exit) : std::nullopt;
  Here.finish();

  for (const Event &E : Events)
    Run.record(E);
  for (const Deferred::Exposure &Given : Exposures)
    Caller.exposeContents(Given);
  if (S.EndsAfterUnseenCall || (S.CallsUnseen && Caller.TryDepth))
    Run.runUnseenCode(C.At);
  if (S.HasBarrier) {
    Run.HasBarrier = true;
    Mem.seeOtherThreads();
  }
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
