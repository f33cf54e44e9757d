// Calls that allocate, copy, fill and release memory.

#include "cuplumb/Analysis/Interpreter/Interpreter.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace cuplumb::analysis {

/// A pitch keeps rows fit for any access, of which the widest has 32 bytes.
constexpr unsigned PitchZeros = 5;

Value Interpreter::allocate(MemorySpace Space, unsigned Alignment, Value Size,
                            Content Initially, QualType Element,
                            const Expr *Site) {
  if (Space == MemorySpace::Pageable && On != Side::Host)
    Space = On == Side::Device ? MemorySpace::Device : MemorySpace::Unknown;
  Object *O = Mem.create({.Is = Object::Allocation,
                          .Space = Space,
                          .Initially = Initially,
                          .IsNew = true,
                          .Site = Site->getExprLoc(),
                          .Type = Element});
  return Mem.place(O, Alignment,
                   {.Is = Step::Allocated,
                    .Expression = Site,
                    .Type = Element,
                    .Size = Size.Number});
}

/// The type that an argument has under its casts to `void *` or `void **`.
static QualType writtenType(const Expr *E) {
  if (!E)
    return {};
  const Expr *Inner = E->IgnoreParenCasts();
  return Inner->getType()->isPointerType() ? Inner->getType()->getPointeeType()
                                           : QualType();
}

void Interpreter::writeThrough(const Argument &Target, Value V,
                               const Expr *Site) {
  if (!Target.V)
    return;
  emit({.Is = Event::Write, .IsDirect = true, .Address = Target.V}, Site);
  if (const Step *Place = Target.V.place();
      Place && V.root() && !V.root()->KnownAs)
    V.root()->KnownAs = Place->Decl;
  storeScalar(Target.V, Code.Context.VoidPtrTy, V, Site);
}

Value Interpreter::apply(const model::Allocate &M, Call &C) {
  Value Size = C[M.Size];
  if (Size && C[M.Count])
    Size.Number = Make.multiply(Size.Number, C[M.Count].Number);
  bool HasOut = size_t(M.Out) < C.Arguments.size();
  QualType Pointer =
      HasOut ? writtenType(C.Arguments[M.Out].Source) : C.ResultType;
  QualType Element = !Pointer.isNull() && Pointer->isPointerType()
                         ? Pointer->getPointeeType()
                         : QualType();
  // A user's allocator that states no alignment is trusted like malloc.
  unsigned Alignment = M.Alignment ? M.Alignment : 16;
  if (Value Asked = C[M.AlignmentArg])
    Alignment =
        std::max(Alignment, 1U << std::min<unsigned>(Asked.Number->Zeros, 12));
  Value Address = allocate(M.Space, Alignment, Size,
                           M.Zeroed      ? Content::Zeros
                           : M.Alignment ? Content::Nothing
                                         : Content::Unknown,
                           Element, C.Site);
  if (!HasOut)
    return Address;
  writeThrough(C.Arguments[M.Out], Address, C.Site);
  if (Value Pitch = C[M.Pitch]) {
    if (M.Pitch == M.Out)
      Pitch = {Make.add(Pitch.Number, 8)};
    writeThrough({Pitch}, {Mem.fresh(PitchZeros)}, C.Site);
  }
  return unknown(C.ResultType, C.Site);
}

Value Interpreter::apply(const model::Release &M, Call &C) {
  emit({.Is = Event::Release,
        .Expects = M.Space,
        .Address = C[0],
        .Operation = C.Callee->getName()},
       C.Site);
  return unknown(C.ResultType, C.Site);
}

void Interpreter::noteCopy(const CopyCall &Copy, const Call &C) {
  const Term *Size = Copy.Model.Rows ? nullptr : Copy.Size.Number;
  // Pointers that travel to the other side may be used there unseen.
  if (Copy.From && !Copy.Model.Direct)
    append_range(Mem.Lost, Mem.pointersAt(Copy.From, Size ? Size->constant()
                                                          : std::nullopt));
  emit({.Is = Event::Copy,
        .IsDirect = Copy.Model.Direct,
        .Operation = C.Callee->getName(),
        .Copied = Make.keep(Copy)},
       C.Site);
  if (!Copy.To)
    return;
  Mem.copyBytes(Copy.To, Copy.From, Size);
  flushLost();
  Shared.Held.noteStore(holderOf(Copy.To), {});
}

Value Interpreter::apply(const model::Copy &M, Call &C) {
  CopyCall Copy{M,
                C[M.To],
                C[M.From],
                C[M.Size],
                M.KindArg == model::None ? Make.constant(int64_t(M.Kind))
                                         : numberOf(C[M.KindArg]),
                true};
  if (Copy.Size && C[M.Count])
    Copy.Size.Number = Make.multiply(Copy.Size.Number, C[M.Count].Number);
  if (Value &Named = M.Symbol == M.To ? Copy.To : Copy.From;
      M.Symbol != model::None && Named) {
    emit({.Is = Event::SymbolUse,
          .Address = Named,
          .Operation = C.Callee->getName()},
         C.Site);
    if (Value Offset = C[M.SymbolOffset])
      Named.Number = Make.add(Named.Number, Offset.Number);
  }
  noteCopy(Copy, C);
  return M.Direct ? Copy.To : unknown(C.ResultType, C.Site);
}

Value Interpreter::loadField(Value Record, QualType Type, StringRef Path,
                             const Expr *Site) {
  for (StringRef Name : llvm::split(Path, '.')) {
    const RecordDecl *Owner = Type->getAsRecordDecl();
    if (!Owner || !Record)
      return {};
    auto Found = find_if(Owner->fields(), [&](const FieldDecl *F) {
      return F->getName() == Name;
    });
    if (Found == Owner->field_end())
      return {};
    Record = {Make.add(Record.Number, Code.offsetOf(*Found))};
    Type = Found->getType();
  }
  return Mem.load(Record, Type, Site->getExprLoc());
}

Value Interpreter::apply(const model::DescribedCopy &M, Call &C) {
  if (!C[M.Description])
    return callUnseen(C);
  auto Field = [&](const Twine &Path) {
    return loadField(C[M.Description],
                     C.Arguments[M.Description].Type->getPointeeType(),
                     Path.str(), C.Site);
  };
  CopyCall Copy{{.Rows = true}, Field("dstPtr.ptr"), Field("srcPtr.ptr")};
  Value Kind = Field("kind");
  if (Copy.To) {
    Copy.Kind =
        Kind ? Kind.Number : Make.constant(int64_t(CopyKind::DeviceToDevice));
  } else {
    // The driver's form says of each side whether it is host (1), device (2),
    // an array (3) or to be inferred (4).
    std::optional<int64_t> From = numberOf(Field("srcMemoryType"))->constant();
    std::optional<int64_t> To = numberOf(Field("dstMemoryType"))->constant();
    if (!From || !To)
      return callUnseen(C);
    Copy.From =
        From == 3 ? Value() : Field(From == 1 ? "srcHost" : "srcDevice");
    Copy.To = To == 3 ? Value() : Field(To == 1 ? "dstHost" : "dstDevice");
    Copy.Kind =
        Make.constant(From == 4 || To == 4 ? int64_t(CopyKind::Default)
                                           : 2 * (From != 1) + (To != 1));
  }
  noteCopy(Copy, C);
  return unknown(C.ResultType, C.Site);
}

Value Interpreter::apply(const model::Fill &M, Call &C) {
  if (size_t(M.Value) >= C.Arguments.size())
    return callUnseen(C);
  Value Target = unwrap(C.Arguments[0], C.Site), Size = C[M.Size];
  if (!Target)
    return callUnseen(C);
  bool IsZero = contentOf(C.Arguments[M.Value].Source) == Content::Zeros;
  emit({.Is = Event::Fill,
        .IsDirect = M.Direct,
        .Leaves = IsZero ? Content::Zeros : Content::Constant,
        .Expects = M.OnDevice ? MemorySpace::Device : MemorySpace::Unknown,
        .Address = Target,
        .Size = Size,
        .Operation = C.Callee->getName()},
       C.Site);
  Mem.forget(Target, Size ? Size.Number->constant() : std::nullopt);
  if (const Step *Place = Target.place();
      IsZero && Size && Place && Place->Start == Target.Number &&
      Place->Size == Size.Number && Place->Is <= Step::Member)
    Mem.zero(Target, Place->Type);
  return C.ResultType->isPointerType() ? Target : unknown(C.ResultType, C.Site);
}

Value Interpreter::apply(const model::Dereference &M, Call &C) {
  for (auto [Position, Is] :
       {std::pair(M.Read, Event::Read), std::pair(M.Written, Event::Write)})
    if (C[Position] && C.Arguments[Position].Type->isPointerType())
      emit({.Is = Is, .IsDirect = true, .Address = C[Position]}, C.Site);
  return callUnseen(C, /*OnlyReads=*/M.Written == model::None);
}

/// The cudaMemoryType that the runtime gives for an address.
const Term *Interpreter::memoryTypeOf(const Term *Address) {
  if (std::optional<AddressChoice> Choice = choiceIn(Make, Address))
    return Make.select(Choice->Test, memoryTypeOf(Choice->Then),
                       memoryTypeOf(Choice->Else));
  const Object *Root = Address->Root;
  switch (Root ? Root->Space : MemorySpace::Unknown) {
  case MemorySpace::Pageable:
  case MemorySpace::Stack:
    return Make.constant(Root->IsRegistered);
  case MemorySpace::Pinned:
  case MemorySpace::Registered:
    return Make.constant(1);
  case MemorySpace::Device:
  case MemorySpace::Symbol:
    return Make.constant(2);
  case MemorySpace::Managed:
    return Make.constant(3);
  default:
    return Mem.fresh();
  }
}

Value Interpreter::apply(const model::Register &, Call &C) {
  SmallVector<const Term *, 2> Work = {numberOf(C[0])};
  while (!Work.empty()) {
    const Term *Address = Work.pop_back_val();
    if (std::optional<AddressChoice> Choice = choiceIn(Make, Address)) {
      Work.append({Choice->Then, Choice->Else});
    } else if (Object *Root = Address->Root) {
      // It holds for the whole run, which errs on the quiet side.
      Root->IsRegistered = true;
      Shared.Held.noteRegistration();
    }
  }
  return unknown(C.ResultType, C.Site);
}

Value Interpreter::apply(const model::Translate &M, Call &C) {
  Value Address = C[1];
  if (!Address)
    return callUnseen(C);
  if (M.FromSymbol)
    emit({.Is = Event::SymbolUse,
          .Address = Address,
          .Operation = C.Callee->getName()},
         C.Site);
  const Object *Root = Address.root();
  if (M.FromSymbol && (!Root || Root->Space != MemorySpace::Symbol))
    Address =
        allocate(MemorySpace::Device, 1, {}, Content::Unknown, {}, C.Site);
  else
    Address = Mem.withStep(Address, {.Is = Step::Mapped, .Expression = C.Site});
  writeThrough(C.Arguments[0], Address, C.Site);
  return unknown(C.ResultType, C.Site);
}

} // namespace cuplumb::analysis
