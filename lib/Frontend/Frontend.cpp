// Lowers the unit's own definitions and all that they lead to, and indexes
// them.

#include "Definitions.h"
#include "Lowering.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/TimeProfiler.h"

using namespace clang;
using namespace cuplumb::ir;

namespace cuplumb::frontend {
namespace {

/// Reads off a body what the link needs to know without loading it.
class BodyScanner {
public:
  explicit BodyScanner(IndexedFunction &Entry) : Entry(Entry) {}

  void scan(const Node &N);
  llvm::MapVector<const Function *, unsigned> Calls;

private:
  void mentionMethods(const ir::Type *Ty, bool WithOverriders);

  IndexedFunction &Entry;
};

} // namespace

void BodyScanner::mentionMethods(const ir::Type *Ty, bool WithOverriders) {
  if (!Ty || !Ty->Inside)
    return;
  for (const Function *Operator : Ty->Inside->CallOperators)
    Calls.try_emplace(Operator);
  if (WithOverriders)
    for (const Function *Overrider : Ty->Inside->Overriders)
      Calls.try_emplace(Overrider);
}

void BodyScanner::scan(const Node &N) {
  ++Entry.Size;
  Entry.Digest = hashOf(Entry.Digest, uint64_t(N.Is), N.Number, N.Ty->Size,
                        N.Callee ? N.Callee->Symbol : 0);
  if (N.Callee) {
    bool IsCalled =
        N.Is == Op::Static || (N.Call && N.Call->Is != CallSite::Virtual);
    Calls[N.Callee] += IsCalled;
    Entry.Stores |= N.Callee->Model && std::holds_alternative<model::Atomic>(
                                           N.Callee->Model->Meaning);
  }
  if (N.Is == Op::Declare || N.Is == Op::Allocate || N.Is == Op::Emplace)
    mentionMethods(N.Is == Op::Allocate ? N.Other : N.Ty, true);
  if (N.Call)
    for (const Argument &A : N.Call->Arguments)
      mentionMethods(A.Ty->nonReference(), false);
  if (N.Is == Op::Binary || N.Is == Op::Update)
    Entry.Rounds |= llvm::is_contained({Operator::And, Operator::Remainder,
                                        Operator::Divide, Operator::ShiftRight},
                                       N.Computes);
  if (N.Is == Op::Assign || N.Is == Op::Update)
    Entry.Stores |= N[0]->Is != Op::Variable || N[0]->Ty->Is == ir::Type::Void;
  Entry.Casts |= N.Is == Op::ToInteger || N.Is == Op::Retype;
  forEachChild(N, [&](const Node &Child) { scan(Child); });
}

static ir::Linkage linkageOf(ASTContext &Context, const FunctionDecl *F) {
  if (!F || !F->isExternallyVisible())
    return ir::Linkage::Internal;
  if (F->getTemplateSpecializationKind() == TSK_ImplicitInstantiation ||
      F->isInlined())
    return ir::Linkage::Inline;
  return ir::Linkage::External;
}

/// Whether its text asks for `__CUDA_ARCH__`, so that each side has its own
/// body.
static bool differsBySide(ASTContext &Context, const FunctionDecl *F) {
  const SourceManager &Sources = Context.getSourceManager();
  return F && F->getBody() &&
         Lexer::getSourceText(
             Sources.getExpansionRange(F->getBody()->getSourceRange()), Sources,
             Context.getLangOpts())
             .contains("__CUDA_ARCH__");
}

static IndexedFunction describe(Entities &Module, const DeclaratorDecl *Source,
                                const Body &Lowered,
                                const OwnDefinitions &Own) {
  const Function &F = *Lowered.Of;
  const auto *Declared = dyn_cast<FunctionDecl>(Source);
  IndexedFunction Entry{.Symbol = F.Symbol,
                        .Id = hashOf(F.Symbol, F.pattern()),
                        .Slot = F.Slot,
                        .Runs = F.Runs,
                        .IsLibrary = F.IsLibrary,
                        .IsMain = F.IsMain,
                        .IsKernel = F.IsKernel,
                        .IsLambda = F.IsLambda};
  BodyScanner Scanner(Entry);
  if (Lowered.Code)
    Scanner.scan(*Lowered.Code);
  SmallVector<Reference> References;
  for (auto [Callee, Calls] : Scanner.Calls) {
    if (Callee->Index == Function::Undefined && Callee->IsLibrary)
      continue;
    References.push_back(
        {Callee->Index, Callee->Symbol, Calls, Callee->Runs == Side::Device});
    // Only a name that is not defined here is searched for in other files.
    if (Callee->Index != Function::Undefined)
      continue;
    References.back().Name = Callee->QualifiedName;
    References.back().IsModelled =
        Callee->Model && model::findCall(Callee->QualifiedName);
  }
  Entry.References = Module.Storage.keepAll<Reference>(References);
  if (F.IsLibrary)
    return Entry;

  Entry.Links = !Declared && Module.isSharedConstant(cast<VarDecl>(Source))
                    ? ir::Linkage::External
                    : linkageOf(Module.Context, Declared);
  Entry.Header = Module.headerOf(Source);
  Entry.IsInHeader = !Module.Places.isInMainFile(Source->getLocation());
  Entry.IsAnnounced =
      Declared && (Declared->getPreviousDecl() || Declared->isExternC());
  Entry.IsInitializer = !Declared;
  Entry.TakesFunction = any_of(F.Parameters, [](const ir::Decl *Each) {
    return Each->Ty->isPointerLike() &&
           is(Each->Ty->Element, ir::Type::Callable);
  });
  Entry.IsOwn =
      Declared ? Own.Functions.contains(Declared) || F.IsLambda : true;
  Entry.IsUninstantiated = Module.Options.Uninstantiated.contains(Declared);
  if (Entry.Links == ir::Linkage::External)
    Entry.Name = F.QualifiedName;
  if (F.Runs == Side::Either && differsBySide(Module.Context, Declared))
    Entry.Id = combine(Entry.Id, Module.Context.getLangOpts().CUDAIsDevice);
  bool GivesPointer = F.Result->Is == ir::Type::Pointer;
  Entry.MayAllocate = GivesPointer || (F.Result->Is == ir::Type::Integer &&
                                       F.Parameters.size() >= 2);
  Entry.Casts &= GivesPointer;
  Entry.Rounds |= F.AlignmentParameter != model::None;
  return Entry;
}

} // namespace cuplumb::frontend

std::string cuplumb::lowerToModule(ASTContext &Context,
                                   const FrontendOptions &Options) {
  using namespace frontend;
  llvm::TimeTraceScope Scope("cuplumb front end");
  Entities Module(Context, Options);
  OwnDefinitions Own = findOwnDefinitions(Context, Module.Places, Options);
  for (const FunctionDecl *F : Own.Functions)
    if (Module.holds(sideOf(F)))
      Module.function(F);
  for (const VarDecl *D : Own.Variables) {
    if (Module.isSharedConstant(D) &&
        !Module.withLeaves(D->getType())->HoldsPointers) {
      Module.initializerOf(D);
      continue;
    }
    if (Module.hasFixedValue(D) &&
        !Module.plainType(D->getType())->HoldsPointers)
      continue;
    Module.declaration(D);
    if (Options.HostCode && D->getInit() && !D->getInit()->isValueDependent() &&
        contentOf(D->getInit()) > Content::Zeros)
      Module.initializerOf(D);
  }

  // The list grows as bodies name further functions.
  std::vector<Body> Bodies;
  while (Bodies.size() < Module.Definitions.size()) {
    auto [Source, Lowered] = Module.Definitions[Bodies.size()];
    Lowering Each(Module, *Lowered);
    Bodies.push_back(isa<VarDecl>(Source)
                         ? Each.lowerInitializer(cast<VarDecl>(Source))
                         : Each.lowerFunction(cast<FunctionDecl>(Source)));
    Lowered->HasErrors = Each.HasErrors;
  }
  std::vector<IndexedFunction> Functions;
  for (auto [Defined, Lowered] : llvm::zip(Module.Definitions, Bodies))
    Functions.push_back(describe(Module, Defined.Source, Lowered, Own));

  std::string Code = Writer::write(ir::Module{Bodies});
  std::string Listing = Writer::write(
      Index{Options.Module, hashOf(StringRef(Code)), Options.HostCode,
            Options.DeviceCode,
            Context.getLangOpts().CUDAIsDevice ? Side::Device : Side::Host,
            Functions, Module.Fields, Module.Places.files()});
  Image Whole{Listing, Packed(Code)};
  if (Options.Compresses)
    Whole.Code.compress(Module.Storage);
  return Writer::write(Whole);
}
