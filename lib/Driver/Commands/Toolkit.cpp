#include "cuplumb/Driver/Commands/Toolkit.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/VersionTuple.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;
using sys::path::filename;
using sys::path::parent_path;

namespace cuplumb {

using Paths = std::vector<std::string>;

static std::string environment(StringRef Name) {
  return sys::Process::GetEnv(Name).value_or("");
}

static bool holds(StringRef Directory, StringRef File) {
  return sys::fs::exists(pathFrom(Directory, File));
}

/// The toolkit whose runtime headers are in Include, if it is whole.
static std::optional<Toolkit> toolkitWithHeaders(StringRef Include) {
  auto Api = MemoryBuffer::getFile(pathFrom(Include, "cuda_runtime_api.h"));
  if (!Api)
    return std::nullopt;
  unsigned Version = 0;
  StringRef Text = (*Api)->getBuffer().split("#define CUDART_VERSION").second;
  if (Text.ltrim().consumeInteger(10, Version))
    return std::nullopt;

  std::string Real = realPath(Include);
  Paths Directories = {Real};
  // The wheels of CUDA 12 have a folder each: nvidia/cuda_runtime/include,
  // nvidia/cuda_nvcc/include and so on.
  if (StringRef Package = parent_path(Real);
      filename(Package) == "cuda_runtime")
    for (const std::string &Sibling : listDirectory(parent_path(Package)))
      if (Sibling != Package && filename(Sibling) != "cu13" &&
          holds(Sibling, "include"))
        Directories.push_back(pathFrom(Sibling, "include"));
  if (none_of(Directories,
              [](StringRef D) { return holds(D, "crt/host_defines.h"); }))
    return std::nullopt;
  if (holds(Real, "cccl"))
    Directories.push_back(pathFrom(Real, "cccl"));
  return Toolkit{Directories, Version / 1000, Version % 1000 / 10};
}

static std::optional<Toolkit> toolkitAt(StringRef Root) {
  if (Root.empty())
    return std::nullopt;
  Paths Candidates = {pathFrom(Root, "include"), pathFrom(Root, "cu13/include"),
                      pathFrom(Root, "cuda_runtime/include")};
  for (const std::string &Target : listDirectory(Root + "/targets"))
    Candidates.push_back(pathFrom(Target, "include"));
  for (const std::string &Include : Candidates)
    if (std::optional<Toolkit> Found = toolkitWithHeaders(Include))
      return Found;
  return std::nullopt;
}

static std::string rootOfNvcc(StringRef Nvcc) {
  std::string Path = Nvcc.empty() ? "" : findProgram(Nvcc);
  return Path.empty() ? "" : parent_path(parent_path(realPath(Path))).str();
}

/// The `nvidia` folders of the Python environments in sight.
static Paths wheelRoots() {
  StringRef Prefix = parent_path(programDirectory());
  Paths Roots = {pathFrom(parent_path(Prefix), "nvidia")};
  std::string Python = findProgram("python3");
  for (const std::string &Environment :
       {Prefix.str(), environment("VIRTUAL_ENV"), environment("CONDA_PREFIX"),
        parent_path(parent_path(Python)).str(),
        environment("HOME") + "/.local"})
    if (!Environment.empty())
      for (const std::string &Folder : listDirectory(Environment + "/lib"))
        if (filename(Folder).starts_with("python"))
          append_values(Roots, Folder + "/site-packages/nvidia",
                        Folder + "/dist-packages/nvidia");
  return Roots;
}

Expected<Toolkit> findToolkit(const CompileFlags &Flags) {
  if (!Flags.CudaPath.empty()) {
    if (std::optional<Toolkit> Found = toolkitAt(Flags.CudaPath))
      return *Found;
    return createStringError("'" + Flags.CudaPath +
                             "', given as --cuda-path, holds no CUDA headers");
  }
  for (const std::string &Include : concat<const std::string>(
           Flags.IncludeDirectories, Flags.SystemIncludeDirectories))
    if (std::optional<Toolkit> Found = toolkitWithHeaders(Include))
      return *Found;
  for (const std::string &Root : std::initializer_list<std::string>{
           rootOfNvcc(Flags.Nvcc), environment("CUDA_HOME"),
           environment("CUDA_PATH"), environment("CUDA_ROOT"),
           environment("CUDAToolkit_ROOT"), rootOfNvcc(environment("CUDACXX")),
           rootOfNvcc("nvcc"), environment("CONDA_PREFIX")})
    if (std::optional<Toolkit> Found = toolkitAt(Root))
      return *Found;
  // A whole toolkit comes before wheels, as it has the libraries' headers too.
  Paths Roots = {"/usr/local/cuda", "/opt/cuda", "/usr"};
  append_range(Roots, wheelRoots());
  for (const std::string &Root : Roots)
    if (std::optional<Toolkit> Found = toolkitAt(Root))
      return *Found;
  return createStringError(
      "found no CUDA headers; set CUDA_HOME to a toolkit, or run 'pip install "
      "nvidia-cuda-runtime nvidia-cuda-crt nvidia-cuda-cccl'");
}

std::optional<std::string> findGccInstallation(StringRef HostCompiler) {
  std::string Program =
      sys::fs::is_directory(HostCompiler)
          ? pathFrom(HostCompiler, "g++")
          : findProgram(HostCompiler.empty() ? "g++" : HostCompiler);
  if (Program.empty())
    return std::nullopt;
  Program = realPath(Program);
  StringRef Name = filename(Program);
  if (Name.contains("clang"))
    return std::nullopt;
  StringRef Prefix = parent_path(parent_path(Program));
  VersionTuple Wanted;
  // A prefix other than the system's holds a single GCC.
  if (Wanted.tryParse(Name.rsplit('-').second) && Prefix == "/usr")
    return std::nullopt;

  Triple::ArchType Host = Triple(sys::getProcessTriple()).getArch();
  for (StringRef Library : {"/lib/gcc", "/lib64/gcc"})
    for (const std::string &Target : listDirectory(Prefix + Library))
      for (const std::string &Folder : listDirectory(Target))
        if (VersionTuple Version;
            Triple(filename(Target)).getArch() == Host &&
            !Version.tryParse(filename(Folder)) &&
            (Wanted.empty() || Version.getMajor() == Wanted.getMajor()) &&
            holds(Folder, "crtbegin.o"))
          return Folder;
  return std::nullopt;
}

std::string findResourceDirectory() {
  std::string Bundled =
      pathFrom(parent_path(programDirectory()), "lib/cuplumb/clang");
  return holds(Bundled, "include") ? Bundled : CUPLUMB_CLANG_RESOURCE_DIR;
}

} // namespace cuplumb
