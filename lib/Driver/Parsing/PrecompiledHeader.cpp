#include "cuplumb/Driver/Parsing/PrecompiledHeader.h"
#include "clang/AST/ASTContext.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Serialization/ASTReader.h"
#include "clang/Serialization/ASTWriter.h"
#include "llvm/ADT/StringExtras.h"
#include <random>

using namespace clang;
namespace json = llvm::json;

namespace cuplumb {

json::Value toJSON(const PrecompiledHeader &Header) {
  return json::Object{{"key", Header.Key},
                      {"digest", Header.Digest},
                      {"userDeclarations", Header.UserDeclarations},
                      {"counter", Header.Counter},
                      {"unguardedIncludes", Header.UnguardedIncludes},
                      {"lookups", Header.Lookups}};
}

bool fromJSON(const json::Value &Value, PrecompiledHeader &Header,
              json::Path Path) {
  json::ObjectMapper Object(Value, Path);
  return Object && Object.map("key", Header.Key) &&
         Object.map("digest", Header.Digest) &&
         Object.map("userDeclarations", Header.UserDeclarations) &&
         Object.map("counter", Header.Counter) &&
         Object.map("unguardedIncludes", Header.UnguardedIncludes) &&
         Object.map("lookups", Header.Lookups);
}

/// Those that this parse made, and did not load.
static std::vector<Decl *> newUserDeclarations(ASTContext &Context) {
  std::vector<Decl *> Result;
  for (Decl *D : Context.getTranslationUnitDecl()->noload_decls())
    if (!D->isFromASTFile() && D->getLocation().isValid() &&
        !Context.getSourceManager().isInSystemHeader(D->getLocation()))
      Result.push_back(D);
  return Result;
}

/// The writer asks this of each declaration, and a namespace that is not would
/// ask each of the thousands of times that a library has opened it.
static void markNamespacesReferenced(DeclContext &Scope) {
  for (Decl *D : Scope.noload_decls()) {
    if (auto *Namespace = dyn_cast<NamespaceDecl>(D)) {
      Namespace->setReferenced();
      markNamespacesReferenced(*Namespace);
    }
  }
}

namespace {

class HeaderWriter : public PCHGenerator {
public:
  HeaderWriter(CompilerInstance &Compiler, const Cache &Store,
               PrecompiledHeader &Header)
      // Errors that nvcc tolerates must not cost a file its preamble.
      : PCHGenerator(Compiler.getPreprocessor(), Compiler.getModuleCache(),
                     Store.pathOf(Header.Key), /*isysroot=*/"",
                     std::make_shared<PCHBuffer>(), Compiler.getCodeGenOpts(),
                     Compiler.getFrontendOpts().ModuleFileExtensions,
                     /*AllowASTWithErrors=*/true, /*IncludeTimestamps=*/false),
        Store(Store), Header(Header) {}

  void HandleTranslationUnit(ASTContext &Context) override {
    markNamespacesReferenced(*Context.getTranslationUnitDecl());
    PCHGenerator::HandleTranslationUnit(Context);
    if (!hasEmittedPCH())
      return;
    for (Decl *D : newUserDeclarations(Context))
      Header.UserDeclarations.push_back(getWriter().getDeclID(D).getRawValue());
    StringRef Bytes(getPCH().data(), getPCH().size());
    if (Store.writeFile(Header.Key, Bytes))
      Header.Digest = digest(Bytes);
  }

private:
  const Cache &Store;
  PrecompiledHeader &Header;
};

} // namespace

std::unique_ptr<ASTConsumer> createHeaderWriter(CompilerInstance &Compiler,
                                                const Cache &Store,
                                                PrecompiledHeader &Header) {
  // A key is never used twice, so the header under a child cannot change,
  // whatever other runs do.
  std::random_device Random;
  Header.Key = "pch-" + llvm::utohexstr(uint64_t{Random()} << 32 | Random());
  return std::make_unique<HeaderWriter>(Compiler, Store, Header);
}

void focusOnUserCode(CompilerInstance &Compiler, const Cache &Store,
                     ArrayRef<PrecompiledHeader> Chain) {
  ASTReader &Reader = *Compiler.getASTReader();
  std::vector<Decl *> Scope;
  for (const PrecompiledHeader &Header : Chain) {
    serialization::ModuleFile &File =
        *Reader.getModuleManager().lookupByFileName(Store.pathOf(Header.Key));
    for (uint64_t Id : Header.UserDeclarations)
      Scope.push_back(
          Reader.GetLocalDecl(File, LocalDeclID::get(Reader, File, Id)));
  }
  llvm::append_range(Scope, newUserDeclarations(Compiler.getASTContext()));
  Compiler.getASTContext().setTraversalScope(Scope);
}

} // namespace cuplumb
