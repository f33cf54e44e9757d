// Types, declarations and functions, with all that the analysis asks of them.
//
// Each module and each summary has its own copies, so two entities are compared
// by their hashes and never by address.

#ifndef CUPLUMB_IR_ENTITIES_H
#define CUPLUMB_IR_ENTITIES_H

#include "cuplumb/IR/Site.h"
#include "cuplumb/Models/Arguments.h"
#include "cuplumb/Models/Containers.h"

namespace cuplumb::ir {

struct Decl;
struct Function;
struct Type;

/// Either is for a `__host__ __device__` function whose caller is not in view.
enum class Side : uint8_t { Host, Device, Either };

/// What some memory holds, as far as the direction of a copy is concerned.
enum class Content : uint8_t {
  Nothing,
  /// Zeros, as constructors and memset leave them.
  Zeros,
  /// Some other constant in every element.
  Constant,
  Data,
  Unknown,
};

/// An integer or pointer inside an aggregate.
struct Leaf {
  int64_t Offset = 0;
  const Type *Ty = nullptr;
  /// The innermost member around it that the user declared.
  const Decl *Field = nullptr;

  void fields(auto &Archive) { Archive(Offset, Ty, Field); }
};

/// The inside of an aggregate. Each part is filled in only if code needs it.
struct Layout {
  /// By offset.
  llvm::ArrayRef<Leaf> Leaves;
  /// Long arrays are left out of the leaves.
  bool IsPartial = false;
  /// Of the structs that describe a copy.
  llvm::ArrayRef<const Decl *> Fields;
  llvm::ArrayRef<const Function *> CallOperators;
  /// The final overrider of each virtual method.
  llvm::ArrayRef<const Function *> Overriders;

  void fields(auto &Archive) {
    Archive(CallOperators, Overriders);
    if (Archive.WithLayouts)
      Archive(Leaves, IsPartial, Fields);
  }
};

struct Type {
  enum Kind : uint8_t {
    Other,
    Void,
    Boolean,
    Integer,
    Floating,
    Pointer,
    Reference,
    Record,
    Array,
    Callable,
  };

  Kind Is = Other;
  /// In bytes; 0 and 1 for a type that has no layout.
  int64_t Size = 0;
  unsigned Alignment = 1;
  /// What is pointed to, or an array's element. For a container, the pointer to
  /// its elements.
  const Type *Element = nullptr;
  /// As users write it, without its own qualifiers.
  llvm::StringRef Name;
  /// Ignores qualifiers and aliases.
  Hash Id = 0;
  bool IsSigned = false, IsByte = false, IsConst = false;
  bool HoldsPointers = false;
  /// A class whose one member is an array.
  bool WrapsArray = false;
  /// The error code of CUDA or one of its libraries.
  bool IsStatus = false;
  /// A pointer that is a library's own, as the one to the control block of a
  /// shared_ptr is, and so says nothing of the member around it.
  bool IsBookkeeping = false;
  /// The parameter of an `aligned_size_t`.
  unsigned PromisedAlignment = 0;
  std::optional<model::Container> Container;
  model::TensorPart Part = model::TensorPart::None;
  const Decl *Declaration = nullptr;
  const Layout *Inside = nullptr;

  bool isPointerLike() const { return Is == Pointer || Is == Reference; }
  /// Integers and pointers have values; floating point cannot matter.
  bool isTracked() const {
    return isPointerLike() || Is == Boolean || Is == Integer;
  }
  bool isAggregate() const { return Is == Record || Is == Array; }
  bool isControlBlock() const {
    return IsBookkeeping && Element->Part == model::TensorPart::None;
  }
  const Type *nonReference() const { return Is == Reference ? Element : this; }
  const Type *baseElement() const {
    return Is == Array ? Element->baseElement() : this;
  }
  llvm::ArrayRef<Leaf> leaves() const {
    return Inside ? Inside->Leaves : llvm::ArrayRef<Leaf>();
  }
  std::string quoted() const { return "'" + Name.str() + "'"; }

  void fields(auto &Archive) {
    Archive(Is, Size, Alignment, Element, Name, Id, IsSigned, IsByte, IsConst,
            HoldsPointers, WrapsArray, IsStatus, IsBookkeeping,
            PromisedAlignment, Container, Part, Declaration, Inside);
  }
};

/// For what the engine loads and stores on its own account.
extern const Type VoidType, VoidPointer, SizeType, IntType, BoolType;
/// The one leaf of a tensor, which points to its state.
extern const Type TensorHandle;

/// These take null for a type that is not known.
inline unsigned alignmentOf(const Type *T) { return T ? T->Alignment : 1; }
inline int64_t sizeOf(const Type *T) { return T ? T->Size : 0; }
inline bool is(const Type *T, Type::Kind Kind) { return T && T->Is == Kind; }
inline bool isVoidOrUnknown(const Type *T) { return !T || T->Is == Type::Void; }
inline bool isByte(const Type *T) { return T && T->IsByte; }
inline bool isSame(const Type *A, const Type *B) {
  return A && B && A->Id == B->Id;
}

/// Where `alignas` would go, to align a declaration.
struct AlignmentFix {
  /// A parameter cannot take it, though its class can.
  enum { OnItself, OnItsClass, OnACopy } Goes = OnItself;
  const Site *Insertion = nullptr;
  bool IsSafe = false;
  /// In a template, the type of the elements, whose alignment must be kept.
  llvm::StringRef Element;

  void fields(auto &Archive) { Archive(Goes, Insertion, IsSafe, Element); }
};

struct Decl {
  enum Kind : uint8_t { Local, Parameter, Static, Field, Class };

  Kind Is = Local;
  llvm::StringRef Name;
  /// Null for a library's.
  const Site *At = nullptr;
  const Type *Ty = nullptr;
  unsigned Alignment = 1;
  AlignmentFix Fix;
  /// Of its value: a parameter's by `align_value`, a field's by the
  /// configuration.
  unsigned PromisedAlignment = 0;
  /// Of a library's parameter.
  std::optional<model::DeviceArray> OnDevice;

  /// Of a field or static variable: the same in all files that share it.
  Hash Key = 0;
  /// Of a field.
  int64_t Offset = 0;
  /// Of the user's field: its class, as the configuration would name it.
  llvm::StringRef Owner;

  // Of a static variable.
  MemorySpace Space = MemorySpace::Unknown;
  Content Initially = Content::Unknown;
  bool IsDynamicShared = false;
  /// A constant whose initializer is in view.
  bool IsFixed = false;
  /// Code that is not in view can change it, if only by calling back.
  bool IsExposed = false;
  bool IsExternal = false;
  /// If it is not defined here: its name for the link, and who asks.
  Hash Symbol = 0, Module = 0;

  bool isLibrarys() const { return !At; }

  void fields(auto &Archive) {
    Archive(Is, Name, At, Ty, Alignment, Fix);
    if (Is == Parameter)
      Archive(PromisedAlignment, OnDevice);
    if (Is == Field)
      Archive(PromisedAlignment, Key, Offset, Owner);
    if (Is == Static)
      Archive(Key, Space, Initially, IsDynamicShared, IsFixed, IsExposed,
              IsExternal, Symbol, Module);
  }
};

struct Function {
  static constexpr int Undefined = -1;

  llvm::StringRef Name;
  /// With its scopes, but no lambda or template argument.
  llvm::StringRef QualifiedName;
  const Site *At = nullptr;
  Side Runs = Side::Host;
  bool IsKernel = false, IsLambda = false, IsLibrary = false, IsMain = false;
  /// A lambda that runs on the side of whoever calls it.
  bool FollowsCaller = false;
  bool IsConstructor = false;
  /// It has template arguments of its own, rather than its class's alone.
  bool IsTemplate = false;
  bool IsNoReturn = false, IsInstantiation = false, IsInlinedByForce = false,
       IsNeverInlined = false;
  /// Its result depends on its arguments and what they point to alone.
  bool IsPure = false;
  /// Like `emplace`, it copies the scalars that it takes by reference.
  bool OnlyForwards = false;
  /// A library's, whose casts to vectors are accesses of its caller's.
  bool Vectorizes = false;
  /// A part of its body could not be parsed.
  bool HasErrors = false;
  /// Its name in the tables of models, or in the user's.
  std::optional<model::Row> Model;

  /// Null unless it is a method.
  const Type *This = nullptr;
  const Type *Result = nullptr;
  llvm::ArrayRef<const Decl *> Parameters;
  /// What `assume_aligned` or a template argument says of the result.
  int64_t ResultAlignment = 0, ResultOffset = 0;
  /// What `alloc_align` names.
  model::Arg AlignmentParameter = model::None;

  /// The module that mentions it, and its place among that module's bodies.
  Hash Module = 0;
  int Index = Undefined;
  /// Its name for the link.
  Hash Symbol = 0;
  /// Shared by a virtual method and all that override it; else 0.
  Hash Slot = 0;

  /// Equal for the instantiations of one template.
  Hash pattern() const { return idOf(At); }

  void fields(auto &Archive) {
    Archive(Name, QualifiedName, At, Runs, IsKernel, IsLambda, IsLibrary,
            IsMain, FollowsCaller, IsConstructor, IsTemplate, IsNoReturn,
            IsInstantiation, IsInlinedByForce, IsNeverInlined, IsPure,
            OnlyForwards, Vectorizes, HasErrors, Model, This, Result,
            Parameters, ResultAlignment, ResultOffset, AlignmentParameter,
            Module, Index, Symbol, Slot);
  }
};

} // namespace cuplumb::ir

#endif
