// The tests that were passed on the way to a point of the program.

#ifndef CUPLUMB_SYMBOLIC_PATH_H
#define CUPLUMB_SYMBOLIC_PATH_H

#include "cuplumb/Symbolic/Terms.h"
namespace cuplumb::ir {
struct Site;
} // namespace cuplumb::ir

namespace cuplumb::analysis {

struct Activation;

/// Where the program makes a test; null for what is assumed or derived.
struct Branch {
  const ir::Site *At = nullptr;
  const Activation *In = nullptr;

  void fields(auto &Archive) { Archive(At, In); }
};

struct Condition {
  /// Boolean, and no negation.
  const Term *Test = nullptr;
  bool Holds = false;
  Branch Site;
  const Condition *Before = nullptr;
  unsigned Length = 0;
  /// An earlier condition, so placed that any other is few skips away.
  const Condition *Skip = nullptr;
  /// The last earlier condition that is a bit test or a constant.
  const Condition *LastRare = nullptr;

  void fields(auto &Archive) { Archive(Test, Holds, Site, Before); }
};

/// The last condition of a path; null for the empty one.
using Path = const Condition *;

Path extend(Terms &Make, Path Before, const Term *Test, bool Holds,
            Branch Site = {});

/// Whether \p Test is a constant or was itself tested lately. This is the quick
/// answer that evaluation uses; Prover gives the thorough one.
std::optional<bool> lookUp(Path P, const Term *Test);

/// The conjunction of the conditions that \p P adds to \p Ancestor.
const Term *conditionsSince(Terms &Make, Path Ancestor, Path P);

Path commonAncestor(Path A, Path B);

/// The test at whose branch the paths took different arms, or null.
const Term *partingTest(Path A, Path B);
/// Whether the paths took different arms of one branch. A test that changes in
/// a loop goes both ways in one run.
bool excludeEachOther(Path A, Path B);

struct JoinedPaths {
  Path Either;
  /// Tells the two apart; null if nothing does.
  const Term *TookFirst;
};
JoinedPaths join(Terms &Make, Path A, Path B);

/// The conditions of \p P that may bear on \p About, latest first.
llvm::SmallVector<const Condition *> conditionsAbout(Path P, const Term *About);

} // namespace cuplumb::analysis

#endif
