#include "cuplumb/Instrument/Message.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cuplumb::instrument {

// Each site's text is stored in the program, and templates make names and
// chains of any length.
static constexpr size_t LongestName = 120;
static constexpr size_t LongestChain = 12;

bool isLibraryHeader(StringRef Path) {
  if (Path.starts_with("/usr/include/") || Path.contains("/include/c++/") ||
      Path.contains("/lib/clang/") || Path.contains("/lib/gcc/"))
    return true;
  for (; !Path.empty(); Path = sys::path::parent_path(Path))
    if (sys::path::filename(Path) == "include" &&
        sys::fs::exists(Path + "/cuda_runtime.h"))
      return true;
  return false;
}

static std::string takeText(char *Text) {
  std::string Copy = Text ? Text : "";
  std::free(Text);
  return Copy;
}

std::string displayName(StringRef Symbol) {
  std::string Mangled = Symbol.str();
  ItaniumPartialDemangler Parts;
  if (Parts.partialDemangle(Mangled.c_str()) || !Parts.isFunction())
    return Symbol.size() <= LongestName ? Mangled
                                        : Symbol.split('<').first.str();
  std::string Name = takeText(Parts.getFunctionName(nullptr, nullptr));
  // nvcc puts static functions in a namespace of its own.
  if (StringRef(Name).starts_with("_INTERNAL_"))
    Name = StringRef(Name).split("::").second.str();
  if (Name.size() <= LongestName)
    return Name;
  return takeText(Parts.getFunctionBaseName(nullptr, nullptr));
}

static std::string placeOf(const Frame &F) {
  if (F.Column == 0)
    return formatv("{0}:{1}", F.File, F.Line);
  return formatv("{0}:{1}:{2}", F.File, F.Line, F.Column);
}

std::string locationOf(const Chain &Frames) {
  auto Found =
      find_if(Frames, [](const Frame &F) { return F.Line && !F.InLibrary; });
  if (Found == Frames.end())
    Found = find_if(Frames, [](const Frame &F) { return F.Line != 0; });
  if (Found == Frames.end())
    return "function '" + displayName(Frames.front().Function) + "'";
  return placeOf(*Found);
}

/// Keeps printf from reading the user's names as conversions.
static std::string literal(StringRef Text) {
  std::string Escaped;
  for (char C : Text)
    Escaped.append(C == '%' ? 2 : 1, C);
  return Escaped;
}

static void printChain(raw_ostream &OS, const Chain &Frames) {
  // A library's inner calls say little: keep its two ends.
  std::vector<const Frame *> Shown;
  for (auto [Index, F] : enumerate(Frames))
    if (F.Line && (Index == 0 || Index + 1 == Frames.size() || !F.InLibrary ||
                   !Frames[Index + 1].InLibrary))
      Shown.push_back(&F);
  for (auto [Index, F] : enumerate(Shown)) {
    if (Index < LongestChain / 2 || Shown.size() - Index <= LongestChain / 2)
      OS << "  from '" << literal(displayName(F->Function)) << "' at "
         << literal(placeOf(*F)) << '\n';
    else if (Index == LongestChain / 2)
      OS << "  ...\n";
  }
}

std::string encodeSite(const Requirement &Need, const Chain &Frames,
                       bool AtCaller) {
  static constexpr const char *Ways[] = {"read from", "write to",
                                         "atomic write to"};
  std::string Record(record::Text, '\0');
  Record[record::Mask] = static_cast<char>(Need.Alignment - 1);
  Record[record::Memory] = static_cast<char>(
      Need.Memory == Space::Generic && Need.What != Subject::Address
          ? Space::Device
          : Need.Memory);

  bool OnHost = Need.Memory == Space::Host;
  raw_string_ostream OS(Record);
  OS << (AtCaller ? "%s" : literal(locationOf(Frames)))
     << ": error: misaligned " << Ways[to_underlying(Need.Way)]
     << " %s memory in " << (OnHost ? "function" : "kernel")
     << " '%s' [cuplumb]\n";
  if (Need.What == Subject::Address)
    OS << "  address 0x%llx requires " << Need.Alignment << "-byte alignment";
  else
    OS << (Need.What == Subject::Size ? "  size" : "  stride")
       << " %llu must be a multiple of " << Need.Alignment;
  OS << ", but has remainder %u\n";
  if (!OnHost)
    OS << "  block (%u,%u,%u), thread (%u,%u,%u)\n";
  if (Frames.size() > 1 || AtCaller)
    printChain(OS, Frames);
  OS << '\0';
  return Record;
}

std::string encodeCaller(const Chain &Frames) {
  return std::string(record::Text, '\0') + locationOf(Frames) + '\0';
}

std::string spaceNames() {
  std::string Names;
  for (StringRef Name :
       {"global", "shared", "local", "constant", "generic", "device", "host"})
    Names.append(Name).append(SpaceNameSize - Name.size(), '\0');
  return Names;
}

bool isSystemCall(StringRef Name) {
  return is_contained({"vprintf", "malloc", "free", "__assertfail"}, Name);
}

} // namespace cuplumb::instrument
