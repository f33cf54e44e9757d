// A whole run of the checks: from the selected files to the findings, and the
// files that could not be analysed in full. The Workspace knows each file's
// flags, the Selector picks the units, runUnits() turns them into modules, and
// this links those.

#ifndef CUPLUMB_DRIVER_SESSION_H
#define CUPLUMB_DRIVER_SESSION_H

#include "cuplumb/Driver/Config/Vendored.h"
#include "cuplumb/Driver/Runner.h"
#include "cuplumb/Driver/Selection/Selector.h"
#include "cuplumb/Link/Link.h"
#include "cuplumb/Report/Findings.h"
#include "llvm/ADT/MapVector.h"
#include <deque>
#include <map>
#include <set>

namespace cuplumb {

class Session {
public:
  llvm::Error run(Workspace &Files, Selector &Selected,
                  const RunOptions &Options);

  /// In no order and with repeats: the findings, those that would be findings
  /// under -G, and those that are not shown.
  std::vector<Diagnostic> Diagnostics, OnlyUnderDebug;
  Withheld Rest;
  /// One a file, by path.
  std::vector<FileProblem> problems() const;
  /// Limits that were reached without leaving code out, and code of a kind that
  /// cannot be checked.
  std::set<std::string> Limits;
  /// By place, if they were asked for.
  llvm::ArrayRef<Obligation> obligations() const { return Linked.Obligations; }

  llvm::ArrayRef<Contract> contracts() const { return Linked.Contracts; }

  /// Of the observed pointer, in each context.
  llvm::ArrayRef<Finding> descriptions() const { return Linked.Descriptions; }

  size_t checkedCount() const { return Checked.size(); }
  /// The files for which nothing had to be parsed.
  size_t cachedCount() const { return Checked.size() - Parsed.size(); }

  /// The counts of obligations, then each side's time and memory, with totals.
  void printStatistics(llvm::raw_ostream &OS) const;

private:
  llvm::Error parseSelected(Selector &Selected, const RunOptions &Options);
  llvm::Error parseContext(Selector &Selected, const RunOptions &Options);
  void previewUnit(size_t Position, llvm::ArrayRef<const SideResult *> Sides,
                   JobPool &Pool, Selector &Selected,
                   const RunOptions &Options);
  void collect(const SideResult &Result, Selector &Selected,
               const RunOptions &Options, bool IsContext);
  llvm::Error report(Selector &Selected, const Unit &U,
                     const UnitReport &Found);
  std::vector<LinkUnit> linkUnits() const;

  /// The units, which the results point into, and the results of each round.
  std::deque<std::vector<Unit>> Units;
  std::deque<RunResults> Rounds;
  llvm::MapVector<const Unit *, LinkUnit> Linkable;
  std::vector<const Unit *> Unseen;
  LinkResults Linked;
  std::optional<VendoredCode> Others;
  double LinkSeconds = 0;
  uint64_t LinkPeakBytes = 0;
  std::map<std::string, std::string> Problems;
  std::map<analysis::Limit, std::set<std::string>> Reached;
  /// The files that were analysed, those of them that are in focus, and those
  /// of these that the cache did not hold.
  llvm::StringSet<> Included, Checked;
  llvm::StringSet<> Parsed;
};

} // namespace cuplumb

#endif
