// Makes terms, in a normal form, and owns them.

#ifndef CUPLUMB_SYMBOLIC_TERMS_H
#define CUPLUMB_SYMBOLIC_TERMS_H

#include "cuplumb/Symbolic/Term.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/Allocator.h"

namespace cuplumb::analysis {

class Terms {
public:
  const Term *constant(int64_t Value);
  /// A new symbol, distinct from all others.
  const Term *symbol(const Symbol &Description);

  const Term *sum(int64_t Constant, llvm::ArrayRef<Addend> Addends);
  const Term *add(const Term *A, const Term *B) {
    return sum(0, {{A, 1}, {B, 1}});
  }
  const Term *add(const Term *A, int64_t B) { return B ? sum(B, {{A, 1}}) : A; }
  const Term *subtract(const Term *A, const Term *B) {
    return sum(0, {{A, 1}, {B, -1}});
  }
  const Term *scale(const Term *A, int64_t Factor) {
    return Factor == 1 ? A : sum(0, {{A, Factor}});
  }
  const Term *multiply(const Term *A, const Term *B);
  const Term *divide(const Term *A, const Term *B);
  const Term *remainder(const Term *A, const Term *B);
  const Term *bitwise(Term::Kind Operator, const Term *A, const Term *B);
  const Term *shiftLeft(const Term *A, const Term *B);
  const Term *shiftRight(const Term *A, const Term *B);

  const Term *isZero(const Term *A);
  const Term *isNegative(const Term *A);
  const Term *truth(const Term *A) {
    return A->IsBoolean ? A : isZero(isZero(A));
  }
  const Term *equal(const Term *A, const Term *B) {
    return isZero(subtract(A, B));
  }
  const Term *less(const Term *A, const Term *B) {
    return isNegative(subtract(A, B));
  }
  const Term *select(const Term *Test, const Term *Then, const Term *Else);

  using Replacer = llvm::function_ref<const Term *(const Term *)>;
  using Replacements = llvm::SmallDenseMap<const Term *, const Term *, 16>;
  /// Rebuilds \p T with the parts for which \p Replace returns a term.
  const Term *rewrite(const Term *T, Replacer Replace) {
    Replacements Done;
    return rewrite(T, Replace, Done);
  }
  /// The same, for many terms that share parts.
  const Term *rewrite(const Term *T, Replacer Replace, Replacements &Done);

  /// Storage that lives as long as the terms. No destructor is run.
  template <typename T> T *keep(const T &Value) {
    static_assert(std::is_trivially_destructible_v<T>);
    return new (Arena) T(Value);
  }
  template <typename T> llvm::ArrayRef<T> keepAll(llvm::ArrayRef<T> Values) {
    return Values.empty() ? llvm::ArrayRef<T>() : Values.copy(Arena);
  }

  size_t bytesKept() const { return Arena.getBytesAllocated(); }

private:
  struct ByContent : llvm::DenseMapInfo<const Term *> {
    static unsigned getHashValue(const Term *T) { return T->Hash; }
    static bool isEqual(const Term *A, const Term *B);
  };

  const Term *intern(Term Sketch);
  const Term *make(Term::Kind Operator, llvm::ArrayRef<const Term *> Operands);
  const Term *abbreviate(const Term &TooLarge);
  const Term *rebuild(const Term *Old, llvm::ArrayRef<const Term *> Parts);
  const Term *distributeTest(Term::Kind Test, const Term *A);

  llvm::BumpPtrAllocator Arena;
  llvm::DenseSet<const Term *, ByContent> Known;
  const Term *SmallConstants[257] = {};
  llvm::DenseMap<unsigned, const Term *> Abbreviations;
  unsigned Count = 0;
  unsigned SymbolCount = 0;
};

/// An address that depends on a test: `Test ? Then : Else`.
struct AddressChoice {
  const Term *Test, *Then, *Else;
};
/// The outermost choice between objects, or between an object and null.
std::optional<AddressChoice> choiceIn(Terms &Make, const Term *Address);

} // namespace cuplumb::analysis

#endif
