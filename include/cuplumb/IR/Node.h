// The body of a function: a tree that keeps the structure of the source, and of
// its meaning only what can bear on an address.
//
// Constructors, destructors, captures and temporaries are spelled out, and all
// jumps go forward. A null node does nothing and has no value.

#ifndef CUPLUMB_IR_NODE_H
#define CUPLUMB_IR_NODE_H

#include "cuplumb/IR/Entities.h"

namespace cuplumb::ir {

struct Node;

enum class Op : uint8_t {
  // Values. An aggregate or a reference is given by its address.
  Constant,
  /// A constant that is the size of Other.
  SizeOf,
  /// Any value, after its operands have run. With Number, one for each thread.
  Unknown,
  /// (place). With Number, a volatile or bit-field, whose value is unknown.
  Load,
  AddressOf,
  /// (left, right)
  Binary,
  /// (integer)
  Convert,
  /// (pointer or integer), which pointed to Other before.
  Retype,
  ToInteger,
  /// (pointer), moved by Number bytes to a base or derived class.
  Rebase,
  /// (test, then, else); `&&` and `||` too.
  Choice,
  /// (statements..., value)
  Sequence,
  /// (place, value). With Number, the place is a bit-field.
  Assign,
  /// (place, right), computed in Other. With Number, it gives the old value.
  Update,
  Call,
  FunctionAddress,
  This,
  /// Where an aggregate result goes.
  ResultSlot,
  /// A string literal of type Other.
  Text,
  /// (bytes): `new` of objects of type Other.
  Allocate,
  /// (pointer), which the user has asked about.
  Observe,

  // Places.
  /// Number counts the function's variables, its parameters first.
  Variable,
  /// Named, which Callee initializes if it is a constant.
  Static,
  /// (pointer), which must be aligned for the node's type.
  Dereference,
  /// (address), of which nothing is required.
  Object,
  /// (place)
  Member,
  /// (array, index)
  Element,
  /// (place), moved by Number bytes.
  Base,
  /// (statement, place)
  After,

  // Statements.
  Declare,
  /// (place): variable Number names it from here on.
  Bind,
  /// (place, value): a part of an object gets its first value.
  Initialize,
  /// (to, from)
  CopyObject,
  /// (address)
  Zero,
  Forget,
  /// (place): an object is constructed there. With Number, by an allocator.
  Emplace,
  /// (pointer): `delete`, or with Number `delete[]`.
  Release,
  Block,
  /// (test, then, else)
  If,
  /// (head, test, body, step, changed variables...). Label Number ends it.
  Loop,
  Jump,
  Label,
  /// A label that a jump from below or an indirect one may reach.
  OpenLabel,
  /// (value, destructors)
  Return,
  Throw,
  /// (destructor), which runs if the rest of the block throws.
  OnUnwind,
  /// (body, handlers...)
  Try,
  /// (outputs..., inputs...), with Number outputs.
  Assembly,
};

enum class Operator : uint8_t {
  Add,
  Subtract,
  Multiply,
  Divide,
  Remainder,
  ShiftLeft,
  ShiftRight,
  And,
  Or,
  Xor,
  Equal,
  NotEqual,
  Less,
  Greater,
  LessOrEqual,
  GreaterOrEqual,
};

struct Argument {
  const Node *Value = nullptr;
  /// That of the parameter.
  const Type *Ty = nullptr;
  const Site *At = nullptr;
  Content Holds = Content::Data;
  bool IsDefault = false, IsList = false;
  /// What it points to under its casts, if a model asks.
  const Type *Written = nullptr;
  /// Its text, if a fix may swap or replace it.
  const Site *Editable = nullptr;
  llvm::StringRef Text;

  void fields(auto &Archive) {
    Archive(Value, Ty, At, Holds, IsDefault, IsList, Written, Editable, Text);
  }
};

struct CallSite {
  enum Kind : uint8_t {
    Direct,
    Virtual,
    /// Through the pointer in Target.
    Indirect,
    Launch,

    /// On a modelled container, whose type is the node's Other.
    ContainerMethod,
    ContainerConstructor,
  };

  Kind Is = Direct;
  model::Method Method = model::Method::Begin;
  /// Where the whole expression begins.
  const Site *Begin = nullptr;
  Argument This;
  llvm::ArrayRef<Argument> Arguments;
  const Node *Target = nullptr, *Slot = nullptr;
  const Node *Grid = nullptr, *Block = nullptr;

  void fields(auto &Archive) {
    Archive(Is, Method, Begin, This, Arguments, Target, Slot, Grid, Block);
  }
};

struct Node {
  Op Is = Op::Constant;
  Operator Computes = Operator::Add;
  /// What a declaration, assignment or allocation leaves in memory.
  Content Holds = Content::Data;
  /// A jump can lead inside, so it is visited even if its start is not reached.
  bool HasLabel = false;
  // Of a loop.
  bool TestsLast = false, IsInnermost = false;
  /// Up to how many turns the compiler unrolls it in full.
  uint16_t UnrolledTurns = 0;
  int64_t Number = 0;
  const Type *Ty = nullptr, *Other = nullptr;
  const Site *At = nullptr;
  llvm::ArrayRef<const Node *> Operands;
  const Decl *Named = nullptr;
  const Function *Callee = nullptr;
  const CallSite *Call = nullptr;
  /// Of an asm statement.
  llvm::StringRef Text;

  const Node *operator[](size_t Index) const { return Operands[Index]; }

  void fields(auto &Archive) {
    Archive(Is, HasLabel, Number, Ty, Other, At, Operands, Named, Callee);
    if (Is == Op::Call)
      Archive(Call);
    else if (Is == Op::Loop)
      Archive(TestsLast, IsInnermost, UnrolledTurns);
    else if (Is == Op::Assembly)
      Archive(Text);
    else
      Archive(Computes, Holds);
  }
};

/// The label that every return jumps to.
inline constexpr int64_t ReturnLabel = 0;

/// Visits the operands of \p N and the parts of its call, but for null ones.
void forEachChild(const Node &N, llvm::function_ref<void(const Node &)> Visit);

void dump(const Node *N, llvm::raw_ostream &OS, unsigned Indent = 0);

} // namespace cuplumb::ir

#endif
