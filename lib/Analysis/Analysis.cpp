// Runs the interpreter and the judges over each entry point.

#include "cuplumb/Analysis/Interpreter/Interpreter.h"
#include "cuplumb/Analysis/Judges/Judges.h"
#include "clang/AST/Attr.h"
#include "llvm/Support/TimeProfiler.h"

using namespace clang;

namespace cuplumb::analysis {

/// No function this long is the heart of an allocator.
constexpr unsigned MaxAllocatorSize = 1200;

namespace {
struct EntryResult {
  const FunctionDecl *Entry;
  Facts Found;
  Holders::Set Questions;
};
} // namespace

static EntryResult analyzeEntry(Knowledge &Shared, const FunctionDecl *Entry) {
  llvm::TimeTraceScope Scope("cuplumb entry point",
                             [&] { return plainName(Entry); });
  Terms Make;
  Trace Seen = Interpreter(Shared, Make).run(Entry);
  Run R{Shared.Code, Make, Seen};
  EntryResult Result{Entry, {}, Shared.Held.takeQuestions()};
  judgeAccesses(R, Result.Found);
  if (Seen.IsUnfinished)
    Result.Found.Unfinished.push_back(Entry);
  if (Shared.Code.Options.HostCode) {
    judgeCopies(R, Result.Found);
    judgeSizes(R, Result.Found);
    judgeResidence(R, Result.Found);
  }
  return Result;
}

static bool isWanted(const Program &Code, const FunctionDecl *F) {
  Side On = sideOf(F);
  return On == Side::Either ||
         (On == Side::Host ? Code.Options.HostCode : Code.Options.DeviceCode);
}

static bool needsRun(Program &Code, const FunctionDecl *F) {
  // Host methods are run for either side, for what they store in members.
  if (sideOf(F) == Side::Host)
    return Code.Options.HostCode || Code.reachOf(F).WideUse ||
           isa<CXXMethodDecl>(F);
  return isWanted(Code, F) && Code.reachOf(F).WideUse;
}

static bool mayAllocate(Program &Code, const FunctionDecl *F) {
  QualType Result = F->getReturnType();
  if (!Result->isPointerType() &&
      (!Result->isIntegerType() || F->getNumParams() < 2))
    return false;
  const FunctionInfo &Info = Code.scan(F);
  FunctionInfo::Reach Reach = Code.reachOf(F);
  return isWanted(Code, F) && Info.Size < MaxAllocatorSize &&
         (Reach.Stores || (Result->isPointerType() && Info.HasWideUse)) &&
         (Reach.Rounding || F->hasAttr<AllocAlignAttr>());
}

static void findAllocators(Knowledge &Shared,
                           ArrayRef<const FunctionDecl *> Functions,
                           Facts &Found) {
  Program &Code = Shared.Code;
  for (const FunctionDecl *F : Functions) {
    if (!mayAllocate(Code, F))
      continue;
    Terms Make;
    Trace Seen = Interpreter(Shared, Make, /*IsProbe=*/true).run(F);
    if (std::optional<AllocatorFact> Fact = judgeAllocator({Code, Make, Seen}))
      Found.Allocators.push_back(*Fact);
  }
  // A wrapper shares the defect of what it calls.
  std::vector<AllocatorFact> All = Found.Allocators;
  llvm::erase_if(Found.Allocators, [&](const AllocatorFact &Outer) {
    return any_of(Code.scan(Outer.Where.Function).Callees,
                  [&](const FunctionDecl *Callee) {
                    return llvm::any_of(All, [&](const AllocatorFact &Inner) {
                      return Inner.Where.Function ==
                                 Code.infoOf(Callee).Definition &&
                             Inner.Where.Function != Outer.Where.Function;
                    });
                  });
  });
}

template <typename T>
static void moveAll(std::vector<T> &From, std::vector<T> &To) {
  std::ranges::move(From, std::back_inserter(To));
}

} // namespace cuplumb::analysis

cuplumb::Facts cuplumb::analyze(ASTContext &Context,
                                const AnalysisOptions &Options) {
  using namespace analysis;
  llvm::TimeTraceScope Scope("cuplumb");
  Program Code(Context, Options);
  Knowledge Shared(Code);
  std::vector<const FunctionDecl *> Entries = Code.entryPoints();
  Shared.Deferred.insert_range(Entries);
  std::vector<EntryResult> Results;
  for (size_t I = 0; I < Shared.Deferred.size(); ++I)
    if (const FunctionDecl *Entry = Shared.Deferred[I];
        !Shared.Entered.contains(Entry) && needsRun(Code, Entry))
      Results.push_back(analyzeEntry(Shared, Entry));

  // Whoever asked about a member in vain gets the answer in a second run.
  Shared.Held.seal();
  Shared.Summaries.clear();
  for (EntryResult &Result : Results)
    if (any_of(Result.Questions,
               [&](const ValueDecl *D) { return Shared.Held.knows(D); }))
      Result = analyzeEntry(Shared, Result.Entry);

  Facts All;
  for (EntryResult &Result : Results) {
    moveAll(Result.Found.Accesses, All.Accesses);
    moveAll(Result.Found.Copies, All.Copies);
    moveAll(Result.Found.Sizes, All.Sizes);
    moveAll(Result.Found.Spaces, All.Spaces);
    moveAll(Result.Found.Unfinished, All.Unfinished);
  }
  findAllocators(Shared, Code.reachedFunctions(), All);
  return All;
}
