// A Clang plugin that goes with the pass, and makes each pointer cast claim the
// alignment of its type.
//
// When Clang sees which variable a cast pointer comes from, as it does in
// `*(float4 *)&tile[i]`, it claims only the variable's alignment and copies in
// small pieces. Nothing of the cast is then left for the pass to check, though
// nvcc makes one wide access of the same line.

#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/Expr.h"
#include "clang/Frontend/FrontendPluginRegistry.h"

using namespace clang;

namespace {
class CastRewriter : public ASTConsumer, DynamicRecursiveASTVisitor {
public:
  explicit CastRewriter(bool Host) : Host(Host) {}

  void Initialize(ASTContext &TheContext) override { Context = &TheContext; }

  /// Instances of templates come through here too.
  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    if (Host || Context->getLangOpts().CUDAIsDevice)
      for (Decl *D : Group)
        TraverseDecl(D);
    return true;
  }

private:
  bool TraverseDecl(Decl *D) override {
    return !D || D->isTemplated() ||
           DynamicRecursiveASTVisitor::TraverseDecl(D);
  }

  bool VisitExplicitCastExpr(ExplicitCastExpr *Cast) override {
    Expr *From = Cast->getSubExpr();
    QualType To = Cast->getType();
    if (Cast->isInstantiationDependent())
      return true;
    if (Cast->getCastKind() == CK_BitCast && To->isPointerType() &&
        From->getType()->isPointerType() &&
        widens(From->getType()->getPointeeType(), To->getPointeeType()))
      Cast->setSubExpr(opaque(From));
    else if (Cast->getCastKind() == CK_LValueBitCast &&
             From->getObjectKind() == OK_Ordinary &&
             widens(From->getType(), To))
      Cast->setSubExpr(throughPointer(From, To));
    return true;
  }

  unsigned alignmentOf(QualType T) const {
    return T->isIncompleteType() || T->isFunctionType()
               ? 0
               : Context->getTypeAlignIfKnown(T);
  }

  bool widens(QualType From, QualType To) const {
    return alignmentOf(To) > alignmentOf(From);
  }

  Expr *apply(UnaryOperatorKind Operator, Expr *Operand,
              QualType Result) const {
    return UnaryOperator::Create(*Context, Operand, Operator, Result,
                                 Operator == UO_Deref ? VK_LValue : VK_PRValue,
                                 OK_Ordinary, Operand->getBeginLoc(),
                                 /*CanOverflow=*/false, {});
  }

  /// Code generation does not look through a unary plus.
  Expr *opaque(Expr *Pointer) const {
    return apply(UO_Plus, Pointer, Pointer->getType());
  }

  /// `*+(To *)&Object`
  Expr *throughPointer(Expr *Object, QualType To) const {
    Expr *Address =
        apply(UO_AddrOf, Object, Context->getPointerType(Object->getType()));
    Expr *Cast =
        ImplicitCastExpr::Create(*Context, Context->getPointerType(To),
                                 CK_BitCast, Address, nullptr, VK_PRValue, {});
    return apply(UO_Deref, opaque(Cast), To);
  }

  bool Host;
  ASTContext *Context = nullptr;
};

class CastAction : public PluginASTAction {
  ActionType getActionType() override { return AddBeforeMainAction; }

  bool ParseArgs(const CompilerInstance &,
                 const std::vector<std::string> &Words) override {
    Host = llvm::is_contained(Words, "host");
    return true;
  }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &,
                                                 StringRef) override {
    return std::make_unique<CastRewriter>(Host);
  }

  bool Host = false;
};
} // namespace

static FrontendPluginRegistry::Add<CastAction>
    Registration("cuplumb-casts",
                 "make casts claim the alignment of their type");
