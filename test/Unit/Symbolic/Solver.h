// Terms as Z3's bit-vectors, under what the symbolic layer assumes: symbols are
// as they are described, and nothing overflows 64 bits or divides by zero.

#ifndef CUPLUMB_TEST_UNIT_SYMBOLIC_SOLVER_H
#define CUPLUMB_TEST_UNIT_SYMBOLIC_SOLVER_H

#include "Scene.h"
#include <map>
#include <z3++.h>

namespace cuplumb::analysis {

class Solver {
public:
  /// Considers the executions that take one of \p Routes.
  Solver(z3::context &Context, llvm::ArrayRef<Route> Routes);

  /// \p T as a 64-bit vector.
  z3::expr operator[](const Term *T);

  /// Whether \p Claim holds in some execution; unknown if that is too hard.
  z3::check_result find(const z3::expr &Claim);
  /// The symbols' values in the execution that was found.
  std::string example();

private:
  /// The iteration of a term that is not read as a step of its loop.
  static constexpr int Current = -1;

  // These give vectors that are just wide enough for every signed value, which
  // is the same as computing in 64 bits and many times as fast.
  z3::expr value(const Term *T, int Iteration = Current);
  z3::expr compute(const Term *T, int Iteration);
  z3::expr computeBinary(Term::Kind Operator, const z3::expr &A,
                         const z3::expr &B);
  z3::expr input(const Term *T);
  z3::expr carried(const Term *T, int Iteration);
  z3::expr constant(int64_t Value);
  z3::expr boolean(const z3::expr &Test);
  z3::expr withoutOverflow(const z3::expr &E);

  z3::context &Context;
  z3::solver Facts;
  std::map<std::pair<const Term *, int>, z3::expr> Values;
  std::vector<const Term *> Inputs;
};

} // namespace cuplumb::analysis

#endif
