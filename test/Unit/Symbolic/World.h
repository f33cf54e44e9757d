// Random expressions, each built twice: as a term, and in plain C++ arithmetic
// for many values of its symbols at once.

#ifndef CUPLUMB_TEST_UNIT_SYMBOLIC_WORLD_H
#define CUPLUMB_TEST_UNIT_SYMBOLIC_WORLD_H

#include "cuplumb/Symbolic/Sample.h"
#include <array>
#include <random>
#include <string>
#include <vector>

namespace cuplumb::analysis {

/// How many executions a world has.
inline constexpr unsigned Runs = 128;

struct Expression {
  const Term *Abstract;
  /// For the message of a failure.
  std::string Text;
  std::array<int64_t, Runs> Values;
};

class World {
public:
  explicit World(unsigned Seed);

  Expression number(unsigned Depth);
  Expression test(unsigned Depth);
  /// A small function of \p Base, which a test of \p Base may say much about.
  Expression near(const Expression &Base);
  Expression bitTest(const Expression &Subject);
  Expression constant(int64_t Value);
  /// Adds symbols for a loop's iteration and for a variable that it changes.
  void enterLoop();

  uint64_t below(uint64_t Limit) { return Random() % Limit; }
  /// The value of \p T in one execution, as Sample computes it.
  std::optional<int64_t> sample(const Term *T, unsigned Run);

  Terms Make;
  /// What the loop's variable is made of, for the message of a failure.
  std::string Legend;

private:
  enum Operator {
    Add,
    Subtract,
    Multiply,
    And,
    Or,
    Xor,
    Divide,
    Modulo,
    ShiftLeft,
    ShiftRight,
    Equal,
    Less
  };

  void addSymbol(const Symbol &Description, int64_t Low, int64_t High);
  Expression apply(Operator Op, const Expression &A, const Expression &B);
  const Term *applyAbstractly(Operator Op, const Term *A, const Term *B);
  static int64_t applyConcretely(Operator Op, int64_t A, int64_t B);
  Expression select(const Expression &Test, const Expression &Then,
                    const Expression &Else);
  Expression smallConstant();
  Expression leaf();

  std::mt19937_64 Random;
  Loop TheLoop{.Serial = 1};
  std::vector<Expression> Symbols;
};

} // namespace cuplumb::analysis

#endif
