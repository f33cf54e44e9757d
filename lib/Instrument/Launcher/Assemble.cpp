// A kernel's registers decide how many of its threads fit on a multiprocessor,
// and so its speed and its largest block. The checks must not change that.

#include "cuplumb/Instrument/Launcher/Assemble.h"
#include "cuplumb/Instrument/PTX/Edits.h"
#include "cuplumb/Instrument/PTX/Module.h"
#include "cuplumb/Instrument/PTX/Rewriter.h"
#include "cuplumb/Instrument/PTX/Snippets.h"
#include "cuplumb/Support/Output.h"
#include "cuplumb/Support/Process.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace cuplumb::instrument {

static constexpr unsigned MostRegisters = 255;

/// Each quarter of a multiprocessor has 16384 registers, and room for at most
/// 16 warps. A thread gets its registers in eights.
unsigned registerLimit(unsigned Registers) {
  constexpr unsigned PerLane = 16384 / 32;
  unsigned Warps = PerLane / alignTo(std::max(Registers, 32U), 8);
  return std::min<unsigned>(alignDown(PerLane / Warps, 8), MostRegisters);
}

namespace {
/// What matters here of a command line of ptxas.
struct Invocation {
  explicit Invocation(ArrayRef<StringRef> Command);

  ArrayRef<StringRef> Command;
  /// Indices into Command, or zero.
  size_t Input = 0, Output = 0;
  unsigned UsersLimit = MostRegisters;
  bool Relocatable = false;
};
} // namespace

Invocation::Invocation(ArrayRef<StringRef> Command) : Command(Command) {
  for (size_t Index = 1; Index < Command.size(); ++Index) {
    StringRef Word = Command[Index], Previous = Command[Index - 1];
    if (Previous == "-o" || Previous == "--output-file")
      Output = Index;
    else if (Word.ends_with(".ptx") || Word.ends_with(".s"))
      Input = Index;
    else if (Previous.ends_with("-maxrregcount"))
      to_integer(Word, UsersLimit);
    else if (Word.contains("-maxrregcount="))
      to_integer(Word.split('=').second, UsersLimit);
    Relocatable |= Word == "-c" || Word == "--compile-only";
  }
}

/// Assembles the module without its checks, which the file Plain is to hold.
static Expected<Captured> assemblePlain(const Invocation &Ptxas, StringRef Text,
                                        StringRef Plain) {
  // Clang makes no PTX without the checks.
  if (!sys::fs::exists(Plain))
    if (Error E = writeFile(Plain, ptx::withoutChecks(Text)))
      return E;
  std::vector<StringRef> Words = Ptxas.Command;
  Words[Ptxas.Input] = Plain;
  Words[Ptxas.Output] = "/dev/null";
  Words.emplace_back("--verbose");
  return capture(Words);
}

/// The warnings and errors among verbose messages, as if they were of Input.
static std::string complaintsIn(StringRef Messages, StringRef Plain,
                                StringRef Input) {
  std::string Complaints;
  for (StringRef Line : split(Messages, '\n'))
    if (!Line.empty() && !Line.starts_with(' ') &&
        !Line.split(':').first.rtrim().ends_with(" info"))
      Complaints += join(split(Line, Plain), Input) + '\n';
  return Complaints;
}

static StringMap<unsigned> registersIn(StringRef Messages) {
  StringMap<unsigned> Registers;
  StringRef Kernel;
  for (StringRef Line : split(Messages, '\n')) {
    if (Line.contains("Compiling entry function '"))
      Kernel = Line.split('\'').second.split('\'').first;
    unsigned Count = 0;
    if (!Line.split(": Used ").second.consumeInteger(10, Count))
      Registers.try_emplace(Kernel, Count);
  }
  return Registers;
}

static bool canCap(const ptx::Module &M, const ptx::Function &Kernel,
                   bool Relocatable) {
  if (is_contained(tokensOf(M.Statements[Kernel.Header].Text), ".maxnreg"))
    return false;
  bool MayReport = false;
  for (unsigned At : Kernel.body()) {
    const StringRef *Callee = ptx::calleeOf(M.Statements[At]);
    // nvlink refuses a cap below the needs of a function compiled on its own.
    if (Callee && Relocatable && !isSystemCall(*Callee) &&
        !ptx::isInstrumented(*Callee))
      return false;
    MayReport |= Callee || M.Statements[At].Text.contains(LastRecord);
  }
  // Any other kernel has not been changed.
  return MayReport;
}

/// Changes the file in place, so that the PTX which the program embeds has the
/// caps too.
static Error capRegisters(const Invocation &Ptxas, StringRef Text,
                          const StringMap<unsigned> &Registers) {
  Expected<ptx::Module> M = ptx::Module::parse(Text);
  if (!M) {
    warn("registers are not capped: in the PTX, " + toString(M.takeError()));
    return Error::success();
  }
  ptx::Edits Caps;
  for (const ptx::Function &F : M->Functions)
    if (Registers.contains(F.Name) && canCap(*M, F, Ptxas.Relocatable))
      Caps.insertAfter(M->Statements[F.Header].Text,
                       "\n.maxnreg " + std::to_string(std::min(
                                           registerLimit(Registers.at(F.Name)),
                                           Ptxas.UsersLimit)));
  return writeFile(Ptxas.Command[Ptxas.Input], Caps.applyTo(Text));
}

Expected<int> assemble(ArrayRef<StringRef> Command, const Scratch &Shared,
                       bool IsForNvcc) {
  Invocation Ptxas(Command);
  if (Ptxas.Input == 0 || Ptxas.Output == 0)
    return run(Command);
  StringRef Input = Command[Ptxas.Input];
  Expected<std::string> Text = readFile(Input);
  if (!Text)
    return Text.takeError();
  std::string Plain = Shared.plainCopyOf(Input);
  bool IsUsersFile = IsForNvcc && !sys::fs::exists(Plain);
  if (IsUsersFile && !ptx::isInstrumented(*Text))
    warn(Input + ": PTX given to nvcc is not instrumented; pass it through "
                 "'cuplumb instrument' first");
  if (IsUsersFile || !ptx::isInstrumented(*Text))
    return run(Command);

  Expected<Captured> Trial = assemblePlain(Ptxas, *Text, Plain);
  if (!Trial)
    return Trial.takeError();
  errs() << complaintsIn(Trial->Messages, Plain, Input);
  if (Trial->Status != 0)
    return Trial->Status;
  if (Error E = capRegisters(Ptxas, *Text, registersIn(Trial->Messages)))
    return E;
  // A report needs local memory, and a cap may cause a spill.
  std::vector<StringRef> Quiet = Command;
  Quiet.emplace_back("--disable-warnings");
  return run(Quiet);
}

} // namespace cuplumb::instrument
