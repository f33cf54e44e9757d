// The memory of a program at one point, and the path that leads there.

#ifndef CUPLUMB_ANALYSIS_INTERPRETER_STATE_H
#define CUPLUMB_ANALYSIS_INTERPRETER_STATE_H

#include "cuplumb/Analysis/Interpreter/Value.h"
#include "cuplumb/Analysis/Symbolic/Path.h"
#include "llvm/ADT/IntrusiveRefCntPtr.h"

namespace cuplumb::analysis {

/// An integer or pointer at a constant offset.
struct Cell {
  int64_t Offset;
  int64_t Size;
  Value Held;
};

/// A pointer stored at an unknown index. It stands for that member, or for the
/// element itself if Holder is null, in every element of the array.
struct LooseCell {
  const clang::ValueDecl *Holder;
  const Term *Offset;
  Value Held;
};

/// What is known of one object; never changed once it is in a state.
struct Contents {
  Object *Owner = nullptr;
  /// By offset.
  llvm::ArrayRef<Cell> Cells;
  llvm::ArrayRef<LooseCell> Loose;
  /// Names what lies outside the cells. Each write that cannot be placed makes
  /// a new one, so that two loads agree unless such a write lies between.
  const Term *Version = nullptr;

  const Cell *find(int64_t Offset) const {
    const Cell *At = llvm::partition_point(
        Cells, [&](const Cell &C) { return C.Offset < Offset; });
    return At != Cells.end() && At->Offset == Offset ? At : nullptr;
  }
};

/// Cheap to copy: states share the pages of slots that neither has written.
class State {
public:
  Path Where = nullptr;
  bool IsReachable = false;

  Contents contentsOf(Object *O) const {
    const Contents *C = at(O->Slot);
    return C && C->Owner == O ? *C : Contents{O};
  }
  void set(const Contents *C);

  /// The live objects whose contents differ.
  llvm::SmallVector<Object *, 8> differences(const State &Other) const;

private:
  static constexpr unsigned PageSize = 32;
  struct Page : llvm::RefCountedBase<Page> {
    std::array<const Contents *, PageSize> Slots{};
  };

  const Contents *at(unsigned Slot) const {
    unsigned Index = Slot / PageSize;
    return Index < Pages.size() && Pages[Index]
               ? Pages[Index]->Slots[Slot % PageSize]
               : nullptr;
  }

  llvm::SmallVector<llvm::IntrusiveRefCntPtr<Page>, 6> Pages;
};

} // namespace cuplumb::analysis

#endif
