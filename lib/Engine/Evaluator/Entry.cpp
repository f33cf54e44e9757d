// The start and end of a run.

#include "cuplumb/Engine/Evaluator.h"

namespace cuplumb::analysis {

Object *Evaluator::newVariable(const Decl *D, const Type *Ty, const Site *At) {
  static constexpr MemorySpace Spaces[] = {
      MemorySpace::Stack, MemorySpace::Local, MemorySpace::Unknown};
  Object *O =
      Mem.create({.Is = D ? Object::Variable : Object::Temporary,
                  .Space = Spaces[size_t(Run.On)],
                  .Initially = Content::Data,
                  .IsNew = true,
                  .Level = Top ? Top->Level : 0,
                  .Slot = unsigned(Top ? Live.size() - Top->FirstLive : 0),
                  .Named = D,
                  .At = At,
                  .Ty = Ty});
  if (Top)
    Live.push_back(O);
  return O;
}

Argument Evaluator::unknownArgument(const Decl &Parameter, bool IsKernel) {
  const Type *Ty = Parameter.Ty;
  if (Ty->isAggregate()) {
    Object *O = newVariable(&Parameter, Ty, Parameter.At);
    O->IsNew = false;
    return {Mem.addressOf(O), Ty};
  }
  Symbol Description{.In = Mem.InLoop, .Name = Parameter.Name};
  if (Parameter.PromisedAlignment)
    Description.Zeros = trailingZeros(Parameter.PromisedAlignment);
  // With a kind, the symbol gets no zeros from its type.
  if (!Top && !Mem.TrustsInputs && Ty->isPointerLike())
    Description.Is = Symbol::Address;
  Value V = Mem.unknown(Ty, Parameter.At, Description);
  if (Object *Pointee = V.root()) {
    Pointee->Named = &Parameter;
    Pointee->MayLieAnywhere = !IsKernel;
  }
  return {V, Ty};
}

void Evaluator::evaluateEntry(const ir::Body &Entry, Side On) {
  const Function &F = *Entry.Of;
  Trace &Out = Run.Out;
  Out.Entry = &F;
  Run.On = On;
  Mem.Now.IsReachable = true;
  Mem.In = Make.keep(Activation{&F});

  Call C{.Callee = &F, .Result = F.Result};
  if (F.This) {
    Symbol Description{.Is = Mem.TrustsInputs ? Symbol::Unknown
                                              : Symbol::Address};
    C.This = {Out.This = Mem.unknown(F.This, F.At, Description), F.This};
    C.This.V.root()->MayLieAnywhere = true;
  }
  for (const Decl *Parameter : F.Parameters) {
    C.Arguments.push_back(unknownArgument(*Parameter, F.IsKernel));
    Out.Arguments.push_back(C.Arguments.back().V);
  }
  if (F.Result->isAggregate())
    C.Slot = Out.Slot = Mem.addressOf(newVariable(nullptr, F.Result, nullptr));
  Out.Result = enter(C, Entry, *Run.Code.resolve(F), false);
  Out.Exit = Run.isReachable() ? Mem.Now.Where : nullptr;
  Run.flushLost();
  if (Run.For == Purpose::Summary)
    return;

  // The caller will use what it is given.
  Run.noteLent(Out.Result);
  if (C.Slot)
    exposeContents({.Address = C.Slot, .OnlyReads = true, .At = F.At});
  else if (Out.Result.root() && Out.Result.root()->IsNew)
    Run.emit({.Is = Event::Read, .Address = Out.Result}, F.At);
  if (Run.For == Purpose::Probe && Run.isReachable())
    for (Object *O : Mem.Now.differences(State()))
      for (const Cell &After : Mem.Now.contentsOf(O).Cells)
        if (Value Before = Mem.valueOnEntry(O, After.Offset);
            Before && Before.Number != After.Held.Number)
          Out.Updates.push_back({Before.Number, After.Held.Number});
}

} // namespace cuplumb::analysis
