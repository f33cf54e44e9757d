// What calls to CUDA, C and C++ library functions mean.

#ifndef CUPLUMB_MODELS_CALLS_H
#define CUPLUMB_MODELS_CALLS_H

#include "cuplumb/Models/Tensors.h"
#include "cuplumb/Models/UserModels.h"
#include "llvm/ADT/StringRef.h"
#include <array>
#include <bit>
#include <variant>

namespace cuplumb::model {

/// The position of an argument, from 0.
using Arg = int;
inline constexpr Arg None = -1;

struct Allocate {
  enum Contents : uint8_t { Nothing, Zeros, Anything };

  MemorySpace Space;
  /// 0 if none is stated; such memory is trusted like that of malloc.
  unsigned Alignment = 1;
  /// Receives the pointer, which is otherwise returned.
  Arg Out = None;
  /// The size is Size * Count.
  Arg Size = None, Count = None;
  Arg AlignmentArg = None;
  /// Receives the pitch; if that is Out, in the word after the pointer.
  Arg Pitch = None;
  Contents Holds = Nothing;
  /// In a form with four arguments, the pool, which decides the space.
  Arg Pool = None;
};

/// Pinned stands for page-locked memory, Device also for managed memory.
struct Release {
  MemorySpace Space;
};

struct Copy {
  Arg To = 0, From = 1;
  /// The size is Size * Count; with Rows, that of one row.
  Arg Size = 2, Count = None;
  Arg KindArg = None;
  CopyKind Kind = CopyKind::Default;
  /// The operand that names a device variable.
  Arg Symbol = None;
  Arg SymbolOffset = None;
  bool Rows = false;
  /// Each pointer is followed by its pitch, and the size by the number of rows.
  bool Pitched = false;
  /// Done by the calling thread, as memcpy is.
  bool Direct = false;
  /// It is a node, and runs only when its graph is launched.
  bool InGraph = false;
};

/// A copy whose operands are fields of a cudaMemcpy3DParms or CUDA_MEMCPY2D.
struct DescribedCopy {
  Arg Description = 0;
  bool InGraph = false;
};

/// Copies whose destinations, sources and sizes are in three arrays, or that
/// are described by an array of cudaMemcpy3DBatchOp.
struct BatchCopy {
  bool IsDescribed;
};

struct Fill {
  Arg Size = None;
  Arg Value = 1;
  bool Direct = false;
  /// Unless it is direct, it requires memory that the device can write.
  bool OnDevice = true;
  /// The bytes of each value, to which the address and the pitch are aligned.
  unsigned Width = 1;
  Arg Pitch = None;
};

/// A C or C++ library function that itself dereferences these arguments, and is
/// otherwise unseen.
struct Dereference {
  Arg Read = None, Written = None;
};

struct Register {};

/// Writes another address of argument 1 through argument 0.
struct Translate {
  bool FromSymbol;
};

/// Reads or writes at an address, which must be aligned.
struct Access {
  Arg Address = 0;
  bool Writes = false;
  /// 0 stands for the alignment of the parameter's pointee.
  unsigned Alignment = 0;
  /// A row stride, in elements, that must be a multiple of 16 bytes.
  Arg Stride = None;
};

/// An operation on what argument 0 points to, or on the object of a method.
struct Atomic {
  enum {
    Load,
    FetchAdd,
    /// Takes the expected and the new value, and returns the old one.
    CompareAndSwap,
    /// Takes the same, and returns whether it stored.
    CompareExchange,
  } Is;
};

/// cp.async in its spellings. The width is a constant argument, or the
/// parameter of an `aligned_size_t`.
struct AsyncCopy {
  Arg Width = None;
};

/// cuTensorMapEncodeTiled and its kin, whose first six arguments are alike.
struct EncodeTensorMap {
  Arg Box = None, Interleave = None;
};

/// Returns argument 0, aligned to argument 1 or to the first template argument.
struct AssumeAligned {};

/// cudaLaunchKernelEx, whose first argument is the configuration, or
/// cudaLaunchKernel, whose arguments are in an array.
struct Launch {
  bool Configured;
};

struct Builtin {
  enum { ThreadIndex, BlockIndex, BlockSize, GridSize } Is;
  unsigned Axis;
};

/// Calls one argument with those that follow it, now or later.
struct Invoke {
  /// The call is only prepared, for someone else to make.
  bool IsDeferred = false;
};

enum class Simple {
  /// Returns argument 0.
  Identity,
  /// Returns the pointer inside a Thrust pointer or iterator.
  Unwrap,
  Assume,
  Stop,
  Minimum,
  Maximum,
  CommonDivisor,
  WarpSize,
  LaneIndex,
  AlignUp,
  AlignDown,
  IsAligned,
  /// std::align.
  AlignInPlace,
  /// Returns a pointer into a std::string.
  Characters,
  /// cudaPointerGetAttributes.
  QuerySpace,
  /// Its status and what it writes tell of the pointer that comes last.
  QueryPointer,
  CreatePool,
  /// Between these, asynchronous work is only recorded for a graph.
  BeginCapture,
  EndCapture,
  /// Reads what its arguments reach, and changes nothing.
  Read,
  /// Waits for other threads, and sees what they wrote.
  Synchronize,
  /// Touches no memory that matters.
  Ignore,
};

using Call = std::variant<Allocate, Release, Copy, DescribedCopy, BatchCopy,
                          Fill, Dereference, Register, Translate, Access,
                          Atomic, AsyncCopy, EncodeTensorMap, AssumeAligned,
                          Launch, Builtin, Invoke, TensorCall, Simple>;

/// A model as a module stores it.
struct Row {
  Call Meaning = Simple::Ignore;

  void fields(auto &Archive) {
    using Words = std::array<int32_t, sizeof(Call) / sizeof(int32_t)>;
    auto Stored = std::bit_cast<Words>(Meaning);
    Archive(Stored);
    Meaning = std::bit_cast<Call>(Stored);
  }
};

/// Without the suffixes that the toolkit's macros add.
llvm::StringRef asWritten(llvm::StringRef Name);

/// \p Name is qualified, without inline namespaces and template arguments.
std::optional<Call> findCall(llvm::StringRef Name);
/// Whether a library's function casts its caller's pointer to a vector. Its
/// code is read, since some versions test the address first.
bool vectorizes(llvm::StringRef Name);
std::optional<Call> findUserCall(llvm::StringRef Name, const UserModels &User);

} // namespace cuplumb::model

#endif
