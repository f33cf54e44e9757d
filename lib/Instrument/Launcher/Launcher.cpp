#include "cuplumb/Instrument/Launcher/Launcher.h"
#include "cuplumb/Instrument/Launcher/Tools.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/StringSaver.h"
#include <csignal>

using namespace llvm;

namespace cuplumb::instrument {

static void setVariable(const Twine &Name, const Twine &Value) {
  setenv(Name.str().c_str(), Value.str().c_str(), /*overwrite=*/1);
}

/// The compiler, then Added, then the user's arguments, which so have the last
/// word.
static std::vector<StringRef> commandWith(const Launch &L,
                                          ArrayRef<StringRef> Added) {
  std::vector<StringRef> Command = L.Command;
  Command.insert(Command.begin() + 1, Added.begin(), Added.end());
  return Command;
}

/// Calls Compile with a folder that holds the stand-ins.
static Expected<int>
withStandIns(const Launch &L, function_ref<Expected<int>(StringRef)> Compile) {
  SmallString<128> Folder;
  std::error_code Code = sys::fs::createUniqueDirectory("cuplumb", Folder);
  for (StringRef Tool : {"cicc", "ptxas"})
    if (!Code)
      Code = sys::fs::create_link(L.Self, Folder + "/" + Tool);
  if (Code)
    return createStringError("cannot create a temporary folder: " +
                             Code.message());
  setVariable(variable::Folder, Folder);
  setVariable(variable::Options, join(L.Chosen.names(), " "));
  // Ctrl-C reaches the compiler too, and the folder is removed once it stops.
  std::signal(SIGINT, [](int) {});
  Expected<int> Status = Compile(Folder);
  if (std::error_code Code = sys::fs::remove_directories(Folder))
    warn("cannot remove '" + Folder + "': " + Code.message());
  return Status;
}

/// nvcc.profile would put the toolkit's own tools first. A dry run shows what
/// it sets, and nvcc takes the same from the environment when it has no
/// profile. Returns whether any step makes or assembles PTX.
static bool adoptProfile(StringRef DryRun) {
  SmallVector<std::pair<StringRef, StringRef>> Settings;
  bool HasDeviceCode = false;
  for (StringRef Line : split(DryRun, '\n')) {
    if (!Line.consume_front("#$ "))
      continue;
    auto [Name, Value] = Line.split('=');
    if (all_of(Name, [](char C) { return isAlnum(C) || C == '_'; }))
      Settings.emplace_back(Name, Value);
    StringRef Tool = sys::path::filename(Line.split(' ').first.trim('"'));
    HasDeviceCode |= Tool == "cicc" || Tool == "ptxas";
  }
  if (HasDeviceCode)
    for (auto [Name, Value] : Settings)
      setVariable(Name, Value);
  return HasDeviceCode;
}

static Error findTool(StringRef Name, ArrayRef<StringRef> Folders,
                      const char *Variable) {
  ErrorOr<std::string> Path = sys::findProgramByName(Name, Folders);
  if (!Path)
    return createStringError("cannot find nvcc's '" + Name + "'");
  setVariable(Variable, *Path);
  return Error::success();
}

Expected<int> launchNvcc(const Launch &L) {
  Expected<Captured> DryRun = capture(commandWith(L, {"--dryrun"}));
  if (!DryRun)
    return DryRun.takeError();
  if (DryRun->Status != 0 || !adoptProfile(DryRun->Messages))
    return run(L.Command);

  std::optional<std::string> CiccFolder = sys::Process::GetEnv("CICC_PATH");
  SmallVector<StringRef> CiccFolders;
  if (CiccFolder)
    CiccFolders.push_back(*CiccFolder);
  if (Error E = findTool("cicc", CiccFolders, variable::Cicc))
    return E;
  if (Error E = findTool("ptxas", {}, variable::Ptxas))
    return E;

  return withStandIns(L, [&](StringRef Folder) {
    setVariable("CICC_PATH", Folder);
    setVariable("PATH",
                Folder + ":" + sys::Process::GetEnv("PATH").value_or(""));
    SmallVector<StringRef> Added = {"--dont-use-profile"};
    std::optional<std::string> Libdevice =
        sys::Process::GetEnv("NVVMIR_LIBRARY_DIR");
    if (Libdevice)
      Added.append({"--libdevice-directory", *Libdevice});
    return run(commandWith(L, Added));
  });
}

/// The ptxas among the commands that `clang -###` lists, if there is one.
static std::optional<StringRef> findPtxas(StringRef Listing,
                                          StringSaver &Saver) {
  for (StringRef Line : split(Listing, '\n')) {
    SmallVector<const char *> Words;
    cl::TokenizeGNUCommandLine(Line, Saver, Words);
    if (Line.starts_with(" \"") &&
        sys::path::filename(Words.front()) == "ptxas")
      return Words.front();
  }
  return std::nullopt;
}

Expected<int> launchClang(const Launch &L, StringRef PassModule,
                          StringRef CastsModule) {
  BumpPtrAllocator Arena;
  StringSaver Saver(Arena);
  // A link step has no use for these, and must not warn of that.
  SmallVector<StringRef> Added = {
      "--start-no-unused-arguments", Saver.save("-fpass-plugin=" + PassModule),
      Saver.save("-fplugin=" + CastsModule), "-gline-tables-only"};
  if (L.Chosen.Host)
    Added.append({"-Xclang", "-plugin-arg-cuplumb-casts", "-Xclang", "host"});
  for (StringRef Name : L.Chosen.names())
    Added.append(
        {"-Xclang", "-mllvm", "-Xclang", Saver.save("-cuplumb-" + Name)});
  Added.push_back("--end-no-unused-arguments");

  Expected<Captured> Listing = capture(commandWith(L, {"-###"}));
  if (!Listing)
    return Listing.takeError();
  std::optional<StringRef> Ptxas = findPtxas(Listing->Messages, Saver);
  if (!Ptxas)
    return run(commandWith(L, Added));
  ErrorOr<std::string> Path = sys::findProgramByName(*Ptxas);
  setVariable(variable::Ptxas, Path ? *Path : *Ptxas);
  return withStandIns(L, [&](StringRef Folder) {
    Added.push_back(Saver.save("--ptxas-path=" + Folder + "/ptxas"));
    return run(commandWith(L, Added));
  });
}

} // namespace cuplumb::instrument
