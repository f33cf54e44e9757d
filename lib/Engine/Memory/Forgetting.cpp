// What is not understood is forgotten, never assumed. A version names the bytes
// that were forgotten together, and every value loaded from them has its
// reason.

#include "cuplumb/Engine/Memory.h"

using namespace llvm;

namespace cuplumb::analysis {

bool Memory::lose(Value Pointer) {
  if (!Pointer.isAddress())
    return false;
  bool NamesVariable = false;
  Lost.push_back(Pointer);
  // Any pointer that was lost too may now be the one to this variable.
  for (Object *Root : rootsOf(Pointer.Number)) {
    if (Root->Is == Object::Variable && Root->Ty &&
        (Root->Ty->isTracked() || Root->Ty->HoldsPointers ||
         !Now.contentsOf(Root).Cells.empty())) {
      AnyVariableIsLost = NamesVariable = true;
      expose(Root->Address);
    }
  }
  return NamesVariable;
}

void Memory::forget(Object *O, int64_t Begin, int64_t End, Loss Why) {
  if (O->isImmutable())
    return;
  if (O->IsAmbiguous)
    return forgetExposed(Loss::Indexing);
  // Buffers hold data, which is as good as an input however it got there.
  if ((Why == Loss::Indexing || Why == Loss::Loop) &&
      (!O->IsNew || O->Is == Object::Allocation))
    Why = Loss::None;
  Contents C = Now.contentsOf(O);
  for (const Cell &Old : C.Cells)
    if (Old.end() > Begin && Old.Offset < End)
      lose(Old.Held);
  const Term *Version = fresh(0, Why);
  if (Begin != INT64_MIN)
    return replace(O, Begin, End, Cell{Begin, End - Begin, {Version}});
  Changes.push_back({O, Begin, End});
  // The pointers at unknown indices say where a table's entries live, and
  // survive a store to another member of its elements.
  bool KeepsLoose =
      Why == Loss::None || Why == Loss::Indexing || Why == Loss::Loop;
  install({O, {}, KeepsLoose ? C.Loose : ArrayRef<LooseCell>(), Version});
}

void Memory::forget(Value Address, std::optional<int64_t> Size, Loss Why) {
  forEachCase(Address.Number, [&](Location At, const Term *) {
    auto [Begin, End] = extentOf(At, Address, Size);
    forget(At.Root, Begin, End, Why);
  });
}

void Memory::forgetLooseOffsets(Object *Array) {
  Contents C = Now.contentsOf(Array);
  SmallVector<LooseCell, 4> Loose(C.Loose);
  for (LooseCell &Each : Loose)
    if (!Each.IsTag)
      Each.Held.Number = Make.add(Each.Held.Number, fresh(0, Loss::Loop));
  C.Loose = Make.keepAll<LooseCell>(Loose);
  install(C);
}

void Memory::expose(Value Pointer) {
  SmallVector<Object *, 4> Work;
  append_range(Work, rootsOf(Pointer.Number));
  while (!Work.empty()) {
    Object *O = Work.pop_back_val();
    if (O->ExposedSince || O->Is == Object::Code ||
        (O->IsNew && O->isConstant()))
      continue;
    for (Value Inner : pointersAt({O->Address.Number}, std::nullopt, true))
      append_range(Work, rootsOf(Inner.Number));
    if (O->isImmutable())
      continue;
    O->ExposedSince = Epochs;
    ExposedUses += O->IsUsed;
  }
}

void Memory::forgetExposed(Loss Why) {
  ++UnseenCalls;
  Now.Since = {++Epochs, fresh(0, Why)};
}

void Memory::forgetHeap(Loss Why) {
  for (Object *O : Now.differences(State()))
    if (O->isOnHeap() && !O->isImmutable())
      for (const Cell &Each : Now.contentsOf(O).Cells)
        lose(Each.Held);
  Now.HeapSince = {++Epochs, fresh(0, Why)};
}

void Memory::seeOtherThreads() {
  // The same formula, for a thread that may be any other.
  Terms::Replacements Others;
  auto OfAnotherThread = [&](const Term *Part) -> const Term * {
    if (!Part->Varies)
      return Part;
    if (Part->Is != Term::Leaf)
      return nullptr;
    if (Part->is(Symbol::Iteration) || Part->is(Symbol::Carried))
      if (!Part->Sym->First || !Part->Sym->First->Varies)
        return Part;
    return Make.symbol({.Zeros = Part->Zeros,
                        .Lost = Loss::Barrier,
                        .In = InLoop,
                        .PointsInto = Part->Root});
  };
  for (Object *O : Unsynchronized)
    for (const Cell &C : Now.contentsOf(O).Cells)
      if (!C.isHole() && C.Held.Number->Varies)
        storeAt(O, C.Offset, C.Ty,
                {Make.rewrite(C.Held.Number, OfAnotherThread, Others),
                 C.Held.Trail});
}

} // namespace cuplumb::analysis
