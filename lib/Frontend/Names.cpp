// A name is a hash of scopes, template arguments and parameter types. Unlike a
// mangled name, it takes linear time and needs no valid code.

#include "Entities.h"

using namespace clang;

namespace cuplumb::frontend {

std::string plainName(const NamedDecl *D) {
  std::string Name =
      isa<CXXConstructorDecl>(D)
          ? cast<NamedDecl>(D->getDeclContext())->getNameAsString()
          : D->getNameAsString();
  for (const DeclContext *Scope = D->getDeclContext(); Scope;
       Scope = Scope->getParent()) {
    const auto *Named = dyn_cast<NamedDecl>(Scope);
    if (Named && Named->getIdentifier() && !Scope->isInlineNamespace())
      Name.insert(0, (Named->getName() + "::").str());
  }
  return Name;
}

ir::Hash Names::of(ArrayRef<TemplateArgument> Arguments) {
  ir::Hash Result = 0;
  for (const TemplateArgument &A : Arguments) {
    ir::Hash Part = 0;
    if (A.getKind() == TemplateArgument::Type)
      Part = ir::hashOf(of(A.getAsType()), A.getAsType().getCVRQualifiers());
    else if (A.getKind() == TemplateArgument::Integral)
      Part = A.getAsIntegral().extOrTrunc(64).getZExtValue();
    else if (A.getKind() == TemplateArgument::Pack)
      Part = of(A.getPackAsArray());
    else if (A.getKind() == TemplateArgument::Declaration)
      Part = of(A.getAsDecl());
    else if (A.getKind() == TemplateArgument::Template &&
             A.getAsTemplate().getAsTemplateDecl())
      Part = of(A.getAsTemplate().getAsTemplateDecl());
    Result = ir::hashOf(Result, uint64_t(A.getKind()), Part);
  }
  return Result;
}

ir::Hash Names::of(QualType Written) {
  const clang::Type *T = Written.getCanonicalType().getTypePtr();
  if (ir::Hash Found = Known.lookup(T))
    return Found;
  ir::Hash Result = T->getTypeClass();
  auto Add = [&](QualType Part) {
    Result = ir::hashOf(Result, of(Part), Part.getCVRQualifiers());
  };
  if (const auto *Builtin = dyn_cast<BuiltinType>(T)) {
    Result = ir::hashOf(Result, uint64_t(Builtin->getKind()));
  } else if (const TagDecl *Tag = T->getAsTagDecl()) {
    Result = of(Tag);
  } else if (const auto *Array = dyn_cast<ArrayType>(T)) {
    Add(Array->getElementType());
    if (const auto *Fixed = dyn_cast<ConstantArrayType>(Array))
      Result = ir::combine(Result, Fixed->getZExtSize());
  } else if (const auto *Function = dyn_cast<FunctionProtoType>(T)) {
    Add(Function->getReturnType());
    for (QualType Parameter : Function->param_types())
      Add(Parameter);
  } else if (const auto *Vector = dyn_cast<VectorType>(T)) {
    Add(Vector->getElementType());
    Result = ir::combine(Result, Vector->getNumElements());
  } else if (const auto *Complex = dyn_cast<ComplexType>(T)) {
    Add(Complex->getElementType());
  } else if (!T->getPointeeType().isNull()) {
    Add(T->getPointeeType().getCanonicalType());
  }
  return Known[T] = Result;
}

ir::Hash Names::ofParameters(const FunctionDecl *F) {
  ir::Hash Result = F->getNumParams();
  for (const ParmVarDecl *Parameter : F->parameters())
    Result = ir::combine(Result, of(Parameter->getType()));
  if (const auto *Method = dyn_cast<CXXMethodDecl>(F))
    Result =
        ir::hashOf(Result, Method->getMethodQualifiers().getCVRQualifiers(),
                   uint64_t(Method->getRefQualifier()));
  return Result;
}

static ir::Hash ofOwnName(const NamedDecl *D) {
  return ir::hashOf(D->getIdentifier() ? D->getName() : "",
                    uint64_t(D->getDeclName().getNameKind()),
                    uint64_t(D->getDeclName().getCXXOverloadedOperator()));
}

ir::Hash Names::slotOf(const CXXMethodDecl *Method) {
  return ir::hashOf(ofOwnName(Method), ofParameters(Method));
}

ir::Hash Names::of(const NamedDecl *D) {
  D = cast<NamedDecl>(D->getCanonicalDecl());
  // The entry also ends a cycle, which erroneous code can have.
  if (auto [Entry, IsNew] = Known.try_emplace(D, 1); !IsNew)
    return Entry->second;
  const auto *Function = dyn_cast<FunctionDecl>(D);
  const auto *Variable = dyn_cast<VarDecl>(D);
  const auto *Tag = dyn_cast<TagDecl>(D);
  const NamedDecl *Alias = Tag ? Tag->getTypedefNameForAnonDecl() : nullptr;
  ir::Hash Result = ofOwnName(Alias ? Alias : D);
  if ((Function && (Function->isExternC() || !D->getLangOpts().CPlusPlus)) ||
      (Variable && Variable->isExternC()))
    return Known[D] = Result;

  const DeclContext *Scope = D->getDeclContext()->getRedeclContext();
  if (const auto *Outer = dyn_cast<NamedDecl>(Scope);
      Outer && !D->isLocalExternDecl())
    Result = ir::combine(Result, of(Outer));
  // Only its place tells one lambda or local class from the next.
  if ((Tag && !Alias && !D->getIdentifier()) ||
      (Scope->isFunctionOrMethod() && !D->isLocalExternDecl()) ||
      isa<FieldDecl>(D))
    Result = ir::combine(Result, Places.idOf(D->getLocation()));
  if (const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(D))
    Result = ir::combine(Result, of(Instance->getTemplateArgs().asArray()));
  if (const auto *Instance = dyn_cast<VarTemplateSpecializationDecl>(D))
    Result = ir::combine(Result, of(Instance->getTemplateArgs().asArray()));
  if (Function) {
    Result = ir::combine(Result, ofParameters(Function));
    if (const TemplateArgumentList *Arguments =
            Function->getTemplateSpecializationArgs())
      Result = ir::combine(Result, of(Arguments->asArray()));
    if (isa<CXXConversionDecl>(Function))
      Result = ir::combine(Result, of(Function->getReturnType()));
  }
  return Known[D] = Result;
}

} // namespace cuplumb::frontend
