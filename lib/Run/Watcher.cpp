#include "cuplumb/Run/Watcher.h"
#include "cuplumb/Driver/Commands/Toolkit.h"
#include "cuplumb/Driver/Files.h"
#include "cuplumb/Support/Output.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

using namespace llvm;
namespace fs = llvm::sys::fs;

namespace cuplumb::fault {

static constexpr char CoreExtension[] = ".core",
                      SymbolsExtension[] = ".symbols";

/// Memory can take minutes to write. With the constant banks, driver 580 gives
/// up halfway on a module that has variables. Without its abort, it would let
/// the kernel and the program go on as if nothing had happened.
static constexpr char CoreFlags[] =
    "skip_global_memory,skip_shared_memory,skip_local_memory,"
    "skip_constbank_memory,skip_nonrelocated_elf_images";

Expected<std::map<std::string, std::string>>
Watcher::environment(StringRef Recorder) const {
  // The loader splits its list at these, and the driver expands '%'.
  if (Folder.find_first_of(" :%") != std::string::npos)
    return createStringError("the path of the temporary folder '" + Folder +
                             "' holds a space, ':' or '%'; set TMPDIR");
  std::string Preloaded = Recorder.str();
  if (Recorder.find_first_of(" :") != StringRef::npos) {
    Preloaded = pathFrom(Folder, sys::path::filename(Recorder));
    if (std::error_code Failure = fs::create_link(Recorder, Preloaded))
      return createFileError(Preloaded, Failure);
  }
  auto Users = [](StringRef Name) { return sys::Process::GetEnv(Name); };
  auto AfterUsers = [&](StringRef Name, StringRef Value) {
    std::string First = Users(Name).value_or("");
    return std::pair(Name.str(),
                     (First.empty() ? "" : First + ":") + Value.str());
  };
  auto UnlessSet = [&](StringRef Name, const Twine &Value) {
    return std::pair(Name.str(), Users(Name).value_or(Value.str()));
  };
  return std::map<std::string, std::string>{
      {journal::FolderVariable, Folder},
      AfterUsers("LD_PRELOAD", Preloaded),
      // GCC's AddressSanitizer would refuse to start after another library.
      AfterUsers("ASAN_OPTIONS", "verify_asan_link_order=0"),
      UnlessSet(journal::CoreSwitchVariable, "1"),
      UnlessSet(journal::CoreFileVariable, Folder + "/%p" + CoreExtension),
      UnlessSet("CUDA_COREDUMP_GENERATION_FLAGS", CoreFlags)};
}

/// A volatile file is copied, and any other is mapped.
static Expected<std::unique_ptr<MemoryBuffer>>
readFile(const Twine &Path, bool IsVolatile = false) {
  return errorOrToExpected(MemoryBuffer::getFile(
      Path, /*IsText=*/false, /*RequiresNullTerminator=*/false, IsVolatile));
}

static std::string findNvdisasm() {
  // The second is where pip puts it, beside this program's own package.
  std::vector<std::string> Candidates = {
      findProgram("nvdisasm"),
      pathFrom(programDirectory(), "../../nvidia/cu13/bin/nvdisasm")};
  if (std::optional<Toolkit> Found = expectedToOptional(findToolkit({})))
    for (StringRef Root : selfAndAncestors(Found->IncludeDirectories.front()))
      Candidates.push_back(pathFrom(Root, "bin/nvdisasm"));
  auto Found =
      find_if(Candidates, [](StringRef Path) { return fs::can_execute(Path); });
  return Found == Candidates.end() ? "" : *Found;
}

static Expected<Report> explainCore(StringRef Path, Evidence From) {
  auto Contents = readFile(Path);
  if (!Contents)
    return Contents.takeError();
  Expected<Fault> F = readCore((*Contents)->getBuffer());
  if (!F)
    return F.takeError();
  std::string Nvdisasm = findNvdisasm();
  From.Nvdisasm = Nvdisasm;
  return explainFault(*F, From);
}

/// Where the process's own setting sent its core file. A name with the time in
/// it, or a pipe to a program, leads nowhere.
static std::string corePathOf(const Journal &J) {
  char Host[256] = "";
  gethostname(Host, sizeof(Host) - 1);
  const journal::Header &Head = J.header();
  std::string Path =
      join(split(J.text(Head.CoreFile), "%p"), std::to_string(Head.Process));
  return pathFrom(J.text(Head.Directory), join(split(Path, "%h"), Host));
}

static std::string whyNoCore(const Journal &J, StringRef Folder) {
  const journal::Header &Head = J.header();
  StringRef Switch = J.text(Head.CoreSwitch), File = J.text(Head.CoreFile);
  if (Switch != "1")
    return (Twine(journal::CoreSwitchVariable) + " is " +
            (Head.CoreSwitch ? "'" + Switch.str() + "'" : "not set") +
            " in the process")
        .str();
  if (Head.Profiler)
    return ("the driver writes none under a profiler, and the process has "
            "loaded " +
            sys::path::filename(J.text(Head.Profiler)))
        .str();
  if (!File.starts_with(Folder))
    return (Twine(journal::CoreFileVariable) + " is '" + File +
            "'; if it went there, give it to 'cuplumb run --core'")
        .str();
  return "the driver wrote none; it cannot under a debugger, or "
         "without room in the temporary folder";
}

Error Watcher::keep(const Journal *J, StringRef CorePath, const HostCode &Host,
                    Report &Into) const {
  std::string Stem = pathFrom(Keep, J ? std::to_string(J->header().Process)
                                      : sys::path::stem(CorePath).str());
  // Ranks on other machines, and earlier runs, may have had the same number.
  while (fs::exists(Stem + CoreExtension))
    Stem += "+";
  if (std::error_code Failure = fs::copy_file(CorePath, Stem + CoreExtension))
    return createFileError(Stem + CoreExtension, Failure);
  Into.add(1, "note: kept as " + displayPath(Stem + CoreExtension));
  if (!J)
    return Error::success();
  return joinErrors(writeFile(Stem + journal::Extension, J->contents()),
                    writeFile(Stem + SymbolsExtension, Host.save()));
}

Report Watcher::explain(const Journal *J, StringRef CorePath) {
  BumpPtrAllocator Arena;
  StringSaver Saver(Arena);
  HostCode Host(Saver);
  Evidence From = {J, Host, Saver};
  if (J && !fs::is_regular_file(CorePath))
    return explainWithoutCore("there is no core file: " + whyNoCore(*J, Folder),
                              From);
  Report R;
  if (Error E = explainCore(CorePath, From).moveInto(R))
    R = explainWithoutCore("the driver's core file cannot be read: " +
                               toString(std::move(E)),
                           From);
  if (Error E = Keep.empty() ? Error::success() : keep(J, CorePath, Host, R))
    R.add(1, "note: not kept: " + toString(std::move(E)));
  if (isWithin(CorePath, Folder))
    std::ignore = fs::remove(CorePath);
  return R;
}

std::optional<Report> Watcher::inspect(StringRef JournalPath) {
  auto Contents =
      expectedToOptional(readFile(JournalPath, /*IsVolatile=*/true));
  std::optional<Journal> J;
  if (Contents)
    J = expectedToOptional(Journal::read((*Contents)->getBuffer()));
  if (!J)
    return std::nullopt;
  // In a place of the user's, a core file may be left from an earlier run.
  std::string CorePath = corePathOf(*J);
  fs::file_status Core;
  if (!fs::status(CorePath, Core) && Core.getLastModificationTime() < Began)
    CorePath.clear();
  if (J->header().Status || (isWithin(CorePath, Folder) && fs::exists(Core)))
    return explain(&*J, CorePath);
  return std::nullopt;
}

/// Whether a journal's process has ended, or has heard of a fault.
static bool isDue(const std::string &Path) {
  int File = open(Path.c_str(), O_RDONLY | O_CLOEXEC);
  journal::Header Head = {};
  bool IsDue = flock(File, LOCK_SH | LOCK_NB) == 0 ||
               (read(File, &Head, sizeof(Head)) > 0 && Head.Status);
  close(File);
  return IsDue;
}

void Watcher::collect(bool IsLast, function_ref<void(Report)> Publish) {
  for (const std::string &Path : listDirectory(Folder)) {
    if (!Path.ends_with(journal::Extension) || !(IsLast || isDue(Path)))
      continue;
    if (std::optional<Report> R = inspect(Path))
      Publish(std::move(*R));
    // This lets a process that waits for its report go on.
    std::ignore = fs::remove(Path);
  }
  // These come from processes that did not load the recorder.
  for (const std::string &Path : listDirectory(Folder))
    if (IsLast && Path.ends_with(CoreExtension))
      Publish(explain(nullptr, Path));
}

Expected<Report> explainCoreFile(StringRef Path) {
  auto Failed = [](StringRef File, Error E) {
    return createStringError("cannot read '" + File +
                             "': " + toString(std::move(E)));
  };
  auto Beside = [&](StringRef Extension) {
    SmallString<128> Other(Path);
    sys::path::replace_extension(Other, Extension);
    return Other != Path && fs::exists(Other) ? Other.str().str() : "";
  };
  BumpPtrAllocator Arena;
  StringSaver Saver(Arena);
  HostCode Host(Saver);
  std::unique_ptr<MemoryBuffer> Contents;
  if (std::string File = Beside(SymbolsExtension); !File.empty()) {
    if (Error E = readFile(File).moveInto(Contents))
      return Failed(File, std::move(E));
    if (Error E = Host.load(Contents->getBuffer()))
      return Failed(File, std::move(E));
  }
  std::optional<Journal> J;
  if (std::string File = Beside(journal::Extension); !File.empty()) {
    if (Error E = readFile(File).moveInto(Contents))
      return Failed(File, std::move(E));
    if (Error E = Journal::read(Contents->getBuffer()).moveInto(J))
      return Failed(File, std::move(E));
  }
  Expected<Report> R = explainCore(Path, {J ? &*J : nullptr, Host, Saver});
  if (!R)
    return Failed(Path, R.takeError());
  return R;
}

} // namespace cuplumb::fault
