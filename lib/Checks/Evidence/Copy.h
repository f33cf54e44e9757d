// Follows the data through a trace: what each operand of a copy held before,
// and who reads it afterwards. Where order is unclear, a write counts as having
// happened.

#ifndef CUPLUMB_LIB_CHECKS_EVIDENCE_COPY_H
#define CUPLUMB_LIB_CHECKS_EVIDENCE_COPY_H

#include "Context.h"

namespace cuplumb::analysis {

struct Operand {
  Value Pointer;
  /// Holds nothing at all; holds only what a constructor or memset left.
  bool IsUnwritten = false, IsDefaultFilled = false, IsZeroed = false;
  bool IsConstant = false;
  /// Nothing in view says what it holds.
  bool IsUnknown = false;
  bool HasUnreadData = false, WrittenByKernel = false;
  const Site *LastWrite = nullptr;
  /// The next read after the copy by code that computes with it.
  const Site *NextRead = nullptr;
  /// Also counts a copy from it.
  bool IsUsedLater = false;
  /// It is freed before anything touches it again.
  bool IsOnlyReleased = false;
  /// When that read and the next use of any kind come, to be compared.
  size_t NextReadTime = SIZE_MAX, NextTouchTime = SIZE_MAX;
};

struct Copy {
  /// One way in which branches before the copy can have gone.
  struct Case {
    CopyKind Kind;
    MemorySpace To, From;
  };

  const Event &E;
  Terms &Make;
  llvm::SmallVector<Case, 1> Cases;
  Operand To, From;

  /// With notes on where the operands were allocated and last written.
  Finding finding(std::string Message) const;
  /// Whether an edit of the arguments changes this copy alone.
  bool isEditable() const;
  /// A note that offers to swap the operands; nothing if they cannot be edited.
  std::optional<Note> swapOperands() const;
};

/// Whether the case's kind contradicts its destination, or its source.
bool contradictsDestination(const Copy::Case &C);
bool contradictsSource(const Copy::Case &C);
inline bool isContradictory(const Copy::Case &C) {
  return contradictsDestination(C) || contradictsSource(C);
}

class DataFlow {
public:
  explicit DataFlow(Context &Facts);

  /// The next event, which is a copy.
  Copy describe(const Event &E);
  void advance(const Event &E);

private:
  /// From and to an offset in an object.
  using Extent = std::pair<int64_t, int64_t>;
  struct Touch {
    const Event *At;
    bool Writes;
    size_t Order;
  };
  struct Buffer {
    std::vector<Touch> Touches;
    /// How many of them lie before the next event.
    size_t Past = 0;
    std::optional<Content> Holds;
    const Event *LastWrite = nullptr;
    bool IsRead = false;
    /// How many touches lie before each release.
    llvm::SmallVector<size_t, 1> Releases;
  };

  std::optional<Extent> memberOf(Value Pointer);
  void forEachTouch(const Event &E,
                    llvm::function_ref<void(const Object *, bool)> Visit);
  Content contentOf(const Object *O) {
    return Buffers[O].Holds.value_or(O->Initially);
  }
  const Object *bufferOf(Value Pointer);
  void lookAhead(const Event &E, const Object *Root, Operand &Described);
  Operand describe(const Event &E, Value Pointer);
  void addCases(const Term *Kind, Path Where, Copy &Described);

  Terms &Make;
  bool HasCopies = false;
  llvm::DenseMap<const Object *, Buffer> Buffers;
  /// Members of variables that are operands of a copy, each followed as an
  /// object of its own.
  llvm::DenseMap<const Object *,
                 llvm::SmallVector<std::pair<Extent, const Object *>, 1>>
      Members;
};

} // namespace cuplumb::analysis

#endif
