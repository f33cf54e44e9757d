// Clang's types, variables and functions as the entities of one module.

#ifndef CUPLUMB_LIB_FRONTEND_ENTITIES_H
#define CUPLUMB_LIB_FRONTEND_ENTITIES_H

#include "Sites.h"
#include "cuplumb/Frontend/Frontend.h"
#include "cuplumb/IR/Module.h"
#include "clang/AST/DeclTemplate.h"

namespace cuplumb::frontend {

inline bool isTracked(clang::QualType T) {
  return T->isPointerType() || T->isReferenceType() ||
         T->isIntegralOrEnumerationType() || T->isNullPtrType() ||
         T->isMemberFunctionPointerType();
}
inline bool isAggregate(clang::QualType T) {
  return T->isRecordType() || T->isArrayType();
}

/// With namespaces and classes, but no inline namespace or template argument.
std::string plainName(const clang::NamedDecl *D);
/// Where \p F runs, as far as its declaration tells.
ir::Side sideOf(const clang::FunctionDecl *F);
/// Whether an initializer or assigned value is data or a filler.
ir::Content contentOf(const clang::Expr *E);
/// \p E without the wrappers that have no effect of their own.
const clang::Expr *unwrapped(const clang::Expr *E);

/// The function that a constant points to, or null.
const clang::FunctionDecl *functionIn(const clang::APValue &Known);

/// Gives each declaration a name that is the same in all files.
class Names {
public:
  explicit Names(Sites &Places) : Places(Places) {}

  ir::Hash of(const clang::NamedDecl *D);
  /// Without its own qualifiers.
  ir::Hash of(clang::QualType T);
  /// Of the name and parameters of a method alone.
  ir::Hash slotOf(const clang::CXXMethodDecl *Method);

private:
  ir::Hash of(llvm::ArrayRef<clang::TemplateArgument> Arguments);
  ir::Hash ofParameters(const clang::FunctionDecl *F);

  Sites &Places;
  llvm::DenseMap<const void *, ir::Hash> Known;
};

class Entities {
public:
  Entities(clang::ASTContext &Context, const FrontendOptions &Options)
      : Context(Context), Options(Options), Places(Context, Storage),
        Name(Places) {}

  clang::ASTContext &Context;
  const FrontendOptions &Options;
  ir::Arena Storage;
  Sites Places;
  Names Name;

  /// What is to get a body, by its index: a function, or a static variable for
  /// its initializer.
  struct Definition {
    const clang::DeclaratorDecl *Source;
    ir::Function *Lowered;
  };
  std::vector<Definition> Definitions;
  std::vector<ir::IndexedField> Fields;

  bool isLibrary(const clang::Decl *D) const;
  /// The header through which other files see \p D, or 0.
  ir::Hash headerOf(const clang::Decl *D);

  // Types.cpp
  /// Named as the user wrote it.
  const ir::Type *type(clang::QualType T);
  /// For where its name cannot show, which spares spelling it again.
  const ir::Type *plainType(clang::QualType T) {
    return type(T.getCanonicalType());
  }
  /// These also fill in a part of its layout.
  const ir::Type *withLeaves(clang::QualType T);
  const ir::Type *withMethods(clang::QualType T);
  void addFields(clang::QualType T);
  int64_t sizeOf(clang::QualType T) const;
  unsigned alignmentOf(clang::QualType T) const;
  int64_t offsetOf(const clang::FieldDecl *Field) const;
  int64_t offsetOfBase(clang::QualType Derived, clang::QualType Base) const;

  // Declarations.cpp
  const ir::Decl *declaration(const clang::NamedDecl *D);
  /// Whether \p D is a constant whose initializer can run wherever it is used.
  bool hasFixedValue(const clang::VarDecl *D);
  /// A constant that one file defines for all others.
  bool isSharedConstant(const clang::VarDecl *D);

  // Functions.cpp
  const ir::Function *function(const clang::FunctionDecl *F);
  const ir::Function *initializerOf(const clang::VarDecl *D);
  /// Stands for what a kind of expression without a model does.
  const ir::Function *opaqueOperation();
  /// Whether the module holds the code of that side.
  bool holds(ir::Side Runs) const;
  /// Library functions are entered only if they are as short as accessors.
  const clang::FunctionDecl *definitionToEnter(const clang::FunctionDecl *F);

private:
  struct LayoutEntry {
    ir::Layout *Made = nullptr;
    bool HasLeaves = false, HasMethods = false;
  };
  LayoutEntry &layoutOf(clang::QualType T);
  void describeRecord(clang::QualType T, ir::Type &New);
  bool holdsPointers(clang::QualType T);
  bool addLeaves(clang::QualType T, int64_t Offset,
                 const clang::FieldDecl *Field, std::vector<ir::Leaf> &Leaves);
  llvm::StringRef spell(clang::QualType T);
  unsigned alignmentOf(const clang::ValueDecl *D) const;
  ir::AlignmentFix fixFor(const clang::NamedDecl *D);
  void describeStatic(const clang::VarDecl *D, ir::Decl &New);
  void index(const clang::ValueDecl *D, const ir::Decl &Lowered);
  void describeDeviceArrays(const clang::FunctionDecl *F,
                            llvm::MutableArrayRef<const ir::Decl *> Parameters);
  void describeResult(const clang::FunctionDecl *F, ir::Function &New);
  ir::Function *define(const clang::DeclaratorDecl *Source,
                       ir::Function *Lowered);

  llvm::DenseMap<clang::QualType, const ir::Type *> Types;
  std::map<const clang::Type *, LayoutEntry> Layouts;
  llvm::DenseMap<const clang::Type *, bool> HoldsPointers;
  llvm::DenseMap<const clang::Decl *, const ir::Decl *> Declarations;
  llvm::DenseMap<const clang::Decl *, const ir::Function *> Functions;
  llvm::DenseMap<const clang::Decl *, llvm::ArrayRef<ir::Hash>> Writers;
};

} // namespace cuplumb::frontend

#endif
