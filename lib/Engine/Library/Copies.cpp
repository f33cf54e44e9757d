// Calls that copy memory, with their operands in arguments, in a description or
// in arrays.

#include "cuplumb/Engine/Library.h"

using namespace llvm;

namespace cuplumb::analysis {

/// Of a longer batch, one arbitrary copy stands for all.
constexpr int64_t MaxBatch = 16;

/// One flag stands for all streams, which errs on the quiet side.
Object *Library::captureFlag() {
  static const Decl Flag{.Is = Decl::Static,
                         .Name = "capturing",
                         .Ty = &ir::IntType,
                         .Key = ir::hashOf(StringRef("capturing"))};
  return Mem.staticVariable(Flag);
}

void Library::noteCopy(CopyCall Copy, const Call &C) {
  if (Copy.Model.InGraph)
    Copy.Recorded = Make.constant(1);
  else if (nameOf(C).contains("Async"))
    Copy.Recorded = Mem.loadAt(captureFlag(), 0, &ir::IntType, nullptr).Number;
  const Term *Size = Copy.Model.Rows ? nullptr : Copy.Size.Number;
  // Pointers that travel to the other side may be used there unseen.
  if (Copy.From && !Copy.Model.Direct)
    append_range(Mem.Lost, Mem.pointersAt(Copy.From, Size ? Size->constant()
                                                          : std::nullopt));
  Run.emit({.Is = Event::Copy,
            .IsDirect = Copy.Model.Direct,
            .Operation = nameOf(C),
            .Copied = Make.keep(Copy)},
           C.At);
  if (!Copy.To)
    return;
  Mem.copyBytes(Copy.To, Copy.From, Size);
  Run.flushLost();
  // The elements of a buffer are not the field that points to it.
  if (const Step *Place = Copy.To.place();
      !Place || Place->Is <= Step::Member || is(Place->Ty, Type::Pointer))
    Run.noteUnknownStore(Copy.To, nullptr);
}

Value Library::perform(const model::Copy &M, Call &C) {
  CopyCall Copy{M, C[M.To], C[M.From], C[M.Size],
                M.KindArg == model::None ? Make.constant(int64_t(M.Kind))
                                         : Run.numberOf(C[M.KindArg])};
  auto Spelled = [&](model::Arg Position) {
    const ir::Argument *A = size_t(Position) < C.Arguments.size()
                                ? C.Arguments[Position].Source
                                : nullptr;
    return A ? Spelling{A->Editable, A->Text} : Spelling();
  };
  if (!M.Rows && M.Symbol == model::None && M.From == M.To + 1) {
    Copy.ToArgument = Spelled(M.To);
    Copy.FromArgument = Spelled(M.From);
  }
  Copy.KindArgument = Spelled(M.KindArg);
  if (Copy.Size && C[M.Count])
    Copy.Size.Number = Make.multiply(Copy.Size.Number, C[M.Count].Number);
  if (M.Pitched) {
    Copy.ToPitch = Copy.To ? C[M.To + 1] : Value();
    Copy.FromPitch = Copy.From ? C[M.From + 1] : Value();
    Copy.Height = C[M.Size + 1];
  }
  if (Value &Named = M.Symbol == M.To ? Copy.To : Copy.From;
      M.Symbol != model::None && Named) {
    Run.emit({.Is = Event::SymbolUse, .Address = Named, .Operation = nameOf(C)},
             C.At);
    if (Value Offset = C[M.SymbolOffset])
      Named.Number = Make.add(Named.Number, Offset.Number);
  }
  noteCopy(Copy, C);
  return M.Direct ? Copy.To : unknownResult(C);
}

Value Library::loadField(Value Record, const Type *Ty, StringRef Path,
                         const Site *At) {
  for (StringRef Name : split(Path, '.')) {
    if (!Record || !Ty || !Ty->Inside)
      return {};
    const auto *Found = find_if(Ty->Inside->Fields,
                                [&](const Decl *F) { return F->Name == Name; });
    if (Found == Ty->Inside->Fields.end())
      return {};
    Record = {Make.add(Record.Number, (*Found)->Offset)};
    Ty = (*Found)->Ty;
  }
  return Mem.load(Record, Ty, At);
}

Value Library::perform(const model::DescribedCopy &M, Call &C) {
  if (!C[M.Description])
    return Caller.callUnseen(C);
  auto Field = [&](StringRef Path) {
    return loadField(C[M.Description], C.Arguments[M.Description].Ty->Element,
                     Path, C.At);
  };
  CopyCall Copy{{.Rows = true, .InGraph = M.InGraph},
                Field("dstPtr.ptr"),
                Field("srcPtr.ptr")};
  Value Kind = Field("kind");
  if (Copy.To) {
    Copy.Kind =
        Kind ? Kind.Number : Make.constant(int64_t(CopyKind::DeviceToDevice));
  } else {
    // The driver's form says of each side whether it is host (1), device (2),
    // an array (3) or to be inferred (4).
    std::optional<int64_t> From =
        Run.numberOf(Field("srcMemoryType"))->constant();
    std::optional<int64_t> To =
        Run.numberOf(Field("dstMemoryType"))->constant();
    if (!From || !To)
      return Caller.callUnseen(C);
    Copy.From =
        From == 3 ? Value() : Field(From == 1 ? "srcHost" : "srcDevice");
    Copy.To = To == 3 ? Value() : Field(To == 1 ? "dstHost" : "dstDevice");
    Copy.Kind =
        Make.constant(From == 4 || To == 4 ? int64_t(CopyKind::Default)
                                           : 2 * (From != 1) + (To != 1));
  }
  noteCopy(Copy, C);
  return unknownResult(C);
}

Value Library::perform(const model::BatchCopy &M, Call &C) {
  Value Count = C[M.IsDescribed ? 0 : 3];
  if (!Count || !C[0] || !C[1] || !C[2])
    return Caller.callUnseen(C);
  SmallVector<const Term *, 4> Indices;
  if (Count.Number->constant() && Count.Number->Value <= MaxBatch)
    for (int64_t Index = 0; Index < Count.Number->Value; ++Index)
      Indices.push_back(Make.constant(Index));
  else
    Indices.push_back(Make.symbol({.Varies = true, .In = Mem.InLoop}));
  for (const Term *Index : Indices) {
    auto Entry = [&](model::Arg Array, StringRef Field = "") {
      const Type *Ty = C.Arguments[Array].Ty->Element;
      Value Address = Run.offsetBy(C[Array], Index, Ty, C.At);
      return Field.empty() ? Mem.load(Address, Ty, C.At)
                           : loadField(Address, Ty, Field, C.At);
    };
    CopyCall Copy = M.IsDescribed ? CopyCall{{.Rows = true},
                                             Entry(1, "dst.op.ptr.ptr"),
                                             Entry(1, "src.op.ptr.ptr")}
                                  : CopyCall{{}, Entry(0), Entry(1), Entry(2)};
    Copy.Kind = Make.constant(int64_t(CopyKind::Default));
    noteCopy(Copy, C);
  }
  return unknownResult(C);
}

} // namespace cuplumb::analysis
