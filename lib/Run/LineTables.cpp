// With -lineinfo, ptxas writes no .debug_info. It tells of inlining in the line
// program, by opcodes of its own that LLVM's reader skips.

#include "cuplumb/Run/DeviceCode.h"
#include "llvm/DebugInfo/DWARF/DWARFContext.h"
#include "llvm/DebugInfo/DWARF/DWARFDebugLine.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cuplumb::fault {

using LineTable = DWARFDebugLine::LineTable;

namespace {
struct Inlining {
  /// The row of the call, counted in its sequence from 1; 0 if not inlined.
  uint64_t Call = 0;
  /// The offset in .debug_str of the function's name.
  uint64_t Name = 0;
};
} // namespace

/// The first sets both fields, and the second only the name.
static constexpr uint8_t InlinedCall = 0x90, SetFunctionName = 0x91;

/// One for each row of the table that lies between the two offsets.
static std::vector<Inlining> readInlining(DataExtractor Data,
                                          const LineTable &Table,
                                          uint64_t Begin, uint64_t End) {
  // The prologue ends in the offset that names are counted from.
  const DWARFDebugLine::Prologue &Prologue = Table.Prologue;
  DataExtractor::Cursor At(Begin + Prologue.getLength() - 4);
  uint64_t Names = Data.getU32(At);

  std::vector<Inlining> Rows;
  Inlining State;
  while (At && At.tell() < End) {
    uint8_t Opcode = Data.getU8(At);
    if (Opcode == 0) {
      DataExtractor Extended(Data.getBytes(At, Data.getULEB128(At)), true, 8);
      uint64_t Offset = 0;
      uint8_t Kind = Extended.getU8(&Offset);
      if (Kind == dwarf::DW_LNE_end_sequence)
        Rows.push_back(std::exchange(State, {}));
      if (Kind == InlinedCall)
        State.Call = Extended.getULEB128(&Offset);
      if (Kind == InlinedCall || Kind == SetFunctionName)
        State.Name = Names + Extended.getULEB128(&Offset);
    } else if (Opcode >= Prologue.OpcodeBase || Opcode == dwarf::DW_LNS_copy) {
      Rows.push_back(State);
    } else if (Opcode == dwarf::DW_LNS_fixed_advance_pc) {
      Data.getU16(At);
    } else if (Opcode <= Prologue.StandardOpcodeLengths.size()) {
      for (unsigned I = 0; I < Prologue.StandardOpcodeLengths[Opcode - 1]; ++I)
        Data.getULEB128(At);
    }
  }
  consumeError(At.takeError());
  Rows.resize(Table.Rows.size());
  return Rows;
}

static StringRef pathOf(const LineTable &Table, uint64_t File,
                        StringSaver &Saver) {
  std::string Name;
  Table.getFileNameByIndex(
      File, "", DILineInfoSpecifier::FileLineInfoKind::AbsoluteFilePath, Name);
  SmallString<128> Path(Name);
  sys::path::remove_dots(Path, /*remove_dot_dot=*/true);
  return Saver.save(Path.str());
}

static Chain framesOf(const LineTable &Table, ArrayRef<Inlining> Inlined,
                      size_t Row, StringRef Strings, StringSaver &Saver) {
  size_t First = Row;
  while (First != 0 && !Table.Rows[First - 1].EndSequence)
    --First;
  Chain Frames;
  for (;; Row = First + Inlined[Row].Call - 1) {
    const DWARFDebugLine::Row &R = Table.Rows[Row];
    StringRef File = pathOf(Table, R.File, Saver);
    Frames.push_back({Strings.substr(Inlined[Row].Name).split('\0').first, File,
                      R.Line, R.Column, instrument::isLibraryHeader(File)});
    if (Inlined[Row].Call == 0 || Inlined[Row].Call > Row - First)
      return Frames;
  }
}

Chain readLineTables(StringRef Lines, StringRef Strings, uint64_t PC,
                     StringSaver &Saver, std::vector<StringRef> *Files) {
  auto Ignore = [](Error E) { consumeError(std::move(E)); };
  DWARFDataExtractor Data(Lines, /*IsLittleEndian=*/true, /*AddressSize=*/8);
  std::unique_ptr<DWARFContext> Context = DWARFContext::create({}, 8);
  // A module that was linked holds a table for each of its files.
  for (uint64_t Begin = 0, End = 0; Begin < Lines.size(); Begin = End) {
    LineTable Table;
    if (errorToBool(Table.parse(Data, &End, *Context, nullptr, Ignore)) ||
        End <= Begin)
      break;
    uint32_t Row = Table.lookupAddress({PC});
    if (Row >= Table.Rows.size())
      continue;
    for (size_t File = 1; Files && Table.hasFileAtIndex(File); ++File)
      Files->push_back(pathOf(Table, File, Saver));
    return framesOf(Table, readInlining(Data, Table, Begin, End), Row, Strings,
                    Saver);
  }
  return {};
}

} // namespace cuplumb::fault
