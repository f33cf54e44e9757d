#include "LoopEvaluator.h"
#include "cuplumb/Symbolic/Prover.h"

using namespace llvm;

namespace cuplumb::analysis {

/// After this many, a loop forgets what it changes instead of carrying it.
constexpr unsigned MaxAttempts = 5;
/// Restarts multiply in a nest of loops. Past this many, a loop forgets all but
/// its variables beforehand, instead of finding out what it changes.
constexpr unsigned MaxRestarts = 12;

void LoopEvaluator::run() {
  size_t First = Outer.Top->Jumps.size();
  // A jump into the body finds an open label there.
  if (!Run.isReachable())
    runIteration(nullptr);
  State Entry = Mem.Now;
  size_t FirstEvent = Run.Out.Events.size();
  unsigned Turns = iterate(Statement.IsInnermost && !Statement.TestsLast);
  for (unsigned Turn = 0; Turn < Turns && Run.isReachable(); ++Turn)
    runIteration(nullptr);
  if (Turns)
    iterate(false);
  if (Entry.IsReachable && Outer.Top->Jumps.size() == First)
    awaitOtherThreads(std::move(Entry), FirstEvent);
  Outer.arrive(Statement.Number, First);
}

/// A loop that nothing in view ends may wait for another thread to change what
/// it reads. The code after it must not go unchecked.
void LoopEvaluator::awaitOtherThreads(State Entry, size_t FirstEvent) {
  size_t First = Outer.Top->Jumps.size(), Known = Run.Out.Events.size();
  Mem.Now = std::move(Entry);
  for (size_t I = FirstEvent; I < Known; ++I)
    if (const Event &E = Run.Out.Events[I]; E.Is == Event::Read && E.IsDirect)
      Mem.forget(E.Address, std::nullopt, Loss::Loop);
  iterate(false);
  if (Outer.Top->Jumps.size() == First)
    Run.Out.Events.resize(Known);
}

void LoopEvaluator::carry(const Loop &L) {
  Run.spend(Changes.Forgotten.size() + Changes.Cells.size());
  if (Changes.CallsUnseen)
    Mem.forgetExposed(Loss::UnseenCall);
  if (Changes.Restarts > MaxRestarts)
    Mem.forgetHeap(Loss::Loop);
  for (auto [O, Begin, End] : Changes.Forgotten)
    Mem.forget(O, Begin, End, Loss::Loop);
  for (Object *O : Changes.Moved)
    Mem.forgetLooseOffsets(O);
  for (LoopChanges::Carry &C : Changes.Cells) {
    C.Symbol = nullptr;
    Contents Before = Mem.Now.contentsOf(C.Owner);
    Value First =
        Mem.counterpart(Before, {C.Offset, C.Ty->Size, {}, C.Ty, C.Field});
    if (!First)
      continue;
    Symbol Description{.Is = Symbol::Carried, .In = &L, .First = First.Number};
    if (C.Owner->Named && C.Owner->Ty && !C.Owner->Ty->isAggregate())
      Description.Name = C.Owner->Named->Name;
    Value Now{nullptr, First.Trail};
    C.Base = Make.constant(0);
    if (C.Wanders) {
      Value Any = Mem.unknownPointer(nullptr, C.Owner->At, Description);
      Now = {Any.Number, C.Mark && !First.Trail ? Any.Trail : First.Trail};
      Now.root()->IsAmbiguous = Mem.lose(First) || C.MayNameVariable;
    } else {
      if (First.isAddress() && !First.root())
        std::swap(C.Base, Description.First);
      Description.PointsInto = First.root();
      Now.Number = Make.symbol(Description);
    }
    if (C.Mark)
      Now = Mem.withCopyOf(Now, *C.Mark);
    C.Symbol = Now.Number;
    Now.Number = Make.add(C.Base, C.Symbol);
    if (C.Ty->Is == Type::Boolean)
      Now.Number = Make.truth(Now.Number);
    Mem.storeAt(C.Owner, C.Offset, C.Ty, Now, C.Field);
  }
}

/// Whether a part of \p Test ends the loop after a known number of turns, which
/// is at most \p Turns. Each step is taken to be 1.
static bool endsWithin(Terms &Make, const Term *Test, const Loop &L,
                       unsigned Turns) {
  if (Test->Is == Term::Select)
    return Test->Operands[2]->equals(0) &&
           (endsWithin(Make, Test->Operands[0], L, Turns) ||
            endsWithin(Make, Test->Operands[1], L, Turns));
  while (Test->IsBoolean && Test->Operands.size() == 1)
    Test = Test->Operands[0];
  const Term *Distance = Make.rewrite(Test, [&](const Term *Part) {
    return Part->is(Symbol::Carried) && Part->Sym->In == &L ? Part->Sym->First
                                                            : nullptr;
  });
  return Distance != Test && isConstantOnceUnrolled(Distance) &&
         AbsoluteValue(Distance->constantPart()) <= Turns;
}

void LoopEvaluator::leaveUnless(const Term *Test, Loop *L) {
  State Leaves = Run.fork(Test, Statement.At);
  if (Leaves.IsReachable)
    Outer.Top->Jumps.push_back({Statement.Number, std::move(Leaves)});
  if (!L || Statement.TestsLast || !Run.isReachable())
    return;
  L->IsUnrolled = Run.On != Side::Host && !Changes.IsSteered &&
                  endsWithin(Make, Test, *L, Statement.UnrolledTurns);
  // The first iteration passed the test too.
  bool UsesLoad = false;
  const Term *OnEntry =
      Make.rewrite(Test, [&](const Term *Part) -> const Term * {
        if (Part->isFixedIn(*L))
          return Part;
        if (Part->is(Symbol::Carried) && Part->Sym->In == L)
          return Part->Sym->First;
        UsesLoad |= Part->Is == Term::Leaf;
        return nullptr;
      });
  if (OnEntry->equals(0))
    Mem.Now = State();
  else if (!UsesLoad && OnEntry != Test)
    Run.assume(OnEntry);
}

const Term *LoopEvaluator::runIteration(Loop *L) {
  size_t FirstLive = Outer.Live.size();
  const Term *Test = nullptr;
  auto Leave = [&] {
    if (Statement[TestPart] && Run.isReachable())
      leaveUnless(Test = Outer.evaluateTest(Statement[TestPart]), L);
  };
  Outer.execute(Statement[HeadPart]);
  if (!Statement.TestsLast)
    Leave();
  Outer.execute(Statement[BodyPart]);
  Outer.execute(Statement[StepPart]);
  if (Statement.TestsLast)
    Leave();
  Outer.endLifetimes(FirstLive);
  return Test;
}

/// The next iteration has other objects in place of these.
bool LoopEvaluator::isOfIteration(const Object &O, const Loop &L) const {
  return O.Serial > LastOld &&
         ((O.IsNew && (!O.isStatic() || O.Named->IsFixed)) ||
          (O.Address && !O.Address.Number->isFixedIn(L)));
}

/// The step that findings are about, if only the later value has one.
static const Step *newMark(Value First, Value Next) {
  if (const Step *Cast = castHandedOver(Next); Cast)
    return First.widening() ? nullptr : Cast;
  return First.Trail ? nullptr : Next.last(Step::Assigned);
}

/// Whether a pointer has changed, but not to another object.
static bool movesWithin(Value Old, Value New) {
  return Old.Number != New.Number &&
         all_of(rootsOf(New.Number), [&](Object *Root) {
           return is_contained(rootsOf(Old.Number), Root);
         });
}

bool LoopEvaluator::discoverChanges(const Contents &Before,
                                    const Contents &After) {
  Object *O = Before.Owner;
  auto WasLoaded = [&](int64_t Begin, int64_t End) {
    return any_of(
        drop_begin(Mem.Misses, FirstMiss), [&](const Memory::Miss &M) {
          if (M.IsOfTable)
            return M.Owner == O;
          return M.Owner == O && M.Offset->LastLoop <= Mem.InLoop->Serial - 1 &&
                 (!M.Offset->constant() ||
                  (M.Offset->Value >= Begin && M.Offset->Value < End));
        });
  };
  // What is forgotten in the body was not known at its start either.
  auto Forget = [&](int64_t Begin, int64_t End) {
    bool WasKnown = any_of(Before.Cells, [&](const Cell &C) {
      return !C.isHole() && C.end() > Begin && C.Offset < End;
    });
    return (WasKnown || WasLoaded(Begin, End)) &&
           Changes.Forgotten.insert({O, Begin, End});
  };
  bool Found = After.Version != Before.Version &&
               After.Version != Mem.Now.Since.Version &&
               Forget(INT64_MIN, INT64_MAX);
  for (auto [Old, New] : zip(Before.Loose, After.Loose))
    if (!Old.IsTag && movesWithin(Old.Held, New.Held) &&
        WasLoaded(INT64_MIN, INT64_MAX))
      Found |= Changes.Moved.insert(O);
  for (const Cell &New : After.Cells) {
    const Cell *Old = Before.overlap(New.Offset, New.Size);
    if (Old && Old->Held == New.Held)
      continue;
    if (New.isHole() ||
        (Old && !Old->isHole() &&
         (Old->Offset != New.Offset || Old->Size != New.Size))) {
      Found |= Forget(New.Offset, New.end());
      continue;
    }
    // A cell that the loop writes without reading it first carries nothing.
    Value First = Mem.knownValue(Before, New.Offset);
    if (!First || First.Number == New.Held.Number)
      continue;
    auto *Known = find_if(Changes.Cells, [&](const LoopChanges::Carry &C) {
      return C.Owner == O && C.Offset == New.Offset;
    });
    bool Wanders =
        First.root() != New.Held.root() ||
        First.isAddress() != New.Held.isAddress() ||
        (First.isAddress() && !First.root() &&
         any_of(Make.subtract(New.Held.Number, First.Number)->addends(),
                [](const Addend &A) { return A.Atom->IsAddress; }));
    bool MayNameVariable = Wanders && Mem.lose(New.Held);
    if (Known == Changes.Cells.end()) {
      Known = &Changes.Cells.emplace_back(
          LoopChanges::Carry{O, New.Offset, New.Ty, Wanders, MayNameVariable});
      Known->Field = New.Field;
      Found = true;
    } else if (Wanders > Known->Wanders ||
               MayNameVariable > Known->MayNameVariable) {
      Known->Wanders = true;
      Known->MayNameVariable |= MayNameVariable;
      Found = true;
    }
    if (const Step *Mark = Known->Mark ? nullptr : newMark(First, New.Held)) {
      Known->Mark = Mark;
      Found = true;
    }
  }
  return Found;
}

bool LoopEvaluator::discoverChanges(const Loop &L, const State &Head) {
  bool Found = false;
  if (Mem.Now.Since.Number != Head.Since.Number && !Changes.CallsUnseen) {
    Changes.CallsUnseen = true;
    Found = Mem.exposedUseCount() != ExposedUses;
  }

  auto IsForgotten = [&](Object *O) {
    Contents AtHead = Head.contentsOf(O);
    return (Head.isOfEpoch(AtHead.Version) && !AtHead.Version->isFixedIn(L) &&
            AtHead.Cells.empty()) ||
           Changes.Forgotten.contains({O, INT64_MIN, INT64_MAX});
  };
  for (Object *O : Mem.Now.differences(Head))
    if (!isOfIteration(*O, L) &&
        (!IsForgotten(O) || !Head.contentsOf(O).Loose.empty()))
      Found |= discoverChanges(Head.contentsOf(O), Mem.Now.contentsOf(O));
  return Found;
}

/// Buffers that take turns still live in one space, if each of them does.
void shareSpace(const Term *Pointer) {
  TermSet Turns;
  Turns.insert(Pointer);
  std::optional<MemorySpace> Space;
  for (size_t I = 0; I < Turns.size(); ++I) {
    const Term *T = Turns[I];
    if (T->Is == Term::Select)
      Turns.insert_range(T->Operands.drop_front());
    else if (T->is(Symbol::Carried) && T->Sym->Next)
      Turns.insert_range(std::array{T->Sym->First, T->Sym->Next});
    else if (T->Root && Space.value_or(T->Root->Space) == T->Root->Space)
      Space = T->Root->Space;
    else if (!T->equals(0))
      return;
  }
  for (const Term *T : Turns)
    if (Space && T->is(Symbol::Carried) && T->Root)
      T->Root->Space = *Space;
}

void LoopEvaluator::close(Loop &L, const State &Head) {
  L.BackEdge = Mem.Now.Where;
  L.Continues = Run.isReachable()
                    ? conditionsSince(Make, Head.Where, L.BackEdge)
                    : Make.constant(0);
  for (const LoopChanges::Carry &C : Changes.Cells) {
    if (!C.Symbol)
      continue;
    const Cell *Next = Mem.Now.contentsOf(C.Owner).find(C.Offset);
    if (!Run.isReachable())
      C.Symbol->Sym->Next = C.Symbol;
    else if (Next && Next->Size == C.Ty->Size)
      C.Symbol->Sym->Next = Make.subtract(Next->Held.Number, C.Base);
    else
      C.Symbol->Sym->Lost = Loss::Loop;
    if (C.Wanders && Next)
      Mem.lose(Next->Held);
  }
  for (const LoopChanges::Carry &C : Changes.Cells)
    if (C.Symbol && C.Wanders)
      shareSpace(C.Symbol);
}

/// What is left of a pointer that some iteration has cast.
Value LoopEvaluator::anyOf(Value Pointer, const Step &Cast, const State &Back) {
  unsigned Zeros = Prover(Make, Back.Where, Pointer.Number)
                       .zeros(Pointer.Number, Log2_32(alignmentOf(Cast.Ty)));
  Mem.lose(Pointer);
  return Mem.withCopyOf(
      Mem.unknownPointer(
          nullptr, Cast.At,
          {.Zeros = Zeros, .Lost = Loss::Loop, .In = Mem.InLoop}),
      Cast);
}

/// The ways out were taken before the rest of the body ran, so they lack what
/// earlier iterations left behind without carrying it.
void LoopEvaluator::keepEffects(const Loop &L, const State &Head,
                                const State &Back) {
  SmallVector<Object *, 8> Changed = Back.differences(Head);
  // What an earlier iteration may have overwritten is no input of the function.
  for (const Memory::Miss &M : drop_begin(Mem.Misses, FirstMiss))
    if (M.Source && !M.Offset->constant() && is_contained(Changed, M.Owner))
      M.Source->IsInitial = false;
  erase_if(Changed, [&](Object *O) { return isOfIteration(*O, L); });

  auto IsCarried = [&](Object *O, const Cell &C) {
    return any_of(Changes.Cells, [&](const LoopChanges::Carry &Each) {
      return Each.Owner == O && Each.Offset == C.Offset && Each.Symbol;
    });
  };
  for (Evaluator::Jump &Exit : drop_begin(Outer.Top->Jumps, FirstJump)) {
    std::swap(Mem.Now, Exit.From);
    for (Object *O : Changed) {
      if (O->Level >= Outer.Top->Level && Exit.Label == ir::ReturnLabel)
        continue;
      Contents Before = Head.contentsOf(O), After = Back.contentsOf(O);
      auto IsAsAtHead = [&](const Cell &C) {
        const Cell *Then = Before.overlap(C.Offset, C.Size);
        const Cell *Now = Mem.Now.contentsOf(O).overlap(C.Offset, C.Size);
        return !Now || (Then && Then->Held == Now->Held);
      };
      if (Contents Now = Mem.Now.contentsOf(O);
          After.Version != Before.Version ||
          After.Loose.data() != Before.Loose.data()) {
        if (Now.Version == Before.Version)
          Now.Version = After.Version;
        else if (Now.Version && Now.Version->Sym->IsTable)
          Now.Version = Mem.joinVersions(Now.Version, After.Version);
        Now.Loose = After.Loose;
        Mem.install(Now);
      }
      for (const Cell &New : After.Cells) {
        const Cell *Old = Before.overlap(New.Offset, New.Size);
        if ((Old && Old->Held == New.Held) || IsCarried(O, New) ||
            !IsAsAtHead(New))
          continue;
        // A value that is the same in each iteration is there if one has run.
        if (!New.isHole() &&
            (New.Held.Number->isFixedIn(L) ||
             (New.Held.isAddress() && !New.Held.Number->Varies)))
          Mem.storeAt(O, New.Offset, New.Ty,
                      Mem.choose(Make.truth(L.Iteration), New.Held,
                                 Mem.counterpart(Before, New)),
                      New.Field);
        else if (const Step *Cast = castHandedOver(New.Held))
          Mem.storeAt(O, New.Offset, New.Ty, anyOf(New.Held, *Cast, Back));
        else
          Mem.forget(O, New.Offset, New.end(),
                     New.isHole() ? Loss::None : Loss::Loop);
      }
    }
    if (Back.Since.Number > Mem.Now.Since.Number &&
        Mem.Now.Since.Number == Head.Since.Number)
      Mem.forgetExposed(Loss::UnseenCall);
    std::swap(Mem.Now, Exit.From);
  }
}

void LoopEvaluator::recallChanges() {
  LoopChanges Earlier =
      Outer.KnownChanges.lookup({&Statement, Outer.Top->Chain});
  // A variable of a body around this loop is declared anew for each visit.
  auto Successor = [&](Object *Old) -> Object * {
    if (!Old->IsDead)
      return Old;
    for (Object *New : reverse(Outer.Live))
      if (New->Level == Old->Level && New->Slot == Old->Slot)
        return New->Ty == Old->Ty && New->Named == Old->Named ? New : nullptr;
    return nullptr;
  };
  Changes = {.CallsUnseen = Earlier.CallsUnseen,
             .IsSteered = Earlier.IsSteered,
             .Restarts = Earlier.Restarts};
  for (LoopChanges::Carry C : Earlier.Cells) {
    C.Owner = Successor(C.Owner);
    if (C.Owner)
      Changes.Cells.push_back(C);
  }
  for (auto [Old, Begin, End] : Earlier.Forgotten)
    if (Object *New = Successor(Old))
      Changes.Forgotten.insert({New, Begin, End});
  for (const ir::Node *Variable : Statement.Operands.drop_front(FirstChanged))
    if (Object *O = Outer.Top->Variables[Variable->Number].Variable;
        O && !O->IsDead && O->Ty->isTracked() &&
        none_of(Changes.Cells, [&](auto &C) { return C.Owner == O; }))
      Changes.Cells.push_back({O, 0, O->Ty});
}

/// The next visit starts from what this one really changed, but for the objects
/// of one iteration of a loop around it, which that visit will not meet.
void LoopEvaluator::rememberChanges(const State &Head, const State &Back) {
  SmallPtrSet<Object *, 8> Changed(llvm::from_range, Back.differences(Head));
  Changed.remove_if(
      [](Object *O) { return O->isOnHeap() && O->Address.Number->LastLoop; });
  erase_if(Changes.Cells, [&](auto &C) { return !Changed.contains(C.Owner); });
  Changes.Forgotten.remove_if(
      [&](auto &Range) { return !Changed.contains(std::get<0>(Range)); });
  Outer.KnownChanges[{&Statement, Outer.Top->Chain}] = std::move(Changes);
}

unsigned LoopEvaluator::iterate(bool MayUnroll) {
  if (!Run.isReachable())
    return 0;
  recallChanges();

  State Entry = Mem.Now;
  LastOld = Mem.objectCount();
  FirstJump = Outer.Top->Jumps.size();
  size_t Events = Run.Out.Events.size();
  for (unsigned Attempt = 1;; ++Attempt) {
    Loop &L = *Make.keep(Loop{.Serial = ++Run.LoopCount, .Outer = Mem.InLoop});
    L.Iteration = Make.symbol({.Is = Symbol::Iteration, .In = &L});
    Mem.InLoop = &L;
    carry(L);
    Run.flushLost();
    FirstMiss = Mem.Misses.size();
    ExposedUses = Mem.exposedUseCount();

    unsigned TableUses = Mem.TableUses;
    State Head = Mem.Now;
    const Term *Test = runIteration(&L);

    bool IsStale = Run.isReachable() && discoverChanges(L, Head);
    if (!IsStale && L.IsUnrolled && Run.isReachable() && !hasCounter(Test))
      IsStale = Changes.IsSteered = true;
    if (IsStale && Attempt >= MaxAttempts)
      for (Object *O : Mem.Now.differences(Head))
        if (!isOfIteration(*O, L))
          Changes.Forgotten.insert({O, INT64_MIN, INT64_MAX});
    unsigned Turns = 0;
    if (!IsStale) {
      close(L, Head);
      Turns = MayUnroll
                  ? turnsWorthUnrolling(L, Test, Mem.TableUses != TableUses)
                  : 0;
    }
    Mem.InLoop = L.Outer;
    if (IsStale || Turns) {
      Mem.Now = Entry;
      Run.Out.Events.resize(Events);
      Outer.Top->Jumps.resize(FirstJump);
      if (Turns)
        return Turns;
      ++Changes.Restarts;
      continue;
    }

    State Back = std::exchange(Mem.Now, State());
    if (Back.IsReachable)
      keepEffects(L, Head, Back);
    rememberChanges(Head, Back);
    return 0;
  }
}

} // namespace cuplumb::analysis
