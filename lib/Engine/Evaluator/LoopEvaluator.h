// A loop's body is evaluated once. Each cell that it changes holds a symbol
// that knows its first and its next value, and the prover does the induction
// later. A change that was not foreseen makes the evaluation start again.

#ifndef CUPLUMB_LIB_ENGINE_EVALUATOR_LOOPEVALUATOR_H
#define CUPLUMB_LIB_ENGINE_EVALUATOR_LOOPEVALUATOR_H

#include "cuplumb/Engine/Evaluator.h"

namespace cuplumb::analysis {

class LoopEvaluator {
public:
  LoopEvaluator(Evaluator &Outer, const ir::Node &Statement)
      : Outer(Outer), Run(Outer.Run), Mem(Run.Mem), Make(Run.Make),
        Statement(Statement) {}

  void run();

private:
  enum Part { HeadPart, TestPart, BodyPart, StepPart, FirstChanged };

  // Loops.cpp
  /// Returns how many turns to unroll instead, having done nothing, or 0.
  unsigned iterate(bool MayUnroll);
  void awaitOtherThreads(State Entry, size_t FirstEvent);
  void recallChanges();
  void rememberChanges(const State &Head, const State &Back);
  void carry(const Loop &L);
  /// Returns the loop's own test, if it makes one.
  const Term *runIteration(Loop *L);
  void leaveUnless(const Term *Test, Loop *L);
  bool discoverChanges(const Loop &L, const State &Head);
  bool discoverChanges(const Contents &Before, const Contents &After);
  void close(Loop &L, const State &Head);
  Value anyOf(Value Pointer, const Step &Cast, const State &Back);
  void keepEffects(const Loop &L, const State &Head, const State &Back);
  bool isOfIteration(const Object &O, const Loop &L) const;

  // Unrolling.cpp
  /// Whether the test has a variable that no choice moves, at the end of a
  /// turn.
  bool hasCounter(const Term *Test);
  unsigned turnsWorthUnrolling(const Loop &L, const Term *Test, bool UsesTable);

  Evaluator &Outer;
  Execution &Run;
  Memory &Mem;
  Terms &Make;
  const ir::Node &Statement;
  LoopChanges Changes;
  unsigned LastOld = 0, ExposedUses = 0;
  size_t FirstMiss = 0, FirstJump = 0;
};

} // namespace cuplumb::analysis

#endif
