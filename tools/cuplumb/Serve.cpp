// `cuplumb serve`: the language server.

#include "AnalysisOptions.h"
#include "Modules.h"
#include "cuplumb/Serve/Server.h"

using namespace llvm;

namespace cuplumb {

static constexpr char Overview[] =
    R"(Shows findings in an editor, as a language server on the standard streams.

  cuplumb serve
  cuplumb serve -p build --checks=cuplumb-vector-cast
  cuplumb serve -- -Iinclude               nvcc's or Clang's flags after --

The options mean what they do for 'cuplumb check'.
)";

Outcome runServe(Arguments Words) {
  cl::OptionCategory &Category = commandCategory();
  cl::cat In(Category);
  ProjectOptions Project(Category);
  AnalysisOptions Analysis(Category);
  cl::list<std::string> Checks(
      "checks", cl::value_desc("globs"), In,
      cl::desc("Checks to turn on, or off after a '-', as in clang-tidy"));
  cl::opt<std::string> Baseline(
      "baseline", cl::value_desc("file"), In,
      cl::desc("Leave out the findings recorded in this file (default: "
               ".cuplumb-baseline.json in the project's root)"));
  cl::opt<bool> Stdio("stdio", cl::Hidden, In,
                      cl::desc("What some editors pass to any server"));
  if (Error E = Project.parse(Words, "serve", Overview))
    return E;
  if (Project.namesPaths())
    return createStringError("serve takes no files; the editor names them");
  if (Error E = CheckSet().apply(join(Checks, ",")))
    return E;
  Expected<std::string> Pages = findInstalled("share/cuplumb/checks");
  if (!Pages)
    return Pages.takeError();

  serve::Settings Given{programPath().str(),
                        {Words.begin() + 1, Words.end()},
                        !Project.scope().Database.empty(),
                        !Baseline.empty()};
  erase(Given.Arguments, "--stdio");
  // The protocol prescribes this status.
  return serve::runServer(std::move(Given), *Pages, CUPLUMB_VERSION) ? 0 : 1;
}

} // namespace cuplumb
