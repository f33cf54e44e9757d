#include "cuplumb/Run/HostCode.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/DebugInfo/Symbolize/Symbolize.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cuplumb::fault {

HostCode::HostCode(StringSaver &Saver) : Saver(Saver) {
  symbolize::LLVMSymbolizer::Options Options;
  Options.Demangle = false;
  Symbolizer = std::make_unique<symbolize::LLVMSymbolizer>(Options);
}

HostCode::~HostCode() = default;

std::string HostCode::save() const {
  return formatv("{0}\n", json::Value(json::Object(Known)));
}

Error HostCode::load(StringRef Saved) {
  Expected<json::Value> Parsed = json::parse(Saved);
  if (!Parsed)
    return Parsed.takeError();
  if (!Parsed->getAsObject())
    return createStringError("it is not a table of symbols");
  Known = std::move(*Parsed->getAsObject());
  return Error::success();
}

static json::Array symbolize(symbolize::LLVMSymbolizer &Symbolizer,
                             StringRef Module, uint32_t ReturnAddress) {
  auto Text = [](StringRef Name) {
    return Name == DILineInfo::BadString ? "" : json::fixUTF8(Name);
  };
  json::Array Frames;
  std::optional<DIInliningInfo> Found = expectedToOptional(
      Symbolizer.symbolizeInlinedCode(Module, {ReturnAddress - uint64_t{1}}));
  for (unsigned Index = 0; Found && Index < Found->getNumberOfFrames();
       ++Index) {
    const DILineInfo &F = Found->getFrame(Index);
    Frames.push_back(json::Object{{"function", Text(F.FunctionName)},
                                  {"file", Text(F.FileName)},
                                  {"line", F.Line},
                                  {"column", F.Column}});
  }
  return Frames;
}

static bool isInstalledPython(StringRef File) {
  return File.starts_with("<frozen ") || File.contains("/site-packages/") ||
         File.contains("/dist-packages/") || File.contains("/lib/python3") ||
         File.contains("/lib64/python3");
}

Chain HostCode::lookUp(StringRef Module, uint32_t Address) {
  json::Value &Entry =
      Known[json::fixUTF8(formatv("{0}+{1:x}", Module, Address).str())];
  if (!Entry.getAsArray())
    Entry = symbolize(*Symbolizer, Module, Address);
  Chain Frames;
  for (const json::Value &Value : *Entry.getAsArray()) {
    const json::Object *Fields = Value.getAsObject();
    if (!Fields)
      continue;
    SmallString<128> File(Fields->getString("file").value_or(""));
    sys::path::remove_dots(File, /*remove_dot_dot=*/true);
    Frame F = {Saver.save(Fields->getString("function").value_or("")),
               Saver.save(File.str()),
               static_cast<unsigned>(Fields->getInteger("line").value_or(0)),
               static_cast<unsigned>(Fields->getInteger("column").value_or(0)),
               instrument::isLibraryHeader(File) || isInstalledPython(File) ||
                   isInstalledPython(Module)};
    Frames.push_back(F.Line ? F : Frame{F.Function, Module});
  }
  return Frames.empty() ? Chain{{"", Module}} : Frames;
}

static std::string stemOf(const Frame &F) {
  return StringRef(instrument::displayName(F.Function)).split('<').first.str();
}

/// Whether the frame only carries a call to the driver.
static bool isPlumbing(const Frame &F, StringRef Kernel) {
  StringRef Module = sys::path::filename(F.File), Name = F.Function;
  std::string Shown = instrument::displayName(Name);
  return Module.starts_with("libcudart") || Module.starts_with("libcuda.") ||
         Name.starts_with("libcudart_static_") ||
         Name.contains("__device_stub_") || Module.ends_with(".stub.c") ||
         StringRef(Shown).ltrim('_').starts_with("cudaLaunch") ||
         (!Kernel.empty() && Shown == instrument::displayName(Kernel));
}

Chain HostCode::framesOf(const Journal &J, journal::Stack From,
                         StringRef Kernel) {
  Chain Frames;
  // The one call that led into the current module, if nothing there has a name.
  std::optional<Frame> Nameless;
  StringRef Module;
  bool HasName = false;
  auto LeaveModule = [&] {
    if (Nameless && !HasName)
      Frames.push_back(*Nameless);
    Nameless.reset();
    HasName = false;
  };
  for (auto [Path, Address] : J.array<journal::NativeFrame>(From.Native)) {
    if (J.text(Path) != Module)
      LeaveModule();
    Module = J.text(Path);
    StringRef Name = sys::path::filename(Module);
    if (Name.starts_with("libc.so") || Name.starts_with("libstdc++.so"))
      continue;
    for (const Frame &F : lookUp(Module, Address)) {
      if (isPlumbing(F, Kernel)) {
        // So is all that it has called.
        Frames.clear();
        Nameless.reset();
      } else if (F.Function.empty() && !F.Line) {
        Nameless = Frame{Saver.save("0x" + utohexstr(Address, true)), Module};
      } else if (F.Function != "_start") {
        // A function and its thin wrapper, as of cudaMalloc, count as one.
        if (!Frames.empty() && !Frames.back().Line &&
            stemOf(Frames.back()) == stemOf(F))
          Frames.pop_back();
        Frames.push_back(F);
        HasName = true;
      }
    }
  }
  LeaveModule();

  ArrayRef<journal::PythonFrame> Python =
      J.array<journal::PythonFrame>(From.Python);
  // Between Python and a launch lie dozens of a framework's dispatchers.
  if (!Python.empty() && !Frames.empty())
    Frames.erase(
        std::remove_if(Frames.begin() + 1, Frames.end(),
                       [](const Frame &F) { return !F.Line || F.InLibrary; }),
        Frames.end());
  for (auto [File, Function, Line] : Python)
    Frames.push_back({J.text(Function), J.text(File), Line, 0,
                      isInstalledPython(J.text(File))});
  return Frames;
}

} // namespace cuplumb::fault
