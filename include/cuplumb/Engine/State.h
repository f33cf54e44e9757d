// The memory of a program at one point, and the path that leads there.

#ifndef CUPLUMB_ENGINE_STATE_H
#define CUPLUMB_ENGINE_STATE_H

#include "cuplumb/Engine/Value.h"
#include "llvm/ADT/IntrusiveRefCntPtr.h"

namespace cuplumb::analysis {

/// An integer or pointer at a constant offset, or a hole: bytes that were
/// forgotten, and whose Held only names their version.
struct Cell {
  int64_t Offset = 0, Size = 0;
  Value Held;
  /// Null for a hole.
  const Type *Ty = nullptr;
  /// The member that it was stored as, if that is known.
  const Decl *Field = nullptr;

  bool isHole() const { return !Ty; }
  int64_t end() const { return Offset + Size; }

  void fields(auto &Archive) { Archive(Offset, Size, Held, Ty, Field); }
};

/// A pointer stored at an unknown index. It stands for that field, or for the
/// element itself if Field is null, in every element of the array. A number
/// beside such pointers may be their tag; it is only ever presumed.
struct LooseCell {
  const Decl *Field = nullptr;
  const Term *Offset = nullptr;
  Value Held;
  bool IsTag = false;

  bool isFor(const Decl *Other) const {
    return Field && Other ? Field->Key == Other->Key : Field == Other;
  }

  void fields(auto &Archive) { Archive(Field, Offset, Held, IsTag); }
};

/// What is known of one object; never changed once it is in a state.
struct Contents {
  Object *Owner = nullptr;
  /// By offset, and without overlap.
  llvm::ArrayRef<Cell> Cells;
  llvm::ArrayRef<LooseCell> Loose;
  /// Names what lies outside the cells; null at first. Each write that cannot
  /// be placed makes a new one, so that two loads agree unless such a write
  /// lies between.
  const Term *Version = nullptr;
  /// The number of the latest epoch when this was written.
  unsigned Stamp = 0;

  /// The first cell that shares a byte with the range.
  const Cell *overlap(int64_t Offset, int64_t Size) const {
    const Cell *At = llvm::partition_point(
        Cells, [&](const Cell &C) { return C.end() <= Offset; });
    return At != Cells.end() && At->Offset < Offset + Size ? At : nullptr;
  }
  /// The value that begins at \p Offset.
  const Cell *find(int64_t Offset) const {
    const Cell *At = overlap(Offset, 1);
    return At && At->Offset == Offset && !At->isHole() ? At : nullptr;
  }

  void fields(auto &Archive) { Archive(Owner, Cells, Loose, Version); }
};

/// A point on a path that voids what was known before of a whole kind of
/// objects, at no cost for each.
struct Epoch {
  unsigned Number = 0;
  const Term *Version = nullptr;
};

/// Cheap to copy: states share the pages that neither has written.
class State {
public:
  Path Where = nullptr;
  /// Of the exposed objects, and of all that are no variables.
  Epoch Since, HeapSince;
  bool IsReachable = false;

  Contents contentsOf(Object *O) const;
  /// Whether that version stands for an epoch, rather than for a write.
  bool isOfEpoch(const Term *Version) const {
    return Version &&
           (Version == Since.Version || Version == HeapSince.Version);
  }
  void set(const Contents *C);
  /// Drops the variables of the calls from this depth on.
  void truncate(unsigned Level) {
    Levels.truncate(std::min<size_t>(Level, Levels.size()));
  }

  /// The live objects that were written in either state since they parted.
  llvm::SmallVector<Object *, 8> differences(const State &Other) const;

  void dump(llvm::raw_ostream &OS) const;

private:
  /// A node of a tree that holds the first slots itself, and deals the others
  /// out to its children.
  struct Page : llvm::RefCountedBase<Page> {
    static constexpr unsigned Width = 16, Fan = 8;
    std::array<const Contents *, Width> Slots{};
    std::array<llvm::IntrusiveRefCntPtr<Page>, Fan> Children;
  };
  static void compare(const Page *A, const Page *B,
                      llvm::SmallVectorImpl<Object *> &Found);

  llvm::SmallVector<llvm::IntrusiveRefCntPtr<Page>, 6> Levels;
};

} // namespace cuplumb::analysis

#endif
