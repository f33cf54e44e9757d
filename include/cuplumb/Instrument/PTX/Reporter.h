// The PTX that prints a report, added to the module so that users link nothing.
// IR/Reporter.h is its twin for Clang.

#ifndef CUPLUMB_INSTRUMENT_PTX_REPORTER_H
#define CUPLUMB_INSTRUMENT_PTX_REPORTER_H

#include "cuplumb/Instrument/PTX/Edits.h"
#include "cuplumb/Instrument/PTX/Module.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"

namespace cuplumb::instrument::ptx {

/// Holds the operand on the way from a failed test to its report.
inline constexpr llvm::StringRef OperandRegister = "%cuplumb_operand";

class Reporter {
public:
  explicit Reporter(const Module &M) : M(M) {}

  /// With -G nothing is inlined, and an access in atomicAdd has only the line
  /// of a header. This gives the library functions that lead to one of the
  /// Checked functions one more parameter, for the place of the user's call.
  void passCallers(const llvm::StringSet<> &Checked, bool WholeProgram,
                   Edits &Changes);

  /// Reports OperandRegister for the statement with the given index. Unless the
  /// program is to go on, control does not come back.
  std::string report(const Function &In, unsigned At, const Requirement &Need,
                     Reaction How);

  /// Whether printing is all that would serialise a kernel's wgmma.
  bool mustBeSilent(const Function &F) const;

  /// Whether a kernel's callees may report. Ask after their reports are made.
  bool mustAnnounce(const Function &Kernel) const;
  /// Enters the kernel in the table of kernels.
  std::string announce(const Function &Kernel);

  /// Adds all that the other pieces refer to.
  void finish(Edits &Changes);

private:
  /// The name of a variable. Equal bytes of one owner are stored once.
  std::string data(llvm::StringRef Bytes, llvm::StringRef Owner = "");
  std::string nameOf(const Function &F);
  std::string handler(bool GoOn);
  void addCallerParameter(const Function &F, Edits &Changes) const;
  void addCallerArgument(const Function &In, unsigned At, Edits &Changes);

  const Module &M;
  llvm::StringSet<> TakesCaller;
  llvm::StringMap<std::string> Variables;
  std::string Data;
  bool Handlers[2] = {};
  bool FunctionsReport = false;
};

} // namespace cuplumb::instrument::ptx

#endif
