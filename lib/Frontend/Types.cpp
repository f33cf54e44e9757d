// Types and layouts, also those that an erroneous file leaves without one.

#include "Entities.h"
#include "clang/AST/CXXInheritance.h"
#include "clang/AST/RecordLayout.h"

using namespace clang;

namespace cuplumb::frontend {

constexpr uint64_t MaxArrayLeaves = 8;
constexpr size_t MaxLeaves = 128;
/// Past this many template arguments, at any depth, a name leaves them out.
constexpr int MaxSpelledArguments = 24;

static bool hasLayout(QualType T) {
  if (T->isDependentType() || T->containsErrors() || T->isUndeducedType() ||
      T->isPlaceholderType() || T->isFunctionType() || T->isIncompleteType() ||
      T->isSizelessType())
    return false;
  const TagDecl *Tag = T->getBaseElementTypeUnsafe()->getAsTagDecl();
  return !Tag || !Tag->isInvalidDecl();
}

int64_t Entities::sizeOf(QualType T) const {
  if (T->isPointerType() || T->isReferenceType())
    return 8;
  return hasLayout(T) && T->isConstantSizeType()
             ? int64_t(Context.getTypeSize(T) / 8)
             : 0;
}

unsigned Entities::alignmentOf(QualType T) const {
  if (T->isIncompleteArrayType())
    T = Context.getBaseElementType(T);
  return hasLayout(T) ? std::max(Context.getTypeAlign(T) / 8, 1U) : 1;
}

unsigned Entities::alignmentOf(const ValueDecl *D) const {
  if (D->isInvalidDecl() || !hasLayout(Context.getBaseElementType(
                                D->getType().getNonReferenceType())))
    return 1;
  return Context.getDeclAlign(D, /*ForAlignof=*/true).getQuantity();
}

static const ASTRecordLayout *recordLayoutOf(const RecordDecl *Record) {
  Record = Record ? Record->getDefinition() : nullptr;
  if (!Record || Record->isInvalidDecl() || Record->isDependentType())
    return nullptr;
  return &Record->getASTContext().getASTRecordLayout(Record);
}

int64_t Entities::offsetOf(const FieldDecl *Field) const {
  const ASTRecordLayout *Layout = recordLayoutOf(Field->getParent());
  // After an error, members at least stay clear of each other and of the bases.
  return Layout ? int64_t(Layout->getFieldOffset(Field->getFieldIndex()) / 8)
                : int64_t(Field->getFieldIndex() + 1) << 32;
}

int64_t Entities::offsetOfBase(QualType Derived, QualType Base) const {
  const CXXRecordDecl *Class = Derived->getAsCXXRecordDecl();
  const ASTRecordLayout *Layout = recordLayoutOf(Class);
  if (!Layout)
    return 0;
  for (const CXXBaseSpecifier &Direct : Class->bases())
    if (!Direct.isVirtual() &&
        Context.hasSameUnqualifiedType(Direct.getType(), Base))
      return Layout->getBaseClassOffset(Base->getAsCXXRecordDecl())
          .getQuantity();
  for (const CXXBaseSpecifier &Virtual : Class->vbases())
    if (Context.hasSameUnqualifiedType(Virtual.getType(), Base))
      return Layout->getVBaseClassOffset(Base->getAsCXXRecordDecl())
          .getQuantity();
  return 0;
}

/// A member alias such as `Word`, or template arguments as a template spells
/// them, say less than the type behind them.
static QualType spelledOut(const ASTContext &Context, QualType T) {
  while (const auto *Alias = T->getAs<TypedefType>()) {
    if (Alias->getDecl()->getDeclContext()->getRedeclContext()->isFileContext())
      return T;
    T = Context.getQualifiedType(Alias->desugar(), T.getQualifiers());
  }
  if (T->isPointerType())
    return Context.getPointerType(spelledOut(Context, T->getPointeeType()));
  return isa_and_nonnull<ClassTemplateSpecializationDecl>(T->getAsRecordDecl())
             ? T.getCanonicalType()
             : T;
}

static const TagDecl *innermostTag(QualType T) {
  while (!T->getPointeeType().isNull() || T->isArrayType())
    T = T->isArrayType() ? T->getAsArrayTypeUnsafe()->getElementType()
                         : T->getPointeeType();
  return T->getAsTagDecl();
}

static void countArguments(ArrayRef<TemplateArgument> Arguments, int &Left);
static void countArguments(QualType T, int &Left) {
  for (const DeclContext *Scope = innermostTag(T); Scope && Left >= 0;
       Scope = Scope->getParent())
    if (const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(Scope))
      countArguments(Instance->getTemplateArgs().asArray(), Left);
}
static void countArguments(ArrayRef<TemplateArgument> Arguments, int &Left) {
  for (const TemplateArgument &A : Arguments) {
    if (--Left < 0)
      return;
    if (A.getKind() == TemplateArgument::Pack)
      countArguments(A.getPackAsArray(), Left);
    else if (A.getKind() == TemplateArgument::Type)
      countArguments(A.getAsType(), Left);
  }
}

StringRef Entities::spell(QualType T) {
  if (T->isFunctionType())
    return "function";
  int Left = MaxSpelledArguments;
  countArguments(T, Left);
  if (Left < 0)
    return Storage.keepText(plainName(innermostTag(T)) + "<...>" +
                            (T->isPointerType() ? " *" : ""));
  PrintingPolicy Policy = Context.getPrintingPolicy();
  Policy.AnonymousTagLocations = false;
  Policy.SuppressUnwrittenScope = true;
  return Storage.keepText(
      spelledOut(Context, T).getUnqualifiedType().getAsString(Policy));
}

static std::optional<std::pair<model::Container, QualType>>
containerOf(const CXXRecordDecl *Class) {
  const auto *Instance =
      dyn_cast_or_null<ClassTemplateSpecializationDecl>(Class);
  std::optional<model::Container> Model =
      Instance ? model::findContainer(plainName(Class)) : std::nullopt;
  ArrayRef<TemplateArgument> Arguments =
      Model ? Instance->getTemplateArgs().asArray()
            : ArrayRef<TemplateArgument>();
  if (Model && Model->IsFunction)
    return std::pair(*Model, QualType(Class->getASTContext().VoidTy));
  if (Arguments.empty() || Arguments[0].getKind() != TemplateArgument::Type)
    return std::nullopt;
  QualType Element = Arguments[0].getAsType();
  // An iterator's argument is the pointer that it wraps.
  if (Class->getName() == "normal_iterator")
    return Element->isPointerType()
               ? std::pair(*Model, Element->getPointeeType())
               : containerOf(Element->getAsCXXRecordDecl());
  if (Model->IsPointer)
    return std::pair(*Model, Element);
  if ((Element->isBooleanType() && Class->isInStdNamespace()) ||
      Arguments.size() < 2)
    return std::nullopt;
  const CXXRecordDecl *Allocator =
      Arguments[1].getAsType()->getAsCXXRecordDecl();
  return std::pair(model::containerWith(Allocator ? plainName(Allocator) : ""),
                   Element);
}

Entities::LayoutEntry &Entities::layoutOf(QualType T) {
  LayoutEntry &Entry = Layouts[T.getCanonicalType().getTypePtr()];
  if (!Entry.Made)
    Entry.Made = Storage.keep(ir::Layout());
  return Entry;
}

bool Entities::holdsPointers(QualType T) {
  T = Context.getBaseElementType(T).getCanonicalType();
  const RecordDecl *Record = hasLayout(T) ? T->getAsRecordDecl() : nullptr;
  if (!Record)
    return T->isPointerType() || T->isReferenceType();
  if (auto Known = HoldsPointers.find(T.getTypePtr());
      Known != HoldsPointers.end())
    return Known->second;
  const auto *Class = dyn_cast<CXXRecordDecl>(Record);
  bool Holds = any_of(Record->fields(),
                      [&](auto *F) { return holdsPointers(F->getType()); }) ||
               (Class && any_of(Class->bases(), [&](auto &B) {
                  return holdsPointers(B.getType());
                }));
  return HoldsPointers[T.getTypePtr()] = Holds;
}

void Entities::describeRecord(QualType T, ir::Type &New) {
  const RecordDecl *Record = T->getAsRecordDecl();
  New.Is = ir::Type::Record;
  New.Part = model::findTensorPart(plainName(Record));
  if (!hasLayout(T))
    return;
  New.Declaration = declaration(Record);
  New.WrapsArray = hasSingleElement(Record->fields()) &&
                   Record->field_begin()->getType()->isArrayType();
  const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(Record);
  if (auto Container = containerOf(Instance)) {
    New.Container = Container->first;
    New.Element = type(Context.getPointerType(Container->second));
  } else if (Instance && Instance->getName() == "aligned_size_t" &&
             Instance->getTemplateArgs()[0].getKind() ==
                 TemplateArgument::Integral) {
    New.PromisedAlignment =
        Instance->getTemplateArgs()[0].getAsIntegral().getExtValue();
  }
}

const ir::Type *Entities::type(QualType T) {
  if (T.isNull())
    return &ir::VoidType;
  const ir::Type *&Entry = Types[T];
  if (Entry)
    return Entry;
  ir::Type &New =
      *Storage.keep(ir::Type{.Size = sizeOf(T), .Alignment = alignmentOf(T)});
  Entry = &New;
  New.Name = spell(T);
  New.Id = Name.of(T);
  New.IsConst = T.isConstQualified();
  if (T->isVoidType()) {
    New.Is = ir::Type::Void;
  } else if (T->isBooleanType()) {
    New.Is = ir::Type::Boolean;
  } else if (T->isIntegralOrEnumerationType()) {
    New.Is = ir::Type::Integer;
    New.IsSigned = T->isSignedIntegerOrEnumerationType();
    New.IsByte = T->isCharType() || T->isStdByteType();
    const EnumDecl *Enum = T->getAsEnumDecl();
    New.IsStatus =
        Enum && isLibrary(Enum) &&
        Enum->enumerator_begin() != Enum->enumerator_end() &&
        Enum->enumerator_begin()->getName().ends_with_insensitive("success");
  } else if (isTracked(T)) {
    New.Is = T->isReferenceType() ? ir::Type::Reference : ir::Type::Pointer;
    New.Size = 8;
    New.Element = type(T->getPointeeType());
    const CXXRecordDecl *Class =
        T->isNullPtrType() ? nullptr : T->getPointeeCXXRecordDecl();
    New.IsBookkeeping = Class && Class->hasDefinition() &&
                        Class->isPolymorphic() && isLibrary(Class);
  } else if (T->isRealFloatingType()) {
    New.Is = ir::Type::Floating;
  } else if (T->isFunctionType()) {
    New.Is = ir::Type::Callable;
  } else if (const ArrayType *Array = Context.getAsArrayType(T)) {
    New.Is = ir::Type::Array;
    New.Element = type(Array->getElementType());
  } else if (T->isRecordType()) {
    describeRecord(T, New);
  }
  New.HoldsPointers = holdsPointers(T);
  if (New.isAggregate())
    New.Inside = layoutOf(T).Made;
  return &New;
}

/// Returns false if it leaves out an integer or pointer.
bool Entities::addLeaves(QualType T, int64_t Offset, const FieldDecl *Field,
                         std::vector<ir::Leaf> &Found) {
  if (!hasLayout(T) || Found.size() >= MaxLeaves)
    return false;
  auto Add = [&](int64_t At, const ir::Type *Ty) {
    // Of a union's members, the first at each offset is followed.
    bool IsFree =
        Found.empty() || Found.back().Offset + Found.back().Ty->Size <= At;
    if (IsFree && Ty->Size)
      Found.push_back({At, Ty, Field ? declaration(Field) : nullptr});
    return IsFree;
  };
  if (isTracked(T))
    return Add(Offset, plainType(T));
  if (const ConstantArrayType *Array = Context.getAsConstantArrayType(T)) {
    QualType Element = Array->getElementType();
    if (Array->getZExtSize() > MaxArrayLeaves || sizeOf(Element) <= 2) {
      const ir::Type *Each = withLeaves(Element);
      return !Each->isTracked() && Each->leaves().empty() &&
             !(Each->Inside && Each->Inside->IsPartial);
    }
    bool IsWhole = true;
    for (int64_t I = 0; I < Array->getSExtSize(); ++I)
      IsWhole &= addLeaves(Element, Offset + I * sizeOf(Element), Field, Found);
    return IsWhole;
  }
  const RecordDecl *Record = T->getAsRecordDecl();
  // The toolkit's short floating types keep their bits in integers.
  if (!Record || (isLibrary(Record) && Record->getIdentifier() &&
                  (Record->getName().starts_with("__half") ||
                   Record->getName().starts_with("__nv_"))))
    return true;
  if (model::isTensorClass(plainName(Record)))
    return Add(Offset, &ir::TensorHandle);
  if (const ir::Type *Whole = plainType(T); Whole->Container)
    return Add(Offset, Whole->Element) &&
           (Whole->Container->IsPointer || Whole->Container->IsFunction ||
            Add(Offset + 8, &ir::SizeType));

  bool IsWhole = true;
  const auto *Class = dyn_cast<CXXRecordDecl>(Record);
  if (Class)
    for (const CXXBaseSpecifier &Base : Class->bases())
      IsWhole &=
          addLeaves(Base.getType(), Offset + offsetOfBase(T, Base.getType()),
                    Field, Found);
  bool IsUsers = !isLibrary(Record) && !Record->isLambda();
  for (const FieldDecl *Member : Record->fields())
    if (!Member->isBitField())
      IsWhole &= addLeaves(Member->getType(), Offset + offsetOf(Member),
                           IsUsers ? Member : Field, Found);
  return IsWhole;
}

const ir::Type *Entities::withLeaves(QualType T) {
  const ir::Type *Result = type(T);
  if (Result->isAggregate() && !std::exchange(layoutOf(T).HasLeaves, true)) {
    std::vector<ir::Leaf> Leaves;
    bool IsWhole = addLeaves(T, 0, nullptr, Leaves);
    layoutOf(T).Made->IsPartial = !IsWhole;
    layoutOf(T).Made->Leaves = Storage.keepAll<ir::Leaf>(Leaves);
  }
  return Result;
}

const ir::Type *Entities::withMethods(QualType T) {
  const ir::Type *Result = withLeaves(T);
  const CXXRecordDecl *Class = hasLayout(T) ? T->getAsCXXRecordDecl() : nullptr;
  if (!Class || std::exchange(layoutOf(T).HasMethods, true) || isLibrary(Class))
    return Result;
  SmallVector<const ir::Function *, 2> Operators, Overriders;
  auto Add = [&](const FunctionDecl *F) {
    if (F->hasBody() && !F->isDependentContext())
      Operators.push_back(function(F));
  };
  for (const NamedDecl *Found :
       Class->lookup(Context.DeclarationNames.getCXXOperatorName(OO_Call))) {
    if (const auto *Template = dyn_cast<FunctionTemplateDecl>(Found))
      for_each(Template->specializations(), Add);
    else if (const auto *Plain = dyn_cast<FunctionDecl>(Found))
      Add(Plain);
  }
  CXXFinalOverriderMap Final;
  if (Class->isPolymorphic())
    Class->getFinalOverriders(Final);
  for (const auto &[Method, Subobjects] : Final)
    for (const auto &[Subobject, Methods] : Subobjects)
      if (const ir::Function *F = function(Methods.front().Method);
          !is_contained(Overriders, F))
        Overriders.push_back(F);
  layoutOf(T).Made->CallOperators =
      Storage.keepAll<const ir::Function *>(Operators);
  layoutOf(T).Made->Overriders =
      Storage.keepAll<const ir::Function *>(Overriders);
  return Result;
}

void Entities::addFields(QualType T) {
  const RecordDecl *Record = hasLayout(T) ? T->getAsRecordDecl() : nullptr;
  if (!Record || !layoutOf(T).Made->Fields.empty())
    return;
  SmallVector<const ir::Decl *> All;
  for (const FieldDecl *Field : Record->fields()) {
    All.push_back(declaration(Field));
    addFields(Field->getType());
  }
  layoutOf(T).Made->Fields = Storage.keepAll<const ir::Decl *>(All);
}

} // namespace cuplumb::frontend
