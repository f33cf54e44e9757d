// What one function does, with all that it calls, in program order.

#ifndef CUPLUMB_ENGINE_TRACE_H
#define CUPLUMB_ENGINE_TRACE_H

#include "cuplumb/Engine/Value.h"
#include <deque>

namespace cuplumb::analysis {

struct KernelLaunch {
  const Site *At = nullptr;
  const Activation *In = nullptr;
  std::array<const Term *, 3> Grid{}, Block{};
  /// The pointers in its arguments.
  llvm::ArrayRef<Value> Buffers;

  void fields(auto &Archive) { Archive(At, In, Grid, Block, Buffers); }
};

/// An argument that a fix may replace.
struct Spelling {
  const Site *At = nullptr;
  llvm::StringRef Text;

  void fields(auto &Archive) { Archive(At, Text); }
};

struct CopyCall {
  model::Copy Model;
  /// An operand is null where the call takes a CUDA array.
  Value To, From, Size;
  /// A CopyKind.
  const Term *Kind = nullptr;
  Value ToPitch, FromPitch, Height;
  Spelling ToArgument, FromArgument, KindArgument;
  /// Not zero if the copy is only recorded for a graph; null if it never is.
  const Term *Recorded = nullptr;

  bool mayBeRecorded() const {
    return Recorded &&
           (Recorded->equals(1) || Recorded->IsBoolean ||
            Recorded->HasSelect) &&
           !Recorded->equals(0);
  }

  void fields(auto &Archive) {
    Archive(Model.To, Model.From, Model.Symbol, Model.Rows, Model.Direct, To,
            From, Size, Kind, ToPitch, FromPitch, Height, ToArgument,
            FromArgument, KindArgument, Recorded);
  }
};

struct Event {
  enum Kind : uint8_t {
    Read,
    Write,
    /// Code that is not in view may read or write there, now or later.
    Escape,
    /// A typed pointer is left to code that is not in view. If it is stored,
    /// Operand says where.
    Handover,
    /// The program states that the address is aligned.
    Contract,
    /// The "address" is the byte count of an instruction that needs a multiple.
    Length,
    Copy,
    Fill,
    Release,
    /// An argument that must name a device variable.
    SymbolUse,
    /// The memory is page-locked.
    Register,
    /// A field or static variable gets Operand, or any value if that is null.
    Store,
    /// A vector gets room, or perhaps elements.
    Reserve,
    Grow,
    /// In a probe: the function returns this "address".
    Return,
    /// In a probe: it is kept in a local variable, or written elsewhere over
    /// the value in Claimed.
    Keep,
    Overwrite,
  };

  Kind Is = Read;
  Side On = Side::Host;
  /// The running thread itself touches the address.
  bool IsDirect = false;
  /// Alignment is required by an instruction rather than by a cast.
  bool IsInstruction = false;
  /// The program may not get here, for reasons that are not on the path.
  bool IsUncertain = false;
  /// The pointer was merely lost from sight.
  bool IsLost = false;
  /// Its function proved the alignment, so it is kept only as evidence.
  bool IsProved = false;
  /// What a Write or Fill leaves.
  Content Leaves = Content::Data;
  /// Where a Release, a Fill or a library expects the memory to live.
  MemorySpace Expects = MemorySpace::Unknown;
  unsigned Alignment = 1;
  Value Address;
  /// What must be aligned: the object of `p->x`, not its member.
  const Term *Claimed = nullptr;
  const Type *Ty = nullptr;
  /// The bytes of a Fill, or as the kind says.
  Value Operand;
  /// The function or instruction, if it is not a plain access.
  llvm::StringRef Operation;
  const Site *At = nullptr;
  Path Where = nullptr;
  const Activation *In = nullptr;
  const Loop *InLoop = nullptr;
  const KernelLaunch *Launch = nullptr;
  const CopyCall *Copied = nullptr;
  /// The library's parameter that expects device memory.
  const Decl *Parameter = nullptr;

  /// The byte count of a Copy or Fill.
  Value bytes() const {
    return Copied ? Copied->Size : Is == Fill ? Operand : Value();
  }
  /// A Contract that the program tests, rather than assumes.
  bool isAssertion() const {
    return Is == Contract && Operation == "assertion";
  }
  /// A Contract that stands for the user's question about the pointer. Its
  /// alignment is the most that the answer may give.
  bool isQuestion() const { return Is == Contract && Operation == "question"; }
  /// The pointers through which it acts.
  llvm::SmallVector<Value, 2> pointers() const;
  /// The cast that the alignment is owed to, if there is one.
  const Step *cast() const;
  /// Whether it needs an alignment that no declared type vouches for.
  bool isWide() const { return Alignment > 1 && (cast() || IsInstruction); }

  void fields(auto &Archive) {
    Archive(Is, On, IsDirect, IsInstruction, IsUncertain, IsLost, IsProved,
            Leaves, Expects, Alignment, Address, Claimed, Ty, Operand,
            Operation, At, Where, In, InLoop, Launch, Copied, Parameter);
  }
};

enum class Limit : uint8_t {
  None,
  /// The rest of the function was not evaluated.
  Budget,
  /// These lose no code, but check a function without its callers.
  HalfOfBudget,
  CallDepth,
  SummarySize,
};

/// A cell of the caller's that a probed function changed.
struct Update {
  const Term *Before, *After;
};

struct Trace {
  const Function *Entry = nullptr;
  std::deque<Event> Events;

  /// The function in terms of its inputs.
  Value This, Slot;
  llvm::SmallVector<Value> Arguments;
  Value Result;
  /// What holds whenever it returns.
  Path Exit = nullptr;
  llvm::SmallVector<Update> Updates;

  Limit Reached = Limit::None;
};

llvm::raw_ostream &operator<<(llvm::raw_ostream &OS, const Event &E);

} // namespace cuplumb::analysis

#endif
