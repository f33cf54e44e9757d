#include "cuplumb/Driver/Cache/Dependencies.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include <ctime>
#include <sys/stat.h>

using namespace llvm;

namespace cuplumb {

static constexpr StringLiteral Absent = "absent", Folder = "folder",
                               Present = "present";

namespace {
struct Sighting {
  StringRef Kind;
  /// Changes whenever the file does. It is empty for a file so fresh that a
  /// second write could leave its times as they are.
  std::string Stamp;
};
} // namespace

static Sighting look(const std::string &Path) {
  if (unsavedText(Path))
    return {Present};
  struct stat Status;
  if (stat(Path.c_str(), &Status) != 0)
    return {Absent};
  if (S_ISDIR(Status.st_mode))
    return {Folder};
  if (std::time(nullptr) - Status.st_ctim.tv_sec <= 2)
    return {Present};
  // Unlike the time of modification, the time of change cannot be set back.
  return {Present,
          join_items('.', utohexstr(Status.st_ino), utohexstr(Status.st_size),
                     utohexstr(Status.st_ctim.tv_sec),
                     utohexstr(Status.st_ctim.tv_nsec))};
}

class RecordingFileSystem::RecordingFile : public vfs::File {
public:
  RecordingFile(std::unique_ptr<File> Inner, std::string Stamp,
                std::string &Observation)
      : Inner(std::move(Inner)), Stamp(std::move(Stamp)),
        Observation(Observation) {}

  ErrorOr<vfs::Status> status() override { return Inner->status(); }
  ErrorOr<std::string> getName() override { return Inner->getName(); }
  std::error_code close() override { return Inner->close(); }

  ErrorOr<std::unique_ptr<MemoryBuffer>> getBuffer(const Twine &Name,
                                                   int64_t Size,
                                                   bool RequiresNullTerminator,
                                                   bool IsVolatile) override {
    auto Buffer =
        Inner->getBuffer(Name, Size, RequiresNullTerminator, IsVolatile);
    if (Buffer)
      Observation = Stamp + " " + digest((*Buffer)->getBuffer());
    return Buffer;
  }

private:
  std::unique_ptr<File> Inner;
  std::string Stamp;
  std::string &Observation;
};

ErrorOr<vfs::Status> RecordingFileSystem::status(const Twine &Path) {
  ErrorOr<vfs::Status> Status = ProxyFileSystem::status(Path);
  if (std::string Name = Path.str(); !Cache::isEntry(Name))
    Observations.try_emplace(Name, !Status                 ? Absent
                                   : Status->isDirectory() ? Folder
                                                           : Present);
  return Status;
}

ErrorOr<std::unique_ptr<vfs::File>>
RecordingFileSystem::openFileForRead(const Twine &Path) {
  std::string Name = Path.str();
  if (Cache::isEntry(Name))
    return ProxyFileSystem::openFileForRead(Name);
  // The stamp is taken first, so that a write during the parse outdates it.
  Sighting Seen = look(Name);
  std::string &Observation =
      Observations.try_emplace(Name, Seen.Kind).first->second;
  if (Seen.Kind == Absent)
    return std::make_error_code(std::errc::no_such_file_or_directory);
  auto File = ProxyFileSystem::openFileForRead(Name);
  if (!File) {
    // No later look matches this, so an unreadable file is tried again.
    if (Seen.Kind == Present)
      Observation = "unreadable";
    return File;
  }
  return std::make_unique<RecordingFile>(std::move(*File), Seen.Stamp,
                                         Observation);
}

std::string RecordingFileSystem::save(const Cache &Store) const {
  std::string Record;
  for (const auto &[Path, Observation] : Observations)
    // A folder matters only through the files in it.
    if (Observation != Folder)
      Record += join_items('\t', Observation, Path) + '\0';
  std::string Key = "inputs-" + digest({Record});
  Store.write(Key, Record);
  return Key;
}

bool DependencyChecker::stillHolds(StringRef Observation, StringRef Path) {
  auto [Slot, IsNew] = Paths.try_emplace(Path);
  PathState &Now = Slot->second;
  if (IsNew) {
    Sighting Seen = look(Path.str());
    Now = {Seen.Kind, Seen.Stamp};
  }
  auto [Stamp, Digest] = Observation.split(' ');
  if (Digest.empty())
    return Observation == Now.Kind;
  if (!Stamp.empty() && Stamp == Now.Stamp)
    return true;
  // A checkout or a `touch` changes the stamp and keeps the text.
  if (!Now.Digest) {
    auto Buffer = sourceFileSystem()->getBufferForFile(Path);
    Now.Digest = Buffer ? digest((*Buffer)->getBuffer()) : "";
  }
  return Digest == *Now.Digest;
}

bool DependencyChecker::isCurrent(StringRef Record) {
  auto [Verdict, IsNew] = Verdicts.try_emplace(Record, false);
  if (!IsNew)
    return Verdict->second;
  std::optional<std::string> Text = Store.read(Record);
  return Verdict->second =
             Text && all_of(split(*Text, '\0'), [&](StringRef Line) {
               auto [Observation, Path] = Line.split('\t');
               return Line.empty() || stillHolds(Observation, Path);
             });
}

bool DependencyChecker::areCurrent(ArrayRef<std::string> Records) {
  return all_of(Records, [&](StringRef Record) { return isCurrent(Record); });
}

} // namespace cuplumb
