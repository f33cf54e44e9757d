#include "cuplumb/Driver/Session.h"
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
  if (!Parsed.Unfinished.empty())
    return "analysed in part: the budget ran out in '" + Parsed.Unfinished[0] +
           "'" + andMore(Parsed.Unfinished.size(), "function") +
           "; see --budget";
  return "";
}

static bool touchesAny(const Diagnostic &D, ArrayRef<std::string> Headers) {
  return is_contained(Headers, D.Where.File) ||
         any_of(D.Notes, [&](const DiagnosticNote &Note) {
           return is_contained(Headers, Note.Where.File);
         });
}

Error Session::collect(Workspace &Files, const SideResult &Result) {
  const Unit &U = *Result.Source;
  SmallVector<StringRef> Covered;
  for (uint64_t Position : Result.Parsed.HeadersSeen)
    Covered.push_back(U.Headers[Position]);
  if (!U.OnlyForHeaders)
    Covered.push_back(U.File);
  Checked.insert_range(Covered);
  if (Result.Origin != SideResult::Cached)
    Parsed.insert_range(Covered);

  std::string Problem = describeProblem(Result);
  if (!Problem.empty() && !Covered.empty())
    Problems.try_emplace(U.File, Problem);

  for (const Diagnostic &D : Result.Parsed.Diagnostics) {
    if (U.OnlyForHeaders && !touchesAny(D, U.Headers))
      continue;
    Expected<const Config *> Settings =
        Files.configFor(sys::path::parent_path(D.Where.File));
    if (!Settings)
      return Settings.takeError();
    if (!(*Settings)->excludes(D.Where.File) &&
        !U.Settings->excludes(D.Where.File))
      Diagnostics.push_back(D);
  }
  return Error::success();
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

Error Session::run(Workspace &Files, Selector &Selected,
                   const RunOptions &Options) {
  if (Error E = Selected.units().moveInto(Units.emplace_back()))
    return E;
  while (!Units.back().empty()) {
    if (Error E =
            runUnits(Units.back(), Options).moveInto(Rounds.emplace_back()))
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
      if (Error E = IsIncluded ? Error::success() : collect(Files, Result))
        return E;
    }

    // A conditional may have kept a header out of the file chosen for it.
    std::vector<std::string> Missed;
    for (const Unit &U : Units.back())
      copy_if(U.Headers, std::back_inserter(Missed),
              [&](StringRef Header) { return !Checked.contains(Header); });
    if (Error E = Selected.unitsAlone(Missed).moveInto(Units.emplace_back()))
      return E;
    append_range(Units.back(), Next);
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

void Session::printStatistics(raw_ostream &OS) const {
  constexpr const char *Origins[] = {"source", "preamble", "cache"};
  double TotalParse = 0, TotalAnalysis = 0;
  uint64_t Peak = 0;
  auto Row = [&](double Parse, double Analysis, uint64_t Bytes,
                 StringRef Rest) {
    OS << formatv("{0,9:f3} {1,10:f4} {2,7}  {3}\n", Parse, Analysis,
                  Bytes >> 20, Rest);
  };
  auto CountedRow = [&](double Parse, double Analysis, uint64_t Bytes,
                        const std::string &Rest) {
    Row(Parse, Analysis, Bytes, Rest);
    TotalParse += Parse;
    TotalAnalysis += Analysis;
    Peak = std::max(Peak, Bytes);
  };
  OS << "  parse/s analysis/s peak/MB  side    from      file\n";
  for (const RunResults &Round : Rounds) {
    for (const SideResult &R : Round.Sides)
      CountedRow(R.Seconds - R.Parsed.AnalysisSeconds, R.Parsed.AnalysisSeconds,
                 R.PeakBytes,
                 formatv("{0,-7} {1,-9} {2}",
                         R.Which == Side::Host ? "host" : "device",
                         Origins[R.Origin], displayPath(R.Source->File)));
    if (Round.PreamblesBuilt > 0)
      CountedRow(Round.PreambleSeconds, 0, Round.PreamblePeakBytes,
                 formatv("preambles built: {0}", Round.PreamblesBuilt));
  }
  Row(TotalParse, TotalAnalysis, Peak, "total");
}

} // namespace cuplumb
