#include "cuplumb/Driver/Commands/Torch.h"
#include "cuplumb/Driver/Commands/Python.h"
#include "cuplumb/Driver/Commands/SetupScript.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

using namespace llvm;

namespace cuplumb {

bool isTorchHeader(StringRef Name) {
  return is_contained({"torch", "ATen", "c10", "THC"}, Name.split('/').first);
}

bool isStableTorchHeader(StringRef Name) {
  return Name.starts_with("torch/csrc/stable/") ||
         Name.starts_with("torch/csrc/inductor/aoti_torch/");
}

/// The module of torch's package that builds extensions.
static constexpr char BuilderModule[] = "/utils/cpp_extension.py";

bool isOfInstalledTorch(StringRef Folder) {
  for (; !Folder.empty(); Folder = sys::path::parent_path(Folder))
    if (sys::path::filename(Folder) == "include" &&
        sys::fs::exists(sys::path::parent_path(Folder) + BuilderModule))
      return true;
  return false;
}

const Torch *Torch::installed() {
  static const std::optional<Torch> Found = []() -> std::optional<Torch> {
    std::optional<PythonPackage> Package = findPythonPackage("torch");
    if (!Package)
      return std::nullopt;
    Torch Result;
    Result.Directory = Package->Directory;
    Result.PythonHeaders = Package->PythonHeaders;
    // Both change from release to release.
    std::string Builder =
        expectedToOptional(readTextFile(Result.Directory + BuilderModule))
            .value_or("");
    if (StringRef Year =
            StringRef(Builder).split("-std=c++").second.take_while(isDigit);
        !Year.empty())
      Result.Standard = ("c++" + Year).str();
    Result.NvccMacros = namesAfter("-D", StringRef(Builder)
                                             .split("COMMON_NVCC_FLAGS = [")
                                             .second.split(']')
                                             .first);
    return Result;
  }();
  return Found ? &*Found : nullptr;
}

void Torch::addHeaders(CompileFlags &Flags) const {
  std::string Include = pathFrom(Directory, "include");
  append_values(Flags.SystemIncludeDirectories, Include,
                pathFrom(Include, "torch/csrc/api/include"), PythonHeaders);
  // A build for the CPU has CUDA's headers but for this generated one.
  if (!sys::fs::exists(Include + "/c10/cuda/impl/cuda_cmake_macros.h"))
    Flags.Options.emplace_back("-DC10_CUDA_NO_CMAKE_CONFIGURE_FILE");
  // They only fill the toolkit's gaps, since they may be of another version.
  for (const std::string &Library :
       listDirectory(sys::path::parent_path(Directory) + "/nvidia"))
    if (sys::fs::exists(Library + "/include"))
      Flags.Options.push_back("-idirafter" + Library + "/include");
}

/// The newest in a list like "8.0;8.6 9.0a+PTX". Names of families are passed
/// over.
static std::optional<Architecture> listedArchitecture() {
  std::string List = sys::Process::GetEnv("TORCH_CUDA_ARCH_LIST").value_or("");
  erase(List, '.');
  SmallVector<StringRef> Items;
  SplitString(List, Items, "; ");
  std::optional<Architecture> Newest;
  for (StringRef Item : Items)
    Newest = std::max(
        Newest, expectedToOptional(Architecture::parse(Item.split('+').first)));
  return Newest;
}

std::optional<Architecture> extensionArchitecture(StringRef File) {
  std::optional<ExtensionFlags> Script = extensionFlagsFor(File);
  if (!Script)
    return std::nullopt;
  // A script that names only old ones often computes the rest.
  if (Script->Arch && Architecture() < *Script->Arch)
    return Script->Arch;
  return listedArchitecture();
}

void Torch::addBuildFlags(StringRef File, Language Lang,
                          CompileFlags &Flags) const {
  if (Flags.Standard.empty())
    Flags.Standard = Standard;
  std::vector<std::string> Macros = {"-DTORCH_API_INCLUDE_EXTENSION_H",
                                     "-DTORCH_EXTENSION_NAME=extension"};
  if (Lang == Language::Cuda) {
    std::vector<std::string> Undone =
        extensionFlagsFor(File).value_or(ExtensionFlags()).Undefined;
    for (const std::string &Macro : NvccMacros)
      if (!is_contained(Undone, Macro))
        Macros.push_back("-D" + Macro);
  }
  Flags.Options.insert(Flags.Options.begin(), Macros.begin(), Macros.end());
}

} // namespace cuplumb
