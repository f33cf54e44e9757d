// A random path, and a number that it may say much about.

#ifndef CUPLUMB_TEST_UNIT_SYMBOLIC_SCENE_H
#define CUPLUMB_TEST_UNIT_SYMBOLIC_SCENE_H

#include "World.h"
#include <bitset>

namespace cuplumb::analysis {

/// Tests with their outcomes, as they were before Path took them in.
using Route = std::vector<std::pair<const Term *, bool>>;

struct Scene {
  /// Some execution takes the path.
  explicit Scene(unsigned Seed);

  /// Adds a test that some execution on the path passes.
  void pass(const Expression &Test);
  /// Adds a test, even if no execution is left.
  void force(const Expression &Test, bool Holds);
  /// Goes on by either of two routes.
  void forkAndJoin();
  /// A test that the path may decide.
  Expression question();

  template <typename Claim>
  bool always(const Expression &E, Claim IsTrue) const {
    for (unsigned Run = 0; Run < Runs; ++Run)
      if (Takes[Run] && !IsTrue(E.Values[Run]))
        return false;
    return true;
  }

  World W;
  Expression Subject;
  Path Where = nullptr;
  /// The path stands for any one of these.
  std::vector<Route> Routes{1};
  std::bitset<Runs> Takes;
  std::string Text;
};

} // namespace cuplumb::analysis

#endif
