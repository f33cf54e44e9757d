// One concrete execution: a number for each symbol, and so for each term.
// Samples show that some thread, call or size goes wrong, which no failure to
// prove can show.

#ifndef CUPLUMB_SYMBOLIC_SAMPLE_H
#define CUPLUMB_SYMBOLIC_SAMPLE_H

#include "cuplumb/Symbolic/Path.h"
#include <memory>

namespace cuplumb::analysis {

struct Number {
  int64_t Value = 0;
  /// Rests on a stand-in for a value that the program does not show.
  bool Guessed = false;
  /// Rests on a symbol of the term under study.
  bool Related = false;
  /// Rests on where an object lies, of which only the low bits are meant.
  bool Placed = false;
};

/// The same numbers on every run and machine.
class Dice {
public:
  uint64_t below(uint64_t Limit) {
    State = State * 6364136223846793005ULL + 1442695040888963407ULL;
    return (State >> 33) % Limit;
  }

private:
  uint64_t State = 1;
};

class Sample {
public:
  /// Asked once for each symbol that is not carried, when it is first needed.
  using Chooser = llvm::function_ref<Number(const Term *, Sample &)>;

  /// The iterations of \p Active and the loops around it are chosen; other
  /// loops are run to their end.
  Sample(Terms &Make, Chooser Choose, const Loop *Active = nullptr)
      : Make(Make), Choose(Choose), Active(Active) {}

  Number operator[](const Term *T);

  /// Whether \p Test holds; nothing if a better guess could change that.
  std::optional<bool> holds(const Term *Test);
  bool allows(llvm::ArrayRef<const Condition *> Conditions);

  /// False once a value was asked for that this execution does not have.
  bool isValid() const { return Parent ? Parent->isValid() : Valid; }

  /// In `holds`, leaves undecided what rests on a finished loop that the term
  /// under study does not use, instead of running that loop.
  void skipLoopsOutside(const TermSet &Symbols) { Studied = &Symbols; }

private:
  Number compute(const Term *T);
  Number leaf(const Term *T);
  Number iterations(const Loop &L);
  Sample &iteration(const Loop &L, int64_t Index);
  void invalidate() { Parent ? Parent->invalidate() : void(Valid = false); }
  Sample &top() { return Parent ? Parent->top() : *this; }

  Terms &Make;
  Chooser Choose;
  const Loop *Active;
  const TermSet *Studied = nullptr;
  bool Valid = true;
  unsigned Steps = 0;
  /// Set in the sample for one iteration of a loop.
  Sample *Parent = nullptr;
  const Loop *Within = nullptr;
  int64_t Index = 0;
  llvm::SmallDenseMap<const Term *, Number, 16> Values;
  llvm::DenseMap<std::pair<const Loop *, int64_t>, std::unique_ptr<Sample>>
      Iterations;
};

} // namespace cuplumb::analysis

#endif
