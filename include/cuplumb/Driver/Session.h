// A whole run of the checks: from the selected files to the findings, and the
// files that could not be analysed in full. The Workspace knows each file's
// flags, the Selector picks the units, runUnits() parses and checks them, and
// this gathers the results.

#ifndef CUPLUMB_DRIVER_SESSION_H
#define CUPLUMB_DRIVER_SESSION_H

#include "cuplumb/Driver/Runner.h"
#include "cuplumb/Driver/Selection/Selector.h"
#include <deque>
#include <map>

namespace cuplumb {

class Session {
public:
  llvm::Error run(Workspace &Files, Selector &Selected,
                  const RunOptions &Options);

  /// Of all sides, in no order and with repeats.
  std::vector<Diagnostic> Diagnostics;
  /// One a file, by path.
  std::vector<FileProblem> problems() const;

  size_t checkedCount() const { return Checked.size(); }
  /// The files for which nothing had to be parsed.
  size_t cachedCount() const { return Checked.size() - Parsed.size(); }

  /// A table of each side's time and memory, with totals.
  void printStatistics(llvm::raw_ostream &OS) const;

private:
  llvm::Error collect(Workspace &Files, const SideResult &Result);

  /// The units, which the results point into, and the results of each round.
  std::deque<std::vector<Unit>> Units;
  std::vector<RunResults> Rounds;
  std::map<std::string, std::string> Problems;
  llvm::StringSet<> Checked;
  llvm::StringSet<> Parsed;
};

} // namespace cuplumb

#endif
