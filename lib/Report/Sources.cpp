#include "cuplumb/Report/Sources.h"
#include "cuplumb/Support/Unsaved.h"
#include "clang/Basic/FileManager.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include <filesystem>

using namespace llvm;

namespace cuplumb {

std::string relativePath(StringRef Path, StringRef Base) {
  return std::filesystem::path(Path.str()).lexically_relative(Base.str());
}

std::string shortPath(StringRef Path, StringRef Base) {
  std::string Relative = relativePath(Path, Base);
  return Relative.empty() || Relative.starts_with("../") ? Path.str()
                                                         : Relative;
}

std::string escapeControls(StringRef Text) {
  std::string Escaped;
  for (char C : Text)
    if (isASCII(C) && !isPrint(C))
      Escaped += "<U+00" + toHex(StringRef(&C, 1)) + ">";
    else
      Escaped += C;
  return Escaped;
}

Sources::Sources(std::string Base)
    : Base(std::move(Base)), Manager("<report>", "") {}

std::string Sources::displayName(StringRef File) const {
  return escapeControls(shortPath(File, Base));
}

clang::FileID Sources::load(StringRef File) {
  auto [Entry, IsNew] = Loaded.try_emplace(File);
  if (!IsNew)
    return Entry->second;
  if (auto Buffer = sourceFileSystem()->getBufferForFile(File)) {
    StringRef Text = (*Buffer)->getBuffer();
    Text.consume_front(ByteOrderMark);
    Entry->second = manager().createFileID(
        MemoryBuffer::getMemBufferCopy(Text, displayName(File)));
  }
  return Entry->second;
}

clang::SourceLocation Sources::locate(const Place &P) {
  clang::FileID File = load(P.File);
  if (File.isInvalid() || !P.Line || !P.Column)
    return {};
  // translateLineCol cannot reach the end of a last line that has no newline.
  unsigned Offset =
      manager().getFileOffset(manager().translateLineCol(File, P.Line, 1));
  return manager().getComposedLoc(
      File, std::min<size_t>(Offset + P.Column - 1, contents(P.File).size()));
}

StringRef Sources::contents(StringRef File) {
  clang::FileID ID = load(File);
  return ID.isValid() ? manager().getBufferData(ID) : StringRef();
}

StringRef Sources::line(StringRef File, unsigned Line) {
  clang::SourceLocation Start = locate({File.str(), Line, 1});
  if (Start.isInvalid() || manager().getSpellingLineNumber(Start) != Line)
    return {};
  StringRef Rest = contents(File).substr(manager().getFileOffset(Start));
  return Rest.substr(0, Rest.find_first_of("\r\n"));
}

unsigned Sources::characterColumn(const Place &P) {
  StringRef Line = line(P.File, P.Line);
  if (Line.empty())
    return P.Column;
  std::string Before = json::fixUTF8(Line.take_front(P.Column - 1));
  return 1 + count_if(Before, [](char C) { return (C & 0xC0) != 0x80; });
}

} // namespace cuplumb
