// What the engine asks about code and data outside the function at hand. The
// link answers.

#ifndef CUPLUMB_ENGINE_PROGRAM_H
#define CUPLUMB_ENGINE_PROGRAM_H

#include "cuplumb/Engine/Value.h"
#include "cuplumb/IR/Module.h"

namespace cuplumb::analysis {

class Evaluator;
struct Call;

/// What was true of one field when another was stored: that it was equal to a
/// value, or less than it; or that it was not.
struct Tag {
  const Decl *Field = nullptr;
  Hash Key = 0;
  int64_t Value = 0;
  bool Holds = true, IsBound = false;

  bool allows(int64_t Held) const {
    return (IsBound ? Held < Value : Held == Value) == Holds;
  }

  void fields(auto &Archive) { Archive(Field, Key, Value, Holds, IsBound); }
};

/// One kind of memory that a field is given.
struct Origin {
  MemorySpace Space = MemorySpace::Unknown;
  const Site *Allocated = nullptr;
  std::vector<Tag> Tags;
  /// The fields that hold its length, in units of so many bytes as their Value.
  std::vector<Tag> Lengths;

  void fields(auto &Archive) { Archive(Space, Allocated, Tags, Lengths); }
};

/// What is true of every value that the program stores in a field or static
/// variable. It carries a constructor's cudaMalloc to the other methods.
struct FieldSummary {
  std::vector<Origin> Origins;
  unsigned Zeros = 0;
  /// It is moved on in steps.
  bool Advances = false;
  /// The zeros to which some steps of a pointer are rounded, or 0.
  unsigned GrainBits = 0;
  /// Of a vector: room is reserved in it, but it never gets elements.
  bool StaysEmpty = false;
  bool IsRegistered = false;
  /// An earlier field of its class that always holds the same.
  const Decl *Twin = nullptr;

  void fields(auto &Archive) {
    Archive(Origins, Zeros, Advances, GrainBits, StaysEmpty, IsRegistered,
            Twin);
  }
};

class Program {
public:
  virtual ~Program() = default;

  /// A function with a body, anywhere in the project.
  using Definition = unsigned;
  virtual std::optional<Definition> resolve(const Function &F) = 0;
  virtual const ir::Body &bodyOf(Definition D) = 0;

  enum class Way {
    InPlace,
    /// In place, because its summary does not hold for this call.
    Misfit,
    /// The call is done, and has its result.
    Applied,
    /// It is too large to evaluate, and part of a cycle that is being
    /// summarised.
    Unavailable,
  };
  /// Applies the summary of a large function, if that fits the call.
  virtual Way applySummary(Definition D, Evaluator &Caller, const Call &C,
                           Value &Result) = 0;

  /// The function runs here; or it may run with arguments that are not in view.
  virtual void noteEntered(Definition D) = 0;
  virtual void noteOpen(Definition D) = 0;

  /// The same for a variable in all the files that declare it.
  virtual Hash keyOf(const Decl &Field) = 0;
  /// Null if nothing is known.
  virtual const FieldSummary *summaryOf(Hash Field) = 0;
};

} // namespace cuplumb::analysis

#endif
