#include "cuplumb/Driver/Session.h"
#include "cuplumb/Driver/Commands/MissingHeader.h"
#include "cuplumb/Driver/Jobs/JobPool.h"
#include "cuplumb/Driver/LinkJobs.h"
#include "cuplumb/Driver/Preview.h"
#include "cuplumb/Driver/Selection/Mentions.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cuplumb {

static std::string andMore(size_t Total, StringRef Noun) {
  if (Total < 2)
    return "";
  return formatv(" (and {0} more {1}{2})", Total - 1, Noun,
                 Total > 2 ? "s" : "");
}

static std::string describeProblem(const SideResult &Result) {
  const ParseResult &Parsed = Result.Parsed;
  if (!Result.Failure.empty() && Parsed.ErrorCount == 0)
    return "not analysed: " + Result.Failure;
  if (Parsed.ErrorCount > 0)
    return "analysed in part: " + displayPath(Parsed.FirstError) +
           andMore(Parsed.ErrorCount, "error");
  return "";
}

static void addSide(LinkUnit &Linking, const SideResult &Result,
                    const RunOptions &Options) {
  const Unit &U = *Result.Source;
  Linking.File = U.File;
  Linking.Budget =
      Options.Budget.value_or(U.Settings->Budget.value_or(DefaultBudget));
  Linking.Checks = CheckSet::defaults(
      is_contained(U.Flags.CudaOptions, "-D__CUDACC_DEBUG__"));
  cantFail(Linking.Checks.apply(U.Settings->Checks + Options.Checks));
  Linking.HasErrors |= !describeProblem(Result).empty();
  if (!Result.Parsed.Module.empty())
    Linking.Modules.push_back(Result.Parsed.Module);
}

void Session::collect(const SideResult &Result, Selector &Selected,
                      const RunOptions &Options, bool IsContext) {
  const Unit &U = *Result.Source;
  std::string Problem = describeProblem(Result);
  if (!Problem.empty())
    Unseen.push_back(&U);
  // Nobody asked for that file, so its errors must not lead to findings.
  if (IsContext && !Problem.empty()) {
    Limits.insert(displayPath(U.File) +
                  " has errors, so calls into it were not followed");
    return;
  }
  addSide(Linkable[&U], Result, Options);
  Linkable[&U].IsContext = IsContext;

  SmallVector<StringRef> Covered;
  for (uint64_t Position : Result.Parsed.HeadersSeen)
    Covered.push_back(U.Headers[Position]);
  if (!U.OnlyForHeaders && !IsContext)
    Covered.push_back(U.File);
  Included.insert_range(Covered);
  erase_if(Covered, [&](StringRef File) { return !Selected.isInFocus(File); });
  Checked.insert_range(Covered);
  if (Result.Origin != SideResult::Cached)
    Parsed.insert_range(Covered);
  if (Problem.empty() || Covered.empty())
    return;
  std::string Advice = adviseOnMissingHeader(Result.Parsed.FirstError, U.File,
                                             Selected.workspace());
  Problems.try_emplace(U.File, Problem + (Advice.empty() ? "" : "; ") + Advice);
}

static bool touches(const Diagnostic &D,
                    function_ref<bool(StringRef)> IsWanted) {
  return IsWanted(D.Where.File) ||
         any_of(D.Notes, [&](const DiagnosticNote &Note) {
           return IsWanted(Note.Where.File);
         });
}

/// Moves those of \p Found, which are from \p U, that the user asked for.
static Error keepWanted(std::vector<Diagnostic> Found, const Unit &U,
                        Selector &Selected, std::vector<Diagnostic> &Kept) {
  auto IsListed = [&](StringRef File) { return is_contained(U.Headers, File); };
  auto IsInFocus = [&](StringRef File) { return Selected.isInFocus(File); };
  for (Diagnostic &D : Found) {
    if ((U.OnlyForHeaders && !touches(D, IsListed)) ||
        (!IsInFocus(U.File) && !touches(D, IsInFocus)))
      continue;
    Expected<const Config *> Settings =
        Selected.workspace().configFor(sys::path::parent_path(D.Where.File));
    if (!Settings)
      return Settings.takeError();
    if (!(*Settings)->excludes(D.Where.File) &&
        !U.Settings->excludes(D.Where.File))
      Kept.push_back(std::move(D));
  }
  return Error::success();
}

Error Session::report(Selector &Selected, const Unit &U,
                      const UnitReport &Found) {
  bool IsInFocus = Selected.isInFocus(U.File);
  auto Stopped =
      to_vector(make_filter_range(Found.Shortfalls, [](const Shortfall &Each) {
        return Each.Reached == analysis::Limit::Budget;
      }));
  if (IsInFocus && !Found.Failure.empty())
    Problems.try_emplace(U.File, "analysed in part: " + Found.Failure);
  if (IsInFocus && !Stopped.empty())
    Problems.try_emplace(U.File, "analysed in part: " + describe(Stopped[0]) +
                                     andMore(Stopped.size(), "function") +
                                     "; see --budget");
  // What stops short in another file may have led into the named ones.
  if (!IsInFocus && !Found.Failure.empty())
    Limits.insert(displayPath(U.File) + ": " + Found.Failure);
  for (const Shortfall &Each : Found.Shortfalls)
    if (IsInFocus != (Each.Reached == analysis::Limit::Budget))
      Reached[Each.Reached].insert(displayPath(U.File) + ": " + describe(Each));

  auto IsVendored = [&](StringRef File) {
    return Others->contains(File, U.File);
  };
  Withheld Hidden;
  std::vector<Diagnostic> Shown = toDiagnostics(Found.Findings, IsVendored,
                                                &Hidden),
                          Counted =
                              toDiagnostics(Found.OnlyUnderDebug, IsVendored);
  for (auto [From, To] :
       {std::pair(&Shown, &Diagnostics), std::pair(&Counted, &OnlyUnderDebug),
        std::pair(&Hidden.Suppressed, &Rest.Suppressed),
        std::pair(&Hidden.Vendored, &Rest.Vendored)})
    if (Error E = keepWanted(std::move(*From), U, Selected, *To))
      return E;
  return Error::success();
}

void Session::previewUnit(size_t Position, ArrayRef<const SideResult *> Sides,
                          JobPool &Pool, Selector &Selected,
                          const RunOptions &Options) {
  const Unit &U = *Sides.front()->Source;
  LinkUnit Alone;
  for (const SideResult *Each : Sides)
    addSide(Alone, *Each, Options);
  // A file with errors may turn out to be part of another.
  if (Alone.HasErrors || !Selected.isInFocus(U.File))
    return Options.OnPreview(Position, {});
  preview(Alone, Options, Pool, Position,
          [this, Position, &U, &Selected, &Options](ArrayRef<Finding> Found,
                                                    double Seconds) {
            LinkSeconds += Seconds;
            std::vector<Diagnostic> Kept;
            auto IsVendored = [&](StringRef File) {
              return Others->contains(File, U.File);
            };
            // The report after the link meets the same error.
            consumeError(keepWanted(toDiagnostics(Found, IsVendored), U,
                                    Selected, Kept));
            Options.OnPreview(Position, std::move(Kept));
          });
}

/// A source with errors may be a part that another one includes.
static std::vector<std::string> possibleParts(const RunResults &Round) {
  std::vector<std::string> Parts;
  for (const SideResult &Result : Round.Sides) {
    const Unit &U = *Result.Source;
    if (Result.Parsed.ErrorCount > 0 && !U.IsListed && !U.OnlyForHeaders &&
        !isHeader(U.File) && !is_contained(Parts, U.File))
      Parts.push_back(U.File);
  }
  return Parts;
}

Error Session::parseSelected(Selector &Selected, const RunOptions &Options) {
  if (Error E = Selected.units().moveInto(Units.emplace_back()))
    return E;
  bool IsLong = count_if(Units.back(), [&](const Unit &U) {
                  return Selected.isInFocus(U.File);
                }) > 1;
  auto OnParsed = [&](size_t Position, auto Sides, JobPool &Pool) {
    if (Options.OnPreview && IsLong && Rounds.size() == 1)
      previewUnit(Position, Sides, Pool, Selected, Options);
  };
  while (!Units.back().empty()) {
    RunResults &Round = Rounds.emplace_back();
    if (Error E = runUnits(Units.back(), Options, OnParsed).moveInto(Round))
      return E;

    std::vector<Unit> Next;
    if (Rounds.size() == 1)
      if (Error E =
              Selected.includersOf(possibleParts(Rounds.back())).moveInto(Next))
        return E;
    for (const SideResult &Result : Rounds.back().Sides) {
      bool IsIncluded = any_of(Next, [&](const Unit &U) {
        return is_contained(U.Headers, Result.Source->File);
      });
      if (!IsIncluded)
        collect(Result, Selected, Options, /*IsContext=*/false);
    }

    // A conditional may have kept a header out of the file chosen for it.
    std::vector<std::string> Missed;
    for (const Unit &U : Units.back())
      copy_if(U.Headers, std::back_inserter(Missed),
              [&](StringRef Header) { return !Included.contains(Header); });
    if (Error E = Selected.unitsAlone(Missed).moveInto(Units.emplace_back()))
      return E;
    append_range(Units.back(), Next);
  }
  return Error::success();
}

std::vector<LinkUnit> Session::linkUnits() const {
  auto All = make_second_range(Linkable);
  return {All.begin(), All.end()};
}

/// Adds the plain C and C++ files that define what the others call, or call
/// what they define.
Error Session::parseContext(Selector &Selected, const RunOptions &Options) {
  std::vector<Unit> &Left = Units.emplace_back(Selected.takePlainUnits());
  if (Left.empty())
    return Error::success();
  BoundaryMatcher Names(boundaryOf(linkUnits()));
  std::vector<Unit> &Joining = Units.emplace_back();
  for (const Unit &U : Left) {
    if (Selected.isProject() &&
        Names.matches(expectedToOptional(readTextFile(U.File)).value_or("")))
      Joining.push_back(U);
    else
      Unseen.push_back(&U);
  }
  if (Error E = runUnits(Joining, Options).moveInto(Rounds.emplace_back()))
    return E;
  for (const SideResult &Result : Rounds.back().Sides)
    collect(Result, Selected, Options, /*IsContext=*/true);
  return Error::success();
}

Error Session::run(Workspace &Files, Selector &Selected,
                   const RunOptions &Options) {
  Others.emplace(Options.Named);
  if (Error E = parseSelected(Selected, Options))
    return E;
  if (Error E = parseContext(Selected, Options))
    return E;
  Expected<std::vector<std::string>> Notes = Selected.notesOnUncheckedCode();
  if (!Notes)
    return Notes.takeError();
  Limits.insert(Notes->begin(), Notes->end());
  std::vector<LinkUnit> All = linkUnits();
  if (Options.Dumps) {
    dump(All, Options.InlineLimit, outs());
    return Error::success();
  }

  auto Start = std::chrono::steady_clock::now();
  unsigned Timeout = Options.Timeout.value_or(
      Linkable.empty() ? 0
                       : Linkable.front().first->Settings->Timeout.value_or(
                             DefaultTimeoutSeconds));
  LinkJobs Services(Options, Files, Selected, Unseen, Timeout);
  LinkOptions How = Options.forLink();
  How.WantsObligations = Options.WantsObligations;
  How.WantsContracts = Options.WantsContracts;
  How.View = Selected.isProject();
  Linked = link(All, How, Services);
  LinkSeconds +=
      secondsSince(Start) - Services.WaitedSeconds + Services.JobSeconds;
  LinkPeakBytes = Services.PeakBytes;
  erase_if(Linked.Obligations, [&](const Obligation &Each) {
    return !Selected.isInFocus(Each.At->File->Path);
  });
  erase_if(Linked.Contracts, [&](const Contract &Each) {
    StringRef File = Each.At->File->Path;
    return !Selected.isInFocus(File) || Others->contains(File, File);
  });
  for (auto [U, Found] : zip_equal(make_first_range(Linkable), Linked.Units))
    if (Error E = report(Selected, *U, Found))
      return E;
  // A large project reaches a limit often, and its user can do little about it.
  for (const auto &[Limit, Places] : Reached) {
    if (Options.WantsObligations)
      Limits.insert(Places.begin(), Places.end());
    else
      Limits.insert(*Places.begin() + andMore(Places.size(), "function") +
                    (Places.size() > 1 ? "; --stats lists them" : ""));
  }
  return Error::success();
}

std::vector<FileProblem> Session::problems() const {
  std::vector<FileProblem> Result;
  Result.reserve(Problems.size());
  for (const auto &[File, Message] : Problems)
    Result.push_back({File, Message});
  return Result;
}

} // namespace cuplumb
