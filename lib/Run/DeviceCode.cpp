#include "cuplumb/Run/DeviceCode.h"
#include "llvm/Object/ELF.h"

using namespace llvm;

namespace cuplumb::fault {

DeviceCode::DeviceCode(ArrayRef<StringRef> Images, StringSaver &Saver)
    : Saver(Saver) {
  for (StringRef Image : Images)
    consumeError(add(Image));
}

/// In the driver's images, what is loaded has its address and the rest has 0.
Error DeviceCode::add(StringRef Image) {
  Expected<object::ELF64LEFile> File = object::ELF64LEFile::create(Image);
  if (!File)
    return File.takeError();
  auto Sections = File->sections();
  if (!Sections)
    return Sections.takeError();
  size_t First = Code.size();
  StringRef Lines, Strings;
  for (const auto &S : *Sections) {
    StringRef Bytes = Image.substr(S.sh_offset, S.sh_size), Name;
    if (Error E = File->getSectionName(S).moveInto(Name))
      return E;
    if (Name == ".debug_line")
      Lines = Bytes;
    else if (Name == ".debug_str")
      Strings = Bytes;
    else if (S.sh_addr && (S.sh_flags & ELF::SHF_EXECINSTR))
      Code.push_back({S.sh_addr, Bytes});
    if (S.sh_type != ELF::SHT_SYMTAB)
      continue;
    StringRef Names;
    if (Error E = File->getStringTableForSymtab(S).moveInto(Names))
      return E;
    auto Symbols = File->symbols(&S);
    if (!Symbols)
      return Symbols.takeError();
    for (const auto &Entry : *Symbols) {
      Symbol Found = {Names.substr(Entry.st_name).split('\0').first,
                      Entry.st_value, Entry.st_size};
      if (Entry.getType() == ELF::STT_FUNC)
        Functions.push_back(Found);
      // The others have offsets in shared or constant memory.
      else if (Entry.getType() == ELF::STT_OBJECT && !isUInt<32>(Found.Address))
        Variables.push_back(Found);
    }
  }
  for (Section &S : drop_begin(Code, First)) {
    S.Lines = Lines;
    S.Strings = Strings;
  }
  return Error::success();
}

/// A kernel's symbol also spans the functions that it calls.
static const DeviceCode::Symbol *smallestAt(ArrayRef<DeviceCode::Symbol> Among,
                                            uint64_t Address) {
  const DeviceCode::Symbol *Found = nullptr;
  for (const DeviceCode::Symbol &S : Among)
    if (Address - S.Address < S.Size && (!Found || S.Size < Found->Size))
      Found = &S;
  return Found;
}

StringRef DeviceCode::kernelAt(uint64_t Entry) const {
  for (const Symbol &S : Functions)
    if (Entry && S.Address == Entry)
      return S.Name;
  return "";
}

const DeviceCode::Symbol *DeviceCode::variableAt(uint64_t Address) const {
  return smallestAt(Variables, Address);
}

const DeviceCode::Section *DeviceCode::sectionAt(uint64_t PC) const {
  for (const Section &S : Code)
    if (PC - S.Address < S.Bytes.size())
      return &S;
  return nullptr;
}

std::pair<StringRef, size_t> DeviceCode::codeAround(uint64_t PC,
                                                    size_t Reach) const {
  const Section *S = sectionAt(PC);
  if (!S)
    return {};
  size_t Offset = PC - S->Address, Before = std::min(Offset, Reach);
  return {S->Bytes.substr(Offset - Before, Before + Reach), Before};
}

Chain DeviceCode::framesAt(uint64_t PC) const {
  const Section *S = sectionAt(PC);
  const Symbol *Function = smallestAt(Functions, PC);
  if (!S || !Function)
    return {};
  Chain Frames = readLineTables(S->Lines, S->Strings, PC, Saver);
  if (Frames.empty())
    Frames.emplace_back();
  // ptxas names a kernel's copy of a function "$kernel$function".
  Frames.back().Function = Function->Name.starts_with('$')
                               ? Function->Name.rsplit('$').second
                               : Function->Name;
  return Frames;
}

std::vector<StringRef> DeviceCode::sourcesAt(uint64_t PC) const {
  std::vector<StringRef> Files;
  if (const Section *S = sectionAt(PC))
    readLineTables(S->Lines, S->Strings, PC, Saver, &Files);
  return Files;
}

} // namespace cuplumb::fault
