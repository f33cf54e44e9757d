// Puts a core file and a journal together into a report.

#include "cuplumb/Run/Pointers.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using cuplumb::instrument::displayName;
using cuplumb::target::Space;
using cuplumb::target::Subject;

namespace cuplumb::fault {

using journal::Event;

static constexpr size_t MostSites = 4, MostLastLaunches = 24;

static std::string textOf(ArrayRef<uint32_t> Axes) {
  return formatv("({0:$[,]})", make_range(Axes.begin(), Axes.end()));
}

static std::string processOf(const Journal &J) {
  std::string Text = formatv("process {0}", J.header().Process);
  if (StringRef Rank = J.text(J.header().Rank); !Rank.empty())
    Text += formatv(" (rank {0})", Rank);
  return Text;
}

static Report emptyReport(const Journal *J) {
  return {.Directory = J ? J->text(J->header().Directory).str() : ""};
}

static void addLastLaunches(const Evidence &From, Report &Into) {
  const Journal &J = *From.J;
  std::vector<const Event *> Shown;
  bool HasMore = false;
  for (const Event *E : J.unfinished()) {
    if (any_of(Shown, [&](const Event *Other) {
          return Other->Name == E->Name && Other->From == E->From;
        }))
      continue;
    HasMore = Shown.size() == MostLastLaunches;
    if (HasMore)
      break;
    Shown.push_back(E);
  }
  Into.add(1,
           Shown.empty()
               ? "no launch of " + processOf(J) + " is known to be unfinished"
               : "unfinished launches of " + processOf(J) + ", latest first");
  for (const Event *E : Shown) {
    StringRef Kernel = J.text(E->Name);
    Chain Frames = From.Host.framesOf(J, E->From, Kernel);
    std::string What = E->Is == Event::Replay ? "a graph"
                       : Kernel.empty()       ? "a kernel"
                                              : "'" + displayName(Kernel) + "'";
    Into.addBriefly(2, What + (Frames.empty() ? "" : " from"), Frames);
    Into.locate(Frames);
  }
  if (HasMore)
    Into.add(2, "...");
}

Report explainWithoutCore(const Twine &Reason, const Evidence &From) {
  Report R = emptyReport(From.J);
  R.Message = "fault in an unknown kernel";
  R.add(1, Reason);
  if (!From.J)
    return R;
  // The driver's statuses, as the exceptions that lead to them.
  constexpr std::pair<int, Exception> Statuses[] = {
      {700, Exception::IllegalAddress},
      {710, Exception::Assert},
      {715, Exception::IllegalInstruction},
      {716, Exception::Misaligned}};
  const journal::Header &Head = From.J->header();
  for (auto [Status, Kind] : Statuses)
    if (Status == Head.Status)
      R.Message = describe(Kind) + " in an unknown kernel";
  addLastLaunches(From, R);
  if (Chain Frames = From.Host.framesOf(*From.J, Head.Noticed); !Frames.empty())
    R.addBriefly(1, "noticed in", Frames);
  return R;
}

namespace {
class Explainer {
public:
  Explainer(const Fault &F, const Evidence &From)
      : F(F), From(From), Code(F.Images, From.Saver), R(emptyReport(From.J)) {}

  Report explain();

private:
  bool findFailedAssert();
  void decode(const Pointers &Memory);
  void findDeviceFrames();
  void addHeadline();
  void addAccess();
  void addThread();
  void addLaunch(const Journal::Match &M);
  void addLaunchInSource();

  Fault F;
  const Evidence &From;
  DeviceCode Code;
  Report R;
  StringRef Kernel;
  std::optional<Access> A;
  bool LacksHostLines = false;
  Chain Frames;
  std::vector<std::string> Hints;
};
} // namespace

/// Whether the fault is the trap of one of cuplumb's own asserts.
bool Explainer::findFailedAssert() {
  for (auto [Index, L] : enumerate(F.Lanes))
    for (size_t At = 0; At + 4 <= L.Registers.size(); At += 4) {
      if (L.Registers[At] != instrument::RecordMark)
        continue;
      for (StringRef Image : F.Images)
        if (auto Site = instrument::decodeSite(Image, L.Registers[At + 1],
                                               From.Saver)) {
          A = {Site->Need, Make_64(L.Registers[At + 3], L.Registers[At + 2]),
               Index};
          Frames = Site->Frames;
          F.Kind = Exception::Misaligned;
          return true;
        }
    }
  return false;
}

void Explainer::decode(const Pointers &Memory) {
  auto [Bytes, Offset] =
      Code.codeAround(F.PC.value_or(0), 2048 * InstructionSize);
  if (Bytes.empty())
    return;
  if (From.Nvdisasm.empty())
    return Hints.push_back(
        "with NVIDIA's nvdisasm on PATH, the report names the access");
  Expected<std::string> Output =
      disassemble(From.Nvdisasm, F.Architecture, Bytes);
  if (!Output)
    return Hints.push_back("nvdisasm failed: " + toString(Output.takeError()));
  Listing Instructions = parseListing(*Output);
  size_t At = Offset / InstructionSize;
  if (At >= Instructions.size())
    return;
  if (F.Kind != Exception::IllegalInstruction)
    A = decodeAccess(Instructions, At, F, [&](uint64_t Address) {
      return Memory.isMapped(Address);
    });
  if (!A)
    R.add(1, "the instruction is " + Instructions[At].Text);
}

void Explainer::findDeviceFrames() {
  const Lane *L = F.Lanes.empty() ? nullptr : &F.Lanes[A ? A->Lane : 0];
  // An assert is a call, and the thread stands where that would return to.
  std::vector<uint64_t> Addresses = {
      F.PC.value_or(L ? L->PC - (F.Kind == Exception::Assert) : 0)};
  for (uint64_t Return :
       L ? ArrayRef(L->ReturnAddresses) : ArrayRef<uint64_t>())
    Addresses.push_back(Return - 1);

  // An assert's own record is better: ptxas merges the paths to a trap.
  bool IsFirst = true;
  for (uint64_t Address : Addresses) {
    Chain Here = Code.framesAt(Address);
    // Without a stack pointer, the driver's backtrace goes astray.
    if (Here.empty())
      break;
    StringRef Function = Here.back().Function;
    if (Function.starts_with("__cuplumb_") || Function.starts_with("__assert"))
      continue;
    if (std::exchange(IsFirst, false) && !Frames.empty())
      Frames.back().Function = Function;
    else
      append_range(Frames, Here);
  }
  // Optimised code keeps no record of its calls.
  if (!Frames.empty() && !Kernel.empty() && !Frames.back().Function.empty() &&
      displayName(Frames.back().Function) != displayName(Kernel))
    Frames.push_back({Kernel});
}

void Explainer::addHeadline() {
  R.Message = describe(F.Kind);
  if (A) {
    // The space that a generic address leads to has a window of 16 MiB.
    auto IsIn = [&](uint64_t Window) {
      return Window && isUInt<24>(*A->Address - Window);
    };
    if (A->Need.Memory == Space::Generic && A->Address)
      A->Need.Memory = IsIn(F.SharedWindow)  ? Space::Shared
                       : IsIn(F.LocalWindow) ? Space::Local
                                             : Space::Global;
    R.Message =
        formatv("{0} {1} {2} memory",
                F.Kind == Exception::Misaligned ? "misaligned" : "illegal",
                instrument::describe(A->Need.Way),
                instrument::describe(A->Need.Memory));
  }
  R.Message += Kernel.empty() ? " in an unknown kernel"
                              : " in kernel '" + displayName(Kernel) + "'";
}

void Explainer::addAccess() {
  unsigned Width = A->Need.Alignment;
  if (!A->Address)
    R.add(1, formatv("the access is {0} wide; its address is lost",
                     Twine(Width) + (Width == 1 ? " byte" : " bytes")));
  else if (F.Kind != Exception::Misaligned)
    R.add(1, formatv("address {0:x}, {1}-byte access", *A->Address, Width));
  else if (A->Need.What == Subject::Address)
    R.add(1, formatv("address {0:x} requires {1}-byte alignment, but has "
                     "remainder {2}",
                     *A->Address, Width, *A->Address % Width));
  else
    R.add(1, formatv("{0} {1} must be a multiple of {2}, but has remainder {3}",
                     A->Need.What == Subject::Size ? "size" : "stride",
                     *A->Address, Width, *A->Address % Width));
}

/// The GPU blames a whole warp, and a debugger shows its first thread. Only the
/// addresses tell which is at fault.
void Explainer::addThread() {
  if (F.Lanes.empty()) {
    Hints.push_back("with -Xptxas --make-errors-visible-at-exit, the report "
                    "names the thread and the address");
    return R.add(1, "the thread had ended when the GPU noticed");
  }
  std::string Text = "block " + textOf(F.Block) + ", thread " +
                     textOf(F.Lanes[A ? A->Lane : 0].Thread);
  if (A && A->Lane != 0)
    Text += ", in the warp of thread " + textOf(F.Lanes.front().Thread);
  else if (!(A && A->Address) && F.PC && F.Lanes.size() > 1)
    Text += " or another of its warp";
  R.add(1, Text);
}

void Explainer::addLaunchInSource() {
  SetVector<StringRef> Files(
      from_range, Code.sourcesAt(F.Entry ? F.Entry : F.PC.value_or(0)));
  for (const Frame &InKernel : Frames)
    Files.insert(InKernel.File);
  Chain Launches;
  for (StringRef File : Files)
    if (!instrument::isLibraryHeader(File))
      append_range(Launches, findLaunchesInSource(File, Kernel));
  for (const Frame &Launch : Launches.size() <= MostSites ? Launches : Chain())
    R.addBriefly(1,
                 Launches.size() == 1 ? "the source has one such launch,"
                                      : "the source has such a launch",
                 {Launch});
  Hints.push_back("add -g for the lines of host code");
}

void Explainer::addLaunch(const Journal::Match &M) {
  const Journal &J = *From.J;
  const Event &E = *M.Launch;
  std::string Text = formatv(
      "{0} as <<<{1}, {2}>>> by {3}",
      E.Is == Event::Node ? "put into a graph" : "launched",
      textOf(E.Dimensions.Grid), textOf(E.Dimensions.Block), processOf(J));
  if (M.Count > 1)
    Text += formatv(", one of {0} alike", M.Count);
  else if (E.Is == Event::Launch)
    Text += formatv(", its launch {0}", E.Earlier + 1);
  R.add(1, Text);
  Chain Host = From.Host.framesOf(J, E.From, Kernel);
  R.add(2, Host);
  R.locate(Host);
  if (!E.From.Native)
    R.add(2, "the journal had no room for its stack");
  // A framework may launch from a thread of its own, as for a backward pass.
  if (const Event *Last = E.From.Python ? nullptr : J.lastFromPython(E.Began))
    R.addBriefly(2, "Python last launched from",
                 From.Host.framesOf(J, {0, Last->From.Python}));
  else
    LacksHostLines |= !instrument::usersFrame(Host);
  if (M.Replay) {
    R.add(1, "the graph was launched");
    R.add(2, From.Host.framesOf(J, M.Replay->From));
  }
}

Report Explainer::explain() {
  Kernel = Code.kernelAt(F.Entry);
  // If the warp has ended, another grid may have taken its place.
  if (Chain At = Code.framesAt(F.PC.value_or(0));
      F.Lanes.empty() && !At.empty() && At.back().Function != Kernel) {
    Kernel = At.back().Function;
    F.Entry = 0;
    F.Parameters = {};
  }
  std::vector<Journal::Match> Matches;
  if (From.J)
    Matches = From.J->findLaunches(Kernel, F);
  const Event *Launch = Matches.empty() ? nullptr : Matches[0].Launch;
  const Event *Ran =
      Launch && Launch->Is == Event::Node ? Matches[0].Replay : Launch;
  Pointers Memory(From, Code, Ran ? Ran->Began : UINT64_MAX);

  if (!findFailedAssert())
    decode(Memory);
  findDeviceFrames();
  addHeadline();
  R.locate(Frames);
  if (A)
    addAccess();
  addThread();
  if (Frames.size() > 1 || (!Frames.empty() && Frames[0].InLibrary))
    R.add(1, Frames);
  if (none_of(Frames, [](const Frame &InKernel) { return InKernel.Line; }))
    Hints.push_back("the kernel has no line table; if it is yours, add "
                    "-lineinfo");

  if (A && A->Need.What != Subject::Address)
    A->Need.Memory = Space::Device;
  Memory.explain(F, A,
                 Launch ? From.J->array<journal::Parameter>(Launch->Parameters)
                        : ArrayRef<journal::Parameter>(),
                 R);
  if (Matches.size() > 1)
    R.add(1, formatv("launches from {0} places fit, the likeliest first",
                     Matches.size()));
  for (const Journal::Match &M : ArrayRef(Matches).take_front(MostSites))
    addLaunch(M);
  if (LacksHostLines)
    addLaunchInSource();
  if (From.J && !Launch) {
    R.add(1, "no recorded launch fits");
    addLastLaunches(From, R);
  }
  if (!From.J)
    Hints.push_back("without a journal, the launch and the allocations are "
                    "unknown");
  else if (uint32_t Lost = From.J->header().LostAllocations)
    Hints.push_back(formatv("{0} allocations found the journal full", Lost));
  for (StringRef Hint : SetVector<StringRef>(Hints.begin(), Hints.end()))
    R.add(1, "note: " + Hint);
  return std::move(R);
}

Report explainFault(const Fault &F, const Evidence &From) {
  return Explainer(F, From).explain();
}

} // namespace cuplumb::fault
