#include "cuplumb/Driver/Commands/ClangCommand.h"
#include "cuplumb/Driver/Commands/Torch.h"
#include "clang/Basic/OffloadArch.h"
#include "clang/Driver/CreateInvocationFromArgs.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "clang/Frontend/TextDiagnosticBuffer.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cuplumb {

using Words = std::vector<std::string>;

/// Clang makes errors of these warnings; nvcc and GCC accept the code.
static constexpr const char *Leniencies[] = {
    "-Wno-c++11-narrowing",
    "-Wno-missing-template-arg-list-after-template-kw",
    "-Wno-invalid-constexpr",
    "-Wno-invalid-specialization",
    "-Wno-register",
    "-Wno-reserved-user-defined-literal",
    "-Wno-non-pod-varargs",
    "-Wno-unknown-warning-option"};

/// The newest architecture that Clang knows and that is not newer than Arch.
static Architecture knownToClang(Architecture Arch) {
  auto IsKnown = [&] {
    return clang::StringToOffloadArch(Arch.name()) !=
           clang::OffloadArch::UNKNOWN;
  };
  if (!IsKnown())
    Arch.Suffix = 0;
  while (!IsKnown())
    --Arch.Number;
  return Arch;
}

static void addCudaOptions(Words &Out, const Unit &U, Side S,
                           const Toolkit &Cuda) {
  Architecture Arch = U.Flags.Arch.value_or(Architecture());
  // Clang's own search wants a whole toolkit, of a version that it knows. The
  // SDK version selects the launch protocol, which CUDA 12 and 13 share.
  append_values(Out,
                S == Side::Host ? "--cuda-host-only" : "--cuda-device-only",
                "--cuda-gpu-arch=" + knownToClang(Arch).name(), "-nocudainc",
                "-nocudalib", "--cuda-path=/nonexistent", "-fuse-cuid=none",
                "--cuda-feature=+ptx88", "-Xclang", "-target-sdk-version=12.9",
                "-Wno-unknown-cuda-version", "-fgnu-keywords");
  auto Define = [&](StringRef Name, unsigned Value) {
    Out.push_back(formatv("-D{0}={1}", Name, Value));
  };
  // Libraries test these. __NVCC__ stays undefined, as it would make them use
  // built-ins that only nvcc has.
  Define("__CUDACC_VER_MAJOR__", Cuda.Major);
  Define("__CUDACC_VER_MINOR__", Cuda.Minor);
  Define("__CUDACC_VER_BUILD__", 0);
  Define("__CUDACC_EXTENDED_LAMBDA__", 1);
  Define("__CUDACC_RELAXED_CONSTEXPR__", 1);
  // Cooperative groups would keep their clusters for nvcc alone.
  Define("_CG_CLUSTER_INTRINSICS_AVAILABLE", 1);
  if (S == Side::Device && Arch.Suffix)
    Define("__CUDA_ARCH_FAMILY_SPECIFIC__", Arch.Number * 10);
  if (S == Side::Device && Arch.Suffix == 'a')
    Define("__CUDA_ARCH_SPECIFIC__", Arch.Number * 10);
  append_range(Out, U.Flags.CudaOptions);
}

Expected<const Toolkit *> CommandBuilder::toolkitFor(const Unit &U) {
  const CompileFlags &Flags = U.Flags;
  auto [Slot, IsNew] = Toolkits.try_emplace(join_items(
      '\n', Flags.CudaPath, Flags.Nvcc, join(Flags.IncludeDirectories, "\n"),
      join(Flags.SystemIncludeDirectories, "\n")));
  bool IsNeeded = U.Lang == Language::Cuda || !Flags.CudaPath.empty();
  if (IsNew || (IsNeeded && !Slot->second))
    if (Error E = findToolkit(Flags).moveInto(Slot->second)) {
      if (IsNeeded)
        return E;
      consumeError(std::move(E));
    }
  return Slot->second ? &*Slot->second : nullptr;
}

static StringRef languageName(Language Lang) {
  return Lang == Language::Cuda ? "cuda" : Lang == Language::C ? "c" : "c++";
}

Expected<Words> CommandBuilder::driverOptions(const Unit &U, Side S) {
  const Toolkit *Cuda = nullptr;
  if (Error E = toolkitFor(U).moveInto(Cuda))
    return E;
  const CompileFlags &Flags = U.Flags;
  // With a limit on errors, Clang stops instantiating templates.
  Words Out = {"-x", languageName(U.Lang).str(), "-ferror-limit=0"};
  append_range(Out, Leniencies);
  if (!Flags.Standard.empty() &&
      StringRef(Flags.Standard).contains("++") == (U.Lang != Language::C))
    Out.push_back("-std=" + Flags.Standard);
  auto [Gcc, IsNew] = GccInstallations.try_emplace(Flags.HostCompiler);
  if (IsNew)
    Gcc->second = findGccInstallation(Flags.HostCompiler);
  if (Gcc->second && none_of(Flags.Options, [](StringRef Option) {
        return Option.starts_with("--gcc-") || Option.starts_with("--target") ||
               Option.starts_with("--sysroot");
      }))
    Out.push_back("--gcc-install-dir=" + *Gcc->second);

  if (U.Lang == Language::Cuda) {
    addCudaOptions(Out, U, S, *Cuda);
    append_values(Out, "-include", DialectDirectory + "/nvcc.h");
  }
  append_range(Out, Flags.Options);

  // The toolkit comes last and counts as a system folder, however the command
  // names it. Naming /usr/include would break #include_next.
  ArrayRef<std::string> ToolkitFolders;
  if (Cuda)
    ToolkitFolders = Cuda->IncludeDirectories;
  // So do torch's, which an extension's build names with -I. As the user's own
  // code, pybind11 and ATen would take minutes to analyse.
  auto AddFolders = [&](StringRef Option, ArrayRef<std::string> Folders,
                        ArrayRef<std::string> Except) {
    for (const std::string &Folder : Folders)
      if (Folder != "/usr/include" && !is_contained(Except, Folder))
        append_values(Out,
                      isOfInstalledTorch(Folder) ? "-isystem" : Option.str(),
                      Folder);
  };
  AddFolders("-iquote", Flags.QuoteDirectories, ToolkitFolders);
  AddFolders("-I", Flags.IncludeDirectories, ToolkitFolders);
  AddFolders("-isystem", Flags.SystemIncludeDirectories, ToolkitFolders);
  AddFolders("-isystem", ToolkitFolders, {});
  AddFolders("-idirafter", Flags.LateDirectories, {});
  for (const std::string &Prefix : Flags.LatePrefixes)
    Out.push_back("--no-system-header-prefix=" + Prefix);
  append_values(Out, "-idirafter", DialectDirectory + "/fallback");
  return Out;
}

Expected<Words> frontendArguments(ArrayRef<std::string> Options) {
  static const std::string Resources =
      "-resource-dir=" + findResourceDirectory();
  std::vector<const char *> Command = {"/usr/bin/clang",
                                       "--no-default-config",
                                       "-fsyntax-only",
                                       "-Wno-everything",
                                       "-fno-spell-checking",
                                       "-ffile-compilation-dir=/",
                                       "--rocm-path=/nonexistent",
                                       Resources.c_str()};
  for (const std::string &Option : Options)
    Command.push_back(Option.c_str());
  Command.push_back("input");

  clang::DiagnosticOptions DiagnosticOptions;
  clang::TextDiagnosticBuffer Messages;
  Words Arguments;
  clang::CreateInvocationOptions Creation;
  Creation.Diags = makeIntrusiveRefCnt<clang::DiagnosticsEngine>(
      clang::DiagnosticIDs::create(), DiagnosticOptions, &Messages,
      /*ShouldOwnClient=*/false);
  Creation.CC1Args = &Arguments;
  bool Created = clang::createInvocation(Command, Creation) != nullptr;
  if (Messages.err_begin() != Messages.err_end())
    return createStringError(Messages.err_begin()->second);
  if (!Created)
    return createStringError("Clang does not accept its flags");
  return Arguments;
}

} // namespace cuplumb
