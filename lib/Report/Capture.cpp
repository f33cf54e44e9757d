#include "cuplumb/Report/Capture.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace cuplumb {

Expected<std::string> captureOutput(ArrayRef<StringRef> Command) {
  ErrorOr<std::string> Program = sys::findProgramByName(Command.front());
  if (!Program)
    return createStringError("'" + Command.front() + "' is not on PATH");

  SmallString<128> Output, Complaint;
  FileRemover Removers[2];
  for (auto [Index, Path] : enumerate(std::array{&Output, &Complaint})) {
    if (std::error_code EC = sys::fs::createTemporaryFile("cuplumb", "", *Path))
      return createStringError("no temporary file: " + EC.message());
    Removers[Index].setFile(*Path);
  }

  std::string Failure;
  int Status =
      sys::ExecuteAndWait(*Program, Command, std::nullopt,
                          {StringRef(), Output.str(), Complaint.str()},
                          /*SecondsToWait=*/0, /*MemoryLimit=*/0, &Failure);
  auto Buffer = MemoryBuffer::getFile(Status ? Complaint : Output);
  if (!Buffer)
    return errorCodeToError(Buffer.getError());
  StringRef Text = (*Buffer)->getBuffer();
  if (Status == 0)
    return Text.str();
  if (Failure.empty())
    Failure = Text.empty() ? "exit status " + std::to_string(Status)
                           : Text.split('\n').first.str();
  return createStringError(Command.front() + ": " + Failure);
}

} // namespace cuplumb
