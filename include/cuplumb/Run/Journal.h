// Reads a process's journal, and finds in it the launch that faulted.

#ifndef CUPLUMB_RUN_JOURNAL_H
#define CUPLUMB_RUN_JOURNAL_H

#include "cuplumb/Run/Core.h"
#include "llvm/ADT/ArrayRef.h"

namespace cuplumb::fault {

class Journal {
public:
  /// The result refers to Contents, which must be aligned to 8 bytes.
  static llvm::Expected<Journal> read(llvm::StringRef Contents);

  const journal::Header &header() const { return File->Head; }
  /// Without the unused end of the heap.
  llvm::StringRef contents() const;

  /// These are empty for a reference that leads nowhere.
  llvm::StringRef text(journal::Ref At) const;
  template <typename T> llvm::ArrayRef<T> array(journal::Ref At) const {
    llvm::StringRef Bytes = text(At);
    return {reinterpret_cast<const T *>(Bytes.data()),
            Bytes.size() / sizeof(T)};
  }

  /// The allocation that held Address by the clock at Time, or else the last
  /// that had held it before. Null if there is neither.
  const journal::Allocation *allocationAt(uint64_t Address,
                                          uint64_t Time) const;
  /// The live one with the highest start up to Address, or null.
  const journal::Allocation *allocationBelow(uint64_t Address,
                                             uint64_t Time) const;

  /// The launches and replays that no wait has seen finish, the latest first.
  std::vector<const journal::Event *> unfinished() const;

  /// The launches from one call site that fit a fault.
  struct Match {
    /// The latest of them.
    const journal::Event *Launch;
    size_t Count = 1;
    /// For a node, the launch of its graph if that is known.
    const journal::Event *Replay = nullptr;
  };
  /// The likeliest first.
  std::vector<Match> findLaunches(llvm::StringRef Kernel, const Fault &F) const;

  /// The last launch before Time that came from Python, or null.
  const journal::Event *lastFromPython(uint64_t Time) const;

private:
  Journal(const journal::File *File, llvm::StringRef Heap)
      : File(File), Heap(Heap) {}

  bool hasArguments(const journal::Event &E, llvm::StringRef Bytes) const;

  const journal::File *File;
  llvm::StringRef Heap;
};

inline bool isLive(const journal::Allocation &A, uint64_t Time) {
  return A.Born && A.Born <= Time && (!A.Died || A.Died > Time);
}

} // namespace cuplumb::fault

#endif
