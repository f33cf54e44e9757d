// Integers and addresses as expressions over symbols.
//
// Terms are unique, so equal expressions are equal pointers. They compute in
// 64 bits; narrower arithmetic agrees with that in the low bits, which are all
// that alignment asks about.

#ifndef CUPLUMB_SYMBOLIC_TERM_H
#define CUPLUMB_SYMBOLIC_TERM_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/raw_ostream.h"
#include <optional>

namespace cuplumb::analysis {

struct Condition;
struct Load;
struct Object;
struct Term;

/// A loop whose body was evaluated once, for an arbitrary iteration.
struct Loop {
  /// Counts from 1, in the order that loops are entered.
  unsigned Serial = 0;
  const Loop *Outer = nullptr;
  /// The number of iterations before this one.
  const Term *Iteration = nullptr;
  /// What holds when another iteration follows, as a test and as a path.
  const Term *Continues = nullptr;
  const Condition *BackEdge = nullptr;
  /// The compiler unrolls it in full.
  bool IsUnrolled = false;

  bool encloses(const Loop *Inner) const {
    while (Inner && Inner != this)
      Inner = Inner->Outer;
    return Inner;
  }

  void fields(auto &Archive) {
    Archive(Serial, Outer, Iteration, Continues, BackEdge, IsUnrolled);
  }
};

/// Why the analysis lost track of a value that the program computes.
enum class Loss : uint8_t {
  None,
  UnseenCall,
  Handler,
  Goto,
  Recursion,
  Barrier,
  Indexing,
  Loop,
  Assembly,
  Wrapping,
  Misfit,
  SummaryLimit,
  TermLimit,
  CellLimit,
};

struct Symbol {
  enum Kind : uint8_t {
    Unknown,
    /// Where an object begins.
    Address,
    /// threadIdx or blockIdx: takes every value below Limit.
    Index,
    /// blockDim or gridDim of a launch that is not in view.
    Extent,
    Iteration,
    /// What a loop changes: First on entry, Next after each iteration.
    Carried,
  };

  Kind Is = Unknown;
  /// The number of low bits that are zero.
  unsigned Zeros = 0;
  bool NonZero = false;
  /// Differs between threads or iterations, like a load at their index.
  bool Varies = false;
  /// A value that was lost is no input that could be anything.
  Loss Lost = Loss::None;
  /// The error code of a library call.
  bool IsStatus = false;
  /// What unseen code says of the one pointer that it is given, which may be
  /// where that lives.
  bool IsQuery = false;
  /// For a member of an array's element: what was stored there in some element.
  const Term *Presumed = nullptr;
  /// Stands for a test of these values that could not be followed.
  llvm::ArrayRef<const Term *> Hides;
  /// What a call that was not followed computed this number from.
  llvm::ArrayRef<const Term *> Inputs;
  /// That call's function, if equal inputs give an equal value; else 0.
  uint64_t PureFunction = 0;
  /// The innermost loop in which the value may change.
  const Loop *In = nullptr;
  const Term *Limit = nullptr;
  const Term *First = nullptr;
  const Term *Next = nullptr;
  /// What closedForm found, once it was asked.
  std::optional<const Term *> Closed;
  Object *PointsInto = nullptr;
  const Object *LoadedFrom = nullptr;
  /// How to load it again, in the state of a caller.
  const Load *Source = nullptr;
  /// The member or static variable that it was loaded from, or 0.
  uint64_t Field = 0;
  /// That field is moved on in steps, so it takes any multiple of them.
  bool IsCursor = false;
  /// The zeros to which some of those steps are rounded, or 0.
  uint8_t GrainBits = 0;
  /// A version of an array that holds what its Inputs did, but for the numbers
  /// in Hides.
  bool IsTable = false;
  /// For messages; may be empty.
  llvm::StringRef Name;
  /// The first variable that held it, if it has no name of its own.
  llvm::StringRef KnownAs;

  bool isLost() const { return Lost != Loss::None; }

  void fields(auto &Archive) {
    Archive(Is, Zeros, NonZero, Varies, Lost, IsStatus, IsQuery, Presumed,
            Hides, Inputs, PureFunction, In, Limit, First, Next, PointsInto,
            LoadedFrom, Source, Field, IsCursor, GrainBits, IsTable, Name,
            KnownAs);
  }
};

struct Addend {
  const Term *Atom;
  int64_t Factor;

  bool operator==(const Addend &) const = default;
  void fields(auto &Archive) { Archive(Atom, Factor); }
};

struct Term {
  enum Kind : uint8_t {
    Constant,
    Leaf,
    /// Value plus Addends, whose atoms are neither constants nor sums.
    Sum,
    Product,
    /// These two truncate, as C does.
    Quotient,
    Remainder,
    And,
    Or,
    Xor,
    PowerOfTwo,
    /// Arithmetic.
    ShiftRight,
    IsZero,
    IsNegative,
    /// Operands: a test, the value if it holds, the value otherwise.
    Select,
  };

  Kind Is = Constant;
  bool IsBoolean = false;
  bool Varies = false;
  bool HasSelect = false;
  /// Somewhere inside, a remainder or masked value is compared with zero.
  bool HasBitTest = false;
  /// An address, though perhaps a choice between objects.
  bool IsAddress = false;
  /// Low bits that are zero whatever holds; 64 for zero itself.
  uint8_t Zeros = 0;
  /// The low bits that are known whatever holds, at most 16, and their value.
  uint8_t ResidueBits = 0;
  uint16_t Residue = 0;
  uint8_t Depth = 0;
  unsigned Id = 0;
  unsigned Hash = 0;
  /// The last-entered loop in which the value may change, or 0.
  unsigned LastLoop = 0;
  /// A bit for each symbol inside: terms that share no bit share no symbol.
  uint64_t SymbolBits = 0;
  int64_t Value = 0;
  llvm::ArrayRef<const Term *> Operands;
  llvm::ArrayRef<Addend> Addends;
  Symbol *Sym = nullptr;
  /// The one object that this address points into.
  Object *Root = nullptr;
  /// Without one, those that it chooses among.
  llvm::ArrayRef<Object *> Choices;

  llvm::ArrayRef<Object *> roots() const {
    return Root ? llvm::ArrayRef(Root) : Choices;
  }

  std::optional<int64_t> constant() const {
    return Is == Constant ? std::optional(Value) : std::nullopt;
  }
  bool equals(int64_t V) const { return Is == Constant && Value == V; }
  bool is(Symbol::Kind K) const { return Is == Leaf && Sym->Is == K; }
  bool isFixedIn(const Loop &L) const { return LastLoop < L.Serial; }

  /// Any term read as a sum.
  llvm::SmallVector<Addend, 4> addends() const;
  int64_t constantPart() const {
    return Is == Constant || Is == Sum ? Value : 0;
  }

  /// A stored term is only fit to be rebuilt, by Terms::rewrite.
  void fields(auto &Archive) {
    Archive(Is, IsAddress, Value, Operands, Addends, Sym);
  }
};

using TermSet = llvm::SmallSetVector<const Term *, 8>;

/// Visits each part of \p T once, outermost first, and goes inside a part if
/// \p Visit returns true. A carried symbol's first and next values are parts.
void walk(const Term *T, llvm::function_ref<bool(const Term *)> Visit);
TermSet symbolsOf(const Term *T);
bool contains(const Term *T, const Term *Part);
/// Symbols go by their names, or else by number.
llvm::raw_ostream &operator<<(llvm::raw_ostream &OS, const Term &T);

/// The value of an operator that is no sum, product or select; nothing for a
/// division by zero.
std::optional<int64_t> compute(Term::Kind Operator, int64_t A, int64_t B);

/// A test of low bits: `Subject % 2^Bits == 0`.
struct BitTest {
  const Term *Subject;
  unsigned Bits;
};
/// The bit tests anywhere in \p T; one for each operand of `(a | b) % 16`.
llvm::SmallVector<BitTest, 2> bitTestsIn(const Term *T);

/// Whether the addend drops low bits of a number, as rounding does.
inline bool isRounding(const Addend &A) {
  return A.Atom->Is == Term::Quotient || A.Atom->Is == Term::ShiftRight ||
         A.Atom->Is == Term::And;
}

inline int64_t wrappingAdd(int64_t A, int64_t B) {
  return int64_t(uint64_t(A) + uint64_t(B));
}
inline int64_t wrappingMul(int64_t A, int64_t B) {
  return int64_t(uint64_t(A) * uint64_t(B));
}
inline unsigned trailingZeros(int64_t V) {
  return llvm::countr_zero(uint64_t(V));
}

} // namespace cuplumb::analysis

#endif
