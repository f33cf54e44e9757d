// A launch is a call that changes sides and sets the geometry.

#include "cuplumb/Engine/Evaluator.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace cuplumb::analysis {

Value Evaluator::launch(Call &C, Value Grid, Value Block) {
  KernelLaunch Described{C.Begin ? C.Begin : C.At, Mem.In};
  for (int64_t Axis = 0; Axis < 3; ++Axis) {
    auto Extent = [&](Value Dimensions) {
      return Mem
          .load({Make.add(Run.numberOf(Dimensions), 4 * Axis)}, &ir::IntType,
                C.At)
          .Number;
    };
    Described.Grid[Axis] = Extent(Grid);
    Described.Block[Axis] = Extent(Block);
  }
  SmallVector<Value> Buffers;
  for (const Argument &A : C.Arguments) {
    if (A.Ty->isAggregate() && A.V.root()) {
      A.V.root()->Space = MemorySpace::Local;
      append_range(Buffers, Mem.pointersAt(A.V, A.Ty->Size));
    } else if (A.V.isAddress()) {
      Buffers.push_back(A.V);
    }
  }
  Described.Buffers = Make.keepAll<Value>(Buffers);

  SaveAndRestore<const KernelLaunch *> Launching(Run.InLaunch,
                                                 Make.keep(Described));
  SaveAndRestore Runs(Run.On, Side::Device);
  SaveAndRestore Threads(Run.Threads, {});
  SaveAndRestore Barriers(Run.HasBarrier);
  C.Result = &ir::VoidType;
  size_t FirstEvent = Run.Out.Events.size(), FirstChange = Mem.Changes.size();
  // The host goes on whatever the threads test, and even if they all trap.
  State Before = Mem.Now;
  invoke(C);
  if (Run.Out.Reached == Limit::Budget)
    return {};
  if (!Run.isReachable())
    Mem.Now = Before;
  Mem.Now.Where = Before.Where;

  // What many threads wrote is not what this one did.
  SmallSetVector<Object *, 8> Written;
  for (const Memory::Change &Change : drop_begin(Mem.Changes, FirstChange))
    if (Change.Owner->Level == 0 &&
        !(Change.Owner->isStatic() && Change.Owner->Named->IsFixed))
      Written.insert(Change.Owner);
  for (Object *O : Written)
    for (const Cell &Each : Mem.Now.contentsOf(O).Cells)
      if (const Cell *Old = Before.contentsOf(O).find(Each.Offset);
          !Each.isHole() && !Each.Held.isAddress() &&
          !(Old && Old->Held == Each.Held))
        Mem.forget(O, Each.Offset, Each.end(), Loss::None);

  // A buffer that seems unused may be used in a way that no model describes.
  SmallPtrSet<const Object *, 8> Touched;
  for (const Event &E : drop_begin(Run.Out.Events, FirstEvent))
    Touched.insert(E.Address.root());
  for (Value Buffer : Buffers)
    if (!Buffer.root() || !Touched.contains(Buffer.root()))
      Run.emit({.Is = Event::Escape, .Address = Buffer}, C.At);
  return {};
}

} // namespace cuplumb::analysis
