// Decides which sites of a function need a check, and where each check goes.
//
// The LLVM pass (IR/) and the PTX rewriter (PTX/) take the same steps. A
// FunctionFlow translates a function into a Flow, Residues works out what each
// address depends on, the Plan picks the checks, an Emitter puts them in, and a
// Reporter adds the code that prints.

#ifndef CUPLUMB_INSTRUMENT_PLAN_H
#define CUPLUMB_INSTRUMENT_PLAN_H

#include "cuplumb/Instrument/Options.h"
#include "cuplumb/Instrument/Residues.h"

namespace cuplumb::instrument {

/// A check fails only if its site is then sure to run, and to be misaligned.
struct Check {
  /// An index into Flow::Sites.
  unsigned Site = 0;
  /// The site ahead of which the check goes: itself, or an earlier one in its
  /// block that does not precede its Earliest.
  unsigned At = 0;
  /// The site's block heads a loop that keeps the remainder. The check goes on
  /// the one edge into the loop, and tests the first iteration.
  bool BeforeLoop = false;
  /// Zero exactly when the site is aligned.
  Residue Remainder;
};

struct Plan {
  /// In the order of their sites.
  std::vector<Check> Checks;
  /// If this is not empty, the body is duplicated. The fast copy has only
  /// FastChecks, and tests each root in the first block or at the end of the
  /// root's block. If that fails it jumps to the same point of the slow copy,
  /// which has Checks.
  RootTest Test;
  std::vector<Check> FastChecks;
  Statistics Stats;

  /// The site ahead of which AtEntry roots are tested. Without one, they wait
  /// for the end of the first block: the later, the more of it overlaps with
  /// the test.
  std::optional<unsigned> EntrySite;
};

/// A program that recovers runs on after a failed check, so each check then
/// stays at its site and vouches for no other.
Plan makePlan(const Flow &Function, bool Recover);

} // namespace cuplumb::instrument

#endif
