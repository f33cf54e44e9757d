#include "cuplumb/Run/Journal.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Endian.h"
#include <map>
#include <set>

using namespace llvm;

namespace cuplumb::fault {

using journal::Allocation;
using journal::Event;

Expected<Journal> Journal::read(StringRef Contents) {
  constexpr size_t HeapOffset = offsetof(journal::File, Heap);
  if (!Contents.starts_with({journal::Magic, sizeof(journal::Magic)}))
    return createStringError("it is not a journal of this version");
  const auto *File = reinterpret_cast<const journal::File *>(Contents.data());
  if (Contents.size() < HeapOffset ||
      Contents.size() - HeapOffset < File->Head.HeapUsed)
    return createStringError("it is truncated");
  return Journal(File, Contents.substr(HeapOffset, File->Head.HeapUsed));
}

StringRef Journal::contents() const {
  return {reinterpret_cast<const char *>(File),
          offsetof(journal::File, Heap) + Heap.size()};
}

StringRef Journal::text(journal::Ref At) const {
  if (At == 0 || At % sizeof(At) != 0 || At + sizeof(At) > Heap.size())
    return {};
  return Heap.substr(At + sizeof(At),
                     support::endian::read32le(Heap.data() + At));
}

const Allocation *Journal::allocationAt(uint64_t Address, uint64_t Time) const {
  const Allocation *Found = nullptr;
  auto Rank = [&](const Allocation &A) {
    return std::pair(isLive(A, Time), A.Born);
  };
  for (const Allocation &A : File->Allocations)
    if (Address - A.Address < A.Size && A.Born <= Time &&
        (!Found || Rank(A) > Rank(*Found)))
      Found = &A;
  return Found;
}

const Allocation *Journal::allocationBelow(uint64_t Address,
                                           uint64_t Time) const {
  const Allocation *Found = nullptr;
  for (const Allocation &A : File->Allocations)
    if (A.Address <= Address && isLive(A, Time) &&
        (!Found || A.Address > Found->Address))
      Found = &A;
  return Found;
}

/// The latest first.
template <size_t Capacity>
static std::vector<const Event *> eventsOf(const journal::Ring<Capacity> &R) {
  std::vector<const Event *> Events;
  for (uint64_t Age = 1; Age <= std::min<uint64_t>(R.Count, Capacity); ++Age)
    if (const Event &E = R.Slots[(R.Count - Age) % Capacity];
        E.Is != Event::None)
      Events.push_back(&E);
  return Events;
}

std::vector<const Event *> Journal::unfinished() const {
  std::map<std::pair<uint64_t, uint64_t>, uint64_t> LastWait;
  for (const Event *Wait : eventsOf(File->Waits)) {
    uint64_t &Last = LastWait[{Wait->Context, Wait->Stream}];
    Last = std::max(Last, Wait->Began);
  }
  std::vector<const Event *> Events = eventsOf(File->Launches);
  erase_if(Events, [&](const Event *E) {
    return E->Returned &&
           E->Returned < std::max(LastWait[{E->Context, 0}],
                                  LastWait[{E->Context, E->Stream}]);
  });
  return Events;
}

const Event *Journal::lastFromPython(uint64_t Time) const {
  for (const Event *E : eventsOf(File->Launches))
    if (E->Began < Time && E->From.Python)
      return E;
  return nullptr;
}

bool Journal::hasArguments(const Event &E, StringRef Bytes) const {
  uint64_t Hash = 0;
  for (auto [Offset, Size] : array<journal::Parameter>(E.Parameters)) {
    StringRef Argument = Bytes.substr(Offset, Size);
    Hash = journal::mixBytes(Hash, Argument.data(), Argument.size());
  }
  return Hash == E.ArgumentHash;
}

/// Evidence that would leave nothing is taken to be wrong.
template <typename Predicate>
static void narrow(std::vector<Journal::Match> &Matches, Predicate Fits) {
  if (any_of(Matches, Fits))
    erase_if(Matches, std::not_fn(Fits));
}

std::vector<Journal::Match> Journal::findLaunches(StringRef Kernel,
                                                  const Fault &F) const {
  std::vector<const Event *> Launches = eventsOf(File->Launches),
                             Graphs = eventsOf(File->Graphs),
                             Unfinished = unfinished();
  // The last unfinished launch of each executable, and of each graph.
  std::map<uint64_t, const Event *> Replays;
  for (const Event *E : Unfinished)
    if (E->Is == Event::Replay)
      Replays.try_emplace(E->Executable, E);
  for (const Event *E : Graphs)
    if (E->Is == Event::Instance && Replays.contains(E->Executable))
      Replays.try_emplace(E->Graph, Replays[E->Executable]);

  std::vector<Match> Matches;
  for (const Event *E : concat<const Event *>(Launches, Graphs)) {
    // A driver before 12.3 gives no names. A grid that has ended leaves nothing
    // else in the core file.
    bool IsKernel = E->Is == Event::Launch || E->Is == Event::Node;
    if (!IsKernel || (E->Name && text(E->Name) != Kernel) ||
        (F.Entry &&
         (E->Dimensions != F.Dimensions || !hasArguments(*E, F.Parameters))))
      continue;
    auto Replay = Replays.find(E->Executable ? E->Executable : E->Graph);
    bool IsReplayed =
        Replay != Replays.end() && Replay->second->Began > E->Began;
    Matches.push_back({E, 1, IsReplayed ? Replay->second : nullptr});
  }

  // A wait may succeed before a grid that has ended is found to have faulted.
  if (F.Entry) {
    // The nodes of a graph that was cloned or nested are tied to no replay.
    std::set<const Event *> IsUnfinished(Unfinished.begin(), Unfinished.end());
    bool HasReplay = any_of(Matches, [](const Match &M) { return M.Replay; });
    narrow(Matches, [&](const Match &M) {
      if (M.Launch->Is == Event::Node)
        return HasReplay ? M.Replay != nullptr : !Replays.empty();
      return IsUnfinished.contains(M.Launch);
    });
    // Each device numbers its grids, some copies and fills among them.
    if (all_equal(
            map_range(Launches, [](const Event *E) { return E->Context; })))
      narrow(Matches, [&](const Match &M) {
        return M.Launch->Is == Event::Node || M.Launch->Earlier < F.GridNumber;
      });
  }

  std::vector<Match> Sites;
  std::map<std::pair<journal::Ref, journal::Ref>, size_t> Seen;
  for (const Match &M : Matches) {
    auto [Site, IsNew] = Seen.try_emplace(
        {M.Launch->From.Native, M.Launch->From.Python}, Sites.size());
    if (IsNew)
      Sites.push_back(M);
    else
      ++Sites[Site->second].Count;
  }
  return Sites;
}

} // namespace cuplumb::fault
