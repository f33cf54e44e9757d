// Chooses where the analysis starts. A function with callers in view is judged
// by them; one without is analysed from its declared types.

#include "cuplumb/Analysis/Program.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclFriend.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/SetVector.h"

using namespace clang;

namespace cuplumb::analysis {

namespace {
/// Finds the definitions that this translation unit answers for.
class Collector {
public:
  explicit Collector(Program &Code) : Code(Code) {}

  void visit(const Decl *D);
  void visitMembers(const DeclContext *Scope) {
    for (const Decl *Member : Scope->decls())
      visit(Member);
  }

  llvm::SetVector<const FunctionDecl *> Found;

private:
  bool isInChosenFile(const Decl *D) const;
  void visitFunction(const FunctionDecl *F);

  Program &Code;
};
} // namespace

bool Collector::isInChosenFile(const Decl *D) const {
  const SourceManager &Sources = Code.Context.getSourceManager();
  FileID File = Sources.getFileID(Sources.getExpansionLoc(D->getLocation()));
  if (File == Sources.getMainFileID())
    return true;
  OptionalFileEntryRef Entry = Sources.getFileEntryRefForID(File);
  return Entry && llvm::is_contained(Code.Options.Headers, *Entry);
}

void Collector::visitFunction(const FunctionDecl *F) {
  if (!F->doesThisDeclarationHaveABody() || F->isDependentContext() ||
      F->isInvalidDecl() || F->isImplicit() || F->isDefaulted() ||
      F->isConsteval())
    return;
  // Of other headers, only what is compiled into this object file counts.
  const auto *Method = dyn_cast<CXXMethodDecl>(F);
  bool MayBeCalledUnseen =
      F->isUsed() &&
      (F->hasAttr<CUDAGlobalAttr>() || F->getOverloadedOperator() == OO_Call ||
       (Method && Method->isVirtual()));
  auto IsEmitted = [&] {
    if (F->getTemplateSpecializationKind() == TSK_ImplicitInstantiation)
      return false;
    GVALinkage Linkage = Code.Context.GetGVALinkageForFunction(F);
    return Linkage == GVA_StrongExternal || Linkage == GVA_StrongODR;
  };
  if (MayBeCalledUnseen || isInChosenFile(F) || IsEmitted())
    Found.insert(F);
}

void Collector::visit(const Decl *D) {
  if (Code.isLibrary(D))
    return;
  if (const auto *F = dyn_cast<FunctionDecl>(D)) {
    visitFunction(F);
  } else if (const auto *Template = dyn_cast<FunctionTemplateDecl>(D)) {
    if (Template->isCanonicalDecl())
      for (const FunctionDecl *Instance : Template->specializations())
        if (const FunctionDecl *Definition = Instance->getDefinition())
          visitFunction(Definition);
  } else if (const auto *Template = dyn_cast<ClassTemplateDecl>(D)) {
    if (Template->isCanonicalDecl())
      for (const CXXRecordDecl *Instance : Template->specializations())
        visitMembers(Instance);
  } else if (const auto *Friend = dyn_cast<FriendDecl>(D)) {
    if (const NamedDecl *Declared = Friend->getFriendDecl())
      visit(Declared);
  } else if (isa<NamespaceDecl, LinkageSpecDecl, RecordDecl>(D) &&
             !isa<ClassTemplateSpecializationDecl>(D)) {
    visitMembers(cast<DeclContext>(D));
  }
}

std::vector<const FunctionDecl *> Program::entryPoints() {
  Collector Definitions(*this);
  for (const Decl *Top : Context.getTraversalScope()) {
    if (const auto *Unit = dyn_cast<TranslationUnitDecl>(Top))
      Definitions.visitMembers(Unit);
    else
      Definitions.visit(Top);
  }

  llvm::DenseSet<const FunctionDecl *> Called, Mentioned;
  auto Reach = [&](const FunctionDecl *Start) {
    SmallVector<const FunctionDecl *> Work = {Start};
    auto Follow = [&](const FunctionDecl *From, const FunctionDecl *To,
                      llvm::DenseSet<const FunctionDecl *> &Set) {
      const FunctionInfo &Info = infoOf(To);
      if (Info.IsLibrary || !Info.Definition || Info.Definition == From)
        return;
      Set.insert(Info.Definition);
      Work.push_back(Info.Definition);
    };
    while (!Work.empty()) {
      const FunctionDecl *F = Work.pop_back_val();
      if (!Reached.insert(F))
        continue;
      const FunctionInfo &Info = scan(F);
      for (const FunctionDecl *Callee : Info.Callees)
        Follow(F, Callee, Called);
      for (const FunctionDecl *Named : Info.Mentions)
        Follow(F, Named, Mentioned);
    }
  };
  for (const FunctionDecl *F : Definitions.Found)
    Reach(F);

  std::vector<const FunctionDecl *> Entries;
  // What may be entered by way of a pointer, a library or a scope's end waits.
  for (bool Waits : {false, true})
    for (const FunctionDecl *F : Definitions.Found)
      if (!Called.contains(F) &&
          Waits == (Mentioned.contains(F) || isa<CXXMethodDecl>(F)))
        Entries.push_back(F);

  // Functions that only call each other have no caller outside their cycle.
  Reached.clear();
  for (const FunctionDecl *F : Entries)
    Reach(F);
  for (const FunctionDecl *F : Definitions.Found) {
    if (!Reached.contains(F)) {
      Entries.push_back(F);
      Reach(F);
    }
  }
  return Entries;
}

} // namespace cuplumb::analysis
