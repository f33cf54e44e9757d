#include "Sites.h"
#include "cuplumb/Frontend/Frontend.h"
#include "clang/Basic/FileManager.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace cuplumb::frontend {

static constexpr llvm::StringLiteral ByteOrderMark = "\xEF\xBB\xBF";

SourceLocation Sites::unmoved(SourceLocation InFile) {
  auto [File, Offset] = SM.getDecomposedLoc(InFile);
  OptionalFileEntryRef Entry = SM.getFileEntryRefForID(File);
  if (!Entry || !Entry->getName().starts_with(StepsFilePrefix))
    return InFile;
  StringRef Steps = SM.getBufferData(File);
  size_t Directive = Steps.take_front(Offset).rfind("define");
  if (Directive == StringRef::npos)
    return InFile;
  size_t Original =
      SM.getBufferData(SM.getMainFileID())
          .find(Steps.slice(Directive, Steps.find_first_of("\r\n", Offset)));
  return Original == StringRef::npos
             ? InFile
             : SM.getComposedLoc(SM.getMainFileID(),
                                 Original + Offset - Directive);
}

const ir::SourceFile *Sites::fileOf(SourceLocation Location) {
  FileID File = SM.getFileID(SM.getExpansionLoc(Location));
  auto [Slot, IsNew] = Files.try_emplace(File);
  OptionalFileEntryRef Entry =
      IsNew ? SM.getFileEntryRefForID(File) : std::nullopt;
  if (!Entry || Entry->getName().starts_with(StepsFilePrefix))
    return Slot->second;
  SmallString<256> Path = SM.getFileManager().getCanonicalName(*Entry);
  SM.getFileManager().makeAbsolutePath(Path);
  return Slot->second = AllFiles.emplace_back(Storage.keep(
             ir::SourceFile{Storage.keepText(Path), ir::hashOf(Path.str()),
                            llvm::xxh3_64bits(SM.getBufferData(File))}));
}

ir::Hash Sites::idOf(SourceLocation Location) {
  if (Location.isInvalid())
    return 0;
  if (Location.isMacroID()) {
    if (ir::Hash Known = Ids.lookup(Location))
      return Known;
    ir::Hash Id =
        ir::hashOf(idOf(SM.getImmediateSpellingLoc(Location)),
                   idOf(SM.getImmediateExpansionRange(Location).getBegin()));
    return Ids[Location] = Id;
  }
  if (!SM.isInSystemHeader(Location))
    Location = unmoved(Location);
  auto [File, Offset] = SM.getDecomposedLoc(Location);
  auto [Slot, IsNew] = FileIds.try_emplace(File);
  // Pasted tokens and predefined macros lie elsewhere in each parse.
  if (OptionalFileEntryRef Entry =
          IsNew ? SM.getFileEntryRefForID(File) : std::nullopt) {
    const ir::SourceFile *Own =
        SM.isInSystemHeader(Location) ? nullptr : fileOf(Location);
    Slot->second =
        Own ? Own->Id : ir::hashOf(llvm::sys::path::filename(Entry->getName()));
  }
  return Slot->second ? ir::hashOf(Slot->second, Offset) : 1;
}

ir::Position Sites::positionOf(SourceLocation InFile) {
  auto [File, Offset] = SM.getDecomposedLoc(InFile);
  ir::Position P{SM.getLineNumber(File, Offset),
                 SM.getColumnNumber(File, Offset)};
  if (P.Line == 1 && P.Column > ByteOrderMark.size() &&
      SM.getBufferData(File).starts_with(ByteOrderMark))
    P.Column -= ByteOrderMark.size();
  return P;
}

const ir::Site *Sites::spelledAt(SourceLocation Location) {
  SourceLocation Spelling = SM.getSpellingLoc(Location);
  return SM.isInSystemHeader(Spelling) ? nullptr : at(unmoved(Spelling));
}

const ir::Site *Sites::at(SourceLocation Location, SourceRange Range) {
  if (Location.isInvalid())
    return nullptr;
  if (auto Found = Known.find({Location, Range}); Found != Known.end())
    return Found->second;
  SourceLocation InFile = SM.getFileLoc(Location);
  const ir::SourceFile *File =
      SM.isInSystemHeader(Location) ? nullptr : fileOf(InFile);
  if (!File)
    return Known[{Location, Range}] = nullptr;

  ir::Site New{idOf(Location), File, positionOf(InFile)};
  if (CharSourceRange Text =
          Range.isValid()
              ? Lexer::makeFileCharRange(CharSourceRange::getTokenRange(Range),
                                         SM, Language)
              : CharSourceRange();
      Text.isValid() && SM.getFileID(Text.getBegin()) == SM.getFileID(InFile)) {
    New.Begin = positionOf(Text.getBegin());
    New.End = positionOf(Text.getEnd());
  }
  if (Location.isMacroID()) {
    if (SM.getSpellingLoc(Location) != InFile && spelledAt(Location))
      New.Macro = Storage.keepText(
          Lexer::getImmediateMacroName(Location, SM, Language));
    SmallVector<const ir::Site *, 4> Spellings;
    for (SourceLocation Each = Location;;
         Each = SM.getImmediateExpansionRange(Each).getBegin()) {
      if (const ir::Site *Spelled = spelledAt(Each))
        Spellings.push_back(Spelled);
      if (!Each.isMacroID())
        break;
    }
    New.Spellings = Storage.keepAll<const ir::Site *>(Spellings);
  }
  return Known[{Location, Range}] = Storage.keep(New);
}

std::pair<const ir::Site *, StringRef> Sites::editable(SourceRange Range) {
  CharSourceRange Text = Lexer::makeFileCharRange(
      CharSourceRange::getTokenRange(Range), SM, Language);
  const ir::Site *Start = Text.isValid() ? at(Text.getBegin()) : nullptr;
  if (!Start)
    return {};
  ir::Site Whole = *Start;
  Whole.Begin = Whole.At;
  Whole.End = positionOf(Text.getEnd());
  return {Storage.keep(Whole),
          Storage.keepText(Lexer::getSourceText(Text, SM, Language))};
}

} // namespace cuplumb::frontend
