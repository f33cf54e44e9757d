// Rebuilds the parts of a summary for one call: inputs become what the caller
// passes or holds, and all else becomes new.

#ifndef CUPLUMB_LIB_SUMMARY_SUBSTITUTION_H
#define CUPLUMB_LIB_SUMMARY_SUBSTITUTION_H

#include "cuplumb/Summary/Summary.h"

namespace cuplumb::analysis {

/// Inputs are loaded when they are first needed, so the caller's memory must
/// not change while this is in use.
class Substitution {
public:
  Substitution(const Summary &Of, Evaluator &Caller, const Call &C);

  const Term *operator()(const Term *T);
  Value operator()(Value V);
  /// Nothing for a path that this call cannot take.
  std::optional<Path> operator()(Path P);
  std::optional<Event> operator()(const Event &E);
  /// Completes the loops, whose terms refer to each other.
  void finish();

  /// Whether the function itself made this object of the caller's.
  bool isOwn(const Object *O) const { return O->Serial > LastOld; }
  /// Whether nothing is known of what it holds.
  bool isBare(Object *O) const { return Mem.Now.contentsOf(O).Cells.empty(); }

private:
  void bind(Value Parameter, Value Given);
  Value valueOf(const Term *Leaf);
  Value copyOf(const Term *Leaf);
  Symbol describe(const Term *Leaf);
  const Step *operator()(const Step *S);
  const Loop *operator()(const Loop *L);
  const Activation *operator()(const Activation *A);
  const KernelLaunch *operator()(const KernelLaunch *L);

  Execution &Run;
  Memory &Mem;
  Terms &Make;
  const Summary &Of;
  const Activation *Callee;
  unsigned FirstLoop, LastOld;
  Terms::Replacements Done;
  llvm::DenseMap<const Term *, Value> Leaves;
  /// The starts of objects that the function made, whose trails are its own.
  llvm::DenseSet<const Term *> Made;
  llvm::DenseMap<const void *, const void *> Parts;
  llvm::DenseMap<Path, std::optional<Path>> Paths;
  llvm::SmallVector<std::pair<const Loop *, Loop *>> OpenLoops;
  llvm::SmallVector<std::pair<const Term *, const Term *>> OpenSymbols;
};

} // namespace cuplumb::analysis

#endif
