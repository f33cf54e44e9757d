// Searches for an execution in which an address is misaligned.
//
// Threads, blocks and iterations take all their values. A number or pointer
// that the program does not show is given the benefit of the doubt, unless the
// program itself admits that it varies.

#ifndef CUPLUMB_LIB_CHECKS_EVIDENCE_WITNESSES_H
#define CUPLUMB_LIB_CHECKS_EVIDENCE_WITNESSES_H

#include "cuplumb/Engine/Trace.h"
#include "cuplumb/Symbolic/Sample.h"

namespace cuplumb::analysis {

struct Misplacement {
  unsigned Remainder;
  /// Such as "'threadIdx.x' is 1"; empty if it is always so.
  std::string When;
};

class WitnessSearch {
public:
  using Witness = std::optional<Misplacement>;

  WitnessSearch(Terms &Make, const Term *Address, unsigned Alignment,
                const Event &At);

  /// A thread or iteration that is off, whatever the unknown numbers are.
  Witness forAnyInput();
  /// One that is off for some values of these symbols.
  Witness forSome(TermSet Free);

  const TermSet &unknownNumbers() const { return Numbers; }
  const TermSet &unknownBases() const { return Bases; }

private:
  using Choices = llvm::SmallVector<std::pair<const Term *, int64_t>, 8>;
  struct Outcome {
    /// A bit for each remainder seen, modulo 64.
    uint64_t Remainders = 0;
    std::optional<Choices> Off;
  };

  Outcome explore(const TermSet &Free, unsigned Setting, bool StopAtFirst);
  std::optional<unsigned> remainderFor(Choices &Chosen, const TermSet &Free,
                                       unsigned Setting, uint64_t Known = 0);
  bool isRoundByForm();
  int64_t roll(const Term *Leaf, Sample &S);
  Witness describe(Choices Chosen, const TermSet &Free);

  Terms &Make;
  const Term *Address;
  unsigned Alignment;
  const Event &At;
  llvm::SmallVector<const Condition *> Conditions;
  TermSet Symbols, Numbers, Bases, Flags;
  /// The constants that the address compares a symbol with.
  llvm::SmallVector<std::pair<const Term *, int64_t>> Thresholds;
  /// The low bits, or their guard, rest on a value that the analysis lost.
  bool IsLost = false;
  /// Only the pointer that the offsets are added to is such a value.
  bool IsBaseLost = false;

  Dice Random;
  unsigned Invalid = 0;
};

} // namespace cuplumb::analysis

#endif
