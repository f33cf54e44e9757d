#include "cuplumb/Driver/Parsing/Parse.h"
#include "cuplumb/Driver/Cache/Dependencies.h"
#include "cuplumb/Driver/Files.h"
#include "cuplumb/Driver/Jobs/JobPool.h"
#include "cuplumb/Driver/Parsing/Continuity.h"
#include "cuplumb/Driver/Parsing/Dialect.h"
#include "cuplumb/Driver/Parsing/ExecutionSpaces.h"
#include "cuplumb/Driver/Parsing/HiddenDeclarations.h"
#include "cuplumb/Driver/Parsing/LazyBodies.h"
#include "cuplumb/Driver/Parsing/LooseMode.h"
#include "cuplumb/Driver/Parsing/LostCalls.h"
#include "cuplumb/Driver/Parsing/NvccIdentity.h"
#include "cuplumb/Driver/Parsing/NvccLeniency.h"
#include "cuplumb/Driver/Parsing/Sharing.h"
#include "cuplumb/Support/Unsaved.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Basic/Stack.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Sema/Sema.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;
namespace json = llvm::json;

namespace cuplumb {

/// Clang's wrapper includes "cuda.h", and a project may have its own. This one
/// lies beside the wrapper, and takes the one beside the toolkit's `crt`.
static constexpr char ToolkitsCudaHeader[] =
    R"(#if __has_include(<crt/../cuda.h>)
#include <crt/../cuda.h>
#else
#include <cuda.h>
#endif
)";

namespace {

class ErrorCounter : public DiagnosticConsumer {
public:
  ErrorCounter(const CompilerInstance &Compiler, ParseResult &Result)
      : Compiler(Compiler), Result(Result) {}

  void BeginSourceFile(const LangOptions &Options,
                       const Preprocessor *) override {
    IsCxx = Options.CPlusPlus;
    IsLoose = isLooseMode(Options);
    Preprocessor &PP = Compiler.getPreprocessor();
    auto Callbacks = std::make_unique<HiddenDeclarations>(PP);
    Hidden = Callbacks.get();
    PP.addPPCallbacks(std::move(Callbacks));
  }

  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const clang::Diagnostic &Info) override {
    unsigned Id = Info.getID();
    if (Level == DiagnosticsEngine::Note) {
      Result.NeedsLooseMode |= FollowsFirstError && callsForLooseMode(Id);
      if (Unmatched && Id == diag::note_ovl_candidate_bad_target)
        Excused.insert(std::exchange(Unmatched, std::nullopt)->Caller);
      return;
    }
    countUnmatchedCall();
    FollowsFirstError = false;
    const Sema *S = Compiler.hasSema() ? &Compiler.getSema() : nullptr;
    if (Level < DiagnosticsEngine::Error || isToleratedError(Id) ||
        (IsLoose && isRepairedInLooseMode(Id)) ||
        (S && isOtherSidesError(*S, Id)))
      return;
    if (const FunctionDecl *Caller = S ? hostCallerOnDeviceSide(*S) : nullptr;
        Caller && Id == diag::err_ovl_no_viable_function_in_call) {
      Unmatched = {Caller, describe(Info)};
      return;
    }
    Result.HasErrorInLibrary |=
        Info.hasSourceManager() &&
        Info.getSourceManager().isInSystemHeader(Info.getLocation());
    if (Result.ErrorCount++ > 0)
      return;
    Result.NeedsLooseMode = IsCxx && callsForLooseMode(Id);
    FollowsFirstError = true;
    Result.LacksHeader = Id == diag::err_pp_file_not_found;
    Result.FirstError = describe(Info);
  }

  /// Decides on the calls without a match, once all bodies are parsed.
  void settleCalls() {
    countUnmatchedCall();
    DiagnosticsEngine &Errors = Compiler.getDiagnostics();
    for (const FunctionDecl *Caller : Excused)
      if (const Expr *Lost = findLostCall(*Caller))
        Errors.Report(Lost->getExprLoc(),
                      Errors.getCustomDiagID(
                          DiagnosticsEngine::Error,
                          "on the device side, Clang cannot resolve this after "
                          "a call of a device function in %q0"))
            << Caller;
  }

private:
  void countUnmatchedCall() {
    if (Unmatched && Result.ErrorCount++ == 0)
      Result.FirstError = Unmatched->Error;
    Unmatched.reset();
  }

  std::string describe(const clang::Diagnostic &Info) const {
    SmallString<256> Message;
    if (Info.hasSourceManager() && Info.getLocation().isValid()) {
      const SourceManager &Sources = Info.getSourceManager();
      PresumedLoc Where = Sources.getPresumedLoc(
          Sources.getFileLoc(Info.getLocation()), /*UseLineDirectives=*/false);
      if (Where.isValid())
        Message = llvm::formatv("{0}:{1}:{2}: ", Where.getFilename(),
                                Where.getLine(), Where.getColumn());
    }
    Info.FormatDiagnostic(Message);
    if (Hidden)
      Message += Hidden->explain(Info);
    return json::fixUTF8(Message);
  }

  struct Call {
    const FunctionDecl *Caller;
    std::string Error;
  };

  /// A host function's call on the device side. It counts as an error unless a
  /// note follows that the callee is the device's.
  std::optional<Call> Unmatched;
  llvm::SetVector<const FunctionDecl *> Excused;
  const CompilerInstance &Compiler;
  ParseResult &Result;
  const HiddenDeclarations *Hidden = nullptr;
  bool IsCxx = false;
  bool IsLoose = false;
  bool FollowsFirstError = false;
};

class EndOfUnit : public ASTConsumer {
public:
  explicit EndOfUnit(std::function<void()> Work) : Work(std::move(Work)) {}

  void HandleInterestingDecl(DeclGroupRef) override {}
  void HandleTranslationUnit(ASTContext &) override { Work(); }

private:
  std::function<void()> Work;
};

/// Parses a whole file or, given an Output, precompiles a prefix.
class ParseAction : public ASTFrontendAction {
public:
  ParseAction(const ParseInput &Input, PrecompiledHeader *Output)
      : Input(Input), Output(Output) {}

  TranslationUnitKind getTranslationUnitKind() override {
    return Output ? TU_Prefix : TU_Complete;
  }

  /// Runs at the end of the file, while there still is a parser.
  std::function<void()> AtEnd;
  /// Null if all bodies are parsed.
  LazyBodies *Lazy = nullptr;

protected:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override {
    Compiler.getPreprocessor().setSkipMainFilePreamble(Input.Skip,
                                                       /*StartOfLine=*/true);
    if (Compiler.getLangOpts().CUDA)
      poseAsNvcc(Compiler.getPreprocessor());
    std::vector<std::unique_ptr<ASTConsumer>> Consumers;
    if (Output || !Input.Chain.empty())
      Consumers.push_back(createContinuity(Compiler, Input.Chain, Output));
    if (Output)
      recordLookups(Compiler.getPreprocessor(), *Output);
    Consumers.push_back(createNvccLeniency());
    if (Input.Bodies != EagerBodies::All && Compiler.getLangOpts().CPlusPlus) {
      Lazy = new LazyBodies(Compiler, Input.Bodies == EagerBodies::Users);
      Lazy->SkipsHeaders = Input.SkipsHeaders;
      Consumers.emplace_back(Lazy);
    }
    Consumers.push_back(std::make_unique<EndOfUnit>(AtEnd));
    if (Output)
      Consumers.push_back(createHeaderWriter(Compiler, *Input.Store, *Output));
    return std::make_unique<MultiplexConsumer>(std::move(Consumers));
  }

private:
  const ParseInput &Input;
  PrecompiledHeader *Output;
};

} // namespace

static std::shared_ptr<CompilerInvocation>
makeInvocation(const ParseInput &Input) {
  std::vector<const char *> Arguments;
  for (const std::string &Argument : Input.Arguments)
    Arguments.push_back(Argument.c_str());
  // frontendArguments() has reported what there is to report.
  DiagnosticOptions Unused;
  DiagnosticsEngine Ignored(DiagnosticIDs::create(), Unused,
                            new IgnoringDiagConsumer);
  auto Invocation = std::make_shared<CompilerInvocation>();
  CompilerInvocation::CreateFromArgs(*Invocation, Arguments, Ignored);

  clang::FrontendOptions &Frontend = Invocation->getFrontendOpts();
  Frontend.Inputs = {
      FrontendInputFile(Input.File, Frontend.Inputs[0].getKind())};
  Invocation->getLangOpts().IsHeaderFile = isHeader(Input.File);

  PreprocessorOptions &Preprocessor = Invocation->getPreprocessorOpts();
  Preprocessor.AllowPCHWithCompilerErrors = true;
  Preprocessor.addRemappedFile(
      Input.File,
      llvm::MemoryBuffer::getMemBufferCopy(Input.Text, Input.File).release());
  if (!Input.Chain.empty()) {
    Preprocessor.ImplicitPCHInclude =
        Input.Store->pathOf(Input.Chain.back().Key);
    // DependencyChecker has done this, by content and not by time.
    Preprocessor.DisablePCHOrModuleValidation =
        DisableValidationForModuleKind::PCH;
    // They have taken effect in the precompiled header.
    Preprocessor.Macros.clear();
    Preprocessor.Includes.clear();
    Preprocessor.MacroIncludes.clear();
  }
  return Invocation;
}

/// Calls Use while the AST is alive. The job ends soon after, so nothing is
/// freed.
static void run(const ParseInput &Input,
                std::shared_ptr<CompilerInvocation> Invocation,
                ParseAction &Action, ParseResult &Result,
                llvm::function_ref<void(CompilerInstance &)> Use) {
  noteBottomOfStack();
  growHeapInHugePages();
  auto Disk = llvm::makeIntrusiveRefCnt<RecordingFileSystem>();
  auto BuiltIn = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  for (const DialectHeader &Header : dialectHeaders())
    BuiltIn->addFile(pathFrom(BuiltInDialectDirectory, Header.Name), 0,
                     llvm::MemoryBuffer::getMemBuffer(Header.Text));
  if (Invocation->getLangOpts().CUDA)
    BuiltIn->addFile(pathFrom(Invocation->getHeaderSearchOpts().ResourceDir,
                              "include/cuda.h"),
                     0, llvm::MemoryBuffer::getMemBuffer(ToolkitsCudaHeader));
  auto Files = llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(
      Input.Store ? Disk : sourceFileSystem());
  Files->pushOverlay(BuiltIn);
  // Nothing may depend on where the user stands.
  std::ignore = Files->setCurrentWorkingDirectory("/");

  auto Compiler = std::make_unique<CompilerInstance>(std::move(Invocation));
  Compiler->setVirtualFileSystem(Files);
  auto *Errors = new ErrorCounter(*Compiler, Result);
  Compiler->createDiagnostics(Errors);
  // Go on after a missing header.
  Compiler->getDiagnostics().setFatalsAsError(true);
  Action.AtEnd = [&] {
    Errors->settleCalls();
    Use(*Compiler);
  };
  if (Compiler->createTarget() &&
      Action.BeginSourceFile(*Compiler,
                             Compiler->getFrontendOpts().Inputs[0])) {
    llvm::cantFail(Action.Execute());
    Action.EndSourceFile();
  } else if (Result.ErrorCount++ == 0) {
    Result.FirstError = "Clang could not start on it";
  }
  if (Input.Store)
    Result.Inputs = {Disk->save(*Input.Store)};
  llvm::BuryPointer(std::move(Compiler));
}

/// An error that is let pass may still have cost a function its body. Every
/// file is searched, since that error may lie in a precompiled header.
static void reportLostFunctions(CompilerInstance &Compiler,
                                FrontendOptions Options) {
  // On the device side too, since host code instantiates the kernels.
  Options.HostCode = true;
  for (const FunctionDecl *F :
       findBrokenFunctions(Compiler.getASTContext(), Options))
    reportLostBody(Compiler.getDiagnostics(), *F);
}

ParseResult parseAndLower(const ParseInput &Input, FrontendOptions Options,
                          ArrayRef<std::string> Headers) {
  ParseResult Result;
  ParseAction Action(Input, nullptr);
  run(Input, makeInvocation(Input), Action, Result, [&](CompilerInstance &CI) {
    Result.HidesLibraryHeader = hidesLibraryHeader(CI, Input.Chain);
    if (Result.HidesLibraryHeader)
      return;
    if (!Input.Chain.empty() && Result.ErrorCount == 0)
      focusOnUserCode(CI, *Input.Store, Input.Chain);
    if (Result.ErrorCount == 0)
      reportLostFunctions(CI, Options);
    if (!Input.Chain.empty() && Result.ErrorCount > 0)
      return;
    for (auto [Position, Header] : llvm::enumerate(Headers))
      if (auto File = CI.getFileManager().getOptionalFileRef(Header);
          File && CI.getPreprocessor().alreadyIncluded(*File))
        Result.HeadersSeen.push_back(Position);
    // Sema has let go of the file's scope, which later bodies need.
    Sema &S = CI.getSema();
    llvm::SaveAndRestore Reopened(S.TUScope, S.getCurScope());
    if (Result.ErrorCount == 0) {
      // An error below such a member shows that it is not meant to be used.
      bool Unused = false;
      llvm::SaveAndRestore Eager(Action.Lazy ? Action.Lazy->IsEager : Unused,
                                 true);
      instantiateUnusedMembers(S, Options);
    }
    if (Action.Lazy)
      Options.Complete = std::bind_front(&LazyBodies::complete, Action.Lazy);
    auto Start = std::chrono::steady_clock::now();
    auto Lowered = std::make_shared<std::string>(
        lowerToModule(CI.getASTContext(), Options));
    Result.Module = *Lowered;
    Result.Storage = Lowered;
    Result.LoweringMicroseconds = uint64_t(secondsSince(Start) * 1e6);
  });
  return Result;
}

ParseResult precompile(const ParseInput &Input, PrecompiledHeader &Output) {
  std::shared_ptr<CompilerInvocation> Invocation = makeInvocation(Input);
  Invocation->getLangOpts().CompilingPCH = true;
  Invocation->getPreprocessorOpts().WriteCommentListToPCH = false;
  ParseResult Result;
  ParseAction Action(Input, &Output);
  run(Input, std::move(Invocation), Action, Result, [](CompilerInstance &) {});
  return Result;
}

} // namespace cuplumb
