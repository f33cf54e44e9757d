// Variables, fields and classes.

#include "Entities.h"
#include "clang/AST/Attr.h"

#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cuplumb::frontend {

bool Entities::isLibrary(const Decl *D) const {
  SourceLocation Where = D->getLocation();
  return Where.isInvalid() ||
         Context.getSourceManager().isInSystemHeader(Where);
}

ir::Hash Entities::headerOf(const Decl *D) {
  SourceLocation First = D->getCanonicalDecl()->getLocation();
  const ir::SourceFile *File =
      Places.isInMainFile(First) || isLibrary(D->getCanonicalDecl())
          ? nullptr
          : Places.fileOf(First);
  return File ? File->Id : 0;
}

static MemorySpace spaceOf(const VarDecl *D) {
  for (const auto *Note : D->specific_attrs<AnnotateAttr>())
    if (Note->getAnnotation() == ManagedAnnotation)
      return MemorySpace::Managed;
  if (D->hasAttr<CUDASharedAttr>())
    return MemorySpace::Shared;
  // Clang gives constants the attribute by itself, and keeps a host copy.
  const auto *Constant = D->getAttr<CUDAConstantAttr>();
  if (D->hasAttr<CUDADeviceAttr>() || (Constant && !Constant->isImplicit()))
    return MemorySpace::Symbol;
  if (const auto *Owner = dyn_cast<FunctionDecl>(D->getDeclContext());
      Owner && sideOf(Owner) != ir::Side::Host)
    return MemorySpace::Unknown;
  return MemorySpace::Pageable;
}

bool Entities::hasFixedValue(const VarDecl *D) {
  const VarDecl *Initialized = nullptr;
  const Expr *Init = D->getAnyInitializer(Initialized);
  return Init && !Init->isValueDependent() &&
         D->getType().isConstant(Context) &&
         (Initialized->hasLocalStorage() ||
          Initialized->hasConstantInitialization());
}

bool Entities::isSharedConstant(const VarDecl *D) {
  const VarDecl *Initialized = D;
  bool IsElsewhere = !D->getAnyInitializer(Initialized);
  return D->getType().isConstant(Context) && D->isExternallyVisible() &&
         !isLibrary(D) && !D->isStaticLocal() && !D->isInline() &&
         !D->getTemplateInstantiationPattern() &&
         (IsElsewhere ? !D->hasDefinition()
                      : hasFixedValue(D) &&
                            Initialized->isThisDeclarationADefinition());
}

void Entities::describeStatic(const VarDecl *D, ir::Decl &New) {
  const VarDecl *Defined =
      D->getDefinition() ? D->getDefinition() : D->getActingDefinition();
  const Expr *Init = D->getAnyInitializer();
  bool IsConstant = D->getType().isConstant(Context);
  New.Is = ir::Decl::Static;
  New.Space = spaceOf(D);
  // With a size, nvcc takes it for a definition.
  New.IsDynamicShared = New.Space == MemorySpace::Shared &&
                        D->hasExternalStorage() &&
                        D->getType()->isIncompleteArrayType();
  New.IsFixed = hasFixedValue(D) || (Init && IsConstant && !D->isStaticLocal());
  New.Initially =
      Init && !Init->isValueDependent() ? contentOf(Init) : ir::Content::Zeros;
  New.IsExternal = D->isExternallyVisible();
  New.IsExposed = !IsConstant && New.Space != MemorySpace::Shared &&
                  !D->hasAttr<CUDAConstantAttr>();
  // Programs that are checked together may each define one name.
  const SourceManager &Sources = Context.getSourceManager();
  SourceLocation Owner =
      !New.IsExternal ? Sources.getLocForStartOfFile(Sources.getMainFileID())
      : Defined       ? Defined->getLocation()
                      : SourceLocation();
  New.Key = ir::hashOf(Name.of(D), Places.idOf(Owner));
  // Each kernel has its own dynamic shared memory, whatever it calls that.
  if (const auto *User = dyn_cast<FunctionDecl>(D->getLexicalDeclContext());
      User && New.IsDynamicShared)
    New.Key = ir::combine(New.Key, Name.of(User));
  if (New.IsExternal && !Defined && !New.IsDynamicShared && New.At) {
    New.Symbol = Name.of(D);
    New.Module = Options.Module;
  }
}

void Entities::index(const ValueDecl *D, const ir::Decl &Lowered) {
  ir::IndexedField Entry{.Key = Lowered.Symbol ? 0 : Lowered.Key,
                         .Symbol = Lowered.IsExternal ? Name.of(D) : 0,
                         .Name = Lowered.Name};
  if (D->isExternallyVisible() && !D->getDeclContext()->isFunctionOrMethod())
    Entry.Header = headerOf(D);
  const auto *Class = dyn_cast<CXXRecordDecl>(D->getDeclContext());
  Entry.IsPrivate = Class && D->getAccess() == AS_private;
  if (Entry.IsPrivate && Entry.Header) {
    auto [Known, IsNew] = Writers.try_emplace(Class);
    if (IsNew) {
      SmallVector<ir::Hash> Unseen;
      for (const CXXMethodDecl *Method : Class->methods())
        if (!Method->isConst() && !Method->isDefined() &&
            !Method->isDefaulted() && !Method->isPureVirtual() &&
            !Method->getTemplateInstantiationPattern())
          Unseen.push_back(Name.of(Method));
      Known->second = Storage.keepAll<ir::Hash>(Unseen);
    }
    Entry.Writers = Known->second;
    Entry.HasFriends = Class->hasFriends();
  }
  Fields.push_back(Entry);
}

const ir::Decl *Entities::declaration(const NamedDecl *D) {
  bool IsKernelsOwn = D->isLocalExternDecl() && D->hasAttr<CUDASharedAttr>();
  const ir::Decl *&Entry =
      Declarations[IsKernelsOwn ? D : D->getCanonicalDecl()];
  if (Entry)
    return Entry;
  ir::Decl &New = *Storage.keep(ir::Decl{.Is = ir::Decl::Class});
  Entry = &New;
  const auto *Variable = dyn_cast<VarDecl>(D);
  if (Variable && Variable->getDefinition())
    D = Variable = Variable->getDefinition();
  New.Name = D->getIdentifier() ? Storage.keepText(D->getName()) : "";
  New.At = Places.at(D->getLocation());
  if (New.At)
    New.Fix = fixFor(D);
  const auto *Value = dyn_cast<ValueDecl>(D);
  if (!Value)
    return &New;

  New.Ty = type(Value->getType());
  New.Alignment = alignmentOf(Value);
  if (const auto *Field = dyn_cast<FieldDecl>(D)) {
    New.Is = ir::Decl::Field;
    New.Offset = offsetOf(Field);
    New.Key = ir::hashOf(Name.of(Field), Field->getFieldIndex());
    const RecordDecl *Class = Field->getParent();
    const NamedDecl *Alias = Class->getTypedefNameForAnonDecl();
    if (New.At || !Options.Models.Members.empty())
      New.Owner = Storage.keepText(plainName(Alias ? Alias : Class));
    for (const UserMember &Described : Options.Models.Members)
      if (Described.Name == (New.Owner + "::" + New.Name).str())
        New.PromisedAlignment = Described.Alignment;
  } else if (isa<ParmVarDecl>(D)) {
    New.Is = ir::Decl::Parameter;
    if (const auto *Promise = D->getAttr<AlignValueAttr>();
        Promise && !Promise->getAlignment()->isValueDependent())
      if (auto Bytes = Promise->getAlignment()->getIntegerConstantExpr(Context))
        New.PromisedAlignment = Bytes->getZExtValue();
  } else if (Variable && (!Variable->hasLocalStorage() ||
                          Variable->hasAttr<CUDASharedAttr>())) {
    describeStatic(Variable, New);
  } else {
    New.Is = ir::Decl::Local;
  }
  if (New.At && New.Key && (!New.IsFixed || isSharedConstant(Variable)))
    index(Value, New);
  return &New;
}

} // namespace cuplumb::frontend
