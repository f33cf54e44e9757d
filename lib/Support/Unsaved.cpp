#include "cuplumb/Support/Unsaved.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include <map>

using namespace llvm;

namespace cuplumb {

/// By real path, and that path by the identity of the file, if there is one.
static StringMap<std::string> Texts;
static std::map<sys::fs::UniqueID, std::string> RealPaths;

void addUnsavedFile(StringRef RealPath, std::string Text) {
  Texts[RealPath] = std::move(Text);
  if (sys::fs::UniqueID Id; !sys::fs::getUniqueID(RealPath, Id))
    RealPaths[Id] = RealPath;
}

static const StringMapEntry<std::string> *findUnsaved(const Twine &Path) {
  if (Texts.empty())
    return nullptr;
  sys::fs::UniqueID Id;
  auto Saved =
      sys::fs::getUniqueID(Path, Id) ? RealPaths.end() : RealPaths.find(Id);
  auto Found =
      Texts.find(Saved == RealPaths.end() ? Path.str() : Saved->second);
  return Found == Texts.end() ? nullptr : &*Found;
}

std::optional<StringRef> unsavedText(const Twine &Path) {
  const auto *Found = findUnsaved(Path);
  return Found ? std::optional<StringRef>(Found->second) : std::nullopt;
}

namespace {

class UnsavedOverlay : public vfs::ProxyFileSystem {
public:
  UnsavedOverlay() : ProxyFileSystem(vfs::getRealFileSystem()) {
    for (const auto &[Path, Text] : Texts)
      Memory.addFile(Path, 0, MemoryBuffer::getMemBuffer(Text));
  }

  ErrorOr<vfs::Status> status(const Twine &Path) override {
    const auto *Found = findUnsaved(Path);
    if (!Found)
      return ProxyFileSystem::status(Path);
    return vfs::Status::copyWithNewName(*Memory.status(Found->first()), Path);
  }

  ErrorOr<std::unique_ptr<vfs::File>>
  openFileForRead(const Twine &Path) override {
    const auto *Found = findUnsaved(Path);
    if (!Found)
      return ProxyFileSystem::openFileForRead(Path);
    return vfs::File::getWithPath(Memory.openFileForRead(Found->first()), Path);
  }

private:
  vfs::InMemoryFileSystem Memory;
};

} // namespace

IntrusiveRefCntPtr<vfs::FileSystem> sourceFileSystem() {
  return makeIntrusiveRefCnt<UnsavedOverlay>();
}

} // namespace cuplumb
