// `cuplumb run`: runs a program as it is, and explains a fault on the GPU.

#include "Commands.h"
#include "Modules.h"
#include "cuplumb/Driver/Files.h"
#include "cuplumb/Report/Formats.h"
#include "cuplumb/Run/Supervisor.h"
#include "cuplumb/Run/Watcher.h"
#include "cuplumb/Support/Output.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Signals.h"

using namespace llvm;

namespace cuplumb {

static constexpr StringLiteral Help =
    R"help(usage: cuplumb run [OPTIONS] [--] PROGRAM ARGUMENTS...
       cuplumb run [OPTIONS] --core=FILE

Runs a program unchanged and at full speed. If a kernel faults, it prints the
line, the thread, the pointers and the launch to standard error, and exits with
1. Otherwise it ends as the program does.

  --format=text|sarif  the format of the output file, or of standard output
  --output=FILE        also write the reports to FILE; {rank} stands for the
                       rank under mpirun, srun or torchrun
  --keep=FOLDER        keep the files of a fault, for --core
  --core=FILE          report on a core file, which needs no GPU

Examples:
  cuplumb run ./solver input.txt
  cuplumb run --format=sarif --output=faults.sarif -- python -m pytest
  mpirun -n 4 cuplumb run --keep=faults ./solver
  cuplumb run --core=faults/4711.core
)help";

namespace {
struct Request {
  std::string Format = "text", Output, Keep, Core;
  Arguments Command;
  bool WantsHelp = false;
};
} // namespace

static Expected<Request> parse(Arguments Words) {
  Request R;
  while (!Words.empty() && Words.front()[0] == '-') {
    StringRef Word = Words.consume_front();
    if (Word == "--")
      break;
    if (Word == "--help" || Word == "-h")
      return Request{.WantsHelp = true};
    auto [Name, Value] = Word.split('=');
    std::string *Option = StringSwitch<std::string *>(Name)
                              .Case("--format", &R.Format)
                              .Case("--output", &R.Output)
                              .Case("--keep", &R.Keep)
                              .Case("--core", &R.Core)
                              .Default(nullptr);
    if (!Option)
      return createStringError("unknown option '" + Word +
                               "'; see 'cuplumb run --help'");
    if (Name == Word && !Words.empty())
      Value = Words.consume_front();
    if (Value.empty() || Value == "--")
      return createStringError(Name + " needs a value");
    *Option = Value;
  }
  R.Command = Words;
  if (R.Format != "text" && R.Format != "sarif")
    return createStringError("the format must be text or sarif, not '" +
                             R.Format + "'");
  if (R.Command.empty() == R.Core.empty())
    return createStringError("name either a program or, with --core, a file");
  if (!R.Core.empty() && !R.Keep.empty())
    return createStringError("--keep needs a program");
  if (R.Output.empty() && (R.Format == "sarif" || !R.Core.empty()))
    R.Output = "-";
  const auto *Rank = find_if(fault::journal::RankVariables, std::getenv);
  R.Output = join(split(R.Output, "{rank}"),
                  Rank == std::end(fault::journal::RankVariables)
                      ? "0"
                      : std::getenv(*Rank));
  return R;
}

static Error write(ArrayRef<fault::Report> Reports, const Request &R,
                   bool IsComplete = true) {
  if (R.Output.empty())
    return Error::success();
  std::string Text;
  raw_string_ostream OS(Text);
  std::vector<Diagnostic> Diagnostics;
  for (const fault::Report &Fault : Reports) {
    if (R.Format == "text")
      OS << Fault.text();
    else
      Diagnostics.push_back(Fault.diagnostic());
  }
  if (Sources Files(realPath(".")); R.Format == "sarif")
    printSarif(OS, Diagnostics, {}, Files, CUPLUMB_VERSION, IsComplete);
  return writeFile(R.Output, Text);
}

/// Only a file can be written more than once.
static Error writeSoFar(ArrayRef<fault::Report> Reports, const Request &R) {
  sys::fs::file_status File;
  if (R.Output == "-" ||
      (!sys::fs::status(R.Output, File) && sys::fs::is_other(File)))
    return Error::success();
  return write(Reports, R, /*IsComplete=*/false);
}

/// Gives the status as waitpid does.
static Expected<int> watch(const Request &R,
                           std::vector<fault::Report> &Reports) {
  Expected<std::string> Recorder = findModule("recorder");
  if (!Recorder)
    return Recorder.takeError();
  Expected<std::string> Folder = createTemporaryFolder();
  if (!Folder)
    return Folder.takeError();
  scope_exit Remove(
      [&] { std::ignore = sys::fs::remove_directories(*Folder); });
  fault::Watcher Processes(*Folder, R.Keep.empty() ? "" : realPath(R.Keep));
  auto Variables = Processes.environment(*Recorder);
  if (!Variables)
    return Variables.takeError();

  auto Publish = [&](fault::Report Fault) {
    if (R.Output != "-" || R.Format != "text")
      errs() << Fault.text();
    Reports.push_back(std::move(Fault));
    // A launcher may yet kill this process. The last write tells of a failure.
    consumeError(writeSoFar(Reports, R));
  };
  // The program inherits ignored signals only without LLVM's handlers.
  sys::unregisterHandlers();
  Expected<int> Status = fault::supervise(R.Command, *Variables, [&] {
    Processes.collect(/*IsLast=*/false, Publish);
  });
  Processes.collect(/*IsLast=*/true, Publish);
  return Status;
}

Outcome runProgram(Arguments Words) {
  Expected<Request> R = parse(Words.drop_front());
  if (!R)
    return R.takeError();
  if (R->WantsHelp) {
    outs() << Help;
    return ExitClean;
  }
  if (!R->Core.empty()) {
    Expected<fault::Report> Fault = fault::explainCoreFile(R->Core);
    if (Error E = Fault ? write(*Fault, *R) : Fault.takeError())
      return E;
    return ExitFindings;
  }

  // A long run must not find out at its end that it has nowhere to write.
  if (!R->Keep.empty())
    if (std::error_code Failure = sys::fs::create_directories(R->Keep))
      return createFileError(R->Keep, Failure);
  if (Error E = writeSoFar({}, *R))
    return E;
  std::vector<fault::Report> Reports;
  Expected<int> Status = watch(*R, Reports);
  if (Error E = Status ? write(Reports, *R) : Status.takeError())
    return E;
  return Reports.empty() ? fault::endLike(*Status) : ExitFindings;
}

} // namespace cuplumb
