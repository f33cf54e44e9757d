// An allocator is known by what it computes: it moves a cursor on by a size,
// rounds it, and returns something that depends on it. Its formulas are tried
// on numbers.

#ifndef CUPLUMB_LIB_CHECKS_EVIDENCE_CURSOR_H
#define CUPLUMB_LIB_CHECKS_EVIDENCE_CURSOR_H

#include "cuplumb/Engine/Trace.h"
#include "cuplumb/Symbolic/Sample.h"

namespace cuplumb::analysis {

class Cursor {
public:
  Cursor(const Trace &Seen, Terms &Make, Update Moved, const Term *Result)
      : Seen(Seen), Make(Make), Moved(Moved), Result(Result) {}

  /// Whether \p Parameter is what the cursor or the size is rounded to.
  bool roundsTo(const Term *Parameter);
  /// What the cursor is always rounded to.
  unsigned grain();
  /// The remainder of a result that is off, on a second call after a first with
  /// another size, or after any multiple of \p Step bytes.
  std::optional<unsigned> findOff(const Term *Parameter, unsigned Alignment,
                                  unsigned Step);

private:
  struct Answer {
    int64_t Result, Next;
  };
  /// \p Used bytes are gone; the other parameters are all \p Size.
  std::optional<Answer> call(int64_t Used, int64_t Size, const Term *Parameter,
                             int64_t Asked);

  const Trace &Seen;
  Terms &Make;
  Update Moved;
  const Term *Result;
  Dice Random;
};

} // namespace cuplumb::analysis

#endif
