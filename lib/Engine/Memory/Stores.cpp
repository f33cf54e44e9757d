// Stores and copies.

#include "cuplumb/Engine/Memory.h"

using namespace llvm;

namespace cuplumb::analysis {

constexpr size_t MaxCells = 160;

void Memory::install(Contents C) {
  if (C.Owner->IsDead)
    return;
  C.Stamp = Epochs;
  C.Owner->IsUsed = true;
  Now.set(Make.keep(C));
}

void Memory::replace(Object *O, int64_t Begin, int64_t End,
                     ArrayRef<Cell> New) {
  Contents C = Now.contentsOf(O);
  SmallVector<Cell, 16> Cells;
  // What is left of a value that is overwritten in part is a hole.
  auto KeepPart = [&](const Cell &Old, int64_t From, int64_t To) {
    if (To - From == Old.Size)
      Cells.push_back(Old);
    else if (From < To)
      Cells.push_back(
          {From, To - From, Old.isHole() ? Old.Held : Value{fresh()}});
  };
  for (const Cell &Old : C.Cells)
    if (Old.Offset < Begin)
      KeepPart(Old, Old.Offset, std::min(Old.end(), Begin));
  append_range(Cells, New);
  for (const Cell &Old : C.Cells)
    if (Old.end() > End)
      KeepPart(Old, std::max(Old.Offset, End), Old.end());

  if (Cells.size() > MaxCells) {
    forgetAll(O, Loss::CellLimit);
    C = Now.contentsOf(O);
    Cells.assign(New.begin(), New.begin() + std::min(New.size(), MaxCells));
    for (const Cell &Dropped : New.drop_front(Cells.size()))
      lose(Dropped.Held);
  }
  for (const Cell &Each : New) {
    Changes.push_back({O, Each.Offset, Each.end(),
                       Each.isHole() ? Value() : Each.Held, Each.Ty});
    if (O->ExposedSince)
      expose(Each.Held);
  }
  if (O->Level == 0 && !O->MayLieAnywhere)
    Unsynchronized.insert(O);
  C.Cells = Make.keepAll<Cell>(Cells);
  install(C);
}

void Memory::storeAt(Object *O, int64_t Offset, const Type *Ty, Value V,
                     const Decl *Field) {
  if (O->IsAmbiguous)
    return forgetExposed(Loss::Indexing);
  if (V)
    replace(O, Offset, Offset + Ty->Size, Cell{Offset, Ty->Size, V, Ty, Field});
  else if (Now.contentsOf(O).overlap(Offset, Ty->Size))
    forget(O, Offset, Offset + Ty->Size, Loss::None);
}

/// Whether \p Array is the function's own, holds such numbers alone, and has
/// got all that it holds by stores that are known.
static bool staysTable(const Contents &Array, const Type *Ty) {
  const Object &O = *Array.Owner;
  return O.IsNew && O.Is == Object::Variable && is(O.Ty, Type::Array) &&
         Ty->Is == Type::Integer && isSame(O.Ty->baseElement(), Ty) &&
         (!Array.Version || Array.Version->Sym->IsTable) &&
         all_of(Array.Cells, [&](const Cell &C) {
           return isSame(C.Ty, Ty) && !C.Held.isAddress();
         });
}

void Memory::storeAnywhere(Location At, Value Address, const Type *Ty,
                           Value V) {
  Contents C = Now.contentsOf(At.Root);
  TableUses += Ty->Size == 8 && (At.Root->Is != Object::Allocation ||
                                 At.Root->Space == MemorySpace::Pageable);
  SmallVector<LooseCell, 4> Loose(C.Loose);
  auto [Begin, End] = extentOf(At, Address, std::nullopt);
  const Decl *Field = fieldOf(Address);
  bool IsTag = !V.isAddress() && Field && isSame(Field->Ty, Ty) &&
               Ty->Size < 8 && (!At.Root->Ty || At.Root->Ty->HoldsPointers);
  // It would pass for the pointer beside it, which has the same field.
  if (Ty->isControlBlock()) {
    lose(V);
  } else if (V.isAddress() || IsTag) {
    auto *Same = find_if(Loose, [&](auto &L) { return L.isFor(Field); });
    // The pointers at known indices may have been missed by this store.
    const Term *Offset = At.Offset;
    for (const Cell &Old : C.Cells) {
      if (!IsTag && Old.Held.isAddress() && Old.Offset >= Begin &&
          Old.Offset < End) {
        V = choose(Make.truth(fresh(0, Loss::Indexing)), V, Old.Held);
        Offset = fresh();
      }
    }
    if (Same == Loose.end())
      Loose.push_back({Field, Offset, V, IsTag});
    else
      *Same = {Field, Offset,
               Same->Offset == Offset
                   ? V
                   : choose(Make.truth(
                                fresh(0, IsTag ? Loss::None : Loss::Indexing)),
                            V, Same->Held),
               IsTag};
    if (At.Root->ExposedSince)
      expose(V);
  }
  forget(At.Root, Begin, End, Loss::Indexing);
  if (!V.isAddress() && Begin == INT64_MIN && !Address.widening() &&
      staysTable(C, Ty)) {
    SmallVector<const Term *> Stored = {V.Number};
    for (const Cell &Old : C.Cells)
      Stored.push_back(Old.Held.Number);
    Symbol &Version = *Now.contentsOf(At.Root).Version->Sym;
    Version.IsTable = true;
    Version.Hides = Make.keepAll<const Term *>(Stored);
    if (C.Version)
      Version.Inputs = Make.keepAll(ArrayRef(C.Version));
  }
  if (Loose.empty())
    return;
  C = Now.contentsOf(At.Root);
  C.Loose = Make.keepAll<LooseCell>(Loose);
  install(C);
}

/// The number or pointer among the user's fields that \p Address is, for sure.
static const Decl *memberAt(Value Address) {
  const Step *Member =
      Address.Number->HasSelect ? nullptr : fieldStepOf(Address);
  return Member && Member->Is == Step::Member &&
                 Member->Start == Address.Number && Member->Ty->isTracked()
             ? Member->Named
             : nullptr;
}

void Memory::store(Value Address, const Type *Ty, Value V) {
  bool IsComplete =
      forEachCase(Address.Number, [&](Location At, const Term *When) {
        if (!At.Offset->constant() && !At.Root->IsAmbiguous) {
          if (V)
            storeAnywhere(At, Address, Ty, V);
          return;
        }
        Value New = V;
        if (V && !When->equals(1))
          New = choose(When, V,
                       counterpart(Now.contentsOf(At.Root),
                                   {At.Offset->Value, Ty->Size, V, Ty}));
        storeAt(At.Root, At.Offset->Value, Ty, New, memberAt(Address));
      });
  if (IsComplete || !V)
    return;
  HasWildAccess = true;
  lose(V);
  if (AnyVariableIsLost)
    forgetExposed(Loss::Indexing);
}

void Memory::copy(Value To, Value From, const Type *Ty, const Site *At) {
  if (!To || !From || !Ty->Inside)
    return;
  if (Ty->leaves().empty() && !Ty->Inside->IsPartial)
    return store(To, Ty, {});
  auto Part = [&](Value Whole, const ir::Leaf &L) {
    Value Address{Make.add(Whole.Number, L.Offset), Whole.Trail};
    if (!L.Field)
      return Address;
    return withStep(Address, {.Is = Step::Member,
                              .Named = L.Field,
                              .Ty = L.Ty,
                              .Start = Address.Number});
  };
  std::optional<Location> Target = locate(To.Number);
  bool IsIndexed = Target && !Target->Offset->constant();
  SmallVector<Cell, 16> Cells;
  for (const ir::Leaf &L : Ty->leaves())
    if (!IsIndexed || Ty->HoldsPointers)
      Cells.push_back(
          {L.Offset, L.Ty->Size, load(Part(From, L), L.Ty, At), L.Ty});
  if (IsIndexed || Ty->Inside->IsPartial)
    forget(To, Ty->Size, IsIndexed ? Loss::Indexing : Loss::None);

  if (!Target || IsIndexed || Ty->Inside->IsPartial ||
      Target->Root->IsAmbiguous) {
    const Cell *Next = Cells.begin();
    for (const ir::Leaf &L : Ty->leaves())
      if (Next != Cells.end() && Next->Offset == L.Offset)
        store(Part(To, L), L.Ty, Next++->Held);
    return;
  }
  int64_t Begin = Target->Offset->Value;
  for (Cell &C : Cells)
    C.Offset += Begin;
  replace(Target->Root, Begin, Begin + Ty->Size, Cells);
}

void Memory::copyBytes(Value To, Value From, const Term *Size) {
  std::optional<int64_t> Bytes = Size ? Size->constant() : std::nullopt;
  std::optional<Location> Target = locate(To.Number);
  std::optional<Location> Source = locate(From.Number);
  ArrayRef<Cell> Cells =
      Source ? Now.contentsOf(Source->Root).Cells : ArrayRef<Cell>();
  forget(To, Bytes);
  if (!Target || !Source || !Bytes || !Target->Offset->constant() ||
      !Source->Offset->constant())
    return;
  int64_t Begin = Source->Offset->Value;
  for (const Cell &C : Cells)
    if (!C.isHole() && C.Offset >= Begin && C.end() - Begin <= *Bytes)
      storeAt(Target->Root, C.Offset - Begin + Target->Offset->Value, C.Ty,
              C.Held);
}

void Memory::zero(Value Address, const Type *Ty) {
  if (!Ty->isAggregate())
    return store(Address, Ty, {Ty->isTracked() ? Make.constant(0) : nullptr});
  std::optional<Location> At = locate(Address.Number);
  bool IsFixed = At && At->Offset->constant() && !At->Root->IsAmbiguous;
  if (!IsFixed || !Ty->Inside || Ty->Inside->IsPartial)
    forget(Address, Ty->Size);
  if (IsFixed)
    for (const ir::Leaf &L : Ty->leaves())
      storeAt(At->Root, At->Offset->Value + L.Offset, L.Ty, {Make.constant(0)});
}

} // namespace cuplumb::analysis
