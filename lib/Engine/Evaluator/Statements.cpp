// Statements other than loops.

#include "LoopEvaluator.h"
#include "cuplumb/Engine/Library.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using cuplumb::ir::Op;

namespace cuplumb::analysis {

void Evaluator::execute(const Node *N) {
  if (!N ||
      (!Run.spend() && (!N->HasLabel || Run.Out.Reached == Limit::Budget)))
    return;
  executeReachable(*N);
  Run.flushLost();
}

void Evaluator::executeReachable(const Node &N) {
  switch (N.Is) {
  case Op::Declare: {
    Object *O = newVariable(N.Named, N.Ty, N.At);
    O->Initially = N.Holds;
    Top->Variables[N.Number] = {.Variable = O};
    return;
  }
  case Op::Bind: {
    LValue Target = locate(N[0]);
    Top->Variables[N.Number] = Target;
    return;
  }
  case Op::Initialize: {
    Value V = evaluate(N[1]);
    return Run.store(Run.addressOf(locate(N[0])), N.Ty,
                     V ? V : Run.unknown(N.Ty, N.At), N.At);
  }
  case Op::CopyObject: {
    LValue From = locate(N[1]);
    return Run.copyObject(locate(N[0]), From, N.Ty, N.At);
  }
  case Op::Zero:
    return Mem.zero(evaluate(N[0]), N.Ty);
  case Op::Forget:
    return Mem.forget(evaluate(N[0]), N.Ty->Size);
  case Op::Emplace:
    if (!N.Number)
      return Run.noteAccess(Event::Write, locate(N[0]), N.Ty, N.At, N.Holds);
    return Run.emit({.Is = Event::Write,
                     .Alignment = N.Ty->Alignment,
                     .Address = Run.addressOf(locate(N[0])),
                     .Ty = N.Ty},
                    N.At);
  case Op::Release:
    return Run.emit({.Is = Event::Release,
                     .Expects = MemorySpace::Pageable,
                     .Address = evaluate(N[0]),
                     .Operation = N.Number ? "delete[]" : "delete"},
                    N.At);
  case Op::Block: {
    size_t First = Live.size();
    for (const Node *Statement : N.Operands)
      execute(Statement);
    return endLifetimes(First);
  }
  case Op::Sequence:
    for (const Node *Statement : N.Operands)
      execute(Statement);
    return;
  case Op::If:
    return executeIf(N);
  case Op::Loop:
    return LoopEvaluator(*this, N).run();
  case Op::Jump:
    return jump(N.Number);
  case Op::Label:
    arrive(N.Number);
    return;
  case Op::OpenLabel:
    return reopen();
  case Op::Return:
    return executeReturn(N);
  case Op::Throw:
    // The handlers allow for a throw anywhere in their block.
    evaluate(N[0]);
    Mem.Now = State();
    return;
  case Op::OnUnwind:
    return rehearseDestructor(N[0]);
  case Op::Try:
    return executeTry(N);
  case Op::Assembly: {
    SmallVector<LValue, 4> Outputs;
    SmallVector<Value, 8> Operands;
    for (auto [Index, Operand] : enumerate(N.Operands)) {
      bool IsOutput = int64_t(Index) < N.Number;
      // An output is a Load if it is an input too, and else its AddressOf.
      if (IsOutput)
        Outputs.push_back(locate((*Operand)[0]));
      Operands.push_back(
          !IsOutput ? evaluate(Operand)
          : Operand->Is == Op::Load
              ? Run.read(Outputs.back(), Operand->Ty, Operand->At)
              : Value());
    }
    Library(*this).runAssembly(N.Text, Operands, N.At);
    for (auto [Index, Target] : enumerate(Outputs))
      Run.write(Target, N[Index]->Ty, Operands[Index], N[Index]->At);
    return;
  }
  default:
    evaluate(&N);
  }
}

/// Whether the test is of an error code alone.
static bool testsStatus(const Term *Test) {
  ArrayRef<const Term *> Operands = Test->Operands;
  return Test->Is == Term::IsZero && Operands[0]->Is == Term::Leaf &&
         Operands[0]->Sym->IsStatus;
}

void Evaluator::executeIf(const Node &N) {
  const Term *Test = evaluateTest(N[0]);
  Path Before = Mem.Now.Where;
  size_t Jumps = Top->Jumps.size();
  State Other = Run.fork(Test, N.At);
  execute(N[1]);
  std::swap(Other, Mem.Now);
  execute(N[2]);
  std::swap(Other, Mem.Now);
  bool EndsProgram = Other.IsReachable != Run.isReachable();
  Mem.join(std::move(Other));
  // Where a failed call ends the program, that it succeeded is nothing to carry
  // through all the rest.
  if (Path Last = Mem.Now.Where;
      EndsProgram && Last && Last->Before == Before &&
      Top->Jumps.size() == Jumps && testsStatus(Last->Test))
    Mem.Now.Where = Before;
}

void Evaluator::jump(int64_t Label, Value Result) {
  if (Run.isReachable())
    Top->Jumps.push_back({Label, std::move(Mem.Now), Result});
  Mem.Now = State();
}

Value Evaluator::arrive(int64_t Label, size_t First) {
  Value Result;
  std::vector<Jump> &Jumps = Top->Jumps;
  // The latest first: it parted from Now last, so their conditions cancel.
  for (size_t I = Jumps.size(); I-- > First;) {
    if (Jumps[I].Label != Label)
      continue;
    const Term *WasHere = Mem.join(std::move(Jumps[I].From));
    Result = WasHere ? Mem.choose(WasHere, Result, Jumps[I].Result)
                     : Jumps[I].Result;
  }
  Jumps.erase(std::remove_if(Jumps.begin() + First, Jumps.end(),
                             [&](const Jump &J) { return J.Label == Label; }),
              Jumps.end());
  return Result;
}

/// Nothing is known of how control gets to such a label.
void Evaluator::reopen() {

  Mem.Now.IsReachable = true;
  Mem.Now.Where = Top->OnEntry;
  for (Object *O : Live)
    if (O->Level == Top->Level || O->Address)
      Mem.forgetAll(O, Loss::Goto);
  SmallSetVector<Object *, 8> Used;
  for (const Memory::Change &Earlier : Mem.Changes)
    Used.insert(Earlier.Owner);
  for (const Memory::Miss &Earlier : Mem.Misses)
    Used.insert(Earlier.Owner);
  for (const Argument &Given : Top->Invocation->Arguments)
    Used.insert_range(rootsOf(Given.V.Number));
  Used.insert_range(rootsOf(Top->Invocation->This.V.Number));
  for (Object *O : Used)
    if (O->Level == 0)
      Mem.forgetAll(O, Loss::Goto);
  Mem.forgetExposed(Loss::Goto);
}

void Evaluator::executeReturn(const Node &N) {
  Top->Returning = N[0] ? N[0]->At : nullptr;
  Value V = evaluate(N[0]);
  if (V && !Mem.In->isLibrary()) {
    applyPromise(V, *Top->Invocation, N.At);
    if (V.Trail)
      V = Mem.withStep(
          V, {.Is = Step::Returned, .At = N.At, .Callee = Mem.In->Of});
  }
  if (V && !Top->Caller && Run.For != Purpose::Summary)
    Run.handOver(V, N.At);
  if (V && Run.For == Purpose::Probe && Top->givesResult())
    Run.emit({.Is = Event::Return, .Address = V}, N.At);
  execute(N[1]);
  // Without its variables, a state is cheap to join with the other returns.
  Mem.Now.truncate(Top->Level);
  jump(ir::ReturnLabel, V);
}

/// A throw runs it on values that are not known, so a handler forgets what it
/// changes.
void Evaluator::rehearseDestructor(const Node *Call) {
  if (!TryDepth)
    return;
  State Before = Mem.Now;
  size_t Events = Run.Out.Events.size(), FirstChange = Mem.Changes.size();
  execute(Call);
  for (Memory::Change &Each : drop_begin(Mem.Changes, FirstChange))
    Each.Held = {};
  // If the block always throws, nothing else shows which fields it stores to.
  // Zeros in a local object, mostly the one that ends, spoil no field.
  SmallVector<Value, 4> Stored;
  for (const Event &E : drop_begin(Run.Out.Events, Events))
    if (const Object *Root = E.Is == Event::Store ? E.Address.root() : nullptr;
        Root &&
        !(Root->staysInFrame() && E.Operand && E.Operand.Number->equals(0)))
      Stored.push_back(E.Address);
  Run.Out.Events.resize(Events);
  Mem.Now = std::move(Before);
  for (Value Address : Stored)
    Run.noteUnknownStore(Address, nullptr);
}

/// A handler starts from the state before the block, in which any of the
/// block's stores may have happened.
void Evaluator::executeTry(const Node &N) {
  constexpr size_t MaxStoresToChooseFrom = 32;
  State Thrown =
      N.Operands.size() > 1 ? Run.fork(Mem.fresh(), nullptr) : State();
  size_t FirstChange = Mem.Changes.size();
  unsigned LastOld = Mem.objectCount(), LastLoop = Run.LoopCount;
  unsigned UnseenCalls = Mem.unseenCallCount();
  {
    SaveAndRestore Deeper(TryDepth, TryDepth + 1);
    execute(N[0]);
  }
  if (!Thrown.IsReachable)
    return;

  State Finished = std::exchange(Mem.Now, std::move(Thrown));
  std::vector<Memory::Change> Changes;
  copy_if(drop_begin(Mem.Changes, FirstChange), std::back_inserter(Changes),
          [&](const Memory::Change &C) {
            return !C.Owner->IsDead &&
                   (C.Owner->Serial <= LastOld || !C.Owner->IsNew);
          });
  bool CallsUnseen = Mem.unseenCallCount() != UnseenCalls;
  for (auto [O, Begin, End, Held, Ty] : Changes) {
    if (!Held || Held.Number->LastLoop > LastLoop ||
        Changes.size() > MaxStoresToChooseFrom)
      Mem.forget(O, Begin, End, Loss::Handler);
    else
      Mem.storeAt(O, Begin, Ty,
                  Mem.choose(Make.truth(Mem.fresh(0, Loss::Handler)), Held,
                             Mem.counterpart(Mem.Now.contentsOf(O),
                                             {Begin, Ty->Size, Held, Ty})));
  }
  if (CallsUnseen)
    Mem.forgetExposed(Loss::UnseenCall);

  State Handled;
  for (auto [Index, Handler] : enumerate(N.Operands.drop_front())) {
    State Rest = Index + 2 < N.Operands.size() ? Run.fork(Mem.fresh(), nullptr)
                                               : State();
    execute(Handler);
    Mem.join(std::move(Handled));
    Handled = std::exchange(Mem.Now, std::move(Rest));
  }
  Mem.Now = std::move(Finished);
  Mem.join(std::move(Handled));
}

void Evaluator::endLifetimes(size_t First) {
  for (; Live.size() > First; Live.pop_back())
    Live.back()->IsDead = true;
}

} // namespace cuplumb::analysis
