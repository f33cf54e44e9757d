// Picks the subcommand.

#include "Commands.h"
#include "cuplumb/Instrument/Launcher/Launcher.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/WithColor.h"
#include <cstdio>

using namespace cuplumb;
using namespace llvm;

namespace {
struct Command {
  StringRef Name;
  StringRef Summary;
  Outcome (*Run)(Arguments);
};
} // namespace

static const std::initializer_list<Command> Commands = {
    {"check", "analyse files, folders or a compile database", runCheck},
    {"contracts", "list what functions require of their callers", runContracts},
    {"explain", "describe a check, or list them all", runExplain},
    {"export-db", "write a database for clang-tidy and clangd", runExportDb},
    {"instrument", "compile with run-time asserts", runInstrument},
    {"path", "print the path of a module or of the CMake package", runPath},
    {"run", "run a program, and explain a fault on the GPU", runProgram},
    {"serve", "show findings in an editor, as a language server", runServe},
};

static void printUsage(raw_ostream &OS) {
  OS << "cuplumb finds misaligned accesses and wrong copies in CUDA programs."
        "\n\nusage: cuplumb COMMAND [ARGUMENTS]\n\n";
  for (const Command &C : Commands)
    OS << formatv("  {0,-12}{1}\n", C.Name, C.Summary);
  OS << "\n'cuplumb COMMAND --help' lists a command's options, with "
        "examples.\n";
}

static Outcome dispatch(Arguments Words) {
  if (instrument::isStandIn(Words.front()))
    return instrument::runStandIn(Words);
  if (Words.size() < 2) {
    printUsage(errs());
    return ExitTrouble;
  }
  StringRef Name = Words[1];
  if (Name == "--help" || Name == "-h") {
    printUsage(outs());
    return ExitClean;
  }
  if (Name == "--version") {
    outs() << "cuplumb " CUPLUMB_VERSION " (LLVM " LLVM_VERSION_STRING ")\n";
    return ExitClean;
  }
  SmallVector<const char *> Rest = {Words.front()};
  append_range(Rest, Words.drop_front(2));
  for (const Command &C : Commands)
    if (C.Name == Name)
      return C.Run(Rest);
  return createStringError("unknown command '" + Name +
                           "'; see 'cuplumb --help'");
}

/// LLVM would exit with 1, which stands for findings. It comes here when a
/// standard stream could not be written, and that stream is gone by then.
static void exitOnFatalError(void *, const char *Reason, bool) {
  std::fprintf(stderr, "cuplumb: error: %s\n", Reason);
  std::_Exit(ExitTrouble);
}

int main(int Argc, const char **Argv) {
  InitLLVM Init(Argc, Argv);
  install_fatal_error_handler(exitOnFatalError);
  Outcome Status = dispatch(Arguments(Argv, Argc));
  if (Status)
    return *Status;
  WithColor::error(errs(), "cuplumb") << toString(Status.takeError()) << '\n';
  return ExitTrouble;
}
