#include "cuplumb/Instrument/Launcher/Tools.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace cuplumb::instrument {

static Expected<int> execute(ArrayRef<StringRef> Command,
                             ArrayRef<std::optional<StringRef>> Redirects) {
  std::string Reason;
  int Status = sys::ExecuteAndWait(Command.front(), Command, std::nullopt,
                                   Redirects, 0, 0, &Reason);
  if (Status < 0)
    return createStringError("'" + Command.front() + "' failed: " + Reason);
  return Status;
}

Expected<int> run(ArrayRef<StringRef> Command) { return execute(Command, {}); }

Expected<Captured> capture(ArrayRef<StringRef> Command) {
  SmallString<128> Log;
  if (std::error_code Code =
          sys::fs::createTemporaryFile("cuplumb", "log", Log))
    return createStringError("cannot create a temporary file: " +
                             Code.message());
  FileRemover Remover(Log);
  Captured Result;
  if (Error E = execute(Command, {"", "", Log}).moveInto(Result.Status))
    return E;
  if (Error E = readFile(Log).moveInto(Result.Messages))
    return E;
  return Result;
}

Expected<std::string> readFile(const Twine &Path) {
  ErrorOr<std::unique_ptr<MemoryBuffer>> Buffer =
      MemoryBuffer::getFileOrSTDIN(Path);
  if (!Buffer)
    return createFileError(Path, Buffer.getError());
  return (*Buffer)->getBuffer().str();
}

Error writeFile(StringRef Path, StringRef Text) {
  // A device or a pipe, such as /dev/stdout, must be written and not replaced.
  if (sys::fs::is_symlink_file(Path) ||
      (sys::fs::exists(Path) && !sys::fs::is_regular_file(Path))) {
    std::error_code Code;
    raw_fd_ostream OS(Path, Code);
    if (Code)
      return createFileError(Path, Code);
    OS << Text;
    return Error::success();
  }
  return writeToOutput(Path, [&](raw_ostream &OS) {
    OS << Text;
    return Error::success();
  });
}

std::string plainCopyOf(StringRef Path) {
  return sys::Process::GetEnv(variable::Folder).value_or(".") + "/" +
         utohexstr(xxh3_64bits(Path)) + ".ptx";
}

} // namespace cuplumb::instrument
