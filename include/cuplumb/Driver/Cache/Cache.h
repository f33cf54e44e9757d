// A folder of entries that several runs may read and write at once.

#ifndef CUPLUMB_DRIVER_CACHE_CACHE_H
#define CUPLUMB_DRIVER_CACHE_CACHE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"
#include <optional>
#include <string>

namespace cuplumb {

/// A digest of Parts, usable in a file name.
std::string digest(llvm::ArrayRef<llvm::StringRef> Parts);

/// An entry appears whole or not at all, and one that is damaged reads as
/// absent. Losing any entry at any time costs only time.
class Cache {
public:
  static llvm::Expected<Cache> open(llvm::StringRef Directory,
                                    uint64_t MaxBytes);

  std::optional<std::string> read(llvm::StringRef Key) const;
  /// The same without a copy, for large entries.
  struct Mapped {
    llvm::StringRef Data;
    std::shared_ptr<llvm::MemoryBuffer> File;
  };
  std::optional<Mapped> map(llvm::StringRef Key) const;
  void write(llvm::StringRef Key, llvm::StringRef Data) const;
  void remove(llvm::StringRef Key) const;

  /// For an entry that Clang reads by its path, and so has no checksum inside.
  bool writeFile(llvm::StringRef Key, llvm::StringRef Bytes) const;
  std::string pathOf(llvm::StringRef Key) const;

  /// The digest of such an entry, which counts as a use of it.
  std::optional<std::string> digestOfFile(llvm::StringRef Key) const;

  static bool isEntry(llvm::StringRef Path);

  /// Removes the entries used longest ago until the rest fit.
  void prune() const;

private:
  Cache(std::string Directory, uint64_t MaxBytes)
      : Directory(std::move(Directory)), MaxBytes(MaxBytes) {}

  std::string Directory;
  uint64_t MaxBytes;
};

} // namespace cuplumb

#endif
