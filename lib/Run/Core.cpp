// A core file is a tree of tables: device, multiprocessor, block, warp, lane.
// A section names its parent by sh_link, and the row there by sh_info.

#include "cuplumb/Run/Core.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Object/ELF.h"

using namespace llvm;

namespace cuplumb::fault {

std::string describe(Exception Kind) {
  static constexpr std::pair<uint32_t, const char *> Names[] = {
      {4, "illegal instruction"},
      {5, "address out of range"},
      {6, "misaligned address"},
      {7, "access to the wrong address space"},
      {8, "jump to an invalid address"},
      {9, "stack overflow"},
      {10, "illegal address"},
      {12, "failed assert"},
      {14, "illegal address"},
      {17, "address out of the cluster's range"},
      {18, "access to a block that is not in the cluster"},
      {19, "overwritten stack"},
      {35, "stack overflow"},
      {to_underlying(Exception::Trap), "trap"}};
  for (auto [Number, Name] : Names)
    if (Number == to_underlying(Kind))
      return Name;
  return "exception " + std::to_string(to_underlying(Kind));
}

namespace {

enum class Table : uint32_t {
  Registers = ELF::SHT_LOUSER + 5,
  Image = ELF::SHT_LOUSER + 7,
  Backtrace,
  Devices,
  Contexts,
  Multiprocessors,
  Grids,
  Blocks,
  Warps,
  Lanes,
  Predicates = ELF::SHT_LOUSER + 17,
  Parameters,
  UniformRegisters,
};

/// The offsets of the fields that are read.
namespace device {
constexpr size_t Major = 56, Minor = 60;
} // namespace device
namespace context {
constexpr size_t Handle = 0, SharedWindow = 8, LocalWindow = 16;
} // namespace context
namespace grid {
constexpr size_t Number = 0, Context = 8, Entry = 24, Parameters = 48,
                 Dimensions = 72;
} // namespace grid
namespace multiprocessor {
constexpr size_t Exception = 8, HasPC = 12, PC = 16;
} // namespace multiprocessor
namespace block {
constexpr size_t Grid = 0, Index = 8;
} // namespace block
namespace warp {
constexpr size_t PC = 0, Active = 16, IsStopped = 20, HasPC = 24,
                 SharedBytes = 40;
} // namespace warp
namespace lane {
constexpr size_t PC = 0, Number = 16, Thread = 20, Exception = 32;
} // namespace lane
namespace call {
constexpr size_t ReturnAddress = 8;
} // namespace call

using Header = object::ELF64LE::Shdr;

struct Row {
  /// Rows grow with the driver's version; a field that one lacks is zero.
  template <typename T = uint32_t> T get(size_t Offset) const {
    T Value = {};
    if (Offset + sizeof(T) <= Bytes.size())
      std::memcpy(&Value, Bytes.data() + Offset, sizeof(T));
    return Value;
  }

  const Header *In = nullptr;
  size_t Number = 0;
  StringRef Bytes;
};

class Reader {
public:
  Reader(StringRef Contents, ArrayRef<Header> Sections)
      : Contents(Contents), Sections(Sections) {}

  Expected<Fault> read() const;

private:
  auto all(Table Kind) const {
    return make_filter_range(Sections, [Kind](const Header &S) {
      return S.sh_type == to_underlying(Kind);
    });
  }
  StringRef bytesOf(const Header *S) const {
    return S ? Contents.substr(S->sh_offset, S->sh_size) : "";
  }
  Row rowOf(const Header *S, size_t Number) const;
  std::vector<Row> rowsOf(const Header *S) const;
  std::vector<uint32_t> wordsOf(const Header *S) const;
  Row parentOf(const Header *S) const;
  const Header *childOf(const Row &Parent, Table Kind) const;

  Row readWarp(const Header &Lanes, Fault &F) const;
  Row readMultiprocessor(Fault &F) const;
  void readGrid(const Row &Device, Fault &F) const;

  StringRef Contents;
  ArrayRef<Header> Sections;
};

} // namespace

static constexpr size_t LanesInWarp = 32, SmallestRow = 8, DeepestCall = 256;

Row Reader::rowOf(const Header *S, size_t Number) const {
  if (!S || S->sh_entsize < SmallestRow || Number >= S->sh_size / S->sh_entsize)
    return {};
  return {S, Number, bytesOf(S).substr(Number * S->sh_entsize, S->sh_entsize)};
}

std::vector<Row> Reader::rowsOf(const Header *S) const {
  std::vector<Row> Rows;
  for (Row R = rowOf(S, 0); R.In; R = rowOf(S, R.Number + 1))
    Rows.push_back(R);
  return Rows;
}

std::vector<uint32_t> Reader::wordsOf(const Header *S) const {
  constexpr size_t MostWords = 256;
  std::vector<uint32_t> Words;
  for (StringRef Rest = bytesOf(S).take_front(4 * MostWords); Rest.size() >= 4;
       Rest = Rest.drop_front(4))
    Words.push_back(support::endian::read32le(Rest.data()));
  return Words;
}

Row Reader::parentOf(const Header *S) const {
  if (!S || S->sh_link >= Sections.size())
    return {};
  return rowOf(&Sections[S->sh_link], S->sh_info);
}

/// A full GPU makes a million sections. Children tend to follow their parent.
const Header *Reader::childOf(const Row &Parent, Table Kind) const {
  if (!Parent.In)
    return nullptr;
  size_t Link = Parent.In - Sections.data();
  for (const Header &S : concat<const Header>(Sections.drop_front(Link),
                                              Sections.take_front(Link)))
    if (S.sh_type == to_underlying(Kind) && S.sh_link == Link &&
        S.sh_info == Parent.Number)
      return &S;
  return nullptr;
}

/// Returns the multiprocessor.
Row Reader::readWarp(const Header &Lanes, Fault &F) const {
  Row Warp = parentOf(&Lanes), Block = parentOf(Warp.In);
  auto IsActive = [&](const Row &R) {
    return Warp.get(warp::Active) >> R.get(lane::Number) % LanesInWarp & 1;
  };
  std::vector<Row> Rows = rowsOf(&Lanes);
  Rows.resize(std::min(Rows.size(), LanesInWarp));
  sort(Rows, [&](const Row &A, const Row &B) {
    return std::pair(!IsActive(A), A.Number) <
           std::pair(!IsActive(B), B.Number);
  });
  for (const Row &R : Rows) {
    auto Kind = R.get<Exception>(lane::Exception);
    // On the way to a trap the stack pointer is free for other uses, which the
    // driver takes for an overflow.
    if (Warp.get(warp::IsStopped) && !Warp.get(warp::HasPC) &&
        Kind != Exception::Assert)
      Kind = IsActive(R) ? Exception::Trap : Exception::None;
    if (Kind == Exception::None)
      continue;
    F.Kind = Kind;
    Lane &L = F.Lanes.emplace_back(
        Lane{R.get<Index>(lane::Thread), R.get<uint64_t>(lane::PC)});
    L.Registers = wordsOf(childOf(R, Table::Registers));
    L.Predicates = wordsOf(childOf(R, Table::Predicates));
    for (const Row &Call : rowsOf(childOf(R, Table::Backtrace)))
      if (Call.Number < DeepestCall)
        L.ReturnAddresses.push_back(Call.get<uint64_t>(call::ReturnAddress));
  }
  if (Warp.get(warp::HasPC))
    F.PC = Warp.get<uint64_t>(warp::PC);
  F.SharedBytes = Warp.get(warp::SharedBytes);
  F.UniformRegisters = wordsOf(childOf(Warp, Table::UniformRegisters));
  F.Block = Block.get<Index>(block::Index);
  F.GridNumber = Block.get<uint64_t>(block::Grid);
  return parentOf(Block.In);
}

/// A store is not waited for, so its warp may be gone when it faults.
Row Reader::readMultiprocessor(Fault &F) const {
  for (const Header &S : all(Table::Multiprocessors))
    for (const Row &R : rowsOf(&S)) {
      if (!R.get(multiprocessor::Exception))
        continue;
      F.Kind = R.get<Exception>(multiprocessor::Exception);
      if (R.get(multiprocessor::HasPC))
        F.PC = R.get<uint64_t>(multiprocessor::PC);
      F.GridNumber =
          rowOf(childOf(R, Table::Blocks), 0).get<uint64_t>(block::Grid);
      return R;
    }
  return {};
}

void Reader::readGrid(const Row &Device, Fault &F) const {
  std::vector<Row> Grids = rowsOf(childOf(Device, Table::Grids));
  auto Grid = find_if(Grids, [&](const Row &R) {
    return R.get<uint64_t>(grid::Number) == F.GridNumber || Grids.size() == 1;
  });
  if (Grid == Grids.end())
    return;
  F.GridNumber = Grid->get<uint64_t>(grid::Number);
  F.Entry = Grid->get<uint64_t>(grid::Entry);
  F.Dimensions = Grid->get<journal::Shape>(grid::Dimensions);
  F.ParameterOffset = Grid->get<uint64_t>(grid::Parameters);
  F.Parameters = bytesOf(childOf(*Grid, Table::Parameters));
  for (const Row &Context : rowsOf(childOf(Device, Table::Contexts)))
    if (Context.get<uint64_t>(context::Handle) ==
        Grid->get<uint64_t>(grid::Context)) {
      F.SharedWindow = Context.get<uint64_t>(context::SharedWindow);
      F.LocalWindow = Context.get<uint64_t>(context::LocalWindow);
    }
}

Expected<Fault> Reader::read() const {
  Fault F;
  auto LaneTables = all(Table::Lanes);
  auto Faulted = find_if(LaneTables, [&](const Header &S) {
    return parentOf(&S).get(warp::IsStopped) ||
           any_of(seq(LanesInWarp), [&](size_t Number) {
             return rowOf(&S, Number).get(lane::Exception);
           });
  });
  Row Multiprocessor = Faulted != LaneTables.end() ? readWarp(*Faulted, F)
                                                   : readMultiprocessor(F);
  if (F.Kind == Exception::None)
    return createStringError("it records no fault");
  Row Device = parentOf(Multiprocessor.In);
  if (!Device.In)
    return createStringError("it is damaged: the fault belongs to no device");
  F.Architecture = 10 * Device.get(device::Major) + Device.get(device::Minor);
  readGrid(Device, F);
  for (const Header &S : all(Table::Image))
    F.Images.push_back(bytesOf(&S));
  return F;
}

Expected<Fault> readCore(StringRef Contents) {
  if (Contents.starts_with("\x1f\x8b"))
    return createStringError("it is compressed; unpack it with gunzip");
  auto Damaged = [](const Twine &Why) {
    return createStringError("it is truncated or damaged: " + Why);
  };
  if (!StringRef(ELF::ElfMagic).starts_with(Contents.take_front(4)))
    return createStringError("it is not a core file of a GPU");
  Expected<object::ELF64LEFile> File = object::ELF64LEFile::create(Contents);
  if (!File)
    return Damaged(toString(File.takeError()));
  if (File->getHeader().e_type != ELF::ET_CORE ||
      File->getHeader().e_machine != ELF::EM_CUDA)
    return createStringError("it is not a core file of a GPU");
  Expected<ArrayRef<Header>> Sections = File->sections();
  if (!Sections)
    return Damaged(toString(Sections.takeError()));
  // The first section's size may be the number of sections.
  for (const Header &S : *Sections)
    if (S.sh_type != ELF::SHT_NULL &&
        (S.sh_offset > Contents.size() ||
         S.sh_size > Contents.size() - S.sh_offset))
      return Damaged("a section goes past the end of the file");
  return Reader(Contents, *Sections).read();
}

} // namespace cuplumb::fault
