// A member of a class template has no body until something uses it, as a
// destructor has none if its objects are never deleted.

#include "Definitions.h"
#include "Entities.h"
#include "clang/Sema/Sema.h"

using namespace clang;
using namespace cuplumb::frontend;

void cuplumb::instantiateUnusedMembers(Sema &Semantics,
                                       FrontendOptions &Options) {
  ASTContext &Context = Semantics.getASTContext();
  ir::Arena Storage;
  Sites Places(Context, Storage);
  OwnDefinitions Own = findOwnDefinitions(Context, Places, Options);
  // A member that runs for some arguments may be meant for those alone.
  llvm::DenseSet<const FunctionDecl *> Covered;
  for (const FunctionDecl *F : Own.Functions)
    Covered.insert(F->getTemplateInstantiationPattern());

  DiagnosticsEngine &Errors = Semantics.getDiagnostics();
  std::unique_ptr<DiagnosticConsumer> Owned = Errors.takeClient();
  DiagnosticConsumer *Client = Errors.getClient();
  IgnoringDiagConsumer Silence;
  Errors.setClient(&Silence, /*ShouldOwnClient=*/false);
  for (CXXRecordDecl *Class : Own.Instances) {
    if (!Class->hasDefinition() || Class->isInvalidDecl() ||
        none_of(Class->ctors(),
                [](const CXXConstructorDecl *C) { return C->isUsed(); }))
      continue;
    for (CXXMethodDecl *Method : to_vector(Class->methods())) {
      const FunctionDecl *Pattern = Method->getTemplateInstantiationPattern();
      bool IsWanted = sideOf(Method) == ir::Side::Device ? Options.DeviceCode
                                                         : Options.HostCode;
      if (!IsWanted || Method->isDefined() || Method->isInvalidDecl() ||
          Method->isIneligibleOrNotSelected() ||
          Method->getTrailingRequiresClause() || !Pattern ||
          !Pattern->hasBody() || Pattern->isDefaulted() ||
          Covered.contains(Pattern))
        continue;
      DiagnosticErrorTrap Trap(Errors);
      Semantics.InstantiateFunctionDefinition(Class->getLocation(), Method,
                                              /*Recursive=*/true);
      if (Trap.hasErrorOccurred())
        Method->setInvalidDecl();
      else
        Covered.insert(Pattern);
    }
  }
  Errors.setClient(Client, /*ShouldOwnClient=*/Owned.release() != nullptr);

  // What those members use was instantiated with them.
  for (const FunctionDecl *F :
       findOwnDefinitions(Context, Places, Options).Functions)
    if (!Own.Functions.contains(F))
      Options.Uninstantiated.insert(F);
}
