// An access whose alignment is not proved, and what is known against it so far.

#ifndef CUPLUMB_LIB_CHECKS_EVIDENCE_SUSPECT_H
#define CUPLUMB_LIB_CHECKS_EVIDENCE_SUSPECT_H

#include "Context.h"
#include "Witnesses.h"

namespace cuplumb::analysis {

class Suspect {
public:
  Suspect(const Event &E, Context &Facts, Prover &Known);

  const Event &E;
  Context &Facts;
  Terms &Make;
  Prover &Known;
  /// Of the alignment that is required.
  const unsigned Bits;
  WitnessSearch Search;
  /// A witness: at first one for any input, and then what a check has found.
  WitnessSearch::Witness Off;
  /// A check has found what is at fault, so that none need search further.
  bool IsExplained = false;

  const Object *root() const { return E.Address.root(); }
  /// The declaration of that object, if it is a variable.
  const Site *variable() const {
    return root() && root()->Is == Object::Variable ? root()->At : nullptr;
  }
  /// Whether the program casts bytes, rather than other objects or none.
  bool isCastOfBytes();
  /// Whether some test on the way is of the address.
  bool isAddressTested() const;
  /// The alignment tests on the way. One in a function that has returned was
  /// made for that function's own accesses.
  llvm::SmallVector<std::pair<const Condition *, BitTest>> testsBefore() const;

  /// Such as "address in 'tile'".
  std::string describeSubject() const;
  /// Such as "is read as 'float4', which requires 16".
  std::string describeUse() const;
  /// Such as "4 bytes past a multiple of 16 when 'threadIdx.x' is 1".
  std::string describeMisplacement() const;
  /// At the cast, or without one at the instruction or contract, with the way
  /// of the pointer as notes.
  Finding finding(std::string Message, bool WithCallers,
                  llvm::ArrayRef<Note> Reasons = {}) const;
  /// For a cast that merely lacks proof.
  Finding missingProof();

private:
  bool lacksOnlyElementSize();
};

inline bool mentions(const Term *Subject, const Object *Root) {
  return Root && contains(Subject, Root->Address.Number);
}

// WeakObjects.cpp
/// Whether the event is on a local array of numbers that only constant offsets
/// reach, which an optimising compiler keeps in registers.
bool isRegisterArray(const Event &E);
/// For an access that is wider than the declaration of its object.
std::optional<Finding> weakObjectFinding(Suspect &Access);

// Entries.cpp
/// Says where the pointer of a missing proof enters the project, and what would
/// settle it there, in place of the last note.
void addEntry(Suspect &Access, Finding &New);

/// Symbols that the program admits to vary, and the place that shows it.
struct Admission {
  TermSet Free;
  Note Reason;
};
/// Strides that other code handles when they are no multiple of the width.
std::optional<Admission> raggedStrides(Suspect &Access);
/// Sizes of narrower sections before this one, or sizes rounded too little.
std::optional<Admission> sectionSizes(Suspect &Access);

} // namespace cuplumb::analysis

#endif
