// Suppression comments are read by clang-tidy's own code, so the two cannot
// disagree.

#include "cuplumb/Report/Findings.h"
#include "clang-tidy/NoLintDirectiveHandler.h"
#include "cuplumb/Support/Unsaved.h"
#include "clang/Basic/FileManager.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Tooling/Core/Diagnostic.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cuplumb {

static Place placeIn(const ir::Site *At, ir::Position P) {
  return P.Line ? Place{At->File->Path.str(), P.Line, P.Column} : Place();
}

Place placeOf(const ir::Site *At) { return At ? placeIn(At, At->At) : Place(); }

clang::SourceLocation locate(const Place &P, clang::SourceManager &Sources) {
  clang::OptionalFileEntryRef Entry =
      Sources.getFileManager().getOptionalFileRef(P.File);
  if (!Entry)
    return {};
  clang::FileID File = Sources.getOrCreateFileID(*Entry, clang::SrcMgr::C_User);
  bool HasMark =
      P.Line == 1 && Sources.getBufferData(File).starts_with(ByteOrderMark);
  return Sources.translateLineCol(
      File, P.Line, P.Column + (HasMark ? ByteOrderMark.size() : 0));
}

static DiagnosticNote convert(const Note &N, PathTest IsVendored) {
  DiagnosticNote Result{.Where = placeOf(N.At),
                        .Message = json::fixUTF8(N.Message),
                        .IsRepeat = N.Is == Note::Repeat};
  if (N.Advice.empty() && N.Fix.empty())
    return Result;
  bool IsOthers =
      IsVendored((N.Fix.empty() ? N.At : N.Fix.front().At)->File->Path);
  if (!N.Advice.empty())
    Result.Message += IsOthers ? "; copy it to an aligned variable"
                               : json::fixUTF8("; " + N.Advice);
  if (IsOthers)
    return Result;
  Result.FixIsSafe = N.FixIsSafe;
  for (const auto &[At, Text, Inserts] : N.Fix)
    Result.Fix.push_back(
        {{placeOf(At), Inserts ? placeOf(At) : placeIn(At, At->End)},
         Text,
         At->File->Contents});
  return Result;
}

static Diagnostic convert(const Finding &F, PathTest IsVendored) {
  const ir::Site *At = F.Where.At;
  Diagnostic D{allChecks()[F.Check].Name.str(),
               placeOf(At),
               json::fixUTF8(F.Message),
               {},
               {placeIn(At, At->Begin), placeIn(At, At->End)},
               F.Where.Function.str()};
  // Shows the code at fault when it stands in the body of a user's macro.
  if (!At->Macro.empty())
    D.Notes.push_back({placeOf(At->Spellings.front()),
                       ("expanded from macro '" + At->Macro + "'").str()});
  for (const Note &N : F.Notes)
    if (N.At)
      D.Notes.push_back(convert(N, IsVendored));
  if (const std::optional<Entry> &From = F.EntersAt)
    D.Entry = {placeOf(From->Where.At), From->Where.Function.str(),
               json::fixUTF8(From->Subject), From->Alignment,
               IsVendored(From->Where.At->File->Path)};
  return D;
}

/// The project's own line behind a finding in vendored code: the declaration to
/// mend, or else the last place where the project has the pointer.
static const ir::Site *ownCauseOf(const Finding &F, PathTest IsVendored) {
  // Missing proof in someone else's code is not the project's to give.
  if (allChecks()[F.Check].IsFallback)
    return nullptr;
  bool HasAdvice =
      any_of(F.Notes, [](const Note &N) { return !N.Advice.empty(); });
  for (const Note &N : F.Notes)
    if (N.At && N.Is == Note::Cause && N.Advice.empty() != HasAdvice &&
        !IsVendored(N.At->File->Path))
      return N.At;
  return nullptr;
}

std::vector<Diagnostic> toDiagnostics(ArrayRef<Finding> Findings,
                                      clang::SourceManager &Sources,
                                      PathTest IsVendored, Withheld *Rest) {
  clang::tidy::NoLintDirectiveHandler Comments;
  clang::DiagnosticStorage NoArguments;
  SmallVector<clang::tooling::Diagnostic, 0> Unmatched;
  std::vector<Diagnostic> Kept;
  Withheld Unused;
  Rest = Rest ? Rest : &Unused;
  for (const Finding &F : Findings) {
    auto IsSuppressedAt = [&](const ir::Site *At) {
      clang::SourceLocation Location = locate(placeOf(At), Sources);
      StringRef Check = allChecks()[F.Check].Name;
      return Location.isValid() &&
             any_of(std::array{Check, storedName(Check)}, [&](StringRef Name) {
               return Comments.shouldSuppress(
                   clang::DiagnosticsEngine::Warning,
                   clang::Diagnostic(&Sources.getDiagnostics(), Location,
                                     /*DiagID=*/0, NoArguments, F.Message),
                   Name, Unmatched, /*AllowIO=*/true,
                   /*EnableNoLintBlocks=*/true);
             });
    };
    Diagnostic D = convert(F, IsVendored);
    bool IsOwn = !IsVendored(D.Where.File);
    const ir::Site *Cause = IsOwn ? nullptr : ownCauseOf(F, IsVendored);
    if (Cause)
      D.OwnCause = placeOf(Cause);
    if (IsSuppressedAt(F.Where.At) ||
        any_of(F.Where.At->Spellings, IsSuppressedAt) ||
        (Cause && IsSuppressedAt(Cause)) ||
        (F.EntersAt && IsSuppressedAt(F.EntersAt->Where.At)))
      Rest->Suppressed.push_back(std::move(D));
    else
      (IsOwn || Cause ? Kept : Rest->Vendored).push_back(std::move(D));
  }

  for (Diagnostic &D : Kept) {
    for (const clang::tooling::Diagnostic &Comment : Unmatched) {
      clang::SourceLocation Location = locate(D.Where, Sources);
      if (Location.isInvalid() ||
          Comment.Message.FilePath != Sources.getFilename(Location))
        continue;
      clang::FileID File = Sources.getFileID(Location);
      unsigned Offset = Comment.Message.FileOffset;
      D.Notes.push_back({{D.Where.File, Sources.getLineNumber(File, Offset),
                          Sources.getColumnNumber(File, Offset)},
                         Comment.Message.Message});
    }
  }
  return Kept;
}

std::vector<Diagnostic> toDiagnostics(ArrayRef<Finding> Findings,
                                      PathTest IsVendored, Withheld *Rest) {
  clang::DiagnosticOptions Options;
  clang::DiagnosticsEngine Ignored(clang::DiagnosticIDs::create(), Options,
                                   new clang::IgnoringDiagConsumer);
  clang::FileManager Disk({}, sourceFileSystem());
  clang::SourceManager Sources(Ignored, Disk);
  return toDiagnostics(Findings, Sources, IsVendored, Rest);
}

std::string describe(const Shortfall &Reached) {
  switch (Reached.Reached) {
  case analysis::Limit::Budget:
    return formatv("the budget ran out in '{0}'", Reached.Function);
  case analysis::Limit::HalfOfBudget:
    return formatv("half of the budget was spent in '{0}', so what it calls "
                   "after that was checked for any arguments",
                   Reached.Function);
  case analysis::Limit::CallDepth:
    return formatv("the limit on nested calls was reached in '{0}', so what it "
                   "calls was checked for any arguments",
                   Reached.Function);
  default:
    return formatv("the limit on the size of a summary was reached in '{0}', "
                   "so it was checked for any arguments",
                   Reached.Function);
  }
}

} // namespace cuplumb
