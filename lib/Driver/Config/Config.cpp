#include "cuplumb/Driver/Config/Config.h"
#include "cuplumb/Checks/Checks.h"
#include "cuplumb/Driver/Config/ShellWords.h"
#include "cuplumb/Driver/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/GlobPattern.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/YAMLParser.h"

using namespace llvm;
using yaml::Node;

namespace cuplumb {

namespace {

template <typename T> using Choices = ArrayRef<std::pair<StringRef, T>>;
using NodeReader = std::function<void(Node *)>;

constexpr std::pair<StringRef, MemorySpace> Spaces[] = {
    {"device", MemorySpace::Device},
    {"managed", MemorySpace::Managed},
    {"pinned", MemorySpace::Pinned},
    {"pageable", MemorySpace::Pageable}};

constexpr std::pair<StringRef, CopyKind> Kinds[] = {
    {"host-to-device", CopyKind::HostToDevice},
    {"device-to-host", CopyKind::DeviceToHost},
    {"device-to-device", CopyKind::DeviceToDevice},
    {"host-to-host", CopyKind::HostToHost},
    {"default", CopyKind::Default}};

/// Reads on after a mistake, and keeps the first.
class ConfigReader {
public:
  ConfigReader(StringRef Path, StringRef Text) : Path(Path) {
    Sources.setDiagHandler(keepFirstError, this);
    Stream.emplace(MemoryBufferRef(Text, Path), Sources);
  }

  Error read(Config &Result);

private:
  static void keepFirstError(const SMDiagnostic &Diagnostic, void *Context);
  void fail(Node *At, const Twine &Message) { Stream->printError(At, Message); }
  void check(Node *At, Error E) {
    if (E)
      fail(At, toString(std::move(E)));
  }

  std::string text(Node *N);
  unsigned number(Node *N, unsigned Minimum = 0);
  template <typename T>
  T choose(Node *N, StringRef Word, StringRef What, Choices<T> Known);
  void mapping(Node *N, Choices<NodeReader> Keys);
  /// A single item may stand for a list.
  void list(Node *N, const NodeReader &ReadItem);

  void readTopLevel(Node *N, Config &Result);
  unsigned alignment(Node *N);
  UserAllocator readAllocator(Node *N);
  UserMember readMember(Node *N);
  UserCopy readCopy(Node *N);

  StringRef Path;
  SourceMgr Sources;
  std::optional<yaml::Stream> Stream;
  std::string FirstError;
};

} // namespace

void ConfigReader::keepFirstError(const SMDiagnostic &Diagnostic,
                                  void *Context) {
  auto *Reader = static_cast<ConfigReader *>(Context);
  if (Reader->FirstError.empty())
    Reader->FirstError = formatv(
        "{0}:{1}:{2}: {3}", displayPath(Reader->Path), Diagnostic.getLineNo(),
        Diagnostic.getColumnNo() + 1, Diagnostic.getMessage());
}

std::string ConfigReader::text(Node *N) {
  SmallString<64> Storage;
  if (auto *Scalar = dyn_cast<yaml::ScalarNode>(N))
    return Scalar->getValue(Storage).str();
  if (auto *Block = dyn_cast<yaml::BlockScalarNode>(N))
    return Block->getValue().str();
  fail(N, isa<yaml::AliasNode>(N) ? "text that starts with '*' needs quotes"
                                  : "expected a single value");
  return "";
}

unsigned ConfigReader::number(Node *N, unsigned Minimum) {
  unsigned Value = 0;
  if (!to_integer(text(N), Value, 10) || Value < Minimum)
    fail(N, "expected a whole number of at least " + Twine(Minimum));
  return Value;
}

template <typename T>
T ConfigReader::choose(Node *N, StringRef Word, StringRef What,
                       Choices<T> Known) {
  SmallVector<StringRef> Names;
  for (const auto &[Name, Value] : Known) {
    if (Name == Word)
      return Value;
    Names.push_back(Name);
  }
  fail(N, "unknown " + What + " '" + Word + "'; did you mean '" +
              nearestWord(Word, Names) + "'?");
  return {};
}

void ConfigReader::mapping(Node *N, Choices<NodeReader> Keys) {
  auto *Mapping = dyn_cast<yaml::MappingNode>(N);
  if (!Mapping)
    return fail(N, "expected lines of the form 'key: value'");
  StringSet<> Seen;
  for (yaml::KeyValueNode &Pair : *Mapping) {
    Node *Key = Pair.getKey();
    if (!Key)
      return;
    std::string Name = text(Key);
    if (!Seen.insert(Name).second)
      fail(Key, "key '" + Name + "' is given twice");
    NodeReader Read = choose(Key, Name, "key", Keys);
    if (Node *Value = Pair.getValue();
        Read && Value && !isa<yaml::NullNode>(Value))
      Read(Value);
  }
}

void ConfigReader::list(Node *N, const NodeReader &ReadItem) {
  auto *Sequence = dyn_cast<yaml::SequenceNode>(N);
  if (!Sequence)
    return ReadItem(N);
  for (Node &Item : *Sequence)
    ReadItem(&Item);
}

unsigned ConfigReader::alignment(Node *N) {
  unsigned Bytes = number(N, 1);
  if (!isPowerOf2_32(Bytes))
    fail(N, "an alignment is a power of two");
  return Bytes;
}

UserMember ConfigReader::readMember(Node *N) {
  UserMember M{.Alignment = 0};
  mapping(N, {{"name", [&](Node *V) { M.Name = text(V); }},
              {"alignment", [&](Node *V) { M.Alignment = alignment(V); }}});
  if (!StringRef(M.Name).contains("::") || !M.Alignment)
    fail(N, "a member needs a 'name' with its class, and an 'alignment'");
  return M;
}

UserAllocator ConfigReader::readAllocator(Node *N) {
  UserAllocator A;
  mapping(N, {{"function", [&](Node *V) { A.Function = text(V); }},
              {"space",
               [&](Node *V) {
                 A.Space = choose<MemorySpace>(V, text(V), "space", Spaces);
               }},
              {"result", [&](Node *V) { A.Result = number(V); }},
              {"size", [&](Node *V) { A.Size = number(V); }},
              {"alignment", [&](Node *V) { A.Alignment = alignment(V); }}});
  if (A.Function.empty())
    fail(N, "an allocator needs a 'function'");
  return A;
}

UserCopy ConfigReader::readCopy(Node *N) {
  UserCopy C;
  mapping(N, {{"function", [&](Node *V) { C.Function = text(V); }},
              {"destination", [&](Node *V) { C.Destination = number(V); }},
              {"source", [&](Node *V) { C.Source = number(V); }},
              {"size", [&](Node *V) { C.Size = number(V); }},
              {"kind",
               [&](Node *V) {
                 C.Kind = choose<CopyKind>(V, text(V), "kind", Kinds);
               }},
              {"kind-argument", [&](Node *V) { C.KindArgument = number(V); }}});
  if (C.Function.empty())
    fail(N, "a copy needs a 'function'");
  if (C.Destination == C.Source)
    fail(N, "a copy's 'destination' and 'source' are the same argument");
  return C;
}

/// An `excludes` pattern without the marks that say where it starts.
static Expected<GlobPattern> globOf(StringRef Pattern) {
  Pattern = Pattern.rtrim('/');
  Pattern.consume_front("**/");
  Pattern.consume_front("./");
  return GlobPattern::create(Pattern.ltrim('/'));
}

void ConfigReader::readTopLevel(Node *N, Config &Result) {
  auto Each = [&](NodeReader ReadItem) {
    return
        [this, ReadItem = std::move(ReadItem)](Node *V) { list(V, ReadItem); };
  };
  auto ReadChecks = [&](Node *V) {
    check(V, CheckSet().apply(text(V)));
    Result.Checks += text(V) + ",";
  };
  auto ReadExclude = [&](Node *V) {
    Result.Excludes.push_back(text(V));
    check(V, globOf(Result.Excludes.back()).takeError());
  };
  auto ReadArchitecture = [&](Node *V) {
    check(V, Architecture::parse(text(V)).moveInto(Result.Arch));
  };
  auto ReadFlags = [&](Node *V) {
    append_range(Result.Flags, splitShellWords(text(V)));
  };
  UserModels &Models = Result.Models;
  mapping(N, {{"checks", Each(ReadChecks)},
              {"flags", Each(ReadFlags)},
              {"architecture", ReadArchitecture},
              {"excludes", Each(ReadExclude)},
              {"budget", [&](Node *V) { Result.Budget = number(V, 1); }},
              {"timeout", [&](Node *V) { Result.Timeout = number(V); }},
              {"allocators", Each([&](Node *V) {
                 Models.Allocators.push_back(readAllocator(V));
               })},
              {"members",
               Each([&](Node *V) { Models.Members.push_back(readMember(V)); })},
              {"copies",
               Each([&](Node *V) { Models.Copies.push_back(readCopy(V)); })}});
}

Error ConfigReader::read(Config &Result) {
  for (yaml::Document &Document : *Stream)
    if (Node *Root = Document.getRoot(); Root && !isa<yaml::NullNode>(Root))
      readTopLevel(Root, Result);
  return FirstError.empty() ? Error::success() : createStringError(FirstError);
}

StringRef Config::directory() const { return sys::path::parent_path(Path); }

/// As in .gitignore, a pattern with a slash inside starts at the top, and any
/// other applies at every depth.
static bool matchesPattern(StringRef Pattern, StringRef Relative) {
  bool AnyDepth =
      Pattern.starts_with("**/") || !Pattern.rtrim('/').contains('/');
  GlobPattern Glob = cantFail(globOf(Pattern));
  for (; !Relative.empty(); Relative = Relative.split('/').second) {
    if (any_of(selfAndAncestors(Relative),
               [&](StringRef Path) { return Glob.match(Path); }))
      return true;
    if (!AnyDepth)
      break;
  }
  return false;
}

bool Config::excludes(StringRef File) const {
  if (!isWithin(File, directory()))
    return false;
  StringRef Relative = File.drop_front(directory().size()).ltrim('/');
  return any_of(Excludes, [&](StringRef Pattern) {
    return matchesPattern(Pattern, Relative);
  });
}

Expected<Config> parseConfig(StringRef Path, StringRef Text) {
  Config Result;
  Result.Path = Path;
  // The parser would stop at a Latin-1 comment.
  Result.Text = json::fixUTF8(withoutByteOrderMark(Text));
  if (Error E = ConfigReader(Path, Result.Text).read(Result))
    return E;
  return Result;
}

std::optional<std::string> findConfig(StringRef Directory) {
  for (StringRef Ancestor : selfAndAncestors(Directory))
    if (std::string Path = pathFrom(Ancestor, ".cuplumb.yaml");
        sys::fs::exists(Path))
      return Path;
  return std::nullopt;
}

Expected<Config> loadConfig(StringRef Path) {
  Expected<std::string> Text = readTextFile(Path);
  if (!Text)
    return createFileError(displayPath(Path), Text.takeError());
  return parseConfig(Path, *Text);
}

Expected<Config> configFor(StringRef File) {
  if (auto Path = findConfig(sys::path::parent_path(realPath(File))))
    return loadConfig(*Path);
  return Config();
}

} // namespace cuplumb
