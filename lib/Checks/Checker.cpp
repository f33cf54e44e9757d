#include "cuplumb/Checks/Checker.h"
#include "Registry.h"
#include "cuplumb/Symbolic/Form.h"
#include "llvm/Support/TimeProfiler.h"

using namespace llvm;

namespace cuplumb::analysis {
/// A dispatcher reaches one access in hundreds of instantiations, on paths that
/// differ in nothing that matters to it.
constexpr unsigned MaxPathsAskedInVain = 6;
constexpr size_t MaxAnswers = 200;

namespace {

class Checker {
public:
  Checker(const Trace &Seen, Terms &Make, bool IsRoot)
      : Facts(Seen, Make), IsRoot(IsRoot) {}

  Checked run();

private:
  /// Returns whether a check that claims evidence has a finding.
  template <typename Hook, typename... Arguments>
  bool ask(const Event &E, Hook Which, Arguments &...Given);
  void account(const Event &E, const Site *At, Verdict Ends,
               StringRef Reason = "");
  void checkAccess(const Event &E);
  void checkTransfer(const Event &E, bool IsRefuted);

  Context Facts;
  bool IsRoot;
  Checked Out;
  DenseSet<Hash> Reported;
  DenseSet<std::tuple<Hash, const Term *, unsigned, Path>> Proved;
  /// The questions that were asked in vain, and the places that have a witness.
  DenseSet<Hash> Unproved, Refuted;
  /// By place, form of the address, and the bit tests before it.
  DenseMap<Hash, unsigned> PathsAskedInVain;
  DenseMap<Hash, size_t> Accounted;
};

} // namespace

static bool isLocal(const Event &E) {
  return all_of(E.pointers(), [](Value Pointer) {
    return none_of(symbolsOf(Pointer.Number), [](const Term *Leaf) {
      return Leaf->is(Symbol::Unknown) ||
             (Leaf->Root && Leaf->Root->Is == Object::Pointee);
    });
  });
}

template <typename Hook, typename... Arguments>
bool Checker::ask(const Event &E, Hook Which, Arguments &...Given) {
  bool HasEvidence = false;
  for (auto [Index, Check] : enumerate(registeredChecks())) {
    Result New = Check.*Which ? (Check.*Which)(Given...) : std::nullopt;
    if (!New || !New->Where.At)
      continue;
    HasEvidence |= !Check.Info.IsFallback;
    New->Check = Index;
    New->IsLocal = isLocal(E);
    if (IsRoot && Reported
                      .insert(ir::hashOf(Index, New->Where.At->Id, New->Cause,
                                         New->Priority, New->Where.OnDevice,
                                         idOf(New->Variable)))
                      .second)
      Out.Findings.push_back(std::move(*New));
  }
  return HasEvidence;
}

void Checker::account(const Event &E, const Site *At, Verdict Ends,
                      StringRef Reason) {
  if (!At || (!IsRoot && Ends != Verdict::Proved))
    return;
  bool IsAccess = E.Is <= Event::Length, OnDevice = E.On == Side::Device;
  auto [Entry, IsNew] = Accounted.try_emplace(
      ir::hashOf(At->Id, IsAccess ? E.Alignment : 0, OnDevice),
      Out.Obligations.size());
  if (IsNew)
    Out.Obligations.push_back(
        {At, Ends, OnDevice,
         IsAccess ? "alignment to " + std::to_string(E.Alignment)
                  : E.Operation.str(),
         Reason});
  if (Obligation &Known = Out.Obligations[Entry->second]; Ends > Known.Ends)
    std::tie(Known.Ends, Known.Reason) = std::pair(Ends, Reason);
}

/// Equal for addresses that differ only in their symbols, behind the same
/// guards.
static Hash shapeOf(const Event &E) {
  auto IsShared = [](const Term *) { return false; };
  Form Shape(IsShared);
  Shape.addRemainder(E.Claimed, E.Alignment, nullptr);
  for (Path C = E.Where; C; C = C->LastRare)
    if (C->Test->HasBitTest && C->Site.At)
      Shape.add(ir::hashOf(C->Site.At->Id, C->Holds));
  return Shape.hash();
}

void Checker::checkAccess(const Event &E) {
  const Site *At = E.cast() ? E.cast()->At : spotOf(E).At;
  unsigned Bits = Log2_32(E.Alignment);
  if (E.IsProved || E.Claimed->Zeros >= Bits)
    return account(E, At, Verdict::Proved);
  if (Proved.contains({idOf(At), E.Claimed, E.Alignment, E.Where}))
    return;

  // Instantiations and unrolled calls repeat a question with other symbols.
  const Object *Root = E.Address.root();
  // One helper may take the addresses of many tensors.
  Hash Origin = !Root ? 0 : isOfTensor(Root) ? Root->Serial : idOf(Root->At);
  Hash Place = ir::hashOf(idOf(At), E.Alignment, Origin, uint64_t(E.On));
  if (Refuted.contains(Place))
    return void(Out.Unsettled.insert(&E));
  unsigned &InVain = PathsAskedInVain[ir::hashOf(Place, shapeOf(E))];
  if (InVain == MaxPathsAskedInVain) {
    Out.Unsettled.insert(&E);
    return account(E, At, Verdict::Unknown,
                   "the limit on the paths to one access was reached");
  }
  auto IsUniform = [](const Term *Leaf) {
    return !Leaf->Varies && !(Leaf->Root && Leaf->Root->IsNew);
  };
  Form Question(IsUniform);
  Question.add(Place);
  Question.addRemainder(E.Claimed, E.Alignment, E.Where);
  if (Unproved.contains(Question.hash()))
    return void(Out.Unsettled.insert(&E));

  Prover Known(Facts.Make, E.Where, E.Claimed);
  assumeTensorElements(Known, Facts.Make, E);
  if (Known.isAligned(E.Claimed, Bits)) {
    Proved.insert({idOf(At), E.Claimed, E.Alignment, E.Where});
    return account(E, At, Verdict::Proved);
  }
  Out.Unsettled.insert(&E);
  Unproved.insert(Question.hash());
  ++InVain;
  if (!IsRoot)
    return;
  Suspect Access(E, Facts, Known);
  if (ask(E, &Registration::OnAccess, Access)) {
    Refuted.insert(Place);
    return account(E, At, Verdict::Refuted);
  }
  StringRef Reason = E.IsUncertain
                         ? "it runs under a predicate that is not followed"
                         : whyUnknown(E.Claimed, Facts.Seen, Bits);
  account(E, At, Reason.empty() ? Verdict::Required : Verdict::Unknown, Reason);
}

void Checker::checkTransfer(const Event &E, bool IsRefuted) {
  const Site *At = spotOf(E).At;
  if (IsRefuted)
    return account(E, At, Verdict::Refuted);
  Verdict Ends = Verdict::Proved;
  StringRef Reason;
  for (Value Pointer : E.pointers()) {
    for (const Object *Root : rootsOf(Pointer.Number)) {
      if (Root->Space != MemorySpace::Unknown)
        continue;
      StringRef Why = whyUnknown(Root->Address.Number, Facts.Seen, 64);
      Ends = std::max(Ends, Why.empty() ? Verdict::Required : Verdict::Unknown);
      Reason = Why.empty() ? Reason : Why;
    }
    if (Pointer && !Pointer.isAddress() && !Pointer.Number->constant())
      std::tie(Ends, Reason) = std::pair(
          Verdict::Unknown, "an operand is an integer of unknown origin");
  }
  if (E.Copied && !E.Copied->Kind->constant() && !E.Copied->Kind->HasSelect &&
      !E.Copied->Kind->IsBoolean)
    Ends = std::max(Ends, Verdict::Required);
  account(E, At, Ends, Reason);
}

Checked Checker::run() {
  DataFlow Data(Facts);
  for (const Event &E : Facts.Seen.Events) {
    if (E.Is == Event::Store && IsRoot)
      ask(E, &Registration::OnEvent, E, Facts);
    if (E.Is >= Event::Register)
      continue;
    if (E.isQuestion()) {
      Out.Unsettled.insert(&E);
      if (IsRoot && Out.Answers.size() < MaxAnswers &&
          isFeasible(Facts.Make, E.Where))
        Out.Answers.push_back(describePointer(E, Facts));
      continue;
    }
    if (E.isWide())
      checkAccess(E);
    bool IsRefuted = ask(E, &Registration::OnEvent, E, Facts);
    bool IsTransfer = E.Is >= Event::Copy && E.Is <= Event::Release &&
                      !E.IsDirect && !E.Operation.empty();
    if (IsTransfer && E.Copied && E.On == Side::Host) {
      Copy Described = Data.describe(E);
      IsRefuted |= ask(E, &Registration::OnCopy, Described);
    }
    if (IsRefuted)
      Out.Unsettled.insert(&E);
    if (IsTransfer)
      checkTransfer(E, IsRefuted);
    Data.advance(E);
  }
  return std::move(Out);
}

Checked checkRoot(const Trace &Seen, Terms &Make) {
  TimeTraceScope Scope("cuplumb checks");
  return Checker(Seen, Make, true).run();
}

Checked checkCallee(const Trace &Seen, Terms &Make) {
  return Checker(Seen, Make, false).run();
}

std::vector<Finding> checkProbe(const Trace &Seen, Terms &Make,
                                bool UsesAlignof) {
  std::vector<Finding> Findings;
  for (auto [Index, Check] : enumerate(registeredChecks())) {
    Result New =
        Check.OnProbe ? Check.OnProbe({Seen, Make, UsesAlignof}) : std::nullopt;
    if (New && New->Where.At)
      Findings.emplace_back(std::move(*New)).Check = Index;
  }
  return Findings;
}

} // namespace cuplumb::analysis
