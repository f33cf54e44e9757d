// Evaluates the nodes of a function, and of the small functions that it calls.
//
// It follows their structure: both arms of a branch are evaluated and joined,
// and a loop's body is evaluated once, for an arbitrary iteration.

#ifndef CUPLUMB_ENGINE_EVALUATOR_H
#define CUPLUMB_ENGINE_EVALUATOR_H

#include "cuplumb/Engine/Execution.h"
#include "cuplumb/Models/InlinePTX.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace cuplumb::analysis {

/// Aggregates and references are given by address.
struct Argument {
  Value V;
  const Type *Ty = nullptr;
  const ir::Argument *Source = nullptr;
};

struct Call {
  const Site *At = nullptr, *Begin = nullptr;
  const Function *Callee = nullptr;
  Argument This;
  llvm::SmallVector<Argument, 6> Arguments;
  /// Where an aggregate result goes.
  Value Slot;
  const Type *Result = &ir::VoidType;

  Value operator[](model::Arg Index) const {
    return size_t(Index) < Arguments.size() ? Arguments[Index].V : Value();
  }
};

/// What a summary must leave to its callers, since they know more.
struct Deferred {
  /// Pointers that were called, and objects whose virtual methods were, with
  /// the slot of the method.
  struct Dispatch {
    const Term *Target = nullptr;
    Hash Slot = 0;

    void fields(auto &Archive) { Archive(Target, Slot); }
  };
  /// A pointer that unseen code was given, with all that it leads to.
  struct Exposure {
    Value Address;
    std::optional<int64_t> Size;
    bool OnlyReads = false, IsKept = false;
    const Site *At = nullptr;

    void fields(auto &Archive) {
      Archive(Address, Size, OnlyReads, IsKept, At);
    }
  };
  std::vector<Dispatch> Dispatches;
  std::vector<Exposure> Exposures;
};

/// What a loop is known to change.
struct LoopChanges {
  struct Carry {
    Object *Owner;
    int64_t Offset;
    const Type *Ty;
    /// The pointer moves to another object, so it has none of its own.
    bool Wanders = false, MayNameVariable = false;
    /// A step of the body that later iterations and exits must show too.
    const Step *Mark = nullptr;
    /// The cell holds their sum. A symbol points into one object, so for a
    /// choice of objects it is only the distance from that Base.
    const Term *Symbol = nullptr, *Base = nullptr;
    const Decl *Field = nullptr;
  };
  llvm::SmallVector<Carry, 4> Cells;
  /// Ranges of objects.
  llvm::SmallSetVector<std::tuple<Object *, int64_t, int64_t>, 2> Forgotten;
  /// Arrays with a loose pointer that is loaded and stored again.
  llvm::SmallSetVector<Object *, 1> Moved;
  bool CallsUnseen = false;
  /// Its counter starts at a constant, but data steers it, so it is not
  /// unrolled.
  bool IsSteered = false;
  /// How often the body was evaluated in vain, over all visits under one chain
  /// of calls.
  unsigned Restarts = 0;
};

/// Gives a pointer that a loop carries between buffers the space of them all.
void shareSpace(const Term *Carried);

class Evaluator {
public:
  explicit Evaluator(Execution &Run) : Run(Run), Mem(Run.Mem), Make(Run.Make) {}

  Execution &Run;
  Deferred Left;
  /// How many `try` blocks are around the present point.
  unsigned TryDepth = 0;
  /// The work for calls that were evaluated in place since no summary fitted.
  uint64_t SpentOnMisfits = 0;

  // Entry.cpp
  /// Evaluates \p Entry on inputs of which only the types are known.
  void evaluateEntry(const ir::Body &Entry, Side On);
  Argument unknownArgument(const Decl &Parameter, bool IsKernel);
  Object *newVariable(const Decl *D, const Type *Ty, const Site *At);

  // Calls.cpp
  Value invoke(Call &C);
  /// Performs \p C once for each function or closure that \p Target may be.
  Value callThrough(const Term *Target, Call &C,
                    llvm::function_ref<Value(Call &)> Perform);
  /// Calls what a library holds, with the arguments that the library was given.
  Value forward(Argument Callable, const Call &C);
  /// The argument as the callee sees it.
  Value passed(const Argument &A, const Function &Callee, const Type *Ty);

  /// What the text of an asm statement means, which is read only once.
  const model::AsmProgram &meaningOf(llvm::StringRef Text, unsigned Operands) {
    auto [Entry, IsNew] = Meanings.try_emplace({Text, Operands});
    if (IsNew)
      Entry->second = model::readInlinePTX(Text, Operands);
    return Entry->second;
  }

  // Launches.cpp
  Value launch(Call &C, Value Grid, Value Block);

  // UnseenCalls.cpp
  Value callUnseen(const Call &C, bool OnlyReads = false);
  void exposeArgument(const Argument &A, bool OnlyReads, const Call &C);
  void exposeContents(const Deferred::Exposure &Given);

private:
  friend class LoopEvaluator;
  using Node = ir::Node;

  /// A jump that has not reached its label yet.
  struct Jump {
    int64_t Label;
    State From;
    Value Result;
  };
  struct Frame {
    const Call *Invocation;
    Program::Definition Of;
    std::vector<LValue> Variables;
    std::vector<Jump> Jumps;
    Frame *Caller;
    Path OnEntry;
    unsigned Level;
    size_t FirstLive;
    /// Names the chain of calls that leads here.
    Hash Chain;
    /// Its arguments stand for those of all deeper calls of the function.
    bool IsWidened = false;
    /// The expression that it is about to return.
    const Site *Returning = nullptr;

    /// Whether what it returns is the result of the whole run.
    bool givesResult() const {
      return !Caller ||
             (Invocation->At && Invocation->At == Caller->Returning &&
              Caller->givesResult());
    }
  };

  // Expressions.cpp
  Value evaluate(const Node *N);
  LValue locate(const Node *N);
  const Term *evaluateTest(const Node *N) {
    return Make.truth(Run.numberOf(evaluate(N)));
  }
  Value evaluateChoice(const Node &N);
  Value assign(const Node &N);
  Value update(const Node &N);
  Value allocate(const Node &N);
  LValue locateMember(const Node &N);
  LValue locateStatic(const Node &N);

  // Statements.cpp
  void execute(const Node *N);
  void executeReachable(const Node &N);
  void executeIf(const Node &N);
  void executeReturn(const Node &N);
  void executeTry(const Node &N);
  void rehearseDestructor(const Node *Call);
  void reopen();
  void jump(int64_t Label, Value Result = {});
  /// Joins the jumps to \p Label, among those from position \p First on.
  Value arrive(int64_t Label, size_t First = 0);
  void endLifetimes(size_t First);

  // Calls.cpp
  Value evaluateCall(const Node &N);
  Value callVirtual(Call &C);
  bool isTooDeepInLibrary(Program::Definition Target) const;
  Value callDefinition(Program::Definition Target, Call &C);
  Value enter(const Call &C, Program::Definition Target,
              bool IsWidened = false);
  Value enter(const Call &C, const ir::Body &Code, Program::Definition Target,
              bool IsWidened);
  Value applyPromise(Value Result, const Call &C, const Site *CheckAt);

  // Recursion.cpp
  /// Nothing if the call is to be evaluated like any other.
  std::optional<Value> callRecursively(Program::Definition Target, Call &C);
  Value skipRecursion(const Call &C);

  // UnseenCalls.cpp
  void noteDeviceArrays(const Call &C);
  void callBack(Value Closure, const Type *Class, const Site *At);

  Memory &Mem;
  Terms &Make;
  Frame *Top = nullptr;
  unsigned LibraryDepth = 0, RecursiveCalls = 0;
  /// The work that was done before the outermost recursive call, inside one.
  std::optional<uint64_t> BeforeRecursion;
  /// Variables and temporaries, oldest first.
  std::vector<Object *> Live;
  /// The results of calls that touched no memory, by callee and arguments.
  llvm::DenseMap<Hash, std::pair<Value, Path>> PureCalls;
  llvm::DenseMap<std::pair<const Node *, Hash>, LoopChanges> KnownChanges;
  llvm::DenseMap<std::pair<llvm::StringRef, unsigned>, model::AsmProgram>
      Meanings;
  /// The closures that are running, which may hand themselves on.
  llvm::SmallPtrSet<const Object *, 4> CalledBack;
};

} // namespace cuplumb::analysis

#endif
