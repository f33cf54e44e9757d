// `cuplumb check`: analyses files and reports what it finds.

#include "AnalysisOptions.h"
#include "ReportOptions.h"
#include "cuplumb/Driver/Jobs/JobPool.h"
#include "cuplumb/Driver/Session.h"
#include "cuplumb/Report/Sources.h"
#include "cuplumb/Serve/Markers.h"
#include "cuplumb/Support/Unsaved.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include <csignal>
#include <sys/prctl.h>

using namespace llvm;

namespace cuplumb {

static constexpr char Overview[] =
    R"(Finds misaligned accesses and wrong copies.

  cuplumb check                            the working directory
  cuplumb check -p build                   every file of a compile database
  cuplumb check src/ a.cu -- -Iinclude     nvcc's or Clang's flags after --
  cuplumb check --checks=-cuplumb-byte-cast
  cuplumb check --write-baseline=known.json
  cuplumb check --baseline=known.json --format=sarif
  cuplumb check --diff=HEAD --fix
  cuplumb check --project changed.cu       with all that it calls and is called by

The exit status is 0 when clean, 1 on findings, and otherwise 2 on bad usage or
a file that was not analysed in full.
)";

namespace {

enum class Sides { Host, Device, Both };

struct CheckOptions {
  cl::OptionCategory &Category = commandCategory();
  cl::cat In{Category};
  ProjectOptions Project{Category};
  ReportOptions Report{Category};
  AnalysisOptions Analysis{Category};

  cl::list<std::string> Checks{
      "checks", cl::value_desc("globs"), In,
      cl::desc("Checks to turn on, or off after a '-', as in clang-tidy")};
  cl::opt<Sides> Which{
      "side", cl::init(Sides::Both), In, cl::desc("Which code to check"),
      cl::values(clEnumValN(Sides::Host, "host", "host code"),
                 clEnumValN(Sides::Device, "device", "device code"),
                 clEnumValN(Sides::Both, "both", "both (the default)"))};
  cl::opt<bool> CudaOnly{
      "cuda-only", In,
      cl::desc("Skip C and C++ files that do not use CUDA, even if named")};
  cl::opt<bool> Statistics{
      "stats", In,
      cl::desc("Count what is proved, and print each file's time and memory")};
  cl::opt<bool> Obligations{
      "obligations", In,
      cl::desc("List each wide access and copy, and what became of it")};
  cl::opt<std::string> Whole{
      "project", cl::ValueOptional, cl::value_desc("folder"), In,
      cl::desc("Check the files as part of this project (default: the "
               "database, or the repository)")};
  cl::opt<unsigned> InlineLimit{
      "inline-limit", cl::Hidden, cl::init(DefaultInlineLimit), In,
      cl::desc("The size from which a function is summarised")};
  cl::opt<bool> Dump{"dump", cl::Hidden, In,
                     cl::desc("Print the lowered functions and the summaries")};
  cl::opt<bool> ForServer{
      "for-server", cl::Hidden, In,
      cl::desc("Answer the request of 'cuplumb serve' on standard input")};
};

} // namespace

static Expected<RunOptions> runOptionsFrom(CheckOptions &Options) {
  std::string Checks = join(Options.Checks, ",");
  if (Error E = CheckSet().apply(Checks))
    return E;
  if (Error E = Options.Report.prepare())
    return E;
  RunOptions Run;
  if (Error E = Options.Analysis.prepare(Options.Project.scope()).moveInto(Run))
    return E;
  Run.Checks = Checks;
  if (Options.Which != Sides::Both)
    Run.Sides = {Options.Which == Sides::Host ? Side::Host : Side::Device};
  Run.InlineLimit = Options.InlineLimit;
  Run.WantsObligations = Options.Statistics || Options.Obligations;
  Run.Dumps = Options.Dump;
  return Run;
}

/// Counts the findings that are left out for where they lie.
static void printWithheld(Session &Done) {
  auto Mention = [](std::vector<Diagnostic> &Findings, StringRef Why) {
    sortAndMerge(Findings);
    if (size_t Count = Findings.size())
      errs() << formatv("cuplumb: left out {0} finding{1} {2}\n", Count,
                        Count == 1 ? "" : "s", Why);
  };
  Mention(Done.OnlyUnderDebug,
          "on arrays that live in registers without -G; "
          "--checks=cuplumb-register-array shows such findings");
  Mention(Done.Rest.Vendored, "in vendored code; name its folder to check it");
}

static void printSummary(const Session &Done, const ReportCounts &Counts,
                         size_t Partial, unsigned Excluded, double Seconds) {
  size_t Files = Done.checkedCount();
  errs() << formatv("cuplumb: {0} in {1} file{2}", Counts.summary(), Files,
                    Files == 1 ? "" : "s");
  auto Mention = [](size_t Count, StringRef What) {
    if (Count > 0)
      errs() << ", " << Count << ' ' << What;
  };
  Mention(Partial, "not analysed in full");
  Mention(Excluded, "excluded");
  Mention(Done.cachedCount(), "from the cache");
  if (size_t Count = Done.Rest.Suppressed.size())
    errs() << formatv("; NOLINT hid {0} finding{1}", Count,
                      Count == 1 ? "" : "s");
  errs() << formatv(" ({0:f1} s)\n", Seconds);
}

static void printObligations(ArrayRef<Obligation> All, raw_ostream &OS) {
  static constexpr StringLiteral Verdicts[] = {"proved", "required", "unknown",
                                               "refuted"};
  for (const Obligation &Each : All)
    OS << formatv("{0}:{1}:{2}: {3}: {4}{5}{6}\n",
                  escapeControls(displayPath(Each.At->File->Path)),
                  Each.At->At.Line, Each.At->At.Column,
                  Verdicts[size_t(Each.Ends)], Each.Subject,
                  Each.Reason.empty() ? "" : "; ", Each.Reason);
}

namespace {

/// A session, with the files that it was given.
struct Analysis {
  Session Done;
  unsigned Excluded = 0;
};

} // namespace

/// Checks what the command line names, as part of \p Project if there is one.
static Expected<Analysis> analyze(CheckOptions &Options, const RunOptions &Run,
                                  const std::optional<Scope> &Project) {
  if (Project)
    Options.Project.widen(*Project);
  Workspace &Files = Options.Project.workspace();
  Selector Selected(Files, Options.CudaOnly);
  if (Error E = Options.Project.select(Selected))
    return E;
  if (Project) {
    if (Error E = Options.Project.select(Selected, *Project))
      return E;
    // A baseline records the project as its scope, and must hold all of it.
    if (!Options.Report.writesBaseline())
      Selected.focusOn(Options.Project.scope().Paths);
  }
  Analysis Result;
  if (Error E = Result.Done.run(Files, Selected, Run))
    return E;
  Result.Excluded = Selected.excludedCount();
  return Result;
}

static Outcome answerServer(CheckOptions &Options, RunOptions &Run,
                            const std::optional<Scope> &Project) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  auto Input = MemoryBuffer::getSTDIN();
  if (!Input || (*Input)->getBuffer().empty())
    return createStringError("--for-server is for 'cuplumb serve' alone");
  ir::Arena Unused;
  auto Asked = ir::Reader((*Input)->getBuffer(), Unused).read<serve::Request>();
  for (auto &[File, Text] : Asked.Buffers)
    addUnsavedFile(File, std::move(Text));
  Sources Files("/");
  if (Asked.Pointer)
    Run.Observed = serve::startOfName(*Asked.Pointer, Files);
  Run.OnProgress = nullptr;
  Run.SkipsHeaders = Asked.IsFirstOfTwo;
  Expected<Analysis> Result = analyze(Options, Run, Project);
  if (!Result)
    return Result.takeError();

  Session &Done = Result->Done;
  serve::Answer Found{serve::markersOf(Done.descriptions(), Files)};
  if (!Asked.Pointer) {
    Options.Report.filter(Done.Diagnostics, Files);
    for (const Diagnostic &D : Done.Diagnostics)
      Found.Markers.push_back(serve::markerOf(D, Files));
  }
  for (const auto &[File, Message] : Done.problems())
    Found.Problems.push_back(displayPath(File) + " was " + Message);
  outs() << ir::Writer::write(Found);
  return ExitClean;
}

Outcome runCheck(Arguments Words) {
  auto Start = std::chrono::steady_clock::now();
  CheckOptions Options;
  if (Error E = Options.Project.parse(Words, "check", Overview))
    return E;
  Expected<RunOptions> Run = runOptionsFrom(Options);
  if (!Run)
    return Run.takeError();

  std::optional<Scope> Project;
  if (Options.Whole.getNumOccurrences())
    Project = Options.Project.project(Options.Whole);
  if (Options.ForServer)
    return answerServer(Options, *Run, Project);
  Scope Checked = resolved(Project.value_or(Options.Project.scope()));
  if (!Options.Dump && Options.Report.canPrintEarly(Checked))
    Run->OnPreview =
        std::bind_front(&ReportOptions::printEarly, &Options.Report);
  Expected<Analysis> Result = analyze(Options, *Run, Project);
  if (!Result)
    return Result.takeError();
  // A few files alone may show what their project explains.
  if (std::optional<Scope> Wider =
          Options.Report.scopeToConfirm(Result->Done.Diagnostics);
      Wider && *Wider != Checked) {
    Result = analyze(Options, *Run, Wider);
    if (!Result)
      return Result.takeError();
  }
  auto &[Done, Excluded] = *Result;
  // Most likely the wrong folder was named, and success would hide that.
  if (Done.checkedCount() + Excluded == 0 && !Options.CudaOnly) {
    printShortfalls(Done, {}, /*IsAccepted=*/true);
    return createStringError("found no CUDA files to check");
  }

  std::vector<FileProblem> Problems = Done.problems();
  Expected<ReportCounts> Counts =
      Options.Report.report(std::move(Done.Diagnostics), Problems, Checked);
  if (!Counts)
    return Counts.takeError();
  sortAndMerge(Done.Rest.Suppressed);
  bool IsAccepted = Options.Report.accepts(Problems);
  printShortfalls(Done, Problems, IsAccepted);
  if (Options.Obligations) {
    printObligations(Done.obligations(),
                     Options.Report.isText() ? outs() : errs());
    outs().flush();
  }
  if (Options.Statistics)
    Done.printStatistics(errs());
  printWithheld(Done);
  printSummary(Done, *Counts, Problems.size(), Excluded, secondsSince(Start));

  if (Counts->Shown > 0)
    return ExitFindings;
  return IsAccepted ? ExitClean : ExitTrouble;
}

} // namespace cuplumb
