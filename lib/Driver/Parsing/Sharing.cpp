#include "cuplumb/Driver/Parsing/Sharing.h"
#include "cuplumb/Driver/Commands/Torch.h"
#include "cuplumb/Driver/Parsing/Directives.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace cuplumb {

/// CMake and torch's builder give each target one, for its own code to read.
static bool namesTarget(StringRef Macro) {
  return Macro.ends_with("_EXPORTS") || Macro == "TORCH_EXTENSION_NAME";
}

/// Takes them out of the options, and returns them as steps.
static std::vector<std::string> takeTargetMacros(CompileFlags &Flags) {
  std::vector<std::string> Steps;
  erase_if(Flags.Options, [&](StringRef Option) {
    auto [Name, Value] = Option.substr(2).split('=');
    if (!namesTarget(Name) || Value.find_first_of("\\\r\n") != StringRef::npos)
      return false;
    if (Option.starts_with("-D"))
      Steps.push_back(("#define " + Name + " " +
                       (Option.contains('=') ? Value : "1") + "\n")
                          .str());
    else if (Option.starts_with("-U"))
      Steps.push_back(("#undef " + Name + "\n").str());
    return Option.starts_with("-D") || Option.starts_with("-U");
  });
  return Steps;
}

/// Empty unless the step is one #include.
static StringRef includedBy(const std::string &Step) {
  return Step.starts_with("#include ")
             ? leadingDirectives(Step).front().includedName()
             : "";
}

std::optional<SharedStart> shareLibraries(const Unit &U,
                                          ArrayRef<std::string> Steps) {
  SharedStart Shared{U.Flags, Steps};
  CompileFlags &Flags = Shared.Flags;
  if (is_contained(Flags.Options, "-include") ||
      is_contained(Flags.Options, "-imacros"))
    return std::nullopt;
  std::vector<std::string> Folders;
  StringRef Root = projectRootOf(U.File);
  for (auto *List : {&Flags.QuoteDirectories, &Flags.IncludeDirectories,
                     &Flags.LateDirectories})
    erase_if(*List, [&](const std::string &Folder) {
      // A project may hold its torch, or the folder that names its toolkit.
      bool IsOwn = isWithin(Folder, Root) && !isOfInstalledTorch(Folder) &&
                   !sys::fs::exists(Folder + "/cuda_runtime_api.h");
      if (IsOwn)
        Folders.push_back(Folder);
      return IsOwn;
    });
  if (Flags.LateDirectories.empty())
    Flags.LatePrefixes.clear();

  auto IncludesLibrary = [&](const std::string &Step) {
    StringRef Name = includedBy(Step);
    return !Name.empty() && !Name.starts_with("/") &&
           none_of(Folders, [&](StringRef Folder) {
             return sys::fs::exists(pathFrom(Folder, Name));
           });
  };
  // torch's umbrella headers hold nearly all of a parse, and each the one
  // before it. They go ahead of the other libraries' headers.
  static constexpr StringRef Umbrellas[] = {"ATen/ATen.h", "torch/extension.h"};
  ArrayRef<std::string> Leading = Steps.take_while(IncludesLibrary);
  size_t Hoisted = 0;
  for (auto [Index, Name] : enumerate(Umbrellas))
    if (is_contained(map_range(Leading, includedBy), Name))
      Hoisted = Index + 1;
  for (StringRef Name : reverse(ArrayRef(Umbrellas).take_front(Hoisted))) {
    erase_if(Shared.Steps,
             [&](const std::string &Step) { return includedBy(Step) == Name; });
    Shared.Steps.insert(Shared.Steps.begin(),
                        "#include <" + Name.str() + ">\n");
  }

  auto End = find_if_not(Shared.Steps, [&](const std::string &Step) {
    return Step.starts_with("#define ") || IncludesLibrary(Step);
  });
  Shared.LibrarySteps = End - Shared.Steps.begin();
  std::vector<std::string> Macros = takeTargetMacros(Flags);
  Shared.Steps.insert(End, Macros.begin(), Macros.end());
  return Shared;
}

namespace {

class LookupLog : public clang::PPCallbacks {
public:
  explicit LookupLog(std::vector<std::string> &Names) : Names(Names) {}

  void InclusionDirective(clang::SourceLocation, const clang::Token &,
                          StringRef Name, bool, clang::CharSourceRange,
                          clang::OptionalFileEntryRef, StringRef, StringRef,
                          const clang::Module *, bool,
                          clang::SrcMgr::CharacteristicKind) override {
    add(Name);
  }
  void HasInclude(clang::SourceLocation, StringRef Name, bool,
                  clang::OptionalFileEntryRef,
                  clang::SrcMgr::CharacteristicKind) override {
    add(Name);
  }

private:
  void add(StringRef Name) {
    Name = Name.take_front(Name.find('/', Name.find('/') + 1));
    if (!Name.starts_with("/") && !Name.starts_with(".") &&
        Known.insert(Name).second)
      Names.push_back(json::fixUTF8(Name));
  }

  std::vector<std::string> &Names;
  StringSet<> Known;
};

} // namespace

void recordLookups(clang::Preprocessor &PP, PrecompiledHeader &Header) {
  PP.addPPCallbacks(std::make_unique<LookupLog>(Header.Lookups));
}

bool hidesLibraryHeader(clang::CompilerInstance &Compiler,
                        ArrayRef<PrecompiledHeader> Chain) {
  // This file system notes what is absent, so a new header outdates the result.
  vfs::FileSystem &Files = Compiler.getVirtualFileSystem();
  StringRef Root =
      projectRootOf(Compiler.getFrontendOpts().Inputs[0].getFile());
  for (const auto &Folder : Compiler.getHeaderSearchOpts().UserEntries) {
    if ((Folder.Group != clang::frontend::Angled &&
         Folder.Group != clang::frontend::Quoted) ||
        !isWithin(Folder.Path, Root))
      continue;
    for (const PrecompiledHeader &Header : Chain)
      for (StringRef Name : Header.Lookups)
        if (Files.status(pathFrom(Folder.Path, Name)))
          return true;
  }
  return false;
}

} // namespace cuplumb
