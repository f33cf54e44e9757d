#include "Modules.h"
#include "cuplumb/Driver/Files.h"
#include "cuplumb/Report/Capture.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace cuplumb {

Expected<std::string> findInstalled(const Twine &Part) {
  std::string Path = pathFrom(sys::path::parent_path(programDirectory()), Part);
  if (!sys::fs::exists(Path))
    return createStringError("this installation lacks '" + Path + "'");
  return Path;
}

Expected<std::string> findModule(StringRef Name) {
  return findInstalled("lib/cuplumb/cuplumb-" + Name + ".so");
}

Error checkCanLoadModules(StringRef Program) {
  Expected<std::string> Banner = captureOutput({Program, "--version"});
  if (!Banner)
    return Banner.takeError();
  SmallVector<StringRef, 3> Groups;
  bool IsLLVM = Regex("(clang|LLVM) version ([0-9]+)").match(*Banner, &Groups);
  if (IsLLVM && Groups[2] == std::to_string(LLVM_VERSION_MAJOR))
    return Error::success();
  return createStringError(
      formatv("cuplumb's modules load only into LLVM {0}, but '{1}' is {2}",
              LLVM_VERSION_MAJOR, Program,
              IsLLVM ? "from LLVM " + Groups[2].str() : "not built on LLVM"));
}

} // namespace cuplumb
