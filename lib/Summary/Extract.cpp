// Chooses what of a function's trace and final state its callers need.

#include "Pruning.h"
#include "cuplumb/Summary/FieldFacts.h"
#include "cuplumb/Summary/Summary.h"
#include "llvm/ADT/MapVector.h"

using namespace llvm;

namespace cuplumb::analysis {

/// Up to here, looking for repeats costs more than applying them.
constexpr size_t FewEvents = 48;
constexpr size_t MaxEvents = 4000, MaxBytes = 1 << 20;

namespace {

class Extractor {
public:
  explicit Extractor(Evaluator &Done)
      : Done(Done), Run(Done.Run), Mem(Run.Mem) {}

  Extract run(function_ref<bool(const Event &)> IsSettled);

private:
  bool isOutside(const Object *O) const {
    // Shared memory lasts only as long as its block.
    if (O->IsNew && O->Space == MemorySpace::Shared)
      return Run.On != Side::Host && !Run.Out.Entry->IsKernel;
    return !O->IsNew || (O->isStatic() && !O->Named->IsFixed);
  }
  bool isInput(const Term *Leaf) const;
  bool concernsCaller(const Object *O) const;
  bool mayBeCallers(const Object *O) const;
  std::vector<Deferred::Exposure> chooseExposures() const;
  std::vector<Deferred::Dispatch> chooseDispatches() const;
  std::vector<Use> findUses() const;
  std::string writeAbridged(Summary Whole);
  bool restsOnCaller(const Event &Store) const;
  void collectEffects();
  void chooseEvents(function_ref<bool(const Event &)> IsSettled,
                    Extract &Result);

  Evaluator &Done;
  Execution &Run;
  Memory &Mem;
  DenseSet<const Term *> Parameters;
  /// New objects that a caller can reach, or has yet to judge.
  SetVector<Object *> Open;
  std::vector<Contents> Effects;
  std::vector<Event> Events;
};

} // namespace

bool Extractor::isInput(const Term *Leaf) const {
  const Symbol &S = *Leaf->Sym;
  return Parameters.contains(Leaf) ||
         (S.Source && S.Source->IsInitial && !Leaf->Varies);
}

/// No caller knows more of a string literal, or of what an unseen call returns.
bool Extractor::concernsCaller(const Object *O) const {
  // A pointer that a loop moves between objects may start at the caller's.
  if (const Term *First =
          O->Is == Object::Pointee ? O->Address.Number->Sym->First : nullptr)
    return any_of(rootsOf(First),
                  [&](Object *Start) { return mayBeCallers(Start); });
  return O->Field || mayBeCallers(O);
}

/// Whether a caller may have that object, and know what it holds.
bool Extractor::mayBeCallers(const Object *O) const {
  if (Parameters.contains(O->Address.Number) ||
      (O->isStatic() && isOutside(O)) || O->Is == Object::Code)
    return true;
  const Symbol *Start =
      O->Is == Object::Pointee ? O->Address.Number->Sym : nullptr;
  return Start && Start->Source && Start->Source->IsInitial &&
         Start->LoadedFrom && mayBeCallers(Start->LoadedFrom);
}

std::vector<Deferred::Exposure> Extractor::chooseExposures() const {
  DenseSet<std::pair<const Term *, Hash>> Known;
  std::vector<Deferred::Exposure> Chosen;
  for (Deferred::Exposure Given : Done.Left.Exposures) {
    Value Whole = Given.Address;
    for (Object *Root : rootsOf(Whole.Number)) {
      // At an offset that is not known, it is the whole member or object.
      if (!Whole.root() || Whole.Number->Addends.size() > 1) {
        const Step *Place = Whole.place();
        bool IsMember = Place && Place->Is == Step::Member &&
                        Place->Start->Root == Root &&
                        Place->Start->Addends.size() <= 1;
        Given.Address = IsMember ? Value{Place->Start, Place} : Root->Address;
        Given.Size.reset();
      }
      if (mayBeCallers(Root) &&
          Known
              .insert({Given.Address.Number,
                       ir::hashOf(Given.Size.value_or(0), Given.OnlyReads,
                                  Given.IsKept)})
              .second)
        Chosen.push_back(Given);
    }
  }
  return Chosen;
}

std::vector<Deferred::Dispatch> Extractor::chooseDispatches() const {
  DenseSet<std::pair<const Term *, Hash>> Known;
  std::vector<Deferred::Dispatch> Chosen;
  for (auto [Target, Slot] : Done.Left.Dispatches) {
    if (none_of(rootsOf(Target), [&](Object *O) { return mayBeCallers(O); }))
      Target = nullptr;
    if ((Target || Slot) && Known.insert({Target, Slot}).second)
      Chosen.push_back({Target, Slot});
  }
  return Chosen;
}

std::vector<Use> Extractor::findUses() const {
  MapVector<Object *, Use> Uses;
  auto Add = [&](Object *O, int64_t Begin, int64_t End, bool IsWritten) {
    if (!isOutside(O) || !O->Address ||
        (!O->isStatic() && !isInput(O->Address.Number)))
      return;
    Use &Known = Uses[O];
    Known = {O, std::min(Known.Begin, Begin), std::max(Known.End, End),
             Known.IsWritten || IsWritten};
  };
  for (const Memory::Miss &Each : Mem.Misses) {
    std::optional<int64_t> At = Each.Offset->constant();
    Add(Each.Owner, At.value_or(INT64_MIN),
        At ? wrappingAdd(*At, 1) : INT64_MAX, false);
  }
  for (const Memory::Change &Each : Mem.Changes)
    Add(Each.Owner, Each.Begin, Each.End, true);
  auto All = make_second_range(Uses);
  return {All.begin(), All.end()};
}

bool Extractor::restsOnCaller(const Event &Store) const {
  if (!fieldOf(Store.Address))
    return true;
  if (!Store.Operand || Store.On == Side::Device)
    return false;
  return any_of(Store.Operand.Number->addends(),
                [&](const Addend &A) { return Parameters.contains(A.Atom); }) ||
         any_of(rootsOf(Store.Operand.Number), [&](Object *O) {
           return O->Is == Object::Pointee && isInput(O->Address.Number) &&
                  !(O->Field && O->Field->Key == fieldOf(Store.Address)->Key);
         });
}

void Extractor::collectEffects() {
  if (!Run.isReachable())
    return;
  for (Object *O : Mem.Now.differences(State()))
    if (isOutside(O) && O->Address &&
        !(O->Is == Object::Variable && !O->isStatic()))
      Open.insert(O);
  Open.insert_range(rootsOf(Run.Out.Slot.Number));
  Open.insert_range(rootsOf(Run.Out.Result.Number));
  for (size_t I = 0; I < Open.size(); ++I) {
    Object *O = Open[I];
    Contents C = Mem.Now.contentsOf(O);
    if (O->IsDead || (C.Cells.empty() && C.Loose.empty() &&
                      C.Version == Mem.Now.Since.Version))
      continue;
    if (!C.Cells.empty() || !C.Loose.empty() || C.Version)
      Effects.push_back(C);
    for (Value Pointer : Mem.pointersAt({O->Address.Number}, std::nullopt))
      Open.insert_range(rootsOf(Pointer.Number));
  }
}

void Extractor::chooseEvents(function_ref<bool(const Event &)> IsSettled,
                             Extract &Result) {
  auto IsOpen = [&](Value Pointer) {
    return Pointer && !Pointer.Number->constant() &&
           (!Pointer.isAddress() ||
            any_of(rootsOf(Pointer.Number), [&](Object *O) {
              return concernsCaller(O) || Open.contains(O);
            }));
  };
  auto KeepAll = [&](const Event &E) {
    for (Value Pointer : E.pointers())
      Open.insert_range(rootsOf(Pointer.Number));
  };
  auto Keep = [&](const Event &E) {
    if (E.Is != Event::Escape || !E.Address.isAddress() || E.isWide()) {
      Events.push_back(E);
      Events.back().IsProved |= E.isWide() && IsSettled(E);
      return;
    }
    // An escape matters only to what else a caller knows of that object.
    auto IsKnown = [&](Object *O) {
      return O->Is != Object::Code &&
             (Open.contains(O) ||
              (concernsCaller(O) && (!O->Field || mayBeCallers(O))));
    };
    if (Object *Root = E.Address.root()) {
      if (IsKnown(Root) || !IsSettled(E))
        Events.push_back(E);
      return;
    }
    // Which of several objects escapes is of no interest.
    for (Object *Root : rootsOf(E.Address.Number))
      if (IsKnown(Root))
        Events.push_back({.Is = Event::Escape,
                          .On = E.On,
                          .IsLost = E.IsLost,
                          .Address = Root->Address,
                          .Claimed = Root->Address.Number,
                          .At = E.At,
                          .In = E.In,
                          .InLoop = E.InLoop,
                          .Launch = E.Launch});
  };
  DenseSet<const void *> LeftToCallers;
  SmallVector<const Event *> Copies;
  for (const Event &E : Run.Out.Events) {
    if (isAboutField(E) && restsOnCaller(E))
      LeftToCallers.insert(recordOf(Run.Make, E));
    // A caller's size may not fit a buffer of the function's own.
    Value Size = E.bytes();
    if (!IsSettled(E) ||
        (Size && any_of(symbolsOf(Size.Number),
                        [&](const Term *T) { return isInput(T); })))
      KeepAll(E);
    if (E.Copied)
      Copies.push_back(&E);
  }
  // A caller judges a copy again, and then needs all that was done to both
  // ends.
  for (size_t Before = SIZE_MAX;
       std::exchange(Before, Open.size()) != Open.size();)
    for (const Event *Copy : Copies)
      if (any_of(Copy->pointers(), IsOpen))
        KeepAll(*Copy);
  for (const Event &E : Run.Out.Events) {
    if (isAboutField(E) ? LeftToCallers.contains(recordOf(Run.Make, E))
                        : any_of(E.pointers(), IsOpen) || !IsSettled(E))
      Keep(E);
    if (E.Is == Event::Register ||
        (isAboutField(E) && !LeftToCallers.contains(recordOf(Run.Make, E))))
      Result.Stores.push_back(&E);
  }
}

/// Says which of the callers' objects it touches, but not what it leaves there.
std::string Extractor::writeAbridged(Summary Whole) {
  abridge(Events, [&](const Object *O) { return mayBeCallers(O); });
  erase_if(Effects, [&](const Contents &C) {
    return !mayBeCallers(C.Owner) && C.Owner != Whole.Slot.root();
  });
  for (Contents &C : Effects) {
    SmallVector<Cell> Holes;
    const Term *Forgotten = Mem.fresh(0, Loss::SummaryLimit);
    for (const Cell &Each : C.Cells)
      Holes.push_back({Each.Offset, Each.Size, {Forgotten}});
    C = {C.Owner,
         Run.Make.keepAll<Cell>(Holes),
         {},
         C.Version ? Forgotten : nullptr};
  }
  MapVector<const Object *, Deferred::Exposure> ByRoot;
  for (const Deferred::Exposure &Given : Whole.Exposures) {
    for (const Object *Root : rootsOf(Given.Address.Number)) {
      auto &Merged = ByRoot.try_emplace(Root, Given).first->second;
      Merged = {Root->Address, std::nullopt,
                Merged.OnlyReads && Given.OnlyReads,
                Merged.IsKept || Given.IsKept, Merged.At};
    }
  }
  auto Exposures = to_vector(make_second_range(ByRoot));
  Whole.Exposures = Exposures;
  Whole.Events = Events;
  Whole.Effects = Effects;
  Whole.Exit = nullptr;
  if (Whole.Result && !Whole.Result.Number->constant())
    Whole.Result = Mem.unknown(Whole.Of->Result, Whole.Of->At,
                               {.Lost = Loss::SummaryLimit});
  return ir::Writer::write(Whole, /*WithLayouts=*/false);
}

Extract Extractor::run(function_ref<bool(const Event &)> IsSettled) {
  const Trace &Out = Run.Out;
  for (Value Given : concat<const Value>(Out.Arguments, ArrayRef(Out.This)))
    if (Given)
      Parameters.insert_range(symbolsOf(Given.Number));
  for (const auto &Axes : Run.Threads)
    for (const Term *Axis : Axes)
      if (Axis)
        Parameters.insert(Axis);

  Extract Result;
  collectEffects();
  chooseEvents(IsSettled, Result);
  auto IsInput = [&](const Term *Leaf) { return isInput(Leaf); };
  if (Events.size() > FewEvents)
    dropRepeats(Events, IsInput);

  std::vector<Use> Uses = findUses();
  std::vector<Deferred::Dispatch> Dispatches = chooseDispatches();
  std::vector<Deferred::Exposure> Exposures = chooseExposures();
  Summary Whole{.Of = Out.Entry,
                .On = Run.On,
                .This = Out.This,
                .Slot = Out.Slot,
                .Parameters = Out.Arguments,
                .Threads = Run.Threads,
                .Events = Events,
                .Returns = Run.isReachable() || Out.Reached == Limit::Budget,
                .Exit = Run.isReachable() ? Mem.Now.Where : nullptr,
                .Result = Out.Result,
                .Effects = Effects,
                .Exposures = Exposures,
                .EndsAfterUnseenCall = Mem.Now.Since.Number > 0,
                .HasBarrier = Run.HasBarrier,
                .IsPure = Run.Impurities == 0,
                .Uses = Uses,
                .Dispatches = Dispatches,
                .CallsUnseen = Mem.unseenCallCount() > 0,
                .HasWildAccess = Mem.HasWildAccess};
  if (Events.size() <= MaxEvents)
    Result.Bytes = ir::Writer::write(Whole, /*WithLayouts=*/false);
  Result.IsAbridged =
      Events.size() > MaxEvents || Result.Bytes.size() > MaxBytes;
  if (Result.IsAbridged)
    Result.Bytes = writeAbridged(Whole);
  return Result;
}

Extract summarize(Evaluator &Done,
                  function_ref<bool(const Event &)> IsSettled) {
  assert(Done.Run.For == Purpose::Summary && "other runs trust their inputs");
  return Extractor(Done).run(IsSettled);
}

Summary readSummary(StringRef Bytes, ir::Arena &Storage) {
  ir::Reader In(Bytes, Storage);
  auto Result = In.read<Summary>();
  // Without gaps, or the serials would double with each level of calls.
  std::vector<Loop *> Loops = In.all<Loop>();
  sort(Loops,
       [](const Loop *A, const Loop *B) { return A->Serial < B->Serial; });
  unsigned Last = 0;
  for (Loop *L : Loops) {
    Result.Loops += std::exchange(Last, L->Serial) != L->Serial;
    L->Serial = Result.Loops;
  }
  return Result;
}

void dump(const Summary &S, raw_ostream &OS) {
  for (const Event &E : S.Events)
    OS << "  " << E << '\n';
  for (const Contents &Effect : S.Effects) {
    for (const Cell &C : Effect.Cells) {
      OS << "  " << *Effect.Owner->Address.Number << '[' << C.Offset << "] = ";
      (C.isHole() ? OS << "forgotten" : OS << *C.Held.Number) << '\n';
    }
  }
  if (S.Result)
    OS << "  result " << *S.Result.Number << '\n';
}

} // namespace cuplumb::analysis
