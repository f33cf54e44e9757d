#include "Builder.h"
#include "llvm/ADT/MapVector.h"

using namespace llvm;
using namespace cuplumb::ir;

namespace cuplumb::test {

static const Type FloatType = {Type::Floating, 4, 4, nullptr, "float", 1};
static const Type Float4Type = {Type::Record, 16, 16, nullptr, "float4", 2};
const Type *const Builder::Int = &IntType;
const Type *const Builder::Float = &FloatType;
const Type *const Builder::Float4 = &Float4Type;

void Builder::startFile(StringRef Path) {
  Files.push_back({Storage.keep(SourceFile{Path, hashOf(Path)})});
}

const Site *Builder::nextLine() {
  ++Line;
  return Storage.keep(Site{hashOf(Line), file().Source, {Line, 1}});
}

Code Builder::make(Node N, ArrayRef<Code> Operands) {
  N.Ty = N.Ty ? N.Ty : &VoidType;
  N.At = nextLine();
  N.Operands = Storage.keepAll(Operands);
  return Storage.keep(N);
}

const Type *Builder::pointerTo(const Type *Element) {
  StringRef Name = Storage.keepText(Element->Name.str() + " *");
  return Storage.keep(Type{Type::Pointer, 8, 8, Element, Name, hashOf(Name)});
}

const Type *Builder::arrayOf(const Type *Element, int64_t Count) {
  StringRef Name =
      Storage.keepText(Element->Name.str() + "[" + itostr(Count) + "]");
  return Storage.keep(Type{Type::Array, Element->Size * Count,
                           Element->Alignment, Element, Name, hashOf(Name)});
}

Code Builder::variable(Decl D) {
  D.At = nextLine();
  D.Alignment = std::max(D.Alignment, D.Ty->Alignment);
  Variables.push_back(Storage.keep(D));
  return make({.Is = Op::Variable,
               .Number = int64_t(Variables.size() - 1),
               .Ty = D.Ty});
}

Code Builder::parameter(StringRef Name, const Type *Ty) {
  return variable({.Is = Decl::Parameter, .Name = Name, .Ty = Ty});
}

Code Builder::local(StringRef Name, const Type *Ty, unsigned Alignment) {
  return variable({.Name = Name, .Ty = Ty, .Alignment = Alignment});
}

Code Builder::global(StringRef Name, const Type *Ty) {
  Decl D{.Is = Decl::Static,
         .Name = Name,
         .At = nextLine(),
         .Ty = Ty,
         .Alignment = Ty->Alignment,
         .Key = hashOf(Name),
         .Space = MemorySpace::Pageable,
         .IsExposed = true};
  return make({.Is = Op::Static, .Ty = Ty, .Named = Storage.keep(D)});
}

Code Builder::value(Code C) {
  if (C->Is < Op::Variable || C->Is > Op::After)
    return C;
  if (C->Ty->Is == Type::Array)
    return make({.Is = Op::AddressOf, .Ty = pointerTo(C->Ty->Element)}, C);
  return make({.Is = Op::Load, .Ty = C->Ty}, C);
}

Code Builder::dereference(Code Pointer) {
  return make({.Is = Op::Dereference, .Ty = Pointer->Ty->Element},
              value(Pointer));
}

Code Builder::element(Code Array, Code Index) {
  return make({.Is = Op::Element, .Ty = Array->Ty->Element},
              {Array, value(Index)});
}

Code Builder::number(int64_t N) { return make({.Number = N, .Ty = Int}); }

Code Builder::addressOf(Code Place) {
  return make({.Is = Op::AddressOf, .Ty = pointerTo(Place->Ty)}, Place);
}

Code Builder::binary(Operator Computes, Code Left, Code Right) {
  Left = value(Left);
  return make({.Is = Op::Binary,
               .Computes = Computes,
               .Ty = Computes >= Operator::Equal ? &BoolType : Left->Ty},
              {Left, value(Right)});
}

Code Builder::cast(const Type *Pointee, Code Pointer) {
  return make({.Is = Op::Retype,
               .Ty = pointerTo(Pointee),
               .Other = Pointer->Ty->Element},
              value(Pointer));
}

Code Builder::isAligned(Code Pointer, unsigned Alignment) {
  Code Bits = make(
      {.Is = Op::ToInteger, .Ty = &SizeType, .Other = Pointer->Ty->Element},
      value(Pointer));
  return binary(Operator::Equal,
                binary(Operator::And, Bits, number(Alignment - 1)), number(0));
}

Code Builder::call(const Function *Callee, ArrayRef<Code> Arguments) {
  SmallVector<Argument> Given;
  for (auto [Each, Parameter] : zip_equal(Arguments, Callee->Parameters))
    Given.push_back({value(Each), Parameter->Ty, nextLine()});
  CallSite Written{.Begin = nextLine(),
                   .Arguments = Storage.keepAll<Argument>(Given)};
  return make({.Is = Op::Call,
               .Ty = Callee->Result,
               .Callee = Callee,
               .Call = Storage.keep(Written)});
}

Code Builder::assign(Code Place, Code Value) {
  return make({.Is = Op::Assign, .Ty = Place->Ty}, {Place, value(Value)});
}

Code Builder::when(Code Test, Code Then, Code Else) {
  return make({.Is = Op::If}, {value(Test), Then, Else});
}

Code Builder::returns(Code Value) {
  return make({.Is = Op::Return}, {value(Value), nullptr});
}

Code Builder::readWide(Code Pointer) {
  return value(dereference(cast(Float4, Pointer)));
}

Code Builder::cudaMalloc(Code Variable, int64_t Bytes) {
  return call(
      declare({.Name = "cudaMalloc"}, {pointerTo(&VoidPointer), &SizeType}),
      {cast(&VoidPointer, addressOf(Variable)), number(Bytes)});
}

Code Builder::cudaMemcpy(Code To, Code From, int64_t Bytes, CopyKind Kind) {
  return call(declare({.Name = "cudaMemcpy"},
                      {&VoidPointer, &VoidPointer, &SizeType, Int}),
              {cast(&VoidType, To), cast(&VoidType, From), number(Bytes),
               number(int64_t(Kind))});
}

Function *Builder::complete(Function F, ArrayRef<const Decl *> Given) {
  F.QualifiedName = F.Name;
  F.At = F.IsLibrary ? nullptr : nextLine();
  F.IsMain = F.Name == "main";
  F.Result = F.Result ? F.Result : &VoidType;
  F.Parameters = Storage.keepAll(Given);
  F.Module = file().Source->Id;
  F.Symbol = hashOf(F.Name);
  return Storage.keep(F);
}

const Function *Builder::declare(Function F,
                                 ArrayRef<const Type *> Parameters) {
  if (std::optional<model::Call> Meaning = model::findCall(F.Name)) {
    F.Model = model::Row{*Meaning};
    F.IsLibrary = true;
  }
  SmallVector<const Decl *> Given;
  for (const Type *Ty : Parameters)
    Given.push_back(Storage.keep(Decl{.Is = Decl::Parameter, .Ty = Ty}));
  return complete(F, Given);
}

const Function *Builder::define(Function F, ArrayRef<Code> Statements) {
  std::vector<const Decl *> Own = std::exchange(Variables, {});
  F.Index = file().Bodies.size();
  const Function *Defined =
      complete(F, ArrayRef(Own).take_while(
                      [](const Decl *D) { return D->Is == Decl::Parameter; }));
  SmallVector<Code> All;
  for (size_t I = Defined->Parameters.size(); I < Own.size(); ++I)
    All.push_back(make({.Is = Op::Declare,
                        .Number = int64_t(I),
                        .Ty = Own[I]->Ty,
                        .Named = Own[I]}));
  append_range(All, Statements);
  Files.back().Bodies.push_back(
      {Defined, make({.Is = Op::Block}, All), unsigned(Own.size())});
  return Defined;
}

IndexedFunction Builder::describe(const Body &B) {
  const Function &F = *B.Of;
  IndexedFunction Entry{.Symbol = F.Symbol,
                        .Id = hashOf(F.Symbol, F.pattern()),
                        .Runs = F.Runs,
                        .Links = Linkage::External,
                        .Name = F.Name,
                        .IsMain = F.IsMain,
                        .IsKernel = F.IsKernel,
                        .IsOwn = true};
  MapVector<const Function *, unsigned> Calls;
  for (SmallVector<Code> Rest = {B.Code}; !Rest.empty(); ++Entry.Size) {
    Code N = Rest.pop_back_val();
    if (N->Callee && !N->Callee->IsLibrary)
      ++Calls[N->Callee];
    forEachChild(*N, [&](const Node &Child) { Rest.push_back(&Child); });
  }
  SmallVector<Reference> References;
  for (auto [Callee, Count] : Calls)
    References.push_back(
        {Callee->Index, Callee->Symbol, Count, Callee->Runs == Side::Device});
  Entry.References = Storage.keepAll<Reference>(References);
  return Entry;
}

StringRef Builder::imageOf(const File &F) {
  std::vector<IndexedFunction> Functions;
  Functions.reserve(F.Bodies.size());
  for (const Body &B : F.Bodies)
    Functions.push_back(describe(B));
  std::string Bodies = Writer::write(Module{F.Bodies});
  std::string Listing =
      Writer::write(Index{.Module = F.Source->Id,
                          .CodeDigest = hashOf(StringRef(Bodies)),
                          .HasHostCode = true,
                          .HasDeviceCode = true,
                          .Functions = Functions,
                          .Files = F.Source});
  return Storage.keepText(Writer::write(Image{Listing, Packed(Bodies)}));
}

LinkResults Builder::linkAll(unsigned InlineLimit) {
  std::vector<LinkUnit> Units;
  Units.reserve(Files.size());
  for (const File &F : Files)
    Units.push_back({.File = F.Source->Path, .Modules = {imageOf(F)}});
  LinkServices InProcess;
  return link(Units, {.InlineLimit = InlineLimit, .WantsObligations = true},
              InProcess);
}

std::vector<std::string> checksOf(const LinkResults &Results, size_t Unit) {
  std::vector<std::string> Names;
  for (const Finding &F : Results.Units[Unit].Findings)
    Names.push_back(allChecks()[F.Check].Name.str());
  return Names;
}

std::vector<Verdict> verdictsOf(const LinkResults &Results) {
  std::vector<Verdict> Verdicts;
  Verdicts.reserve(Results.Obligations.size());
  for (const Obligation &Each : Results.Obligations)
    Verdicts.push_back(Each.Ends);
  return Verdicts;
}

} // namespace cuplumb::test
