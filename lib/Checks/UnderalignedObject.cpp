// cuplumb-underaligned-object

#include "cuplumb/Checks/Wording.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclCXX.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cuplumb {

/// The declaration that can take `alignas`: a parameter cannot, but its class
/// can.
static const NamedDecl *alignable(const NamedDecl *D) {
  if (const auto *Parameter = dyn_cast<ParmVarDecl>(D))
    return Parameter->getType()->getAsRecordDecl();
  return D;
}

static SourceLocation insertionPoint(const NamedDecl *D) {
  if (const auto *Record = dyn_cast<RecordDecl>(D))
    return Record->getIdentifier() ? Record->getLocation() : SourceLocation();
  // Before any attribute macro, such as __shared__, that starts the
  // declaration.
  const SourceManager &Sources = D->getASTContext().getSourceManager();
  SourceLocation Begin = Sources.getExpansionLoc(D->getBeginLoc());
  for (const Attr *A : D->attrs())
    if (SourceLocation At = Sources.getExpansionLoc(A->getLocation());
        At.isValid() && !A->isInherited() && At < Begin)
      Begin = At;
  return D->getLocation().isMacroID() ? SourceLocation() : Begin;
}

static bool hasDependentType(const NamedDecl *D) {
  const DeclContext *Scope = D->getDeclContext();
  if (const auto *Function = dyn_cast<FunctionDecl>(Scope))
    return Function->isTemplateInstantiation();
  const auto *Class = dyn_cast<CXXRecordDecl>(Scope);
  return Class && Class->getTemplateInstantiationPattern();
}

static Note suggestAlignas(const AccessFact &Access) {
  const NamedDecl *Declared = Access.Object->Declaration,
                  *Target = alignable(Declared);
  std::string Specifier = llvm::formatv("alignas({0})", Access.Required);
  Note Fix{Declared->getLocation(),
           llvm::formatv(
               "'{0}' is declared here; {1}", Declared->getNameAsString(),
               Target == Declared ? "add '" + Specifier + "'"
               : Target           ? "add '" + Specifier + "' to its class"
                        : "copy it to a variable with '" + Specifier + "'")};
  const SourceManager &Sources = Declared->getASTContext().getSourceManager();
  SourceLocation At = Target ? insertionPoint(Target) : SourceLocation();
  if (At.isInvalid() || At.isMacroID() || Sources.isInSystemHeader(At))
    return Fix;
  Fix.Fix = {FixItHint::CreateInsertion(At, Specifier + " ")};
  // A member changes a layout, and in a template another type may need more.
  const auto *Variable = dyn_cast<VarDecl>(Target);
  Fix.FixIsSafe =
      Access.Object->IsWholeCause && Variable && !Variable->getPreviousDecl() &&
      !Variable->hasExternalStorage() && !hasDependentType(Variable) &&
      Declared->getASTContext().getLangOpts().CPlusPlus;
  return Fix;
}

void checkUnderalignedObject(const Facts &Found, Reporter &Out) {
  // The widest use of an object decides what it must be aligned to.
  std::vector<const AccessFact *> Weak;
  for (const AccessFact &Access : Found.Accesses)
    if (Access.Object)
      Weak.push_back(&Access);
  llvm::sort(Weak, [](const AccessFact *A, const AccessFact *B) {
    return std::pair(B->Required, A) < std::pair(A->Required, B);
  });

  llvm::DenseSet<SourceLocation> Fixed;
  llvm::DenseSet<std::pair<SourceLocation, SourceLocation>> Suggested;

  for (const AccessFact *Access : Weak) {
    SourceLocation Declared = Access->Object->Declaration->getLocation();
    std::vector<Remark> Trail = Access->Trail;
    llvm::erase_if(Trail,
                   [&](const Remark &R) { return R.Location == Declared; });
    SourceLocation Line = Out.lineOf(Access->Where.Location);
    Finding *Reported = Out.onLine(Line);
    if (Reported)
      Out.claim(Defect::Alignment, Access->Where);
    else
      Reported = Out.reportOnce(
          Defect::Alignment, Access->Where, Declared,
          llvm::formatv("{0} object aligned to {1} {2}", Access->Object->Type,
                        bytes(Access->Object->Alignment), describeUse(*Access)),
          "it is also accessed here", Trail, /*InAnyFunction=*/true);
    // One cast in a helper may be handed several objects.
    if (Reported && Suggested.insert({Line, Declared}).second) {
      Reported->Notes.push_back(suggestAlignas(*Access));
      Reported->Notes.back().FixIsSafe &= Fixed.insert(Declared).second;
    }
  }
}

} // namespace cuplumb
