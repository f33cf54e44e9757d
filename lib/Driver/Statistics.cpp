// What `--stats` prints.

#include "cuplumb/Driver/Session.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cuplumb {

void Session::printStatistics(raw_ostream &OS) const {
  auto Count = [&](Verdict Ends) {
    return count_if(Linked.Obligations,
                    [&](const Obligation &Each) { return Each.Ends == Ends; });
  };
  OS << formatv("accesses and copies: {0} proved, {1} refuted, {2} required of "
                "a caller, {3} unknown\n",
                Count(Verdict::Proved), Count(Verdict::Refuted),
                Count(Verdict::Required), Count(Verdict::Unknown));
  std::map<StringRef, size_t> Reasons;
  for (const Obligation &Each : Linked.Obligations)
    if (Each.Ends == Verdict::Unknown)
      ++Reasons[Each.Reason];
  for (auto [Reason, Number] : Reasons)
    OS << formatv("{0,9} unknown: {1}\n", Number, Reason);
  if (Linked.Unprobed)
    OS << formatv("functions past the limit on the size of an allocator: {0}\n",
                  Linked.Unprobed);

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
      CountedRow(R.Seconds - R.AnalysisSeconds, R.AnalysisSeconds, R.PeakBytes,
                 formatv("{0,-7} {1,-9} {2}",
                         R.Which == Side::Host ? "host" : "device",
                         Origins[R.Origin], displayPath(R.Source->File)));
    if (Round.PreamblesBuilt > 0)
      CountedRow(Round.PreambleSeconds, 0, Round.PreamblePeakBytes,
                 formatv("preambles built: {0}", Round.PreamblesBuilt));
  }
  CountedRow(0, LinkSeconds, LinkPeakBytes,
             formatv("link: {0} summaries, {1} roots, {2} results reused",
                     Linked.Summaries, Linked.Roots, Linked.Reused));
  Row(TotalParse, TotalAnalysis, Peak, "total");
}

} // namespace cuplumb
