// Reads and writes, with the events that they leave.

#include "cuplumb/Engine/Execution.h"

using namespace llvm;

namespace cuplumb::analysis {

LValue Execution::pointee(Value Pointer, const Type *Ty) {
  if (!Pointer)
    Pointer = {Mem.fresh()};
  return {Pointer, Pointer.Number, Ty};
}

Value Execution::addressOf(const LValue &L) {
  return L.Variable ? Mem.addressOf(L.Variable) : L.Address;
}

void Execution::noteAccess(Event::Kind Is, const LValue &L, const Type *Ty,
                           const Site *At, Content Leaves) {
  // A variable that nothing points to is no operand of a copy yet.
  if (L.Variable && !L.Variable->Address) {
    if (Is == Event::Write)
      L.Variable->Initially = std::max(L.Variable->Initially, Leaves);
    return;
  }
  Value Address = addressOf(L);
  if (On != Side::Host || (Leaves == Content::Constant && !L.Variable &&
                           Address && !Address.Number->Varies))
    Leaves = Content::Data;
  emit({.Is = Is,
        .IsDirect = true,
        .Leaves = Leaves,
        .Alignment = L.Claimed ? alignmentOf(L.ClaimedType) : 1,
        .Address = Address,
        .Claimed = L.Claimed,
        .Ty = L.Claimed ? L.ClaimedType : Ty},
       At);
}

Value Execution::read(const LValue &L, const Type *Ty, const Site *At) {
  noteAccess(Event::Read, L, Ty, At);
  return L.Variable ? Mem.loadAt(L.Variable, 0, Ty, At)
                    : Mem.load(L.Address, Ty, At);
}

const Step *castHandedOver(Value V) {
  const Step *Widening = V.widening();
  if (!Widening ||
      (Widening->Is == Step::Cast && V.last(Step::Cast) != Widening))
    return nullptr;
  // The address of a member or element is not the pointer that was cast.
  for (const Step *S = V.Trail; S != Widening; S = S->Before)
    if (S->Is == Step::Member)
      return nullptr;
  return Widening;
}

void Execution::handOver(Value V, const Site *At, Value StoredAt) {
  const Step *Cast = castHandedOver(V);
  // A caller may have cast a summary's input.
  if (Cast ||
      (For == Purpose::Summary && V.root() && V.root()->Is == Object::Pointee))
    emit({.Is = Event::Handover,
          .Alignment = Cast ? alignmentOf(Cast->Ty) : 1,
          .Address = V,
          .Ty = Cast ? Cast->Ty : nullptr,
          .Operand = StoredAt},
         At);
}

void Execution::publish(Value Pointer) {
  Published.push_back(Pointer);
  for (Object *Root : rootsOf(Pointer.Number))
    if (Root->Is == Object::Code && !Root->Callee->IsKernel)
      if (auto Target = Code.resolve(*Root->Callee))
        Code.noteOpen(*Target);
}

void Execution::noteLent(Value Address) {
  if (const Step *Place = Address.place();
      Place && Place->Is == Step::Member && Place->Ty->Container)
    emit({.Is = Event::Grow, .Address = Address}, nullptr);
}

void Execution::runUnseenCode(const Site *At) {
  for (Value Pointer : std::exchange(Published, {}))
    emit({.Is = Event::Escape, .Address = Pointer}, At);
  Mem.forgetExposed(Loss::UnseenCall);
}

/// The last store to \p Address, if nothing but plain accesses has happened
/// since, so that no other code can have seen its value.
static Event *findUnseenStore(Execution &Run, Value Address) {
  constexpr unsigned MaxLookBack = 16;
  Object *Root = Address.root();
  unsigned Back = 0;
  for (Event &E : reverse(Run.Out.Events)) {
    if (!Root || ++Back > MaxLookBack || E.In != Run.Mem.In ||
        E.InLoop != Run.Mem.InLoop || E.On != Side::Host)
      break;
    if (E.Is == Event::Store && E.Address.Number == Address.Number) {
      const Term *Offset =
          Run.Make.subtract(Address.Number, Root->Address.Number);
      const Cell *Now = Offset->constant()
                            ? Run.Mem.Now.contentsOf(Root).find(Offset->Value)
                            : nullptr;
      return Now && Now->Held == E.Operand ? &E : nullptr;
    }
    if (!E.IsDirect || E.Is > Event::Write)
      break;
  }
  return nullptr;
}

void Execution::store(Value Address, const Type *Ty, Value V, const Site *At) {
  if (!Address)
    return;
  // A field that is rounded in a second step never shows its first value.
  if (Event *Earlier = V && Ty->Is == Type::Integer
                           ? findUnseenStore(*this, Address)
                           : nullptr;
      Earlier &&
      commonAncestor(Earlier->Where, Mem.Now.Where) == Earlier->Where)
    Earlier->Operand.Number =
        Make.select(conditionsSince(Make, Earlier->Where, Mem.Now.Where),
                    V.Number, Earlier->Operand.Number);
  Mem.store(Address, Ty, V);
  if (!V)
    return;
  if (!Ty->IsBookkeeping)
    for (Value Case : Mem.casesOf(Address))
      emit({.Is = Event::Store, .Address = Case, .Ty = Ty, .Operand = V}, At);
  noteLent(V);
  Object *Root = Address.root();
  if (V.isAddress() && (!Root || !Root->IsNew || Root->isStatic())) {
    publish(V);
    handOver(V, At, Address);
  }
  if (V.isAddress() && !(Root && Root->staysInFrame()) &&
      !(Ty->isPointerLike() && Ty->Element->IsConst))
    noteAlias(V);
}

void Execution::noteAlias(Value Address) {
  for (Value Case : Mem.casesOf(Address))
    if (const Decl *Field = fieldOf(Case); Field && Field->Ty->isTracked())
      emit({.Is = Event::Store, .Address = Case}, nullptr);
}

void Execution::noteUnknownStore(Value Address, const Type *Ty) {
  if (!Address)
    return;
  if (!Ty || !Ty->isAggregate()) {
    for (Value Case : Mem.casesOf(Address))
      emit({.Is = Event::Store, .Address = Case}, nullptr);
    return;
  }
  for (const ir::Leaf &L : Ty->leaves())
    if (L.Field)
      emit({.Is = Event::Store,
            .Address = Mem.withStep(Address, {.Is = Step::Member,
                                              .Named = L.Field,
                                              .Ty = L.Ty,
                                              .Start = Address.Number})},
           nullptr);
}

void Execution::write(const LValue &L, const Type *Ty, Value V, const Site *At,
                      Content Leaves) {
  noteAccess(Event::Write, L, Ty, At, Leaves);
  if (!Ty->isTracked())
    V = {};
  else if (!V)
    V = unknown(Ty, At);
  if (const Decl *D = L.Variable ? L.Variable->Named : nullptr;
      D && V && !Mem.In->isLibrary()) {
    if (Object *Root = V.root();
        Root && Root->Is == Object::Allocation && !Root->KnownAs)
      Root->KnownAs = D;
    if (V.Number->is(Symbol::Unknown) && V.Number->Sym->KnownAs.empty())
      V.Number->Sym->KnownAs = D->Name;
  }
  if (For == Purpose::Probe && V)
    emit({.Is = L.Variable ? Event::Keep : Event::Overwrite,
          .Address = V,
          .Claimed = L.Variable ? nullptr : Mem.load(L.Address, Ty, At).Number},
         At);
  if (L.Variable && !L.Variable->ExposedSince)
    Mem.storeAt(L.Variable, 0, Ty, V);
  else
    store(addressOf(L), Ty, V, At);
}

void Execution::copyObject(const LValue &To, const LValue &From, const Type *Ty,
                           const Site *At) {
  Value Target = addressOf(To), Source = addressOf(From);
  noteAccess(Event::Read, From, Ty, At);
  noteAccess(Event::Write, To, Ty, At);
  Mem.copy(Target, Source, Ty, At);
  if (!Ty->HoldsPointers || (Target.root() && Target.root()->IsNew))
    return;
  for (Value Pointer : Mem.pointersAt(Source, Ty->Size)) {
    publish(Pointer);
    handOver(Pointer, At, Target);
  }
}

void Execution::require(Event::Kind Is, Value Address, unsigned Alignment,
                        StringRef Operation, const Site *At, bool IsUncertain) {
  emit({.Is = Is,
        .IsInstruction = true,
        .IsUncertain = IsUncertain,
        .Alignment = isPowerOf2_32(Alignment) ? Alignment : 1,
        .Address = Address,
        .Operation = Operation},
       At);
}

Value Execution::assumeAligned(Value Pointer, const Term *Alignment,
                               const Term *Offset, const Site *CheckAt) {
  if (!Pointer || !(Alignment->constant() > 1) ||
      !isPowerOf2_64(Alignment->Value))
    return Pointer;
  Value Aligned{Make.subtract(Pointer.Number, Offset), Pointer.Trail};
  if (CheckAt)
    require(Event::Contract, Aligned, Alignment->Value, "assumption", CheckAt);
  assume(Make.isZero(Make.bitwise(Term::And, Aligned.Number,
                                  Make.constant(Alignment->Value - 1))));
  return Pointer;
}

} // namespace cuplumb::analysis
