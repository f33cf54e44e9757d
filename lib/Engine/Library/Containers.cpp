// A vector is modelled as two cells, the address of its elements and their
// number, and keeps one buffer for life. Thrust's pointers and iterators are
// the first cell alone.

#include "cuplumb/Engine/Library.h"

using namespace llvm;

namespace cuplumb::analysis {

constexpr int64_t CountOffset = 8;

Value Library::countOf(Value Address, const Site *At) {
  if (const FieldSummary *Known = Mem.summaryOf(fieldOf(Address));
      Known && Known->StaysEmpty)
    return Run.constant(0);
  return Mem.load({Make.add(Address.Number, CountOffset)}, &ir::SizeType, At);
}

void Library::setCount(Value Address, Value Count) {
  if (!Count || !Count.Number->equals(0))
    Run.emit({.Is = Event::Grow, .Address = Address}, nullptr);
  Mem.store({Make.add(Address.Number, CountOffset)}, &ir::SizeType,
            {Run.numberOf(Count)});
}

Value Library::elementsOf(Value Address, const Type &Class, const Site *At) {
  const FieldSummary *Known = Mem.summaryOf(fieldOf(Address));
  Value First =
      Mem.load(Address, Class.Element, At,
               Promise{Known && Known->IsRegistered ? MemorySpace::Registered
                                                    : Class.Container->Space,
                       Log2_32(Class.Container->Alignment)});
  if (Class.Container->IsPointer)
    return First;
  const Step *Place = Address.place();
  const Type *Element = Class.Element->Element;
  return Mem.withStep(
      {First.Number, Address.Trail},
      {.Is = Step::Elements,
       .At = At,
       .Named = Place            ? Place->Named
                : Address.root() ? Address.root()->Named
                                 : nullptr,
       .Ty = Element,
       .Start = First.Number,
       .Size = Make.scale(countOf(Address, At).Number, Element->Size)});
}

Value Library::unwrap(const Argument &A, const Site *At) {
  const Type *Ty = A.Ty->nonReference();
  if (!A.V || (A.Ty == Ty && !Ty->isAggregate()) || Ty->Is == Type::Array)
    return A.V;
  // An iterator of a contiguous container holds its pointer and nothing else.
  if (Ty->Size != 8)
    return {};
  return Mem.load(A.V,
                  Ty->Container             ? Ty->Element
                  : Ty->Is == Type::Pointer ? Ty
                                            : &ir::VoidPointer,
                  At);
}

static Content contentOf(const Argument &A) {
  return A.Source ? A.Source->Holds : Content::Data;
}

/// Takes the elements from the arguments of a constructor, `assign` or `=`.
void Library::assignContainer(const Type &Class, const Call &C) {
  Value Self = C.This.V, Count, Listed;
  Content Leaves = Content::Data;
  const Argument &First = C.Arguments[0];
  const Type *Given = First.Ty->nonReference();
  if (Given->Container && !Given->Container->IsPointer &&
      !Given->Container->IsFunction && First.V) {
    Value Source = elementsOf(First.V, *Given, C.At);
    Count = countOf(First.V, C.At);
    bool IsMoved = First.Ty != Given && !Given->IsConst;
    if (IsMoved && Given->Container->Space == Class.Container->Space) {
      Mem.store(Self, Class.Element, Source);
      return setCount(Self, Count);
    }
    Run.emit({.Is = Event::Read, .Address = Source}, C.At);
    Caller.exposeContents({.Address = Source, .At = C.At});
  } else if (First.Ty->Is == Type::Integer) {
    Count = First.V;
    bool HasFiller =
        C.Arguments.size() > 1 && !C.Arguments[1].Source->IsDefault;
    Leaves = HasFiller ? contentOf(C.Arguments[1]) : Content::Zeros;
  } else if (First.V && First.Source->IsList) {
    Count = countOf(First.V, C.At);
    Listed = Mem.load(First.V, &ir::VoidPointer, C.At);
  } else {
    if (First.Ty->Is == Type::Pointer &&
        Class.Container->Space == MemorySpace::Pageable)
      Run.emit({.Is = Event::Read, .IsDirect = true, .Address = First.V}, C.At);
    for (const Argument &A : C.Arguments)
      Caller.exposeArgument(A, true, C);
  }
  setCount(Self, Count);
  Value Elements = elementsOf(Self, Class, C.At);
  Run.emit({.Is = Leaves == Content::Data ? Event::Write : Event::Fill,
            .Leaves = Leaves,
            .Address = Elements},
           C.At);
  if (Listed)
    Mem.copyBytes(Elements, Listed,
                  Make.scale(Count.Number, Class.Element->Element->Size));
  else
    Mem.forget(Elements);
}

void Library::constructContainer(const Type &Class, const Call &C) {
  const model::Container &Model = *Class.Container;
  if (Model.IsFunction)
    return holdFunction(C);
  if (Model.IsPointer) {
    Value Target =
        C.Arguments.empty() ? Run.constant(0) : unwrap(C.Arguments[0], C.At);
    return Mem.store(C.This.V, Class.Element,
                     {Run.numberOf(Target), Target.Trail});
  }
  const Type *Element = Class.Element->Element;
  Mem.store(C.This.V, Class.Element,
            allocate(Model.Space, std::max(Model.Alignment, Element->Alignment),
                     {}, Content::Zeros, Element, C.At,
                     /*MayBeNull=*/C.Arguments.empty()));
  setCount(C.This.V, Run.constant(0));
  if (!C.Arguments.empty())
    assignContainer(Class, C);
}

Value Library::callContainer(const Type &Class, model::Method Method,
                             const Call &C) {
  using enum model::Method;
  Value Self = C.This.V;
  if (Class.Container->IsFunction) {
    if (Method == Call)
      return Caller.forward({Self, &Class}, C);
    if (Method == Assign)
      holdFunction(C);
    return Method == Assign ? Self : unknownResult(C);
  }
  // The library's own code knows nothing of the two cells.
  if (Method == Other || Method == Call ||
      (Class.Container->IsPointer && Method != Begin && Method != Element))
    return Caller.callUnseen(C);

  const Type *Held = Class.Element->Element;
  Value Count = Class.Container->IsPointer ? Value() : countOf(Self, C.At);
  auto At = [&](const Term *Index) {
    return Run.offsetBy(elementsOf(Self, Class, C.At), Index, Held, C.At);
  };
  auto Yield = [&](Value Address) {
    if (!C.Slot)
      return Address;
    Mem.store(C.Slot, Class.Element, Address);
    return C.Slot;
  };
  switch (Method) {
  case Begin:
    return Yield(At(Make.constant(0)));
  case End:
    return Yield(At(Count.Number));
  case Last:
    return Yield(At(Make.add(Count.Number, -1)));
  case Element:
    return Yield(At(Run.numberOf(
        !C.Arguments.empty() && C.Arguments[0].Ty->Is == Type::Reference
            ? Mem.load(C[0], C.Arguments[0].Ty->Element, nullptr)
            : C[0])));
  case Size:
    return Count;
  case IsEmpty:
    return {Make.isZero(Count.Number)};
  case Resize:
    setCount(Self, C[0]);
    if (C.Arguments.size() > 1)
      Run.emit({.Is = Event::Write,
                .Leaves = contentOf(C.Arguments[1]),
                .Address = At(Make.constant(0))},
               C.At);
    return {};
  case Assign:
    assignContainer(Class, C);
    return Self;
  case Append: {
    setCount(Self, {Make.add(Count.Number, 1)});
    Value New = At(Count.Number);
    Run.emit({.Is = Event::Write, .Address = New}, C.At);
    bool IsCopied = C.Arguments.size() == 1 &&
                    isSame(C.Arguments[0].Ty->nonReference(), Held);
    if (IsCopied && Held->isAggregate())
      Mem.copy(New, C[0], Held, C.At);
    else if (IsCopied)
      Run.store(New, Held, Mem.load(C[0], Held, nullptr), C.At);
    else
      for (const Argument &A : C.Arguments)
        Caller.exposeContents(
            {.Address = A.V, .Size = A.Ty->nonReference()->Size, .At = C.At});
    if (!IsCopied)
      Mem.forget(New, Held->Size);
    return New;
  }
  case Clear:
    setCount(Self, Run.constant(0));
    return {};
  case Reserve:
    Run.emit({.Is = Event::Reserve, .Address = Self}, nullptr);
    return {};
  default:
    llvm_unreachable("not a vector's method");
  }
}

} // namespace cuplumb::analysis
