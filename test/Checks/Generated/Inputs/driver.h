// What joins the generated programs to the code that runs them.

#pragma once

#include "prelude.h"

struct Program {
  unsigned Seed;
  bool IsClosed;
  void (*Run)(char *Bytes, double *Doubles, unsigned A, unsigned B);
  /// What the rest of a project may do between two runs; may be null.
  void (*Between)(unsigned A, unsigned B);
};

/// Ends with a row that has no Run.
extern const Program Programs[];

/// Stands for a program's wide access. With the asserts in this one function,
/// the programs compile twice as fast.
template <typename T>
void store(char *Pointer);

namespace unseen {
/// Makes the numbers of a program the same in any batch.
void seed(unsigned Seed);
unsigned below(unsigned Limit);
/// Drops what was kept, since it may be a local of a call that has ended.
void forget();
} // namespace unseen
