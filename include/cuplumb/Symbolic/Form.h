// Recognises a question that was asked before under other names.

#ifndef CUPLUMB_SYMBOLIC_FORM_H
#define CUPLUMB_SYMBOLIC_FORM_H

#include "cuplumb/Symbolic/Path.h"

namespace cuplumb::analysis {

/// A hash that is equal for two terms, with their conditions, if a renaming of
/// the symbols that are not \p IsShared turns one into the other.
class Form {
public:
  explicit Form(llvm::function_ref<bool(const Term *)> IsShared)
      : IsShared(IsShared) {}

  void add(uint64_t Number);
  void add(const Term *T);
  /// Only what bears on the remainder of \p Address, and on where it points.
  void addRemainder(const Term *Address, unsigned Alignment, Path Where);
  uint64_t hash() const { return Hash >> 1; }

private:
  llvm::function_ref<bool(const Term *)> IsShared;
  llvm::SmallDenseMap<const Term *, unsigned, 64> Seen;
  uint64_t Hash = 0;
};

} // namespace cuplumb::analysis

#endif
