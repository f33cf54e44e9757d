// Performs the calls that the tables of lib/Models describe.

#ifndef CUPLUMB_ENGINE_LIBRARY_H
#define CUPLUMB_ENGINE_LIBRARY_H

#include "cuplumb/Engine/Evaluator.h"

namespace cuplumb::analysis {

class Library {
public:
  explicit Library(Evaluator &Caller)
      : Caller(Caller), Run(Caller.Run), Mem(Run.Mem), Make(Run.Make) {}

  Value apply(const model::Call &Meaning, Call &C) {
    return std::visit([&](const auto &Model) { return perform(Model, C); },
                      Meaning);
  }

  // Allocation.cpp
  Value allocate(MemorySpace Space, unsigned Alignment, Value Size,
                 Content Initially, const Type *Element, const Site *At,
                 bool MayBeNull = false);

  // Containers.cpp
  void constructContainer(const Type &Class, const Call &C);
  Value callContainer(const Type &Class, model::Method Method, const Call &C);

  // Assembly.cpp
  /// Leaves in each operand its value at the end, or null if that is not known.
  void runAssembly(llvm::StringRef Text, llvm::MutableArrayRef<Value> Operands,
                   const Site *At);

private:
  Value unknownResult(const Call &C) { return Run.unknown(C.Result, C.At); }
  static llvm::StringRef nameOf(const Call &C) {
    return model::asWritten(C.Callee->Name);
  }

  // Allocation.cpp
  void writeThrough(Value Out, Value V, const Site *At);
  const Term *memoryTypeOf(const Term *Address);
  Value createPool(const Call &C);
  Value perform(const model::Allocate &M, Call &C);
  Value perform(const model::Release &M, Call &C);
  Value perform(const model::Fill &M, Call &C);
  Value perform(const model::Dereference &M, Call &C);
  Value perform(const model::Register &M, Call &C);
  Value perform(const model::Translate &M, Call &C);

  // Copies.cpp
  Value loadField(Value Record, const Type *Ty, llvm::StringRef Path,
                  const Site *At);
  Object *captureFlag();
  void noteCopy(CopyCall Copy, const Call &C);
  Value perform(const model::Copy &M, Call &C);
  Value perform(const model::DescribedCopy &M, Call &C);
  Value perform(const model::BatchCopy &M, Call &C);

  // Intrinsics.cpp
  Value alignUp(Value V, const Term *Alignment, bool Up);
  Value fetchAdd(Value Address, const Argument &Amount, const Type *Ty,
                 const Site *At);
  Value perform(const model::Access &M, Call &C);
  Value perform(const model::Atomic &M, Call &C);
  Value perform(const model::AsyncCopy &M, Call &C);
  Value perform(const model::EncodeTensorMap &M, Call &C);
  Value perform(const model::AssumeAligned &M, Call &C);
  Value perform(const model::Builtin &M, Call &C) { return {Run.builtin(M)}; }
  Value perform(model::Simple M, Call &C);

  // Invocations.cpp
  Value perform(const model::Launch &M, Call &C);
  Value perform(const model::Invoke &M, Call &C);
  void holdFunction(const Call &C);

  // Tensors.cpp
  Value perform(model::TensorCall M, Call &C);

  // Containers.cpp
  Value elementsOf(Value Address, const Type &Class, const Site *At);
  Value countOf(Value Address, const Site *At);
  void setCount(Value Address, Value Count);
  Value unwrap(const Argument &A, const Site *At);
  void assignContainer(const Type &Class, const Call &C);

  Evaluator &Caller;
  Execution &Run;
  Memory &Mem;
  Terms &Make;
};

} // namespace cuplumb::analysis

#endif
