#include "cuplumb/Report/Baseline.h"
#include "cuplumb/Checks/Checks.h"
#include "cuplumb/Support/Output.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace cuplumb {

static constexpr StringLiteral VersionKey = "cuplumb-baseline";
static constexpr int Version = 1;

static std::string codeAt(StringRef File, unsigned Line, Sources &Files) {
  std::string Code = json::fixUTF8(Files.line(File, Line).split("//").first);
  erase_if(Code, isSpace);
  return Code;
}

Signature signatureOf(const Diagnostic &D, StringRef Folder, Sources &Files) {
  const auto &[File, Line, Column] = D.Where;
  std::string Context =
      codeAt(File, Line - 1, Files) + '\n' + codeAt(File, Line + 1, Files);
  for (const DiagnosticNote &Note : D.Notes)
    if (!Note.Fix.empty())
      Context += '\n' + codeAt(Note.Where.File, Note.Where.Line, Files);
  return {json::fixUTF8(relativePath(File, Folder)), D.Function,
          storedName(D.Check).str(), codeAt(File, Line, Files),
          utohexstr(static_cast<uint32_t>(xxh3_64bits(Context)),
                    /*LowerCase=*/true, /*Width=*/8)};
}

static bool fromJSON(const json::Value &Value, Signature &S, json::Path Path) {
  json::ObjectMapper Mapper(Value, Path);
  return Mapper && Mapper.map("file", S.File) &&
         Mapper.map("function", S.Function) && Mapper.map("check", S.Check) &&
         Mapper.map("code", S.Code) && Mapper.map("context", S.Context);
}

static Error fault(StringRef Path, const Twine &Cause) {
  return createStringError("baseline '" + Path + "': " + Cause);
}

static Expected<std::string> folderOf(StringRef Path) {
  StringRef Parent = sys::path::parent_path(Path);
  SmallString<256> Folder;
  if (std::error_code EC =
          sys::fs::real_path(Parent.empty() ? "." : Parent, Folder))
    return fault(Path, EC.message());
  return Folder.str().str();
}

Expected<Baseline> Baseline::read(StringRef Path) {
  auto Buffer = MemoryBuffer::getFile(Path);
  if (!Buffer)
    return fault(Path, Buffer.getError().message() +
                           "; --write-baseline creates one");
  StringRef Text = (*Buffer)->getBuffer();
  Text.consume_front(ByteOrderMark);
  Expected<json::Value> Document = json::parse(Text);
  if (!Document)
    return fault(Path, "not JSON: " + toString(Document.takeError()));

  json::Path::Root Root("file");
  json::ObjectMapper Mapper(*Document, Root);
  int Found = 0;
  if (!Mapper || !Mapper.map(VersionKey, Found))
    return fault(Path, "not a file from --write-baseline");
  if (Found != Version)
    return fault(Path, "it has version " + Twine(Found) +
                           ", and this cuplumb reads version " +
                           Twine(Version));
  Baseline Result;
  auto &[Paths, Database] = Result.WrittenFor;
  if (!Mapper.map("findings", Result.Entries) ||
      !Mapper.mapOptional("paths", Paths) ||
      !Mapper.mapOptional("database", Database))
    return fault(Path, toString(Root.getError()));
  if (Error E = folderOf(Path).moveInto(Result.Folder))
    return E;
  // What has gone since is no part of the project any more.
  auto Resolve = [&](std::string &Relative) {
    SmallString<256> Real;
    Relative = Relative.empty() ||
                       sys::fs::real_path(Result.Folder + "/" + Relative, Real)
                   ? ""
                   : Real.str();
  };
  for_each(Paths, Resolve);
  Resolve(Database);
  erase(Paths, "");
  return Result;
}

Error Baseline::checkWritable(StringRef Path) {
  if (sys::fs::is_directory(Path))
    return fault(Path, "it is a folder");
  // A device or a pipe has nothing to lose, and reading it may never end.
  if (!sys::fs::is_regular_file(Path))
    return folderOf(Path).takeError();
  // The key alone decides, so that a baseline with a merge conflict in it can
  // be written afresh.
  auto Buffer = MemoryBuffer::getFile(Path);
  if (Buffer && (*Buffer)->getBufferSize() &&
      !(*Buffer)->getBuffer().contains(('"' + VersionKey.str() + '"')))
    return fault(Path, "the file holds something else, and was left alone");
  return folderOf(Path).takeError();
}

Error Baseline::write(StringRef Path, ArrayRef<Diagnostic> Diagnostics,
                      Sources &Files, const Scope &Checked) {
  Expected<std::string> Folder = folderOf(Path);
  if (!Folder)
    return Folder.takeError();
  std::vector<Signature> Entries;
  for (const Diagnostic &D : Diagnostics)
    Entries.push_back(signatureOf(D, *Folder, Files));
  sort(Entries);

  // One entry a line keeps diffs and merges small.
  std::string Text;
  raw_string_ostream OS(Text);
  auto Relative = [&](StringRef Real) {
    return json::Value(
        Real == *Folder ? "." : json::fixUTF8(relativePath(Real, *Folder)));
  };
  OS << "{\"" << VersionKey << "\": " << Version;
  if (!Checked.Paths.empty())
    OS << ", \"paths\": " << json::Array(map_range(Checked.Paths, Relative));
  if (!Checked.Database.empty())
    OS << ", \"database\": " << Relative(Checked.Database);
  OS << ", \"findings\": [";
  ListSeparator Comma(",");
  for (const Signature &S : Entries) {
    OS << Comma << '\n';
    json::OStream JSON(OS);
    JSON.object([&] {
      JSON.attribute("file", S.File);
      JSON.attribute("function", S.Function);
      JSON.attribute("check", S.Check);
      JSON.attribute("code", S.Code);
      JSON.attribute("context", S.Context);
    });
  }
  OS << "\n]}\n";
  return writeFile(Path, Text);
}

static bool mentions(StringRef Text, StringRef Function) {
  StringRef Name = Function.substr(Function.rfind(':') + 1);
  return Regex("[^[:alnum:]_]" + Regex::escape(Name) + "[^[:alnum:]_]")
      .match(Text);
}

void Baseline::dropKnown(std::vector<Diagnostic> &Diagnostics,
                         Sources &Files) const {
  std::map<std::pair<StringRef, StringRef>, std::vector<Signature>> Unused;
  for (const Signature &Entry : Entries)
    Unused[{Entry.Check, Entry.Code}].push_back(Entry);
  std::vector<Signature> Found;
  Found.reserve(Diagnostics.size());
  for (const Diagnostic &D : Diagnostics)
    Found.push_back(signatureOf(D, Folder, Files));

  BitVector Known(Found.size());
  auto Excuse = [&](auto Matches) {
    for (size_t I = 0; I < Found.size(); ++I) {
      auto Candidates = Unused.find({Found[I].Check, Found[I].Code});
      if (Known[I] || Candidates == Unused.end())
        continue;
      auto Entry = find_if(Candidates->second, [&](const Signature &Old) {
        return Matches(Old, Found[I]);
      });
      if (Entry == Candidates->second.end())
        continue;
      Candidates->second.erase(Entry);
      Known.set(I);
    }
  };

  // The closest matches go first, so that of two equal lines the new one is
  // left over.
  Excuse(std::equal_to<Signature>());
  Excuse([](const Signature &Old, const Signature &New) {
    return Old.File == New.File && Old.Function == New.Function;
  });
  // A renamed function or file inherits its entries; a copy of one does not.
  Excuse([&](const Signature &Old, const Signature &New) {
    std::string OldPath = Folder + "/" + Old.File;
    if (Old.File == New.File)
      return !mentions(Files.contents(OldPath), Old.Function);
    return Old.Function == New.Function && !sys::fs::exists(OldPath);
  });

  std::vector<Diagnostic> New;
  for (auto [Index, D] : enumerate(Diagnostics))
    if (!Known[Index])
      New.push_back(std::move(D));
  Diagnostics = std::move(New);
}

} // namespace cuplumb
