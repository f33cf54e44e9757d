#include "cuplumb/Driver/Files.h"
#include "cuplumb/Support/Unsaved.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/StringSaver.h"

using namespace llvm;

namespace cuplumb {

static constexpr uint64_t MaxFileMegabytes = 512;

std::string pathFrom(StringRef Directory, const Twine &Path) {
  SmallString<256> Result;
  if (!sys::path::is_absolute(Path))
    Result = Directory;
  sys::path::append(Result, Path);
  sys::path::remove_dots(Result);
  return Result.str().str();
}

static StringRef workingDirectory() {
  static const SmallString<256> Directory = [] {
    SmallString<256> Path;
    return sys::fs::real_path(".", Path) ? SmallString<256>("/") : Path;
  }();
  return Directory;
}

std::string realPath(const Twine &Path) {
  SmallString<256> Result;
  if (sys::fs::real_path(Path, Result))
    return pathFrom(workingDirectory(), Path);
  return Result.str().str();
}

std::string inRealDirectory(StringRef Path) {
  return pathFrom(
      realPath(sys::path::parent_path(pathFrom(workingDirectory(), Path))),
      sys::path::filename(Path));
}

bool isWithin(StringRef Path, StringRef Directory) {
  return Path.consume_front(Directory.rtrim('/')) &&
         (Path.empty() || Path.front() == '/');
}

std::string displayPath(StringRef Path) {
  StringRef Here = workingDirectory();
  if (Path.size() > Here.size() && isWithin(Path, Here))
    Path = Path.drop_front(Here.size()).ltrim('/');
  return Path.str();
}

SmallVector<StringRef> selfAndAncestors(StringRef Directory) {
  SmallVector<StringRef> Result;
  for (; !Directory.empty(); Directory = sys::path::parent_path(Directory))
    Result.push_back(Directory);
  return Result;
}

std::optional<StringRef> findProjectRoot(StringRef Directory) {
  for (StringRef Ancestor : selfAndAncestors(Directory))
    if (sys::fs::exists(Ancestor + "/.git") ||
        sys::fs::exists(Ancestor + "/.cuplumb.yaml"))
      return Ancestor;
  return std::nullopt;
}

StringRef projectRootOf(StringRef File) {
  StringRef Folder = sys::path::parent_path(File);
  return findProjectRoot(Folder).value_or(Folder);
}

std::vector<std::string> listDirectory(const Twine &Directory) {
  std::vector<std::string> Paths;
  std::error_code Failure;
  for (sys::fs::directory_iterator Entry(Directory, Failure), End;
       !Failure && Entry != End; Entry.increment(Failure))
    Paths.push_back(Entry->path());
  sort(Paths);
  return Paths;
}

std::string findProgram(StringRef Name) {
  ErrorOr<std::string> Path = sys::findProgramByName(Name);
  return Path && sys::fs::exists(*Path) ? *Path : "";
}

StringRef programPath() {
  static const std::string Path = sys::fs::getMainExecutable(
      "cuplumb", reinterpret_cast<void *>(&programPath));
  return Path;
}

StringRef programDirectory() { return sys::path::parent_path(programPath()); }

std::optional<Language> sourceLanguage(StringRef Path) {
  if (Path.ends_with(".C"))
    return Language::CXX;
  std::string Extension = sys::path::extension(Path).lower();
  return StringSwitch<std::optional<Language>>(Extension)
      .Case(".cu", Language::Cuda)
      .Case(".c", Language::C)
      .Cases({".cc", ".cpp", ".cxx", ".c++"}, Language::CXX)
      .Default(std::nullopt);
}

bool isHeader(StringRef Path) {
  return is_contained({".cuh", ".h", ".hh", ".hpp", ".hxx", ".h++", ".inl",
                       ".ipp", ".tpp", ".tcc"},
                      StringRef(sys::path::extension(Path).lower()));
}

Expected<std::string> readTextFile(const Twine &Path) {
  if (std::optional<StringRef> Text = unsavedText(Path))
    return Text->str();
  sys::fs::file_status Status;
  if (std::error_code Failure = sys::fs::status(Path, Status))
    return errorCodeToError(Failure);
  if (!sys::fs::is_regular_file(Status))
    return createStringError("it is not a regular file");
  if (Status.getSize() > MaxFileMegabytes << 20)
    return createStringError("it is larger than the limit of " +
                             Twine(MaxFileMegabytes) + " MB");
  auto Buffer = MemoryBuffer::getFile(Path);
  if (!Buffer)
    return errorCodeToError(Buffer.getError());
  StringRef Text = (*Buffer)->getBuffer();
  if (hasUTF16ByteOrderMark(ArrayRef(Text.data(), Text.size())))
    return createStringError("it is encoded as UTF-16; save it as UTF-8");
  if (Text.contains('\0'))
    return createStringError(
        "it holds NUL bytes, so it is a binary file or UTF-16 text");
  return Text.str();
}

StringRef withoutByteOrderMark(StringRef Text) {
  Text.consume_front("\xEF\xBB\xBF");
  return Text;
}

std::vector<std::string> splitWords(StringRef Text) {
  BumpPtrAllocator Allocator;
  StringSaver Saver(Allocator);
  SmallVector<const char *> Words;
  cl::TokenizeGNUCommandLine(Text, Saver, Words);
  return {Words.begin(), Words.end()};
}

StringRef nearestWord(StringRef Word, ArrayRef<StringRef> Candidates) {
  auto Distance = [&](StringRef Candidate) {
    return Candidate.starts_with_insensitive(Word)
               ? 0
               : Candidate.edit_distance_insensitive(Word);
  };
  return *min_element(Candidates, [&](StringRef A, StringRef B) {
    return Distance(A) < Distance(B);
  });
}

} // namespace cuplumb
