// `cuplumb contracts`: lists what functions require of their callers.

#include "cuplumb/Report/Contracts.h"
#include "AnalysisOptions.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cuplumb {

static constexpr char Overview[] =
    R"(Lists what each kernel and exported function requires of its callers:
alignment, divisibility and memory space, with the line that needs it.

  cuplumb contracts src/ -- -Iinclude
  cuplumb contracts -p build --format=json

The exit status is 2 on bad usage or a file that was not analysed in full.
)";

Outcome runContracts(Arguments Words) {
  enum class Style { Text, JSON };
  cl::OptionCategory &Category = commandCategory();
  ProjectOptions Project(Category);
  AnalysisOptions Analysis(Category);
  cl::opt<Style> Format(
      "format", cl::desc("How to print the contracts"), cl::init(Style::Text),
      cl::cat(Category),
      cl::values(clEnumValN(Style::Text, "text",
                            "one line a requirement (the default)"),
                 clEnumValN(Style::JSON, "json",
                            "with the functions that require nothing too")));
  if (Error E = Project.parse(Words, "contracts", Overview))
    return E;
  Expected<RunOptions> Run = Analysis.prepare(Project.scope());
  if (!Run)
    return Run.takeError();
  Run->WantsContracts = true;

  Selector Selected(Project.workspace(), /*CudaOnly=*/false);
  if (Error E = Project.select(Selected))
    return E;
  Session Done;
  if (Error E = Done.run(Project.workspace(), Selected, *Run))
    return E;
  if (Done.checkedCount() == 0)
    return createStringError("found no CUDA files to read");

  Sources Files(realPath("."));
  (Format == Style::Text ? printContractsAsText : printContractsAsJSON)(
      outs(), Done.contracts(), Files);
  outs().flush();
  std::vector<FileProblem> Problems = Done.problems();
  printShortfalls(Done, Problems, /*IsAccepted=*/false);
  errs() << formatv(
      "cuplumb: {0} of {1} functions require something of their callers\n",
      count_if(Done.contracts(),
               [](const Contract &C) { return !C.Requires.empty(); }),
      Done.contracts().size());
  return Problems.empty() ? ExitClean : ExitTrouble;
}

} // namespace cuplumb
