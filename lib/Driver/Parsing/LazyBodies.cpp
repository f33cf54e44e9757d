#include "cuplumb/Driver/Parsing/LazyBodies.h"
#include "cuplumb/Driver/Parsing/LostCalls.h"
#include "cuplumb/Frontend/Frontend.h"
#include "clang/AST/Attr.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Parse/Parser.h"
#include "clang/Sema/ExternalSemaSource.h"
#include "clang/Serialization/ASTReader.h"

using namespace clang;

namespace cuplumb {

/// Sema asks its sources for work just before it instantiates, and after the
/// parser has installed its callback.
class LazyBodies::EndOfFile : public ExternalSemaSource {
public:
  explicit EndOfFile(LazyBodies &Lazy) : Lazy(Lazy) {}

  void ReadPendingInstantiations(
      SmallVectorImpl<std::pair<ValueDecl *, SourceLocation>> &Read) override {
    Sema &S = *Lazy.Semantics;
    Lazy.ParseLate = S.LateTemplateParser;
    S.SetLateTemplateParser(
        [](void *Self, LateParsedTemplate &Late) {
          static_cast<LazyBodies *>(Self)->parse(Late);
        },
        &Lazy);
    if (Lazy.Compiler.getASTReader())
      Lazy.Compiler.getASTReader()->ReadPendingInstantiations(Read);
    llvm::erase_if(Read, [&](const auto &Each) {
      return Lazy.postpones(Each.first, /*IsForHeader=*/true);
    });
    llvm::erase_if(S.PendingInstantiations, [&](const auto &Each) {
      return Lazy.postpones(Each.first);
    });
  }

private:
  LazyBodies &Lazy;
};

LazyBodies::LazyBodies(CompilerInstance &Compiler, bool NeedsDeviceCode)
    : Compiler(Compiler), NeedsDeviceCode(NeedsDeviceCode),
      Bodies(std::make_shared<StoredBodies>()),
      Reach(Compiler.getSourceManager()) {
  Compiler.getFrontendOpts().SkipFunctionBodies = true;
  Compiler.getFrontendOpts().ModuleFileExtensions.push_back(Bodies);
}

void LazyBodies::InitializeSema(Sema &S) {
  Semantics = &S;
  S.addExternalSource(llvm::makeIntrusiveRefCnt<EndOfFile>(*this));
  for (const FunctionDecl *F : ReadEarly)
    markUnparsed(F);
}

/// A parser registers itself in this role, and in no other.
Parser &LazyBodies::parser() const {
  return *static_cast<Parser *>(
      Compiler.getPreprocessor().getCodeCompletionHandler());
}

/// Host code hands function objects to libraries, and must know their methods.
bool LazyBodies::isLeftToDeviceSide(const FunctionDecl *F) const {
  return !NeedsDeviceCode && F->getOverloadedOperator() != OO_Call &&
         (F->hasAttr<CUDAGlobalAttr>() ||
          (F->hasAttr<CUDADeviceAttr>() && !F->hasAttr<CUDAHostAttr>()));
}

/// Takes the tokens from \p First to the brace that ends the body, or to
/// whatever stops it short.
static void takeBody(Preprocessor &PP, const Token &First,
                     SmallVectorImpl<Token> &Body) {
  Body.push_back(First);
  bool IsInBraces = First.is(tok::l_brace);
  for (int Depth = IsInBraces;;) {
    Token T;
    PP.Lex(T);
    // The brace of a member's initializer follows a name.
    IsInBraces |=
        Depth == 0 && T.is(tok::l_brace) &&
        Body.back().isOneOf(tok::r_paren, tok::r_brace, tok::ellipsis);
    Body.push_back(T);
    Depth += T.isOneOf(tok::l_brace, tok::l_paren) -
             T.isOneOf(tok::r_brace, tok::r_paren);
    if (T.is(tok::eof) || Depth < 0 || (Depth == 0 && IsInBraces))
      return;
  }
}

bool LazyBodies::HandleTopLevelDecl(DeclGroupRef Group) {
  for (const Decl *D : Group)
    Bodies->HasOpenTemplates |= Reach.holdsOpenTemplate(D);
  return true;
}

bool LazyBodies::shouldSkipFunctionBody(Decl *D) {
  FunctionDecl *F = D->getAsFunction();
  if (!F || F->getParentFunctionOrMethod())
    return false;
  if (!Reach.isLibrary(F) && !isLeftToDeviceSide(F))
    return false;
  // Whether a variable may be `__shared__` depends on these being empty.
  auto &First = const_cast<Token &>(parser().getCurToken());
  if (isa<CXXDestructorDecl>(F) ||
      (isa<CXXConstructorDecl>(F) && F->getMinRequiredArguments() == 0) ||
      !First.isOneOf(tok::l_brace, tok::colon))
    return false;

  SmallVector<Token, 256> Body;
  Preprocessor &PP = Compiler.getPreprocessor();
  takeBody(PP, First, Body);
  // Pragmas are not stored. They matter only in the loops that are lowered.
  auto IsPragma = std::mem_fn(&Token::isAnnotation);
  if (Body.back().isNot(tok::r_brace) ||
      (any_of(Body, IsPragma) && isLoweredWithLoops(F))) {
    PP.EnterTokenStream(
        ArrayRef(Body).drop_front().copy(PP.getPreprocessorAllocator()),
        /*DisableMacroExpansion=*/true, /*IsReinject=*/true);
    return false;
  }
  erase_if(Body, IsPragma);
  Bodies->store(*F, Body);
  // The parser is left an empty body to skip.
  First.setKind(tok::l_brace);
  PP.EnterToken(Body.back(), /*IsReinject=*/true);
  F->setLateTemplateParsed(true);
  markUnparsed(F);
  return true;
}

/// Sema expects an entry for each template that it may ask to be parsed. It
/// asks for none while it makes a precompiled header.
void LazyBodies::markUnparsed(const FunctionDecl *F) {
  if (!F->isTemplated() || Compiler.getLangOpts().CompilingPCH)
    return;
  auto Entry = std::make_unique<LateParsedTemplate>();
  Entry->D = const_cast<FunctionDecl *>(F);
  Semantics->LateParsedTemplateMap[F] = std::move(Entry);
}

void LazyBodies::DeclRead(GlobalDeclID, const Decl *D) {
  const auto *F = dyn_cast<FunctionDecl>(D);
  if (!F || !F->isLateTemplateParsed())
    return;
  if (Semantics)
    markUnparsed(F);
  else
    ReadEarly.push_back(F);
}

void LazyBodies::parse(LateParsedTemplate &Late) {
  FunctionDecl *F = Late.D->getAsFunction();
  if (FunctionTemplateDecl *Template = F->getDescribedFunctionTemplate())
    Late.D = Template;
  Bodies->load(*F, Compiler.getPreprocessor(), Late.Toks);
  F->setHasSkippedBody(false);
  // The loose mode sets it for the user's templates, which may have led here.
  auto &Language = Compiler.getLangOpts();
  bool WasSet = Language.MSVCCompat;
  Language.MSVCCompat = false;
  Late.FPO = FPOptions(Language);
  ParseLate(&parser(), Late);
  Language.MSVCCompat = WasSet;
}

bool LazyBodies::postpones(const ValueDecl *D, bool IsForHeader) {
  const auto *F = dyn_cast<FunctionDecl>(D);
  const FunctionDecl *Pattern =
      F ? F->getTemplateInstantiationPattern() : nullptr;
  if (!Pattern)
    return false;
  bool Waits = Reach.isLibrary(Pattern)
                   ? (IsForHeader && SkipsHeaders) ||
                         (!IsEager && !Bodies->HasOpenTemplates &&
                          !Reach.involvesUser(F))
                   : isLeftToDeviceSide(F) || Candidates.contains(F);
  if (Waits)
    Postponed.insert(F);
  return Waits;
}

void LazyBodies::HandleCXXImplicitFunctionInstantiation(FunctionDecl *F) {
  if (const auto *Namer = dyn_cast<FunctionDecl>(Semantics->CurContext);
      Namer && !IsEager && computesConstant(Namer) &&
      mayBeCandidateOfConstant(F))
    Candidates.insert(F);
  if (!Reach.isLibrary(F))
    UsersInstances.push_back(F);
  auto &Pending = Semantics->PendingInstantiations;
  if (ParseLate && !Pending.empty() && Pending.back().first == F &&
      postpones(F))
    Pending.pop_back();
}

void LazyBodies::complete(const FunctionDecl *F) {
  UsersInstances.clear();
  if (Candidates.erase(F))
    UsersInstances.push_back(F);
  for (const FunctionDecl *Each : to_vector(F->redecls())) {
    auto *Changed = const_cast<FunctionDecl *>(Each);
    if (Postponed.erase(Each)) {
      Semantics->InstantiateFunctionDefinition(
          Each->getPointOfInstantiation(), Changed, /*Recursive=*/true,
          /*DefinitionRequired=*/false, /*AtEndOfTU=*/true);
    } else if (Each->isLateTemplateParsed() && !Each->isTemplated()) {
      // The preprocessor reads on from its tokens.
      auto &Late = Semantics->LateParsedTemplateMap[Each];
      Late = std::make_unique<LateParsedTemplate>();
      Late->D = Changed;
      parse(*Late);
      Semantics->PerformPendingInstantiations();
    }
  }
  for (const FunctionDecl *New : UsersInstances)
    if (New->isInvalidDecl())
      reportLostBody(Compiler.getDiagnostics(), *New);
}

} // namespace cuplumb
