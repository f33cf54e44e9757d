// Where `alignas` can go, so that both nvcc and Clang accept it.

#include "Entities.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace cuplumb::frontend {

/// Ahead of its name. nvcc lets a class have only one alignment.
static SourceLocation placeInClass(const RecordDecl *Class) {
  if (const auto *Instance = dyn_cast<CXXRecordDecl>(Class);
      Instance && Instance->getTemplateInstantiationPattern())
    Class = Instance->getTemplateInstantiationPattern();
  if (!Class->getIdentifier() || Class->hasAttr<AlignedAttr>())
    return {};
  return Class->getQualifier() ? Class->getQualifierLoc().getBeginLoc()
                               : Class->getLocation();
}

static bool takesAlignment(const DeclaratorDecl *D) {
  if (const auto *Field = dyn_cast<FieldDecl>(D))
    return !Field->isBitField() && !Field->isImplicit();
  const auto *Variable = dyn_cast<VarDecl>(D);
  // All declarations that state an alignment must agree.
  auto StatesAnother = [&](const VarDecl *Other) {
    return Other != Variable &&
           any_of(Other->specific_attrs<AlignedAttr>(),
                  [](const Attr *A) { return !A->isInherited(); });
  };
  return Variable && !Variable->isImplicit() && !Variable->isInitCapture() &&
         !Variable->isExceptionVariable() &&
         Variable->getStorageClass() != SC_Register &&
         none_of(Variable->redecls(), StatesAnother);
}

/// Whether the declaration has several names, and one may be a pointer, a
/// reference or a function. The specifier applies to all, and may not weaken
/// the alignment of any.
static bool declaresOtherTypes(const DeclaratorDecl *D) {
  const SourceManager &SM = D->getASTContext().getSourceManager();
  TypeLoc Specifier = D->getTypeSourceInfo()->getTypeLoc();
  while (Specifier.getNextTypeLoc())
    Specifier = Specifier.getNextTypeLoc();
  SourceLocation From = SM.getExpansionRange(Specifier.getEndLoc()).getEnd();
  SourceLocation OwnEnd = SM.getExpansionRange(D->getEndLoc()).getEnd();
  if (From.isInvalid())
    return true;
  auto [File, Offset] = SM.getDecomposedLoc(From);
  StringRef Text = SM.getBufferData(File);
  Lexer Raw(SM.getLocForStartOfFile(File), D->getLangOpts(), Text.begin(),
            Text.begin() + Offset, Text.end());

  bool HasSeveral = false, HasOperator = false, IsInitializer = false;
  Token Next;
  Raw.LexFromRawLexer(Next); // The end of the type.
  for (int Depth = 0; Depth >= 0 && !Raw.LexFromRawLexer(Next);) {
    bool IsOwn =
        D->getLocation() < Next.getLocation() && Next.getLocation() <= OwnEnd;
    if (Depth == 0 && !IsOwn) {
      if (Next.isOneOf(tok::semi, tok::colon))
        break;
      HasSeveral |= Next.is(tok::comma);
      HasOperator |= !IsInitializer && Next.isOneOf(tok::star, tok::amp,
                                                    tok::ampamp, tok::l_paren);
      if (Next.isOneOf(tok::comma, tok::equal))
        IsInitializer = Next.is(tok::equal);
    }
    Depth += Next.isOneOf(tok::l_paren, tok::l_square, tok::l_brace) -
             Next.isOneOf(tok::r_paren, tok::r_square, tok::r_brace);
  }
  return HasSeveral && HasOperator;
}

/// The text without the blanks, comments and directives at its end.
static StringRef upToLastCode(StringRef Text) {
  for (Text = Text.rtrim(); !Text.empty(); Text = Text.rtrim()) {
    size_t Start = Text.rfind('\n') + 1;
    while (Start > 0 && Text.take_front(Start).rtrim().ends_with('\\'))
      Start = Text.rfind('\n', Start - 1) + 1;
    StringRef Line = Text.substr(Start);
    if (Line.ltrim().starts_with('#'))
      Text = Text.take_front(Start);
    else if (Line.ends_with("*/") && Text.contains("/*"))
      Text = Text.take_front(Text.rfind("/*"));
    else if (Line.contains("//"))
      Text = Text.take_front(Start + Line.find("//"));
    else
      break;
  }
  return Text;
}

static StringRef textBefore(SourceLocation Place, const SourceManager &SM) {
  auto [File, Offset] = SM.getDecomposedLoc(Place);
  return SM.getBufferData(File).take_front(Offset);
}

/// Ahead of all specifiers and of attributes such as `__shared__`, but after
/// `template <...>` and `[[...]]`.
static SourceLocation placeInDeclaration(const DeclaratorDecl *D) {
  if (D->getLocation().isMacroID() || !D->getTypeSourceInfo() ||
      !takesAlignment(D) || declaresOtherTypes(D))
    return {};
  const SourceManager &SM = D->getASTContext().getSourceManager();
  SourceLocation Front = D->getInnerLocStart();
  // Clang does not record where `template <...>` ends in a specialisation.
  if (const auto *Special = dyn_cast<VarTemplateSpecializationDecl>(D);
      Special &&
      (Special->getSpecializationKind() != TSK_ImplicitInstantiation ||
       !isa<VarTemplateDecl *>(Special->getSpecializedTemplateOrPartial())))
    return {};
  // A macro that holds more than this declaration leaves no place.
  if (Front.isMacroID() &&
      !Lexer::isAtStartOfMacroExpansion(Front, SM, D->getLangOpts(), &Front))
    return {};
  for (const Attr *A : D->attrs()) {
    bool IsInBrackets =
        A->getSyntax() == Attr::AS_CXX11 && A->getLocation().isFileID();
    if (SourceLocation At = SM.getExpansionLoc(A->getLocation());
        At.isValid() && !A->isInherited() && !IsInBrackets && At < Front)
      Front = At;
  }
  // In a function, nvcc 13 crashes on `alignas` after a pragma `nv_diag_...`.
  StringRef Before = textBefore(Front, SM);
  size_t Statement = upToLastCode(Before).find_last_of(";{}") + 1;
  bool FollowsPragma = Before.substr(Statement).contains("nv_diag");
  return FollowsPragma && D->getParentFunctionOrMethod() ? SourceLocation()
                                                         : Front;
}

/// Whether a word stands ahead of the place that the parse did not see as part
/// of the declaration: an empty macro, or a line under `#if`. With other flags
/// it may be `static`, which `alignas` cannot follow.
static bool followsUnseenWord(SourceLocation Place, const SourceManager &SM) {
  StringRef Before = upToLastCode(textBefore(Place, SM));
  return !Before.empty() &&
         (isAsciiIdentifierContinue(Before.back()) || Before.back() == ')');
}

static bool isInTemplate(const Decl *D) {
  if (const auto *Variable = dyn_cast<VarDecl>(D);
      Variable && Variable->getTemplateInstantiationPattern())
    return true;
  for (const DeclContext *Scope = D->getDeclContext(); Scope;
       Scope = Scope->getParent())
    if (const auto *Function = dyn_cast<FunctionDecl>(Scope);
        Function ? Function->isTemplateInstantiation()
                 : isa<ClassTemplateSpecializationDecl>(Scope))
      return true;
  return false;
}

static bool isSameInAllInstantiations(const Type *Written) {
  const NamedDecl *Named = nullptr;
  if (const auto *Alias = dyn_cast<TypedefType>(Written))
    Named = Alias->getQualifier() ? nullptr : Alias->getDecl();
  else if (const auto *Tag = dyn_cast<TagType>(Written))
    Named = Tag->getQualifier() ? nullptr : Tag->getDecl();
  return isa<BuiltinType>(Written) ||
         (Named && !isInTemplate(Named) &&
          !isa<ClassTemplateSpecializationDecl>(Named));
}

/// What a second `alignas` must name, lest the first weaken another
/// instantiation: empty if none is needed, and nothing if none can be written.
static std::optional<StringRef> elementToKeep(const DeclaratorDecl *D) {
  if (!isInTemplate(D))
    return "";
  TypeLoc Element = D->getTypeSourceInfo()->getTypeLoc().getUnqualifiedLoc();
  while (auto Array = Element.getAs<ArrayTypeLoc>())
    Element = Array.getElementLoc().getUnqualifiedLoc();
  if (isSameInAllInstantiations(Element.getTypePtr()))
    return "";
  StringRef Text = Lexer::getSourceText(
      CharSourceRange::getTokenRange(Element.getSourceRange()),
      D->getASTContext().getSourceManager(), D->getLangOpts());
  if (Text.empty() || Element.getNextTypeLoc() ||
      Element.getType()->getContainedDeducedType() ||
      Text.find_first_of("{\n") != StringRef::npos)
    return std::nullopt;
  return Text;
}

ir::AlignmentFix Entities::fixFor(const NamedDecl *D) {
  ir::AlignmentFix Fix;
  if (const auto *Parameter = dyn_cast<ParmVarDecl>(D)) {
    D = Parameter->getType()->getAsRecordDecl();
    D = D && isLibrary(D) ? nullptr : D;
    Fix.Goes = D ? ir::AlignmentFix::OnItsClass : ir::AlignmentFix::OnACopy;
  }
  SourceLocation Place;
  if (const auto *Class = dyn_cast_or_null<RecordDecl>(D))
    Place = placeInClass(Class);
  else if (const auto *Declarator = dyn_cast_or_null<DeclaratorDecl>(D))
    Place = placeInDeclaration(Declarator);
  if (Place.isFileID())
    Fix.Insertion = Places.at(Place);
  std::optional<StringRef> Element = "";
  if (Fix.Insertion && isa<DeclaratorDecl>(D))
    Element = elementToKeep(cast<DeclaratorDecl>(D));
  Fix.Element = Storage.keepText(Element.value_or(""));
  // A member changes a layout.
  const auto *Variable = dyn_cast_or_null<VarDecl>(D);
  Fix.IsSafe = Fix.Insertion && Variable && !Variable->getPreviousDecl() &&
               !Variable->hasExternalStorage() && Element &&
               Context.getLangOpts().CPlusPlus11 &&
               !followsUnseenWord(Place, Context.getSourceManager());
  return Fix;
}

} // namespace cuplumb::frontend
