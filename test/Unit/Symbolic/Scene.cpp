#include "Scene.h"

namespace cuplumb::analysis {

static std::bitset<Runs> runsThatPass(const Expression &Test) {
  std::bitset<Runs> Passes;
  for (unsigned Run = 0; Run < Runs; ++Run)
    Passes[Run] = Test.Values[Run] != 0;
  return Passes;
}

Scene::Scene(unsigned Seed) : W(Seed) {
  if (W.below(3) == 0)
    W.enterLoop();
  Expression Base = W.number(W.below(3));
  Subject = W.below(4) ? W.near(Base) : Base;
  Text = "seed " + std::to_string(Seed) + ": " + Subject.Text + "\n" + W.Legend;
  Takes.set();
  for (unsigned Count = 1 + W.below(3); Count > 0; --Count)
    pass(W.below(3) ? W.bitTest(W.below(2) ? Base : W.near(Base)) : W.test(1));
}

void Scene::pass(const Expression &Test) {
  // The arm where it holds says more, so that is taken if any execution does.
  std::bitset<Runs> Passes = runsThatPass(Test);
  force(Test,
        (Takes & Passes).any() && ((Takes & ~Passes).none() || W.below(3)));
}

void Scene::force(const Expression &Test, bool Holds) {
  Takes &= Holds ? runsThatPass(Test) : ~runsThatPass(Test);
  Where = extend(W.Make, Where, Test.Abstract, Holds);
  for (Route &Each : Routes)
    Each.emplace_back(Test.Abstract, Holds);
  Text += (Holds ? "\nif " : "\nunless ") + Test.Text;
}

void Scene::forkAndJoin() {
  Path Fork = Where;
  std::bitset<Runs> AtFork = Takes;
  std::vector<Route> ToFork = Routes;
  pass(W.bitTest(Subject));
  pass(W.test(0));
  Path First = std::exchange(Where, Fork);
  std::bitset<Runs> TakesFirst = std::exchange(Takes, AtFork);
  std::vector<Route> FirstRoutes = std::exchange(Routes, ToFork);
  Text += "\nor, for the last two,";
  pass(W.bitTest(Subject));
  Where = join(W.Make, First, Where).Either;
  Takes |= TakesFirst;
  llvm::append_range(Routes, FirstRoutes);
}

Expression Scene::question() {
  return W.below(2) ? W.bitTest(Subject) : W.test(1);
}

} // namespace cuplumb::analysis
