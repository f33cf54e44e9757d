// Proves what the low bits of a term are on a path, for every thread and
// iteration. It may fail to prove a truth, and never proves a falsehood.

#ifndef CUPLUMB_SYMBOLIC_PROVER_H
#define CUPLUMB_SYMBOLIC_PROVER_H

#include "cuplumb/Symbolic/Path.h"
#include "llvm/Support/KnownBits.h"
#include <memory>

namespace cuplumb::analysis {

class Prover {
public:
  /// Takes in what \p P says about \p About.
  Prover(Terms &Make, Path P, const Term *About);

  void assume(const Term *Test, bool Holds);
  bool isContradictory();
  std::optional<bool> decide(const Term *Test);

  /// `T % 2^Bits`, if that is the same in every case. It is 0 on a path that
  /// cannot be taken.
  std::optional<uint64_t> remainder(const Term *T, unsigned Bits);
  bool isAligned(const Term *T, unsigned Bits) {
    return remainder(T, Bits) == 0U;
  }
  /// The most low bits, up to \p Limit, that are proved to be zero.
  unsigned zeros(const Term *T, unsigned Limit);

  /// \p T without the selects that are decided.
  const Term *resolve(const Term *T);

private:
  struct Range {
    int64_t Low = INT64_MIN, High = INT64_MAX;
  };
  /// `Subject % 2^Bits == 0`; for a carried symbol under induction, that it is
  /// congruent to its first value.
  using Congruence = BitTest;
  struct MaskedBits {
    const Term *Subject;
    uint64_t Mask, Value;
  };
  /// Nothing for an unknown remainder, NoCase if no case can happen.
  using Outcome = std::optional<uint64_t>;
  static constexpr uint64_t NoCase = UINT64_MAX;

  // Assumptions.cpp
  void assumeZero(const Term *T);
  void assumeNonZero(const Term *T);
  void assumeMultiple(const Term *T, unsigned Bits);
  void completeMasks();
  void assumeWithin(const Term *T, Range Bounds);
  std::optional<bool> decideFromParts(const Term *Test);
  std::optional<bool> decideByBits(const Term *T);
  Range rangeOf(const Term *T);
  Range rangeFromParts(const Term *T);

  // Prover.cpp
  Outcome remainderByCases(const Term *T, unsigned Bits, unsigned Splits);
  const Term *chooseSplit(const Term *T, unsigned Bits);
  llvm::KnownBits bitsOf(const Term *T, unsigned Bits);
  llvm::KnownBits bitsFromParts(const Term *T, unsigned Bits);
  llvm::KnownBits bitsOfProduct(const Term *T, unsigned Bits);
  Outcome eliminate(const Term *T, unsigned Bits, uint64_t UsedFacts);
  const Term *lower(const Term *T, unsigned Bits);
  const Term *lowerAddend(Addend A, unsigned Bits);
  const Term *lowerCarried(const Term *T, unsigned Bits);
  bool spendFuel() {
    if (*Fuel == 0)
      return false;
    --*Fuel;
    return true;
  }

  Terms *Make;
  llvm::SmallVector<std::pair<const Term *, bool>, 8> Tests;
  llvm::SmallVector<Congruence, 4> Multiples;
  llvm::SmallVector<MaskedBits, 2> Masks;
  llvm::SmallVector<std::pair<const Term *, Range>, 4> Ranges;
  /// Selects that were assumed and whose own test is not decided yet.
  llvm::SmallVector<std::pair<const Term *, bool>, 2> Disjunctions;
  llvm::SmallVector<Congruence, 2> Hypotheses;
  bool Contradiction = false;
  /// How many tests were known when a contradiction was last looked for.
  size_t Examined = 0;
  /// Shared with the copies that try cases, so that one question is bounded.
  std::shared_ptr<unsigned> Fuel;
  llvm::DenseMap<std::pair<const Term *, unsigned>, llvm::KnownBits> KnownCache;
  llvm::DenseMap<std::pair<const Term *, unsigned>, const Term *> CarriedCache;
  llvm::DenseMap<const Term *, Range> RangeCache;
  llvm::DenseMap<const Term *, std::optional<bool>> Decisions;
};

/// `First + Step * Iteration` for a carried symbol with a fixed step, or null.
const Term *closedForm(Terms &Make, const Term *Carried);

} // namespace cuplumb::analysis

#endif
