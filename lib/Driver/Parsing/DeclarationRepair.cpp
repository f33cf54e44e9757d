#include "cuplumb/Driver/Parsing/DeclarationRepair.h"
#include "cuplumb/Driver/Parsing/ExecutionSpaces.h"
#include "cuplumb/Driver/Parsing/LooseMode.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Sema/ParsedAttr.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace cuplumb {

static DeclContextLookupResult namesakesOf(const FunctionDecl *F) {
  return F->getDeclContext()->getRedeclContext()->lookup(F->getDeclName());
}

static bool specializes(const FunctionDecl *F) {
  unsigned Lists = F->getNumTemplateParameterLists();
  return Lists && F->getTemplateParameterList(Lists - 1)->empty();
}

/// What \p New may declare again, or specialize.
static SmallVector<FunctionDecl *> earlierOf(Sema &S, FunctionDecl *New) {
  SmallVector<FunctionDecl *> Found;
  for (NamedDecl *D : namesakesOf(New)) {
    FunctionDecl *Old = D->getAsFunction();
    if (!Old || Old == New || Old->isImplicit())
      continue;
    bool MayBePrimary =
        specializes(New) && isa<FunctionTemplateDecl>(D) &&
        (Old->getNumParams() == New->getNumParams() ||
         any_of(Old->parameters(), std::mem_fn(&Decl::isParameterPack)));
    if (MayBePrimary ||
        !S.IsOverload(New, Old, /*UseMemberUsingDeclRules=*/false,
                      /*ConsiderCudaAttrs=*/false))
      Found.push_back(Old);
  }
  return Found;
}

/// The specialization of a member need not repeat its `constexpr`.
static void mergeConstexpr(const FunctionDecl *New,
                           ArrayRef<FunctionDecl *> Earlier) {
  for (FunctionDecl *Old : Earlier)
    if (specializes(New) && Old->getMemberSpecializationInfo() &&
        !Old->isDefined() && namesExecutionSpace(Old))
      Old->setConstexprKind(New->getConstexprKind());
}

/// Clang orders templates by their function parameters alone. Where there are
/// none, nvcc prefers `template <class T>` to `template <class... Ts>`. An
/// `enable_if` that always holds breaks the tie in the same way.
static void preferFixedArity(Sema &S, FunctionDecl *New) {
  auto IsUnordered = [](const FunctionDecl *F) {
    return F && F->getDescribedFunctionTemplate() && F->param_empty();
  };
  auto HasPack = [](const FunctionDecl *F) {
    return F->getDescribedTemplateParams()->hasParameterPack();
  };
  if (!IsUnordered(New))
    return;
  SmallVector<FunctionDecl *> Rivals = {New};
  for (NamedDecl *D : namesakesOf(New))
    if (IsUnordered(D->getAsFunction()))
      Rivals.push_back(D->getAsFunction());
  if (none_of(Rivals, HasPack))
    return;
  for (FunctionDecl *F : Rivals)
    if (!HasPack(F) && !F->hasAttr<EnableIfAttr>())
      F->addAttr(EnableIfAttr::CreateImplicit(
          S.Context,
          S.ActOnCXXBoolLiteral(F->getLocation(), tok::kw_true).get(), ""));
}

namespace {

/// An attribute is the one hook between the making of a declaration and its
/// comparison with earlier ones.
struct RepairAttribute : ParsedAttrInfo {
  static constexpr Spelling Name = {ParsedAttr::AS_GNU, "__cuplumb_repair"};

  RepairAttribute() { Spellings = Name; }

  AttrHandling handleDeclAttribute(Sema &S, Decl *D,
                                   const ParsedAttr &) const override {
    auto *New = cast<FunctionDecl>(D);
    // Clang's guides serve both sides, and it has rejected one that names one.
    if (isa<CXXDeductionGuideDecl>(New) && namesExecutionSpace(New)) {
      New->setInvalidDecl(false);
      New->dropAttrs<CUDAHostAttr, CUDADeviceAttr, CUDAGlobalAttr>();
      return AttributeApplied;
    }
    if (New->isInvalidDecl() ||
        S.getSourceManager().isInSystemHeader(New->getLocation()))
      return AttributeApplied;
    preferFixedArity(S, New);
    SmallVector<FunctionDecl *> Earlier = earlierOf(S, New);
    mergeExecutionSpaces(S, New, Earlier, specializes(New));
    mergeConstexpr(New, Earlier);
    if (isLooseMode(S.getLangOpts()))
      openToBothSides(New, Earlier);
    return AttributeApplied;
  }
};

} // namespace

static const ParsedAttrInfoRegistry::Add<RepairAttribute>
    Registration("cuplumb-repair", "");

void installDeclarationRepair(Sema &S) {
  static AttributeFactory Factory;
  static AttributePool Pool(Factory);
  ParsedAttr *Attribute = Pool.create(
      &S.Context.Idents.get(RepairAttribute::Name.NormalizedFullName), {}, {},
      nullptr, 0, ParsedAttr::Form::GNU());
  S.PragmaAttributeStack.emplace_back().Entries.push_back(
      {{}, Attribute, {attr::SubjectMatchRule_function}, /*IsUsed=*/true});
}

} // namespace cuplumb
