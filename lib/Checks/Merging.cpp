// Many traces reach one place. These keep what is worth saying of it.

#include "Registry.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/MapVector.h"

using namespace llvm;
using cuplumb::ir::Hash;

namespace cuplumb {

void mergeObligations(std::vector<Obligation> &All) {
  auto PlaceOf = [](const Obligation &O) {
    return std::tie(O.At->File->Path, O.At->At.Line, O.At->At.Column,
                    O.Subject);
  };
  sort(All, [&](const Obligation &A, const Obligation &B) {
    return std::tuple(PlaceOf(A), B.Ends, A.Reason) <
           std::tuple(PlaceOf(B), A.Ends, B.Reason);
  });
  All.erase(
      unique(All, [&](auto &A, auto &B) { return PlaceOf(A) == PlaceOf(B); }),
      All.end());
}

namespace {

class Merger {
public:
  void add(Finding New);
  void claim(Defect Kind, const Spot &Where) { isClaimed(Kind, Where); }

  std::vector<Finding> Kept;

private:
  bool isClaimed(Defect Kind, const Spot &Where) {
    return !Places.insert(ir::hashOf(uint64_t(Kind), Where.At->Id)).second;
  }
  /// The finding that stands for \p New, if that is to be told of it.
  Finding *place(Finding &New);

  DenseSet<Hash> Places, Variables, Suggested, Fixed;
  DenseMap<Hash, size_t> ByCause, ByLine;
  DenseMap<Hash, unsigned> FirstOnLine;
};

} // namespace

/// What would settle a pointer must cover the widest of its casts.
static void widenEntry(Finding &Earlier, const Finding &New) {
  if (!Earlier.EntersAt || !New.EntersAt ||
      New.EntersAt->Subject != Earlier.EntersAt->Subject ||
      New.EntersAt->Alignment <= Earlier.EntersAt->Alignment)
    return;
  Earlier.EntersAt = New.EntersAt;
  *find_if(reverse(Earlier.Notes), [](const Note &N) {
    return N.Is == Note::Cause;
  }) = New.Notes.back();
}

Finding *Merger::place(Finding &New) {
  Hash Line = ir::lineOf(New.Where.At);
  if (allChecks()[New.Check].IsFallback &&
      FirstOnLine.lookup_or(Line, New.Check) != New.Check)
    return nullptr;
  bool IsKnown = isClaimed(New.Kind, New.Where);
  bool IsOfAnotherVariable =
      New.Variable &&
      Variables.insert(ir::hashOf(Line, New.Variable->Id)).second;
  if (New.Explains)
    claim(*New.Explains, New.Where);
  if (auto Same = ByLine.find(ir::hashOf(New.Check, Line));
      New.IsOncePerLine && Same != ByLine.end()) {
    Finding &Earlier = Kept[Same->second];
    // Its fix goes on that finding, which then stands for its other accesses.
    if (New.Suggestion)
      ByCause.try_emplace(ir::hashOf(New.Check, New.Cause), Same->second);
    if (IsOfAnotherVariable && !New.Suggestion)
      Earlier.Notes.push_back(
          {.At = New.Variable,
           .Message = "an address in this variable is misaligned there too",
           .Is = Note::Repeat});
    return &Earlier;
  }
  if (IsKnown && !IsOfAnotherVariable)
    return nullptr;
  if (New.Cause) {
    auto [First, IsNew] =
        ByCause.try_emplace(ir::hashOf(New.Check, New.Cause), Kept.size());
    if (!IsNew) {
      Finding &Earlier = Kept[First->second];
      widenEntry(Earlier, New);
      if (ir::lineOf(Earlier.Where.At) != Line &&
          none_of(Earlier.Notes, [&](const Note &N) {
            return N.Is == Note::Repeat && N.At->Id == New.Where.At->Id;
          }))
        Earlier.Notes.push_back({.At = New.Where.At,
                                 .Message = New.Again.str(),
                                 .Is = Note::Repeat});
      return nullptr;
    }
  }
  ByLine.try_emplace(ir::hashOf(New.Check, Line), Kept.size());
  FirstOnLine.try_emplace(Line, New.Check);
  return &Kept.emplace_back(New);
}

void Merger::add(Finding New) {
  Finding *Reported = place(New);
  if (!Reported || !New.Suggestion ||
      !Suggested.insert(ir::hashOf(ir::lineOf(New.Where.At), New.Cause)).second)
    return;
  Reported->Notes.push_back(*New.Suggestion);
  Reported->Notes.back().FixIsSafe &= Fixed.insert(New.Cause).second;
}

/// The functions whose results are wrong, and for which a finding will remain.
/// Two that wrap each other must not each leave that to the other.
static DenseSet<Hash> findFaulty(ArrayRef<Finding> Results) {
  DenseSet<Hash> Reported, Causes;
  for (const Finding &F : Results)
    Reported.insert(F.Where.Pattern);
  auto Wraps = [](const Finding &F, const DenseSet<Hash> &Others) {
    return any_of(F.Sources, [&](Hash Pattern) {
      return Pattern != F.Where.Pattern && Others.contains(Pattern);
    });
  };
  for (const Finding &F : Results)
    if (!Wraps(F, Reported))
      Causes.insert(F.Where.Pattern);
  DenseSet<Hash> Faulty = Causes;
  for (const Finding &F : Results)
    if (Wraps(F, Causes))
      Faulty.insert(F.Where.Pattern);
  return Faulty;
}

std::vector<Finding> mergeFindings(std::vector<Finding> All,
                                   ArrayRef<Finding> Results) {
  auto InOrder = to_vector(make_pointer_range(All));
  sort(InOrder, [](const Finding *A, const Finding *B) {
    return std::tuple(A->Check, B->Priority, A) <
           std::tuple(B->Check, A->Priority, B);
  });
  DenseSet<Hash> Faulty = findFaulty(Results);
  Merger Out;
  MapVector<std::pair<unsigned, Hash>, SmallVector<const Finding *>> ToJoin;
  for (Finding &New : make_pointee_range(InOrder)) {
    if (analysis::registeredChecks()[New.Check].Join) {
      ToJoin[{New.Check, New.Where.At->Id}].push_back(&New);
      continue;
    }
    auto Source = find_if(New.Sources, [&](Hash Pattern) {
      return Faulty.contains(Pattern) &&
             !(New.IsAboutResult && Pattern == New.Where.Pattern);
    });
    if (Source == New.Sources.end()) {
      Out.add(std::move(New));
      continue;
    }
    // A wrapper's finding may stand at the very place of its callee's.
    if (New.IsAboutResult)
      continue;
    // What goes wrong with an allocator's results is the same defect.
    Out.claim(New.Kind, New.Where);
    for (Finding &Cause : Out.Kept)
      if (Cause.IsAboutResult && Cause.Where.Pattern == *Source &&
          Cause.Notes.empty())
        Cause.Notes.push_back({New.Where.At, New.Consequence});
  }
  for (const auto &[Place, Parts] : ToJoin)
    Out.Kept.push_back(analysis::registeredChecks()[Place.first].Join(Parts));
  return std::move(Out.Kept);
}

} // namespace cuplumb
