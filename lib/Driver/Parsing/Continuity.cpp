#include "cuplumb/Driver/Parsing/Continuity.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/AST/DeclGroup.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringSet.h"

using namespace clang;

namespace cuplumb {

static void refuse(CompilerInstance &Compiler, SourceLocation At) {
  DiagnosticsEngine &Errors = Compiler.getDiagnostics();
  Errors.Report(At, Errors.getCustomDiagID(DiagnosticsEngine::Error,
                                           "this cannot be precompiled"));
}

namespace {

/// Follows the user's directives.
class DirectiveLog : public PPCallbacks {
public:
  DirectiveLog(CompilerInstance &Compiler, ArrayRef<PrecompiledHeader> Chain)
      : Compiler(Compiler), SM(Compiler.getSourceManager()) {
    for (const PrecompiledHeader &Header : Chain)
      Unguarded.insert_range(Header.UnguardedIncludes);
  }

  void PragmaDirective(SourceLocation At, PragmaIntroducerKind) override {
    if (SM.isInSystemHeader(At))
      return;
    const char *Text = SM.getCharacterData(At);
    StringRef Line(Text, std::strcspn(Text, "\n"));
    if (Line.contains("push_macro"))
      Pushes.push_back(At);
    else if (Line.contains("pop_macro") && !Pushes.empty())
      Pushes.pop_back();
  }

  /// A header's leading includes are also run ahead of it, which only a guard
  /// makes harmless. The system's headers all bear repeating.
  void LexedFileChanged(FileID Id, LexedFileChangeReason Reason,
                        SrcMgr::CharacteristicKind Kind, FileID Previous,
                        SourceLocation At) override {
    if (Reason == LexedFileChangeReason::EnterFile) {
      if (OptionalFileEntryRef File = SM.getFileEntryRefForID(Id);
          File && Previous != SM.getMainFileID() &&
          Unguarded.contains(pathOf(*File)))
        refuse(Compiler, At);
      return;
    }
    OptionalFileEntryRef Left = SM.getFileEntryRefForID(Previous);
    if (Left && Id == SM.getMainFileID() &&
        Compiler.getLangOpts().CompilingPCH &&
        !SM.isInSystemHeader(SM.getLocForEndOfFile(Previous)) &&
        !Compiler.getPreprocessor()
             .getHeaderSearchInfo()
             .isFileMultipleIncludeGuarded(*Left))
      Unguarded.insert(NewUnguarded.emplace_back(pathOf(*Left)));
  }

  /// Of macros that have yet to be popped.
  SmallVector<SourceLocation> Pushes;
  std::vector<std::string> NewUnguarded;

private:
  static StringRef pathOf(FileEntryRef File) {
    return File.getFileEntry().tryGetRealPathName();
  }

  CompilerInstance &Compiler;
  const SourceManager &SM;
  llvm::StringSet<> Unguarded;
};

class Continuity : public ASTConsumer {
public:
  Continuity(CompilerInstance &Compiler, ArrayRef<PrecompiledHeader> Chain,
             PrecompiledHeader *Output)
      : Compiler(Compiler), Output(Output),
        Log(new DirectiveLog(Compiler, Chain)) {
    Preprocessor &PP = Compiler.getPreprocessor();
    PP.addPPCallbacks(std::unique_ptr<PPCallbacks>(Log));
    if (!Chain.empty())
      PP.setCounterValue(Chain.back().Counter);
  }

  void HandleInterestingDecl(DeclGroupRef) override {}

  void HandleTranslationUnit(ASTContext &) override {
    if (!Output)
      return;
    if (!Log->Pushes.empty())
      refuse(Compiler, Log->Pushes.front());
    Output->Counter = Compiler.getPreprocessor().getCounterValue();
    Output->UnguardedIncludes = Log->NewUnguarded;
  }

private:
  CompilerInstance &Compiler;
  PrecompiledHeader *Output;
  DirectiveLog *Log;
};

} // namespace

std::unique_ptr<ASTConsumer> createContinuity(CompilerInstance &Compiler,
                                              ArrayRef<PrecompiledHeader> Chain,
                                              PrecompiledHeader *Output) {
  return std::make_unique<Continuity>(Compiler, Chain, Output);
}

} // namespace cuplumb
