// A kernel's registers decide how many of its threads fit on a multiprocessor,
// and so its speed and its largest block. The checks must not change that.

#include "cuplumb/Instrument/Launcher/Tools.h"
#include "cuplumb/Instrument/Options.h"
#include "cuplumb/Instrument/PTX/Module.h"
#include "cuplumb/Instrument/PTX/Rewriter.h"
#include "cuplumb/Instrument/PTX/Snippets.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Process.h"

using namespace llvm;

namespace cuplumb::instrument {

static constexpr unsigned MostRegisters = 255;
/// With this many, a block of 1024 threads still fits.
static constexpr unsigned FullBlockRegisters = 64;

/// Each quarter of a multiprocessor has 16384 registers, and room for at most
/// 16 warps. A thread gets its registers in eights.
unsigned registerLimit(unsigned Registers) {
  constexpr unsigned PerLane = 16384 / 32;
  unsigned Warps = PerLane / alignTo(std::max(Registers, 32U), 8);
  return std::min<unsigned>(alignDown(PerLane / Warps, 8), MostRegisters);
}

static StringMap<unsigned> registersOfKernels(StringRef VerboseOutput) {
  StringMap<unsigned> Registers;
  StringRef Kernel;
  for (StringRef Line : split(VerboseOutput, '\n')) {
    if (Line.contains("Compiling entry function '"))
      Kernel = Line.split('\'').second.split('\'').first;
    unsigned Count = 0;
    if (!Line.split(": Used ").second.consumeInteger(10, Count))
      Registers.try_emplace(Kernel, Count);
  }
  return Registers;
}

/// What ptxas would have printed without --verbose.
static std::string withoutDetails(StringRef VerboseOutput) {
  std::string Kept;
  for (StringRef Line : split(VerboseOutput, '\n')) {
    bool IsDetail = (Line.starts_with("ptxas info") &&
                     !Line.contains("Potential Performance Loss")) ||
                    Line.contains(" bytes stack frame, ");
    if (!Line.empty() && !IsDetail)
      Kept.append(Line).append("\n");
  }
  return Kept;
}

namespace {
class Assembler {
public:
  explicit Assembler(ArrayRef<StringRef> Command);
  Expected<int> run();

private:
  bool has(StringRef Short, StringRef Long) const {
    return is_contained(Command, Short) || is_contained(Command, Long);
  }
  Expected<Captured> runVerbosely(std::vector<StringRef> Words,
                                  bool Quiet) const;
  Expected<StringMap<unsigned>> plainRegisters(StringRef Text) const;
  /// The text with its caps, or the same text if none is needed.
  Expected<std::string> withCaps(StringRef Text,
                                 const StringMap<unsigned> &Registers) const;

  ArrayRef<StringRef> Command;
  /// Indices into Command, or zero.
  size_t Input = 0, Output = 0;
};
} // namespace

Assembler::Assembler(ArrayRef<StringRef> Command) : Command(Command) {
  for (size_t Index = 1; Index < Command.size(); ++Index) {
    if (Command[Index - 1] == "-o" || Command[Index - 1] == "--output-file")
      Output = Index;
    else if (Command[Index].ends_with(".ptx") || Command[Index].ends_with(".s"))
      Input = Index;
  }
}

Expected<Captured> Assembler::runVerbosely(std::vector<StringRef> Words,
                                           bool Quiet) const {
  if (!has("-v", "--verbose"))
    Words.emplace_back("-v");
  return capture(Words, Quiet);
}

Expected<StringMap<unsigned>> Assembler::plainRegisters(StringRef Text) const {
  // Clang makes no PTX without the checks.
  std::string Plain = scratchCopyOf(Command[Input], "plain");
  if (!sys::fs::exists(Plain))
    if (Error E = writeFile(Plain, ptx::withoutChecks(Text)))
      return E;
  std::vector<StringRef> Words = Command;
  Words[Input] = Plain;
  Words[Output] = "/dev/null";
  Expected<Captured> Result = runVerbosely(Words, true);
  if (!Result)
    return Result.takeError();
  return registersOfKernels(Result->Messages);
}

static bool hasCap(const ptx::Module &M, const ptx::Function &Kernel) {
  return is_contained(ptx::tokensOf(M.Statements[Kernel.Header].Text),
                      ".maxnreg");
}

static bool callsOwnCode(const ptx::Module &M, const ptx::Function &Kernel) {
  return any_of(Kernel.body(), [&](unsigned At) {
    const StringRef *Callee = ptx::calleeOf(M.Statements[At]);
    return Callee && !isSystemCall(*Callee) && !ptx::isInstrumented(*Callee);
  });
}

Expected<std::string>
Assembler::withCaps(StringRef Text,
                    const StringMap<unsigned> &Registers) const {
  if (all_of(Registers, [](const auto &Kernel) {
        return Kernel.second <= registerLimit(0);
      }))
    return Text.str();
  Expected<ptx::Module> M = ptx::Module::parse(Text);
  if (!M)
    return M.takeError();

  std::optional<StringMap<unsigned>> Before;
  ptx::Edits Caps;
  for (const ptx::Function &F : M->Functions) {
    unsigned Now = Registers.lookup(F.Name);
    if (!F.hasBody() || Now <= registerLimit(0) || hasCap(*M, F))
      continue;
    if (!Before)
      if (Error E = plainRegisters(Text).moveInto(Before))
        return E;
    unsigned Limit = registerLimit(Before->lookup(F.Name));
    if (Now <= Limit || !Before->contains(F.Name))
      continue;
    // nvlink refuses a cap below the needs of a function from elsewhere.
    if (!has("-c", "--compile-only") || !callsOwnCode(*M, F))
      Caps.insertAfter(M->Statements[F.Header].Text,
                       "\n.maxnreg " + std::to_string(Limit));
    else if (Now > FullBlockRegisters)
      warn("the checks take kernel '" + displayName(F.Name) + "' past " +
           Twine(Limit) + " registers; its largest block may now be smaller");
  }
  return Caps.applyTo(Text);
}

Expected<int> Assembler::run() {
  if (Input == 0 || Output == 0)
    return instrument::run(Command);
  Expected<std::string> Text = readFile(Command[Input]);
  if (!Text)
    return Text.takeError();
  bool IsUsersFile = sys::Process::GetEnv(variable::Cicc) &&
                     !sys::fs::exists(scratchCopyOf(Command[Input], "plain"));
  if (IsUsersFile && !ptx::isInstrumented(*Text))
    warn(Command[Input] + ": PTX given to nvcc is not instrumented; pass it "
                          "through 'cuplumb instrument' first");
  if (IsUsersFile || !ptx::isInstrumented(*Text))
    return instrument::run(Command);

  Expected<Captured> Result = runVerbosely(Command, false);
  if (Result && Result->Status == 0) {
    Expected<std::string> Capped =
        withCaps(*Text, registersOfKernels(Result->Messages));
    if (!Capped)
      return Capped.takeError();
    // In place, so that the PTX which the program embeds has the caps too.
    if (*Capped != *Text) {
      if (Error E = writeFile(Command[Input], *Capped))
        return E;
      Result = runVerbosely(Command, false);
    }
  }
  if (!Result)
    return Result.takeError();
  errs() << (has("-v", "--verbose") ? Result->Messages
                                    : withoutDetails(Result->Messages));
  return Result->Status;
}

Expected<int> assemble(ArrayRef<StringRef> Command) {
  return Assembler(Command).run();
}

} // namespace cuplumb::instrument
