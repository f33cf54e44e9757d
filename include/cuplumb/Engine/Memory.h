// Creates objects, and loads, stores, joins and forgets what they hold. Nothing
// else changes a State's contents.

#ifndef CUPLUMB_ENGINE_MEMORY_H
#define CUPLUMB_ENGINE_MEMORY_H

#include "cuplumb/Engine/Program.h"
#include "cuplumb/Engine/State.h"

namespace cuplumb::analysis {

class Memory {
public:
  Memory(Program &Code, Terms &Make) : Code(Code), Make(Make) {}

  /// The state that loads and stores work on, and what they happen in.
  State Now;
  const Loop *InLoop = nullptr;
  const Activation *In = nullptr;
  /// Whether a pointer from a caller is aligned for its type. A summary may not
  /// assume that, as its callers may cast.
  bool TrustsInputs = true;
  /// Pointers that could not be followed any further, until they become events.
  llvm::SmallVector<Value, 2> Lost;

  // What happened so far, for loops, handlers and launches to look back on.
  /// A store, or with a null Held a range that was forgotten.
  struct Change {
    Object *Owner;
    int64_t Begin, End;
    Value Held;
    const Type *Ty = nullptr;
  };
  std::vector<Change> Changes;
  /// A load outside the cells.
  struct Miss {
    Object *Owner;
    const Term *Offset;
    const Load *Source;
    /// It rests on all the stores to a table, wherever they went.
    bool IsOfTable = false;
  };
  std::vector<Miss> Misses;
  /// Loads and stores of a table's entry at an index that is no constant.
  unsigned TableUses = 0;
  /// An integer or pointer was loaded or stored at an address of no object.
  bool HasWildAccess = false;

  // Objects.cpp
  Object *create(Object Description);
  unsigned objectCount() const { return Objects; }
  /// Gives \p O its address, as a new symbol.
  Value place(Object *O, unsigned Alignment, Step First);
  Value addressOf(Object *Variable);
  Object *staticVariable(const Decl &D);
  Value addressOf(const Function &F);
  Value withStep(Value V, Step Next);
  /// Repeats a cast or assignment of another value, which \p V stands for.
  Value withCopyOf(Value V, const Step &Other);
  /// Any value of \p Ty; null if that type is not tracked.
  Value unknown(const Type *Ty, const Site *At, Symbol Description = {});
  Value unknownPointer(const Type *Pointee, const Site *At,
                       Symbol Description = {});
  const Term *fresh(unsigned Zeros = 0, Loss Why = Loss::None);
  /// Stands for the innermost loop in which one of \p Parts may change.
  const Loop *loopOf(llvm::ArrayRef<const Term *> Parts);

  // Loads.cpp
  Value load(Value Address, const Type *Ty, const Site *At,
             std::optional<Promise> Promised = {});
  Value loadAt(Object *O, int64_t Offset, const Type *Ty, const Site *At);
  /// A new symbol for what such a load finds, by the summary of its field.
  Value anyValueFor(const Load &Source, Symbol Description);
  /// The pointers that are known to lie there, or with \p Loaded also those
  /// that were found there.
  llvm::SmallVector<Value, 4>
  pointersAt(Value Address, std::optional<int64_t> Size, bool Loaded = false);
  /// What a load there has given, if there was one since it was last written.
  Value knownValue(const Contents &C, int64_t Offset);
  Value valueOnEntry(const Object *O, int64_t Offset) {
    return Found.lookup({O, nullptr, Make.constant(Offset)});
  }
  const FieldSummary *summaryOf(const Decl *Field) {
    return Field ? Code.summaryOf(Code.keyOf(*Field)) : nullptr;
  }

  // Stores.cpp
  void store(Value Address, const Type *Ty, Value V);
  void storeAt(Object *O, int64_t Offset, const Type *Ty, Value V,
               const Decl *Field = nullptr);
  /// Copies the integers and pointers of an object of type \p Ty.
  void copy(Value To, Value From, const Type *Ty, const Site *At);
  /// Copies the cells that are known, and forgets the rest.
  void copyBytes(Value To, Value From, const Term *Size);
  void zero(Value Address, const Type *Ty);
  void install(Contents C);

  // Forgetting.cpp. All that is not understood ends here, with its reason.
  /// Forgets \p Size bytes, or without a size the array around the address.
  void forget(Value Address, std::optional<int64_t> Size = std::nullopt,
              Loss Why = Loss::None);
  void forget(Object *O, int64_t Begin, int64_t End, Loss Why);
  void forgetAll(Object *O, Loss Why) { forget(O, INT64_MIN, INT64_MAX, Why); }
  /// Keeps of an array's loose pointers only what they point into.
  void forgetLooseOffsets(Object *Array);
  /// From now on, unseen code can change what \p Pointer leads to.
  void expose(Value Pointer);
  /// Gives up following a pointer. Returns whether it may lead to a variable.
  bool lose(Value Pointer);
  unsigned unseenCallCount() const { return UnseenCalls; }
  /// Counts exposures, and loads from what is exposed.
  unsigned exposedUseCount() const { return ExposedUses; }
  /// Forgets all that is exposed.
  void forgetExposed(Loss Why);
  /// Forgets all but the variables, also what has not been looked at yet.
  void forgetHeap(Loss Why);
  /// A barrier: what other threads can write may now hold their values.
  void seeOtherThreads();

  // Joins.cpp
  /// Makes Now stand for \p Other as well. Returns the test for having come
  /// from the old Now, which is null if one of them was unreachable.
  const Term *join(State Other);
  Value choose(const Term *Test, Value Then, Value Else);
  /// A choice between addresses keeps one trail. This gives each case that
  /// names another field its own again.
  llvm::SmallVector<Value, 1> casesOf(Value Address);
  /// Keeps the trail of an address that may become such a case.
  void noteCase(Value Address);
  /// Names what lies outside the cells after either of two versions.
  const Term *joinVersions(const Term *Mine, const Term *Theirs);
  /// What \p C holds where another state has the cell \p Other; null if that is
  /// undefined.
  Value counterpart(const Contents &C, const Cell &Other);

private:
  struct Location {
    Object *Root;
    const Term *Offset;
  };
  std::optional<Location> locate(const Term *Address);
  /// Calls \p Visit for each object that \p Address may point into, with the
  /// test for that case. Returns false if some case is of no object.
  bool forEachCase(const Term *Address,
                   llvm::function_ref<void(Location, const Term *)> Visit);
  /// The offsets of \p Size bytes, or else of the member or object around them.
  std::pair<int64_t, int64_t> extentOf(Location At, Value Address,
                                       std::optional<int64_t> Size);
  Value loadFrom(Location At, const Load &Source);
  const Term *presumedTag(Object *Array, const Load &Source);
  Value anyOf(Object *Array, llvm::ArrayRef<const Cell *> Cells, bool IsWhole,
              const Load &Source);
  Value loadLoose(const Contents &C, Location At, const Load &Source);
  Value loadAnyElement(const Contents &C, Location At, const Load &Source);
  Value loadFromTable(Location At, const Term *Version, const Load &Source);
  Value missingValue(Location At, const Term *Version, Load Source);
  void describePointee(Value &Pointer, const FieldSummary &Known,
                       const Step &Field);
  void storeAnywhere(Location At, Value Address, const Type *Ty, Value V);
  void replace(Object *O, int64_t Begin, int64_t End, llvm::ArrayRef<Cell> New);

  /// Terms keep only the offsets of a choice within one object.
  std::optional<AddressChoice> choiceOfMembers(const Term *Address);
  Value caseOf(Value Address, Location At);
  void joinContents(const Term *Test, const Contents &Mine,
                    const Contents &Theirs);

  Program &Code;
  Terms &Make;
  unsigned Objects = 0, Slots = 0, Epochs = 0, UnseenCalls = 0, ExposedUses = 0;
  bool AnyVariableIsLost = false;
  llvm::DenseMap<Hash, Object *> Statics;
  /// What lay in an object's version at an offset, once it was asked for.
  llvm::DenseMap<std::tuple<const Object *, const Term *, const Term *>, Value>
      Found;
  llvm::DenseMap<const Object *,
                 llvm::SmallVector<std::pair<const Term *, Value>, 1>>
      FoundPointers;
  llvm::DenseMap<const Term *, const Step *> TrailsOfCases;
  /// What other threads may see too, and was written since the last barrier.
  llvm::SetVector<Object *> Unsynchronized;
};

} // namespace cuplumb::analysis

#endif
