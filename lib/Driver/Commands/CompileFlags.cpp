#include "cuplumb/Driver/Commands/CompileFlags.h"
#include "cuplumb/Driver/Commands/NvccOptions.h"
#include "clang/Options/Options.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace clang::options;

namespace cuplumb {

namespace {

/// Whose spellings the words are in.
enum class Syntax { Nvcc, Host, Either };

/// Options of GCC and Clang that change the AST and are kept as they are.
constexpr ID KeptOptions[] = {OPT_nostdinc,
                              OPT_nostdincxx,
                              OPT_stdlib_EQ,
                              OPT_pthread,
                              OPT_march_EQ,
                              OPT_m_x86_Features_Group,
                              OPT_target,
                              OPT_gcc_toolchain,
                              OPT_gcc_install_dir_EQ,
                              OPT_fexceptions,
                              OPT_fno_exceptions,
                              OPT_frtti,
                              OPT_fno_rtti,
                              OPT_fsigned_char,
                              OPT_funsigned_char,
                              OPT_fchar8__t,
                              OPT_fno_char8__t,
                              OPT_fms_extensions,
                              OPT_fshort_enums,
                              OPT_fshort_wchar,
                              OPT_fpack_struct,
                              OPT_fpack_struct_EQ,
                              OPT_ftemplate_depth_EQ,
                              OPT_fconstexpr_depth_EQ,
                              OPT_fbracket_depth_EQ,
                              OPT_fconstexpr_steps_EQ,
                              OPT_fno_operator_names,
                              OPT_fno_access_control,
                              OPT_faligned_allocation,
                              OPT_fdeclspec};

class FlagReader {
public:
  FlagReader(StringRef Directory, CompileFlags &Flags)
      : Directory(Directory), Flags(Flags) {}

  Error read(ArrayRef<std::string> Words, Syntax S);

private:
  Error readOptionsFile(StringRef Path, Syntax S);
  Error applyNvccOption(const NvccArgument &Argument, Syntax S);
  Error applyNvccItem(StringRef Name, StringRef Item, Syntax S);
  /// Returns how many words it took.
  Expected<unsigned> readHostOption(ArrayRef<std::string> Words, Syntax S);
  Error applyHostOption(const opt::Arg &Argument, const opt::ArgList &List,
                        Syntax S);
  Error addArchitectures(StringRef Names);
  void define(StringRef Macro);
  void preInclude(StringRef Option, StringRef File);
  void setLanguage(StringRef Name);

  std::string absolute(StringRef Path) const {
    return realPath(pathFrom(Directory, Path.trim('"')));
  }

  StringRef Directory;
  CompileFlags &Flags;
  std::vector<std::string> OpenOptionsFiles;
};

} // namespace

Error FlagReader::read(ArrayRef<std::string> Words, Syntax S) {
  while (!Words.empty()) {
    StringRef Word = Words.front();
    unsigned Taken = 1;
    // CMake passes the header of a precompiled header as `-Xclang -include
    // -Xclang FILE`.
    if (Word == "-Xclang" && Words.size() > 3 && Words[1] == "-include") {
      preInclude("-include", Words[3]);
      Taken = 4;
    } else if (Word.consume_front("@")) {
      if (Error E = readOptionsFile(Word, S))
        return E;
    } else if (auto Argument =
                   S == Syntax::Host ? std::nullopt : matchNvccOption(Words)) {
      if (Argument->TakesValue && !Argument->Value)
        return createStringError("option '" + Word + "' needs a value");
      if (Error E = applyNvccOption(*Argument, S))
        return E;
      Taken = Argument->Size;
    } else if (Word.starts_with("-")) {
      if (Error E = readHostOption(Words, S).moveInto(Taken))
        return E;
    }
    Words = Words.drop_front(Taken);
  }
  return Error::success();
}

Error FlagReader::readOptionsFile(StringRef Path, Syntax S) {
  std::string File = absolute(Path);
  if (is_contained(OpenOptionsFiles, File))
    return createStringError("options file '" + File + "' includes itself");
  Expected<std::string> Text = readTextFile(File);
  if (!Text)
    return createStringError("cannot read options file '" + File +
                             "': " + toString(Text.takeError()));
  OpenOptionsFiles.push_back(File);
  Error Result = read(splitWords(withoutByteOrderMark(*Text)), S);
  OpenOptionsFiles.pop_back();
  return Result;
}

Error FlagReader::applyNvccOption(const NvccArgument &Argument, Syntax S) {
  StringRef Name = Argument.Name;
  StringRef Value = Argument.Value.value_or("");
  if (Name == "generate-code") {
    size_t Start = Value.find("arch=");
    return addArchitectures(Value.substr(Start).substr(5).split(',').first);
  }
  if (Name == "gpu-architecture")
    return addArchitectures(Value);

  if (Name == "x")
    setLanguage(Value);
  else if (Name == "std")
    Flags.Standard = Value;
  else if (Name == "compiler-bindir")
    Flags.HostCompiler = Value.contains('/') ? absolute(Value) : Value.str();
  else if (Name == "ftemplate-depth")
    Flags.Options.push_back(("-ftemplate-depth=" + Value).str());
  else if (Name == "no-exceptions")
    Flags.Options.emplace_back("-fno-exceptions");
  else if (Name == "device-debug")
    Flags.CudaOptions.emplace_back("-D__CUDACC_DEBUG__");
  else if (Name == "extensible-whole-program")
    Flags.CudaOptions.emplace_back("-D__CUDACC_EWP__");
  else if (Name == "default-stream" && Value == "per-thread")
    define("CUDA_API_PER_THREAD_DEFAULT_STREAM=1");
  else if (Name == "device-c" ||
           (Name == "relocatable-device-code" && Value == "true"))
    append_values(Flags.CudaOptions, "-fgpu-rdc", "-D__CUDACC_RDC__");
  // Users who write -DPAIR=1,2 mean one macro, as Clang does.
  else if (Name == "define-macro" && S == Syntax::Either &&
           !Value.contains("\\,"))
    define(Value);
  else
    for (const std::string &Item : splitNvccList(Value))
      if (Error E = applyNvccItem(Name, Item, S))
        return E;
  return Error::success();
}

Error FlagReader::applyNvccItem(StringRef Name, StringRef Item, Syntax S) {
  if (Name == "options-file")
    return readOptionsFile(Item, S);
  if (Name == "compiler-options") {
    // -Xcompiler=-Wl,-rpath and its like may leave half an option.
    consumeError(read(splitWords(Item.trim('"')), Syntax::Host));
  } else if (Name == "include-path") {
    Flags.IncludeDirectories.push_back(absolute(Item));
  } else if (Name == "system-include") {
    Flags.SystemIncludeDirectories.push_back(absolute(Item));
  } else if (Name == "pre-include") {
    preInclude("-include", Item);
  } else if (Name == "define-macro") {
    define(Item);
  } else if (Name == "undefine-macro") {
    Flags.Options.push_back(("-U" + Item).str());
  }
  return Error::success();
}

Expected<unsigned> FlagReader::readHostOption(ArrayRef<std::string> Words,
                                              Syntax S) {
  SmallVector<const char *> Pointers;
  for (const std::string &Word : Words.take_front(4))
    Pointers.push_back(Word.c_str());
  opt::InputArgList List(Pointers.begin(), Pointers.end());
  const opt::OptTable &Table = clang::getDriverOptTable();
  unsigned Taken = 0;
  std::unique_ptr<opt::Arg> Argument =
      Table.ParseOneArg(List, Taken, opt::Visibility(ClangOption));
  if (!Argument)
    return createStringError("option '" + Words.front() + "' needs a value");
  if (S == Syntax::Either && Argument->getOption().matches(OPT_UNKNOWN))
    return createStringError("unknown compiler option '" + Words.front() + "'");
  if (Error E = applyHostOption(*Argument, List, S))
    return E;
  return Taken;
}

Error FlagReader::applyHostOption(const opt::Arg &Argument,
                                  const opt::ArgList &List, Syntax S) {
  const opt::Option &Option = Argument.getOption();
  StringRef Value = Argument.getNumValues() ? Argument.getValue() : "";
  switch (Option.getID()) {
  case OPT_offload_arch_EQ:
    return addArchitectures(join(Argument.getValues(), ","));
  case OPT_x:
    setLanguage(Value);
    break;
  case OPT_std_EQ:
    Flags.Standard = Value;
    break;
  case OPT_D:
    define(Value);
    break;
  case OPT_U:
    Flags.Options.push_back(("-U" + Value).str());
    break;
  case OPT_I:
  case OPT_iquote:
    Flags.IncludeDirectories.push_back(absolute(Value));
    break;
  case OPT_isystem:
    Flags.SystemIncludeDirectories.push_back(absolute(Value));
    break;
  case OPT_idirafter:
    Flags.Options.push_back("-idirafter" + absolute(Value));
    break;
  case OPT__sysroot_EQ:
    Flags.Options.push_back("--sysroot=" + absolute(Value));
    break;
  case OPT_include:
    preInclude("-include", Value);
    break;
  case OPT_imacros:
    preInclude("-imacros", Value);
    break;
  case OPT_cuda_path_EQ:
    // A command may have been recorded on another machine.
    if (S == Syntax::Either || sys::fs::exists(absolute(Value)))
      Flags.CudaPath = absolute(Value);
    break;
  case OPT_fgpu_rdc:
    append_values(Flags.CudaOptions, "-fgpu-rdc", "-D__CUDACC_RDC__");
    break;
  // With its pragmas ignored, a parallel region stays plain code to analyse.
  case OPT_fopenmp:
  case OPT_fopenmp_EQ:
    define("_OPENMP=201511");
    break;
  default:
    if (any_of(KeptOptions, [&](ID Kept) { return Option.matches(Kept); })) {
      opt::ArgStringList Rendered;
      Argument.render(List, Rendered);
      append_range(Flags.Options, Rendered);
    }
  }
  return Error::success();
}

Error FlagReader::addArchitectures(StringRef Names) {
  for (StringRef Name : split(Names, ',')) {
    if (is_contained({"native", "all", "all-major"}, Name))
      continue;
    Expected<Architecture> Arch = Architecture::parse(Name.trim('"'));
    if (!Arch)
      return Arch.takeError();
    Flags.addArchitecture(*Arch);
  }
  return Error::success();
}

void FlagReader::define(StringRef Macro) {
  // Programs state their alignment contracts with assert.
  if (Macro.split('=').first != "NDEBUG")
    Flags.Options.push_back(("-D" + Macro).str());
}

void FlagReader::preInclude(StringRef Option, StringRef File) {
  // The compiler looks in its working directory, then on the include path.
  std::string Path = absolute(File);
  append_values(Flags.Options, Option.str(),
                sys::fs::exists(Path) ? Path : File.str());
}

void FlagReader::setLanguage(StringRef Name) {
  Flags.Lang = StringSwitch<std::optional<Language>>(Name)
                   .Cases({"cu", "cuda"}, Language::Cuda)
                   .Case("c++", Language::CXX)
                   .Case("c", Language::C)
                   .Default(Flags.Lang);
}

static bool isLauncher(StringRef Word) {
  return Word.contains('=') ||
         is_contained({"ccache", "sccache", "buildcache", "distcc", "icecc",
                       "env", "cuplumb", "instrument"},
                      sys::path::filename(Word));
}

Error readCommand(ArrayRef<std::string> Command, StringRef Directory,
                  CompileFlags &Flags) {
  auto Locate = [&](StringRef Program) {
    return Program.contains('/') ? pathFrom(Directory, Program) : Program.str();
  };
  const std::string *Nvcc = find_if(Command, [](StringRef Word) {
    return !Word.starts_with("-") && !Word.contains('=') &&
           is_contained({"nvcc", "nvcc.exe", "nvcc_wrapper"},
                        sys::path::filename(Word));
  });
  FlagReader Reader(Directory, Flags);
  if (Nvcc != Command.end()) {
    Flags.Nvcc = Locate(*Nvcc);
    return Reader.read({Nvcc + 1, Command.end()}, Syntax::Nvcc);
  }
  Command = Command.drop_while(isLauncher);
  if (Command.empty())
    return Error::success();
  Flags.HostCompiler = Locate(Command.front());
  // A script that wraps nvcc may have any name.
  bool SpeaksNvcc = any_of(Command, [](StringRef Word) {
    return is_contained({"-gencode", "--generate-code", "-arch", "-Xcompiler",
                         "--options-file", "-forward-unknown-to-host-compiler"},
                        Word.split('=').first);
  });
  return Reader.read(Command.drop_front(),
                     SpeaksNvcc ? Syntax::Nvcc : Syntax::Host);
}

Error readUserFlags(ArrayRef<std::string> Words, StringRef Directory,
                    CompileFlags &Flags) {
  return FlagReader(Directory, Flags).read(Words, Syntax::Either);
}

bool isCompilerFlag(StringRef Word) {
  // A second word stands in for the value of an option that takes one.
  std::string Words[] = {Word.str(), "value"};
  CompileFlags Unused;
  return Word.starts_with("-") &&
         (matchNvccOption(Words) ||
          !errorToBool(readUserFlags(Words, "/", Unused)));
}

} // namespace cuplumb
