// One run over a function: its memory, its paths and the events that it leaves.
// It knows nothing of nodes or calls; the evaluator, the models of libraries
// and the summaries all act through it.

#ifndef CUPLUMB_ENGINE_EXECUTION_H
#define CUPLUMB_ENGINE_EXECUTION_H

#include "cuplumb/Engine/Memory.h"
#include "cuplumb/Engine/Trace.h"

namespace cuplumb::analysis {

enum class Purpose {
  /// Its callers are not in view, and pass what the types allow.
  Root,
  /// Its callers will put their own arguments in.
  Summary,
  /// Treats atomics as plain updates and notes each assignment, which is what
  /// the study of an allocator needs.
  Probe,
};

struct LValue {
  /// Null for a variable whose address has not been needed.
  Value Address;
  /// The pointer that was dereferenced to get here, and its pointee type.
  const Term *Claimed = nullptr;
  const Type *ClaimedType = nullptr;
  Object *Variable = nullptr;
};

/// threadIdx, blockIdx, blockDim and gridDim, once they are asked for.
using Geometry = std::array<std::array<const Term *, 3>, 4>;

/// The cast whose type other code will take \p V for, if there is one.
const Step *castHandedOver(Value V);

/// Whether only addresses and the counters of unrolled loops are in \p T.
bool isConstantOnceUnrolled(const Term *T);

inline constexpr unsigned ThreadsInAWarp = 32;

class Execution {
public:
  Execution(Program &Code, Terms &Make, Purpose For, unsigned Budget)
      : Code(Code), Make(Make), Mem(Code, Make), For(For), Budget(Budget) {
    Mem.TrustsInputs = For != Purpose::Summary;
  }

  Program &Code;
  Terms &Make;
  Memory Mem;
  const Purpose For;
  Trace Out;

  Side On = Side::Host;
  const KernelLaunch *InLaunch = nullptr;
  Geometry Threads{};
  unsigned LoopCount = 0;
  /// Counts what makes a result depend on more than the arguments.
  unsigned Impurities = 0;
  bool HasBarrier = false;

  // Execution.cpp
  /// Counts work against the budget. Returns whether to go on.
  bool spend(unsigned Work = 1);
  /// Memory counts too, since one step may make any number of terms.
  uint64_t spent() const { return Steps + Make.bytesKept() / BytesForAStep; }
  /// The rest is kept for the function's own code, so that none goes unchecked.
  bool isHalfSpent() const {
    return For != Purpose::Probe && spent() > Budget / 2;
  }
  bool isReachable() const { return Mem.Now.IsReachable; }
  /// Adds an event, which happens here and now.
  void emit(Event E, const Site *At);
  /// Adds one that says itself where it happens.
  void record(Event E);
  void flushLost();
  Value constant(int64_t N) { return {Make.constant(N)}; }
  const Term *numberOf(Value V) { return V ? V.Number : Mem.fresh(); }
  Value unknown(const Type *Ty, const Site *At);
  const Term *builtin(model::Builtin Which);
  const Term *laneIndex();
  /// A barrier, after which other threads' stores are seen.
  void synchronize();
  /// The one result of a pure function for these arguments.
  Value pureResult(Hash Callee, llvm::ArrayRef<const Term *> Arguments,
                   const Type *Ty, const Site *At);

  /// Narrows Now to where \p Test holds, and returns the state where it fails.
  State fork(const Term *Test, const Site *At);
  void assume(const Term *Test);
  /// Ends the path as a failed assertion does.
  void stop();

  // Accesses.cpp
  LValue pointee(Value Pointer, const Type *Ty);
  Value addressOf(const LValue &L);
  void noteAccess(Event::Kind Is, const LValue &L, const Type *Ty,
                  const Site *At, Content Leaves = Content::Data);
  Value read(const LValue &L, const Type *Ty, const Site *At);
  void write(const LValue &L, const Type *Ty, Value V, const Site *At,
             Content Leaves = Content::Data);
  /// Stores, and notes what that means for a field or for code out of view.
  void store(Value Address, const Type *Ty, Value V, const Site *At);
  void copyObject(const LValue &To, const LValue &From, const Type *Ty,
                  const Site *At);
  /// Notes that fields at \p Address get values that are not known.
  void noteUnknownStore(Value Address, const Type *Ty);
  void handOver(Value V, const Site *At, Value StoredAt = {});
  /// Leaves \p Pointer where other code can find it.
  void publish(Value Pointer);
  /// Whoever gets the address of a vector may add to it.
  void noteLent(Value Address);
  /// Whoever finds the address of a field may store to it without naming it.
  void noteAlias(Value Address);
  /// A call of code that is not in view, apart from its arguments.
  void runUnseenCode(const Site *At);
  void require(Event::Kind Is, Value Address, unsigned Alignment,
               llvm::StringRef Operation, const Site *At,
               bool IsUncertain = false);
  /// Checks the promise at \p CheckAt, if there is such a place.
  Value assumeAligned(Value Pointer, const Term *Alignment, const Term *Offset,
                      const Site *CheckAt);

  // Arithmetic.cpp
  Value arithmetic(ir::Operator Op, Value Left, const Type *LeftType,
                   Value Right, const Type *RightType, const Type *Result,
                   const Site *At);
  Value offsetBy(Value Pointer, const Term *Index, const Type *Element,
                 const Site *At);
  const Term *convert(const Term *T, const Type *To);
  Value retype(Value Pointer, const Type *From, const Type *To, const Site *At);
  /// Keeps the trail of a pointer that becomes an integer, for an assertion.
  void noteInteger(Value Pointer) { Integers[Pointer.Number] = Pointer; }

private:
  const Term *integerOperation(ir::Operator Op, const Term *Left,
                               const Term *Right, const Type *Ty);

  static constexpr unsigned BytesForAStep = 128;
  uint64_t Budget, Steps = 0;
  llvm::DenseMap<const Term *, Value> Integers;
  llvm::DenseMap<Hash, Value> PureResults;
  llvm::SmallVector<Value> Published;
};

} // namespace cuplumb::analysis

#endif
