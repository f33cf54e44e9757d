#include "Ledger.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"
#include <unistd.h>

using namespace llvm;
namespace fs = llvm::sys::fs;

namespace cuplumb {

/// "PID-START", since process numbers come round again. Empty if it has ended.
static std::string nameOfProcess(StringRef Number) {
  auto Stat = MemoryBuffer::getFileAsStream("/proc/" + Number + "/stat");
  if (!Stat)
    return "";
  // proc_pid_stat(5): the second field ends in ')', and the 22nd is the start.
  SmallVector<StringRef> Fields;
  SplitString((*Stat)->getBuffer().rsplit(')').second, Fields);
  constexpr size_t Start = 22 - 3;
  return Fields.size() > Start ? (Number + "-" + Fields[Start]).str() : "";
}

static bool makePrivateFolder(StringRef Path) {
  fs::file_status Status;
  return !fs::create_directory(Path, /*IgnoreExisting=*/true, fs::owner_all) &&
         !fs::status(Path, Status, /*follow=*/false) &&
         fs::is_directory(Status) && Status.getUser() == geteuid();
}

/// A compilation that fails, or has no host pass, never closes its ledger.
static void removeAbandoned(StringRef Root) {
  std::error_code EC;
  for (fs::directory_iterator Entry(Root, EC), End; !EC && Entry != End;
       Entry.increment(EC)) {
    StringRef Name = sys::path::filename(Entry->path());
    if (nameOfProcess(Name.split('-').first) != Name)
      std::ignore = fs::remove_directories(Entry->path());
  }
}

Ledger::Ledger() {
  std::string Parent = itostr(getppid());
  std::string Driver = nameOfProcess(Parent);
  if (Driver.empty() ||
      !fs::equivalent("/proc/self/exe", "/proc/" + Parent + "/exe"))
    return;
  SmallString<128> Root;
  sys::path::system_temp_directory(/*erasedOnReboot=*/true, Root);
  sys::path::append(Root, "cuplumb-plugin-" + utostr(geteuid()));
  if (!makePrivateFolder(Root))
    return;
  removeAbandoned(Root);
  Folder = (Root + "/" + Driver).str();
}

bool Ledger::claim(StringRef Key) const {
  if (Folder.empty() || !makePrivateFolder(Folder))
    return true;
  int File = -1;
  std::error_code EC = fs::openFileForWrite(
      Folder + "/" + utohexstr(xxh3_64bits(Key)), File, fs::CD_CreateNew);
  if (!EC)
    ::close(File);
  // The module may have error categories of its own.
  return EC.value() != EEXIST;
}

void Ledger::close() const {
  if (!Folder.empty())
    std::ignore = fs::remove_directories(Folder);
}

} // namespace cuplumb
