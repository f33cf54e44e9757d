// A trace, with the questions that several checks ask of it.

#ifndef CUPLUMB_LIB_CHECKS_EVIDENCE_CONTEXT_H
#define CUPLUMB_LIB_CHECKS_EVIDENCE_CONTEXT_H

#include "cuplumb/Checks/Finding.h"
#include "cuplumb/Engine/Trace.h"
#include "cuplumb/Symbolic/Prover.h"

namespace cuplumb::analysis {

class Context {
public:
  Context(const Trace &Seen, Terms &Make) : Seen(Seen), Make(Make) {}

  const Trace &Seen;
  Terms &Make;

  /// The events whose address lies in \p Root.
  llvm::ArrayRef<const Event *> eventsOn(const Object *Root);
  /// The assertions about addresses.
  llvm::ArrayRef<const Event *> assertions();
  /// Accesses that run only if \p Stride is no multiple of \p Grain.
  llvm::ArrayRef<const Event *> findTails(const Term *Stride, unsigned Grain,
                                          Side On);

private:
  llvm::DenseMap<const Object *, std::vector<const Event *>> ByRoot;
  llvm::DenseMap<std::pair<const Term *, unsigned>, std::vector<const Event *>>
      Tails;
  llvm::DenseMap<const Term *, TermSet> SymbolsOfTests;
  std::optional<std::vector<const Event *>> Assertions;
  /// One direct access for each path that has any.
  std::optional<std::vector<const Event *>> Paths;
};

/// The test that \p T is a multiple of 2^Bits.
inline const Term *isMultiple(Terms &Make, const Term *T, unsigned Bits) {
  return Make.isZero(
      Make.bitwise(Term::And, T, Make.constant((int64_t(1) << Bits) - 1)));
}
/// The addends of an address, with those of the steps of its loops.
llvm::SmallVector<Addend, 8> partsOf(Terms &Make, const Term *Address);
bool isFeasible(Terms &Make, Path Where);
/// Whether the events lie in two cases of a dispatch that does not ask about
/// \p Number. Then the same input may mean something else in each.
bool areSeparateCases(const Event &A, const Event &B, const Term *Number);
/// Whether the event depends on what unseen code has said of one of its
/// pointers, which admits neither arm of the branch, or on a tag that was not
/// stored with it.
bool followsQuery(Terms &Make, const Event &E);
/// The short floating types are classes.
inline bool isNumber(const Type *T) {
  return is(T, Type::Integer) || is(T, Type::Floating) ||
         (is(T, Type::Record) && T->Size == 2);
}
/// The type of the elements that the pointer is known to point to, or null.
const Type *elementTypeOf(Value Pointer);

// Inputs.cpp
/// Whether the symbol is something that the trace's function is given.
bool isInput(const Term *Leaf, const Trace &Seen);
/// The parameter that \p O is, or that leads to it by loads of inputs.
const Decl *parameterBehind(const Object *O);
/// An input as code would write it, such as "p->rows[1]"; empty if none does.
std::string spellInput(const Term *Leaf);

// Tensors.cpp
/// Whether \p O holds the elements of a tensor that was not made in view.
inline bool isOfTensor(const Object *O) {
  return O && O->Is == Object::Pointee && O->is(model::TensorPart::Element);
}
/// The alignment of the elements of a tensor, by the types that the event's
/// pointer has had; 0 if it has only been untyped, bytes or a vector.
unsigned tensorElementAlignment(const Event &E);
/// A tensor's address is its storage plus a whole number of elements.
void assumeTensorElements(Prover &Known, Terms &Make, const Event &E);

// Spaces.cpp
/// Each space that \p Pointer may be in on \p Where, with the path narrowed to
/// that case. Null is no case.
llvm::SmallVector<std::pair<MemorySpace, Path>, 1>
spacesOf(Terms &Make, Value Pointer, Path Where);
/// Unknown unless it points into one object.
MemorySpace spaceOf(Value Pointer);
/// Such as "device memory".
llvm::StringRef describe(MemorySpace Space);
/// Whether a copy kind may call the memory host memory, or device memory.
bool mayBeHost(MemorySpace Space);
bool mayBeDevice(MemorySpace Space);

// Knowledge.cpp
/// Why the low bits of \p T are not known; empty if they rest on inputs, so
/// that a caller decides.
llvm::StringRef whyUnknown(const Term *T, const Trace &Seen, unsigned Bits);
/// Its alignment and memory space, with its way here as notes. The least
/// aligned answer has the highest priority.
Finding describePointer(const Event &Question, Context &Facts);

// Notes.cpp
/// "1 byte", "4 bytes".
std::string bytes(int64_t Count);
/// Where the event happens, or the call that leads into a library where it
/// does.
Spot spotOf(const Event &E);
Spot spotIn(const Function &F, const Site *At, Side On);
/// Such as "'tile'"; empty if the pointer has no name to go by.
std::string nameOf(Value Pointer);
/// Such as "the source 'tile'".
std::string nameOf(Value Pointer, llvm::StringRef Role);
/// How the pointer got here, latest first, from the step before the cast \p
/// From. Offsets count unless they are multiples of 2^Bits, or fit that cast.
std::vector<Note> trailOf(Value Pointer, const Step *From = nullptr,
                          unsigned Bits = 0);
/// Adds the calls that lead to \p In and that no note is about yet.
void addCallers(const Activation *In, std::vector<Note> &Notes);
/// Such as "'d_in' is allocated here". \p Space picks among the stores to a
/// field.
void addOrigin(Value Pointer, llvm::StringRef Role, std::vector<Note> &Notes,
               MemorySpace Space = MemorySpace::Unknown);

} // namespace cuplumb::analysis

#endif
