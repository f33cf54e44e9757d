// Abstract values, the objects that they point into, and how they got there.

#ifndef CUPLUMB_ENGINE_VALUE_H
#define CUPLUMB_ENGINE_VALUE_H

#include "cuplumb/IR/Node.h"
#include "cuplumb/Symbolic/Path.h"

namespace cuplumb::analysis {

using ir::Content;
using ir::Decl;
using ir::Function;
using ir::Hash;
using ir::Side;
using ir::Site;
using ir::Type;

/// One evaluation of a function.
struct Activation {
  const Function *Of = nullptr;
  /// The call, and where its expression begins.
  const Site *Call = nullptr, *Begin = nullptr;
  const Activation *Caller = nullptr;

  /// Code of a system header, where nothing is reported.
  bool isLibrary() const { return Of->IsLibrary; }

  void fields(auto &Archive) { Archive(Of, Call, Begin, Caller); }
};

/// One step in the history of a pointer or a size.
struct Step {
  enum Kind : uint8_t {
    /// These four say where the pointer points: the address of a variable or of
    /// a member, a new allocation, the elements of a container.
    Declared,
    Member,
    Allocated,
    Elements,
    /// From a caller, a load or a function that is not in view.
    Received,
    Offset,
    Cast,
    Assigned,
    Passed,
    Launched,
    Returned,
    /// The device's address of page-locked memory or of a symbol.
    Mapped,
    /// A number that was computed from the size of Ty.
    Sizeof,
    /// A number that was multiplied by the constant in Size.
    Scaled,
    /// A number that was divided, so that it may no longer count bytes.
    Divided,
    /// A count of bytes was multiplied by the size of Ty again, in a product or
    /// as an offset.
    Rescaled,
    /// The pitch that an allocation chose.
    Pitch,
  };

  Kind Is = Received;
  /// A cast to a type that needs more alignment, or a member that has less than
  /// its type needs.
  bool Widens = false;
  const Site *At = nullptr;
  const Decl *Named = nullptr;
  /// What it is passed to or returned from, or whose result a cast types.
  const Function *Callee = nullptr;
  /// The type pointed to after the step.
  const Type *Ty = nullptr;
  /// For a cast, the last type other than void that was pointed to before.
  const Type *From = nullptr;
  /// Where the variable, member, allocation or elements begin, and their bytes.
  const Term *Start = nullptr;
  const Term *Size = nullptr;
  const Activation *In = nullptr;
  /// Of a cast.
  Path Where = nullptr;

  const Step *Before = nullptr;
  /// The latest of each, this step included.
  const Step *Place = nullptr;
  const Step *Widening = nullptr;

  /// The place before this step; for a member, what holds it.
  const Step *outer() const { return Before ? Before->Place : nullptr; }

  void fields(auto &Archive) {
    Archive(Is, Widens, At, Named, Callee, Ty, From, Start, Size, In, Where,
            Before);
  }
};

struct Value {
  /// Null for what is not tracked, such as floating point.
  const Term *Number = nullptr;
  const Step *Trail = nullptr;

  explicit operator bool() const { return Number; }
  bool isAddress() const { return Number && Number->IsAddress; }
  Object *root() const { return Number ? Number->Root : nullptr; }
  const Step *place() const { return Trail ? Trail->Place : nullptr; }
  const Step *widening() const { return Trail ? Trail->Widening : nullptr; }
  /// The latest step of this kind.
  const Step *last(Step::Kind Kind) const {
    const Step *S = Trail;
    while (S && S->Is != Kind)
      S = S->Before;
    return S;
  }
  /// Whether it was last computed from the size of a type wider than a byte.
  bool countsBytes() const {
    return Trail && Trail->Is == Step::Sizeof && Trail->Ty->Size > 1;
  }
  bool operator==(const Value &) const = default;

  void fields(auto &Archive) { Archive(Number, Trail); }
};

/// What a model says of a pointer that was stored out of view.
struct Promise {
  MemorySpace Space = MemorySpace::Unknown;
  unsigned Zeros = 0;

  void fields(auto &Archive) { Archive(Space, Zeros); }
};

/// A load that found nothing known.
struct Load {
  Value Address;
  const Type *Ty = nullptr;
  const Site *At = nullptr;
  std::optional<Promise> Promised;
  /// Nothing has written there since the function began, so this is an input.
  mutable bool IsInitial = false;

  void fields(auto &Archive) { Archive(Address, Ty, At, Promised, IsInitial); }
};

/// A space that a pointer is in, if the fields beside it pass a test.
struct Residence {
  MemorySpace Space;
  const Term *When;
  const Site *Allocated;
};

struct Object {
  enum Kind : uint8_t {
    Variable,
    Temporary,
    Allocation,
    DynamicShared,
    /// What an unknown pointer points into.
    Pointee,
    Code,
  };

  Kind Is = Variable;
  MemorySpace Space = MemorySpace::Unknown;
  /// When its address was first taken.
  Content Initially = Content::Unknown;
  /// Created during this run, so cells that were never written are undefined.
  bool IsNew = false;
  bool IsDead = false;
  bool IsRegistered = false;
  /// The buffer of a vector, which has none until it gets room.
  bool MayBeNull = false;
  /// A pointee that may be a variable or member of a caller that is not in
  /// view, rather than the start of an allocation.
  bool MayLieAnywhere = false;
  /// A pointee that may be one of the variables whose address was lost.
  bool IsAmbiguous = false;
  /// A thread's own object that cannot stay in registers.
  bool NeedsMemory = false;
  /// An integer or pointer was loaded from it, or stored.
  bool IsUsed = false;
  /// Code out of view can change it, in any call after the epoch with this
  /// number.
  std::optional<unsigned> ExposedSince;
  unsigned Serial = 0;
  /// Its place in a State. Level 0 holds what outlives calls.
  unsigned Level = 0, Slot = 0;
  const Decl *Named = nullptr;
  const Function *Callee = nullptr;
  /// The function out of view that returned a pointee's pointer.
  const Function *ReturnedBy = nullptr;
  /// The first variable that held the address of an allocation.
  const Decl *KnownAs = nullptr;
  /// The field or static variable that a pointee's pointer was loaded from.
  const Decl *Field = nullptr;
  /// If Space rests on what is stored in that field: each of the stores.
  llvm::ArrayRef<Residence> Residences;
  const Site *At = nullptr;
  const Type *Ty = nullptr;
  const Loop *CreatedIn = nullptr;
  /// Null until the address is taken.
  Value Address;

  /// Neither declared nor loaded from memory, like what a call returns.
  bool isAnonymous() const {
    return !Named && !Address.Number->Sym->LoadedFrom;
  }
  bool isOnHeap() const { return Is == Allocation || Is == Pointee; }
  bool isThreadsOwn() const { return IsNew && Space == MemorySpace::Local; }
  bool isStatic() const {
    return Is != Pointee && Named && Named->Is == Decl::Static;
  }
  /// No caller and no unseen code can find what is stored in it.
  bool staysInFrame() const {
    return IsNew && !isStatic() && !isOnHeap() && !ExposedSince;
  }
  bool isConstant() const { return Ty && Ty->baseElement()->IsConst; }
  bool is(model::TensorPart Part) const { return Ty && Ty->Part == Part; }
  /// Nothing is ever forgotten of it.
  bool isImmutable() const {
    using enum model::TensorPart;
    return isOnHeap() && Ty && Ty->Part >= State && Ty->Part <= Stride;
  }

  void fields(auto &Archive) {
    Archive(Is, Space, Initially, IsNew, IsDead, IsRegistered, MayBeNull,
            MayLieAnywhere, NeedsMemory, ExposedSince, Named, Callee,
            ReturnedBy, KnownAs, Field, At, Ty, CreatedIn, Address);
  }
};

/// The step to the user's field or static variable that \p Address designates,
/// or whose elements it points into.
const Step *fieldStepOf(Value Address);
inline const Decl *fieldOf(Value Address) {
  const Step *S = fieldStepOf(Address);
  return S ? S->Named : nullptr;
}

/// Each object that \p Address may point into.
inline llvm::ArrayRef<Object *> rootsOf(const Term *Address) {
  return Address ? Address->roots() : llvm::ArrayRef<Object *>();
}

} // namespace cuplumb::analysis

#endif
