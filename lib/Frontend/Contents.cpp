// What an expression is, under its wrappers.

#include "Entities.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;
using cuplumb::ir::Content;

namespace cuplumb::frontend {

const Expr *unwrapped(const Expr *E) {
  while (true) {
    const Expr *Inner = E->IgnoreParens();
    if (Inner != E)
      E = Inner;
    else if (const auto *Cleanups = dyn_cast<ExprWithCleanups>(E))
      E = Cleanups->getSubExpr();
    else if (const auto *Bind = dyn_cast<CXXBindTemporaryExpr>(E))
      E = Bind->getSubExpr();
    else if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(E))
      E = Default->getExpr();
    else if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(E))
      E = Default->getExpr();
    else if (const auto *Argument = dyn_cast<SubstNonTypeTemplateParmExpr>(E))
      E = Argument->getReplacement();
    else if (const auto *Rewritten = dyn_cast<CXXRewrittenBinaryOperator>(E))
      E = Rewritten->getSemanticForm();
    else if (const auto *Constant = dyn_cast<ConstantExpr>(E);
             Constant && Constant->getResultAPValueKind() != APValue::Int)
      E = Constant->getSubExpr();
    else if (const auto *Pseudo = dyn_cast<PseudoObjectExpr>(E);
             Pseudo && Pseudo->getResultExpr())
      E = Pseudo->getResultExpr();
    else
      return E;
  }
}

static Content contentLeftBy(const CXXConstructorDecl *Constructor) {
  if (Constructor->isTrivial())
    return Content::Nothing;
  if (!Constructor->hasTrivialBody())
    return Content::Data;
  Content Most = Content::Nothing;
  for (const CXXCtorInitializer *Init :
       cast<CXXConstructorDecl>(Constructor->getDefinition())->inits())
    Most = std::max(Most, contentOf(Init->getInit()));
  // Other numbers are settings.
  return Most <= Content::Zeros ? Most : Content::Data;
}

Content contentOf(const Expr *E) {
  if (!E)
    return Content::Nothing;
  E = unwrapped(E)->IgnoreParenCasts();
  if (const auto *Literal = dyn_cast<IntegerLiteral>(E))
    return Literal->getValue().isZero() ? Content::Zeros : Content::Constant;
  if (const auto *Literal = dyn_cast<FloatingLiteral>(E))
    return Literal->getValue().isZero() ? Content::Zeros : Content::Constant;
  if (const auto *Literal = dyn_cast<CXXBoolLiteralExpr>(E))
    return Literal->getValue() ? Content::Constant : Content::Zeros;
  if (const auto *Literal = dyn_cast<CharacterLiteral>(E))
    return Literal->getValue() ? Content::Constant : Content::Zeros;
  if (const auto *Literal = dyn_cast<StringLiteral>(E))
    return Literal->getLength() ? Content::Data : Content::Zeros;
  if (isa<ImplicitValueInitExpr, CXXScalarValueInitExpr, CXXNullPtrLiteralExpr,
          GNUNullExpr>(E))
    return Content::Zeros;
  if (const auto *Op = dyn_cast<UnaryOperator>(E);
      Op && Op->getOpcode() == UO_Minus)
    return contentOf(Op->getSubExpr());
  if (const auto *List = dyn_cast<InitListExpr>(E))
    return all_of(List->inits(),
                  [](const Expr *Part) {
                    return contentOf(Part) == Content::Zeros;
                  })
               ? Content::Zeros
               : Content::Data;
  if (const auto *Construct = dyn_cast<CXXConstructExpr>(E);
      Construct && Construct->getNumArgs() == 0)
    return std::max(contentLeftBy(Construct->getConstructor()),
                    Construct->requiresZeroInitialization() ? Content::Zeros
                                                            : Content::Nothing);
  return Content::Data;
}

} // namespace cuplumb::frontend
