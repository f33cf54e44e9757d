// Leaves unparsed, or uninstantiated, the bodies that no finding can depend on
// until the lowering asks for them: those of libraries, those that a constant
// chooses among, and those of the device's functions where the other side's
// parse provides them.

#ifndef CUPLUMB_DRIVER_PARSING_LAZYBODIES_H
#define CUPLUMB_DRIVER_PARSING_LAZYBODIES_H

#include "cuplumb/Driver/Parsing/StoredBodies.h"
#include "cuplumb/Driver/Parsing/UserReach.h"
#include "clang/Sema/SemaConsumer.h"
#include "clang/Serialization/ASTDeserializationListener.h"
#include "llvm/ADT/DenseSet.h"

namespace clang {
class CompilerInstance;
class Parser;
struct LateParsedTemplate;
} // namespace clang

namespace cuplumb {

class LazyBodies : public clang::SemaConsumer,
                   clang::ASTDeserializationListener {
public:
  /// It must be made before a precompiled header is read.
  LazyBodies(clang::CompilerInstance &Compiler, bool NeedsDeviceCode);

  /// Gives \p F the body that it has after a full parse. This takes a parser,
  /// and the end of the file.
  void complete(const clang::FunctionDecl *F);

  /// While this is set, all that is used is instantiated.
  bool IsEager = false;
  /// What precompiled headers use of libraries waits, even if it may lead to
  /// the user's templates.
  bool SkipsHeaders = false;

  void InitializeSema(clang::Sema &S) override;
  bool HandleTopLevelDecl(clang::DeclGroupRef Group) override;
  bool shouldSkipFunctionBody(clang::Decl *D) override;
  void HandleCXXImplicitFunctionInstantiation(clang::FunctionDecl *F) override;
  void HandleInterestingDecl(clang::DeclGroupRef) override {}
  clang::ASTDeserializationListener *GetASTDeserializationListener() override {
    return this;
  }

private:
  class EndOfFile;

  void DeclRead(clang::GlobalDeclID, const clang::Decl *D) override;
  bool isLeftToDeviceSide(const clang::FunctionDecl *F) const;
  /// Whether the instantiation of \p F waits for complete().
  bool postpones(const clang::ValueDecl *D, bool IsForHeader = false);
  void markUnparsed(const clang::FunctionDecl *F);
  void parse(clang::LateParsedTemplate &Late);
  clang::Parser &parser() const;

  clang::CompilerInstance &Compiler;
  bool NeedsDeviceCode;
  std::shared_ptr<StoredBodies> Bodies;
  UserReach Reach;
  llvm::DenseSet<const clang::FunctionDecl *> Postponed;
  /// The user's instantiations that a constant may pass over.
  llvm::DenseSet<const clang::FunctionDecl *> Candidates;
  /// Those that the latest complete() has led to.
  std::vector<const clang::FunctionDecl *> UsersInstances;
  /// Those that were read before there was a Sema.
  std::vector<const clang::FunctionDecl *> ReadEarly;
  clang::Sema *Semantics = nullptr;
  /// The parser's own callback, which is known from the end of the file on.
  void (*ParseLate)(void *, clang::LateParsedTemplate &) = nullptr;
};

} // namespace cuplumb

#endif
