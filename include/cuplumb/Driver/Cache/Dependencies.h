// What a parse learned from the disk, and whether it still holds.

#ifndef CUPLUMB_DRIVER_CACHE_DEPENDENCIES_H
#define CUPLUMB_DRIVER_CACHE_DEPENDENCIES_H

#include "cuplumb/Driver/Cache/Cache.h"
#include "cuplumb/Support/Unsaved.h"
#include "llvm/ADT/StringMap.h"
#include <map>

namespace cuplumb {

/// Notes the files that are read, and also the paths where nothing was found:
/// a header that appears there later would hide the one that was used.
class RecordingFileSystem : public llvm::vfs::ProxyFileSystem {
public:
  RecordingFileSystem() : ProxyFileSystem(sourceFileSystem()) {}

  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine &Path) override;
  bool exists(const llvm::Twine &Path) override { return bool(status(Path)); }
  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
  openFileForRead(const llvm::Twine &Path) override;

  /// Writes the record to the cache and returns its key.
  std::string save(const Cache &Store) const;

private:
  class RecordingFile;

  /// By path: "STAMP DIGEST" for a file that was read, or else its kind.
  std::map<std::string, std::string> Observations;
};

/// Looks at each record and each path once.
class DependencyChecker {
public:
  explicit DependencyChecker(const Cache &Store) : Store(Store) {}

  /// Whether the disk still is as the records with these keys say.
  bool areCurrent(llvm::ArrayRef<std::string> Records);

private:
  struct PathState {
    llvm::StringRef Kind;
    std::string Stamp;
    std::optional<std::string> Digest;
  };

  bool isCurrent(llvm::StringRef Record);
  bool stillHolds(llvm::StringRef Observation, llvm::StringRef Path);

  const Cache &Store;
  llvm::StringMap<bool> Verdicts;
  llvm::StringMap<PathState> Paths;
};

} // namespace cuplumb

#endif
