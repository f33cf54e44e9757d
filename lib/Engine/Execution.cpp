// The recording of events, and the parting of paths.

#include "cuplumb/Engine/Execution.h"
#include "cuplumb/Symbolic/Prover.h"

using namespace llvm;

namespace cuplumb::analysis {

bool Execution::spend(unsigned Work) {
  Steps += Work;
  if (spent() > Budget) {
    Out.Reached = Limit::Budget;
    Mem.Now.IsReachable = false;
  }
  return isReachable();
}

bool isConstantOnceUnrolled(const Term *T) {
  return all_of(symbolsOf(T), [](const Term *Leaf) {
    if (Leaf->is(Symbol::Carried) || Leaf->is(Symbol::Iteration))
      return Leaf->Sym->In->IsUnrolled;
    return Leaf->IsAddress || Leaf->Sym->isLost();
  });
}

/// Whether a plain access to it can be neither misaligned nor in the wrong
/// space.
static bool isPrivate(const Object &O) {
  return O.Is == Object::Temporary || O.Space == MemorySpace::Local ||
         (O.Space == MemorySpace::Shared && O.Is == Object::Variable);
}

void Execution::record(Event E) {
  if (!E.Address && E.Is != Event::Copy)
    return;
  Object *Root = E.Address.root();
  if (Root && E.IsDirect && E.Is <= Event::Write) {
    if (Root->isThreadsOwn() && !Root->NeedsMemory &&
        E.Address.Number->LastLoop + E.Address.Number->Addends.size() > 1)
      Root->NeedsMemory = !isConstantOnceUnrolled(E.Address.Number);
    if (isPrivate(*Root) && !E.Address.widening())
      return;
  }
  if (E.Is == Event::Handover && E.Operand.root() && E.Operand.root()->IsNew)
    return;
  if (E.Is == Event::Register)
    // It holds for the whole run, which errs on the quiet side.
    for (Object *Each : rootsOf(E.Address.Number))
      Each->IsRegistered = true;
  // A caller may find that the address of a summary's input is a field.
  if (E.Is >= Event::Store && E.Is <= Event::Grow && !fieldOf(E.Address) &&
      !(For == Purpose::Summary && Root && Root->Is == Object::Pointee &&
        E.Address.Number == Root->Address.Number))
    return;
  // The numbers in an array are data.
  if (const Decl *Field = E.Is == Event::Store ? fieldOf(E.Address) : nullptr;
      Field && Field->Ty->isAggregate() && !Field->Ty->HoldsPointers &&
      !E.Operand.isAddress())
    return;
  if (!E.Claimed)
    E.Claimed = E.Address.Number;
  ++Impurities;
  Out.Events.push_back(E);
}

void Execution::emit(Event E, const Site *At) {
  if (!isReachable() && E.Is != Event::Escape)
    return;
  E.On = On;
  E.At = At;
  E.Where = Mem.Now.Where;
  E.In = Mem.In;
  E.InLoop = Mem.InLoop;
  E.Launch = InLaunch;
  record(E);
}

void Execution::flushLost() {
  for (Value Pointer : std::exchange(Mem.Lost, {})) {
    emit({.Is = Event::Escape, .IsLost = true, .Address = Pointer}, nullptr);
    noteAlias(Pointer);
  }
}

Value Execution::unknown(const Type *Ty, const Site *At) {
  return Mem.unknown(Ty, At,
                     {.IsStatus = Ty && Ty->IsStatus, .In = Mem.InLoop});
}

const Term *Execution::builtin(model::Builtin Which) {
  using model::Builtin;
  static constexpr StringRef Names[4][3] = {
      {"threadIdx.x", "threadIdx.y", "threadIdx.z"},
      {"blockIdx.x", "blockIdx.y", "blockIdx.z"},
      {"blockDim.x", "blockDim.y", "blockDim.z"},
      {"gridDim.x", "gridDim.y", "gridDim.z"}};
  ++Impurities;
  const Term *&Known = Threads[Which.Is][Which.Axis];
  if (Known)
    return Known;
  StringRef Name = Names[Which.Is][Which.Axis];
  if (Which.Is == Builtin::BlockSize || Which.Is == Builtin::GridSize) {
    if (!InLaunch)
      return Known = Make.symbol({.Is = Symbol::Extent, .Name = Name});
    return Known = Which.Is == Builtin::BlockSize ? InLaunch->Block[Which.Axis]
                                                  : InLaunch->Grid[Which.Axis];
  }
  const Term *Limit =
      builtin({Which.Is == Builtin::ThreadIndex ? Builtin::BlockSize
                                                : Builtin::GridSize,
               Which.Axis});
  return Known = Limit->equals(1)
                     ? Make.constant(0)
                     : Make.symbol(
                           {.Is = Symbol::Index, .Limit = Limit, .Name = Name});
}

const Term *Execution::laneIndex() {
  using model::Builtin;
  // Warps are cut from the threads of a block in the order of x, y and z.
  const Term *Linear = builtin({Builtin::ThreadIndex, 2});
  for (unsigned Axis : {1, 0})
    Linear =
        Make.add(Make.multiply(Linear, builtin({Builtin::BlockSize, Axis})),
                 builtin({Builtin::ThreadIndex, Axis}));
  return Make.bitwise(Term::And, Linear, Make.constant(ThreadsInAWarp - 1));
}

void Execution::synchronize() {
  HasBarrier = true;
  Mem.seeOtherThreads();
}

Value Execution::pureResult(Hash Callee, ArrayRef<const Term *> Arguments,
                            const Type *Ty, const Site *At) {
  Hash Key = Callee;
  Symbol Description{.IsQuery = Arguments.size() == 1,
                     .In = Mem.loopOf(Arguments)};
  bool ReadsMemory = false;
  for (const Term *Argument : Arguments) {
    Key = ir::combine(Key, Argument->Id);
    Description.Varies |= Argument->Varies;
    for (Object *Root : rootsOf(Argument)) {
      Contents C = Mem.Now.contentsOf(Root);
      Key = ir::hashOf(Key, uintptr_t(C.Cells.data()), uintptr_t(C.Version));
      ReadsMemory = true;
    }
  }
  if (Value Known = PureResults.lookup(Key))
    return Known;
  // A predicate that is not in view may be a test of alignment.
  Description.Inputs = Make.keepAll(Arguments);
  if (Ty->Is == Type::Boolean)
    Description.Hides = Description.Inputs;
  if (ReadsMemory)
    Description.In = Mem.InLoop;
  else
    Description.PureFunction = Callee;
  return PureResults[Key] = Mem.unknown(Ty, At, Description);
}

State Execution::fork(const Term *Test, const Site *At) {
  State &Now = Mem.Now;
  if (!Now.IsReachable)
    return {};
  Test = Make.truth(Test);
  if (std::optional<bool> Holds = lookUp(Now.Where, Test))
    return *Holds ? State() : std::exchange(Now, State());
  State Fails = Now;
  Fails.Where = extend(Make, Now.Where, Test, false, {At, Mem.In});
  Now.Where = extend(Make, Now.Where, Test, true, {At, Mem.In});
  return Fails;
}

void Execution::assume(const Term *Test) {
  Mem.Now.Where = extend(Make, Mem.Now.Where, Test, true);
}

void Execution::stop() {
  Path Failed = Mem.Now.Where;
  if (isReachable() && Failed && Failed->Test->HasBitTest && Failed->Site.At) {
    for (auto [Subject, Bits] : bitTestsIn(Failed->Test)) {
      if (!Subject->IsAddress || Bits > 12)
        continue;
      // It is a contract if no way past the test leaves the address off.
      const Term *Any = Make.symbol({});
      Prover Passing(Make, nullptr, Any);
      Passing.assume(Make.rewrite(Failed->Test,
                                  [&, Tested = Subject](const Term *Part) {
                                    return Part == Tested ? Any : nullptr;
                                  }),
                     !Failed->Holds);
      if (!Passing.isAligned(Any, Bits))
        continue;
      Mem.Now.Where = Failed->Before;
      require(Event::Contract, Integers.lookup_or(Subject, Value{Subject}),
              1U << Bits, "assertion", Failed->Site.At);
    }
  }
  Mem.Now = State();
}

} // namespace cuplumb::analysis
