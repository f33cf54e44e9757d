// Some short loops say more turn by turn than for an arbitrary turn. They are
// known by what they compute: those that walk a table for a fixed number of
// turns, and those that step a constant by no fixed amount until bits match.

#include "LoopEvaluator.h"
#include "cuplumb/Symbolic/Prover.h"

using namespace llvm;

namespace cuplumb::analysis {

constexpr unsigned MaxTurns = 8;

/// Whether each value of \p Carried follows from the one before, and from a
/// constant at the start, as a width does that is halved.
static bool isSequenceOfConstants(Terms &Make, const Term *Carried) {
  const Symbol &S = *Carried->Sym;
  if (!S.Next || !S.First->constant() || closedForm(Make, Carried))
    return false;
  const Term *Second = Make.rewrite(S.Next, [&](const Term *Part) {
    return Part == Carried ? S.First : nullptr;
  });
  return Second->constant() && Second != S.First;
}

static bool dividesBy(const Term *T, const Term *Width) {
  bool Divides = false;
  walk(T, [&](const Term *Part) {
    if (Part->Is == Term::Remainder || Part->Is == Term::And)
      Divides |= contains(Part, Width) && !Part->Operands[1]->constant();
    return !Divides && Part->Is != Term::Leaf;
  });
  return Divides;
}

bool LoopEvaluator::hasCounter(const Term *Test) {
  return any_of(Changes.Cells, [&](const LoopChanges::Carry &C) {
    const Cell *Next = Mem.Now.contentsOf(C.Owner).find(C.Offset);
    return C.Symbol && Next && !Next->Held.Number->HasSelect &&
           contains(Test, C.Symbol);
  });
}

unsigned LoopEvaluator::turnsWorthUnrolling(const Loop &L, const Term *Test,
                                            bool UsesTable) {
  for (const LoopChanges::Carry &C : Changes.Cells)
    if (C.Symbol && isSequenceOfConstants(Make, C.Symbol) &&
        dividesBy(L.Continues, C.Symbol))
      return MaxTurns;
  if (!UsesTable || !Test || Run.On == Side::Device)
    return 0;
  for (unsigned Turn = 1; Turn <= MaxTurns; ++Turn) {
    Terms::Replacements Done;
    auto AtTurn = [&](auto &Self, const Term *Part) -> const Term * {
      if (Part == L.Iteration)
        return Make.constant(Turn);
      const Term *Closed = Part->is(Symbol::Carried) && Part->Sym->In == &L
                               ? closedForm(Make, Part)
                               : nullptr;
      return Closed ? Make.rewrite(
                          Closed, [&](const Term *T) { return Self(Self, T); },
                          Done)
                    : nullptr;
    };
    const Term *GoesOn = Make.rewrite(
        Test, [&](const Term *T) { return AtTurn(AtTurn, T); }, Done);
    if (!GoesOn->equals(1))
      return GoesOn->equals(0) ? Turn + 1 : 0;
  }
  return 0;
}

} // namespace cuplumb::analysis
