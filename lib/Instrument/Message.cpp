#include "cuplumb/Instrument/Message.h"
#include "cuplumb/Instrument/Options.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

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
  // A core file may be read where the toolkit is not installed.
  if (Path.contains("/targets/x86_64-linux/include/"))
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

/// For a name that is plain, or that only nvcc can demangle.
static std::string shorten(StringRef Symbol) {
  StringRef Rest = Symbol;
  SmallVector<StringRef> Scopes;
  size_t Size = 0;
  if (Rest.consume_front("_ZN") || Rest.consume_front("_Z"))
    for (; !Rest.consumeInteger(10, Size); Rest = Rest.substr(Size))
      Scopes.push_back(Rest.take_front(Size));
  return Scopes.empty() ? Symbol.split('<').first.str() : join(Scopes, "::");
}

std::string displayName(StringRef Symbol) {
  std::string Mangled = Symbol.str();
  ItaniumPartialDemangler Parts;
  if (Parts.partialDemangle(Mangled.c_str()) || !Parts.isFunction())
    return Symbol.size() <= LongestName ? Mangled : shorten(Symbol);
  std::string Name = takeText(Parts.getFunctionName(nullptr, nullptr));
  // nvcc puts static functions in a namespace of its own.
  if (StringRef(Name).starts_with("_INTERNAL_"))
    Name = StringRef(Name).split("::").second.str();
  if (Name.size() <= LongestName)
    return Name;
  return takeText(Parts.getFunctionBaseName(nullptr, nullptr));
}

std::string placeOf(const Frame &F) {
  if (F.Column == 0)
    return formatv("{0}:{1}", F.File, F.Line);
  return formatv("{0}:{1}:{2}", F.File, F.Line, F.Column);
}

const Frame *usersFrame(const Chain &Frames) {
  auto Found =
      find_if(Frames, [](const Frame &F) { return F.Line && !F.InLibrary; });
  return Found == Frames.end() ? nullptr : &*Found;
}

static constexpr StringLiteral Ways[] = {"read from", "write to",
                                         "atomic write to"};
static constexpr StringLiteral Spaces[] = {
    "global", "shared", "local", "constant", "generic", "device", "host"};

StringRef describe(Direction Way) { return Ways[to_underlying(Way)]; }
StringRef describe(Space Memory) { return Spaces[to_underlying(Memory)]; }

std::string locationOf(const Chain &Frames) {
  if (const Frame *Users = usersFrame(Frames))
    return placeOf(*Users);
  auto Found = find_if(Frames, [](const Frame &F) { return F.Line != 0; });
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
  std::string Record(record::Text, '\0');
  Record[record::Mask] = static_cast<char>(Need.Alignment - 1);
  Record[record::Memory] = static_cast<char>(
      Need.Memory == Space::Generic && Need.What != Subject::Address
          ? Space::Device
          : Need.Memory);
  Record[record::Way] = static_cast<char>(Need.Way);
  Record[record::What] = static_cast<char>(Need.What);

  bool OnHost = Need.Memory == Space::Host;
  raw_string_ostream OS(Record);
  OS << (AtCaller ? "%s" : literal(locationOf(Frames)))
     << ": error: misaligned " << describe(Need.Way) << " %s memory in "
     << (OnHost ? "function" : "kernel") << " '%s' [cuplumb]\n";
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
  support::endian::write32le(&Record[record::Key], xxh3_64bits(Record));
  support::endian::write32le(&Record[record::Mark], RecordMark);
  return Record;
}

/// The inverse of literal and placeOf. The line is 0 for any other text.
static Frame frameAt(StringRef Function, StringRef Place, StringSaver &Saver) {
  auto Restore = [&](StringRef Text) {
    return Saver.save(join(split(Text, "%%"), "%"));
  };
  Frame F;
  while (!F.Column && Place.contains(':')) {
    auto [Before, Digits] = Place.rsplit(':');
    unsigned Number = 0;
    if (!to_integer(Digits, Number, 10))
      break;
    F.Column = std::exchange(F.Line, Number);
    Place = Before;
  }
  F.Function = Restore(Function);
  F.File = Restore(Place);
  F.InLibrary = isLibraryHeader(F.File);
  return F;
}

std::optional<DecodedSite> decodeSite(StringRef Module, uint32_t Key,
                                      StringSaver &Saver) {
  char Tag[record::Text - record::Mark];
  support::endian::write32le(Tag, RecordMark);
  support::endian::write32le(Tag + (record::Key - record::Mark), Key);
  size_t At = Module.find(StringRef(Tag, sizeof(Tag)), record::Mark);
  if (At == StringRef::npos)
    return std::nullopt;
  StringRef Record = Module.substr(At - record::Mark);
  auto Byte = [&](unsigned Offset) -> uint8_t { return Record[Offset]; };
  if (Byte(record::Way) >= std::size(Ways) ||
      Byte(record::Memory) >= std::size(Spaces))
    return std::nullopt;
  DecodedSite Site = {{Byte(record::Mask) + 1U, Direction{Byte(record::Way)},
                       Space{Byte(record::Memory)},
                       Subject{Byte(record::What)}}};
  StringRef Text = Record.substr(record::Text).split('\0').first;
  for (StringRef Line : split(Text, '\n'))
    if (Line.consume_front("  from '")) {
      auto [Function, Place] = Line.split("' at ");
      Site.Frames.push_back(frameAt(Function, Place, Saver));
    }
  if (Frame Only = frameAt("", Text.split(": error: ").first, Saver);
      Site.Frames.empty() && Only.Line)
    Site.Frames.push_back(Only);
  return Site;
}

void warnOfSilence(StringRef File) {
  warn(File + ": so that wgmma keeps its speed, a kernel that uses it traps "
              "without printing; 'cuplumb run' gives the report");
}

std::string encodeCaller(const Chain &Frames) {
  return std::string(record::Text, '\0') + locationOf(Frames) + '\0';
}

std::string spaceNames() {
  std::string Names;
  for (StringRef Name : Spaces)
    Names.append(Name).append(SpaceNameSize - Name.size(), '\0');
  return Names;
}

bool isSystemCall(StringRef Name) {
  return is_contained({"vprintf", "malloc", "free", "__assertfail"}, Name);
}

} // namespace cuplumb::instrument
