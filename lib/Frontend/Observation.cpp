// Marks the one pointer that the user has asked about.

#include "Lowering.h"

using namespace clang;
using namespace cuplumb::ir;

namespace cuplumb::frontend {

bool Lowering::isObserved(SourceLocation Name, QualType Type) {
  const FrontendOptions &Options = Module.Options;
  if (Options.ObservedFile.empty() ||
      !(Type->isObjectPointerType() || Type->isArrayType()))
    return false;
  auto IsAsked = [&](const Site *At) {
    return At && At->At.Line == Options.ObservedAt.Line &&
           At->At.Column == Options.ObservedAt.Column &&
           At->File->Path == Options.ObservedFile;
  };
  const Site *At = siteAt(Name);
  return IsAsked(At && !At->Spellings.empty() ? At->Spellings.front() : At);
}

const Node *Lowering::observe(const Node *Pointer, SourceLocation Name) {
  return make({.Is = Op::Observe, .Ty = Pointer->Ty, .At = siteAt(Name)},
              {Pointer});
}

const Node *Lowering::observe(const Node *Place, QualType Type,
                              SourceLocation Name) {
  return observe(Type->isArrayType() ? addressOf(Place)
                                     : load(Place, Module.type(Type)),
                 Name);
}

const Node *Lowering::observed(const Node *Place, const Expr *E) {
  if (!isa<DeclRefExpr, MemberExpr>(E) ||
      !isObserved(E->getExprLoc(), E->getType()))
    return Place;
  Nodes Steps;
  if (Place->Is != Op::Variable)
    Place = bind(Place, Steps);
  Steps.push_back(observe(Place, E->getType(), E->getExprLoc()));
  return make({.Is = Op::After}, {sequence(Steps), Place});
}

const Node *Lowering::observeDeclared(const VarDecl *D) {
  QualType Type = D->getType().getNonReferenceType();
  if (!isObserved(D->getLocation(), Type) ||
      !(Type->isArrayType() || D->hasInit() || isa<ParmVarDecl>(D)))
    return nullptr;
  const Node *Place = Places.lookup(D);
  return observe(Place ? Place : placeOfStatic(D), Type, D->getLocation());
}

} // namespace cuplumb::frontend
