// The conditions for an access are found by assuming much of all its inputs,
// and then taking back all that its proof can do without.

#include "cuplumb/Checks/Contracts.h"
#include "Evidence/Copy.h"
#include "cuplumb/Symbolic/Form.h"

using namespace llvm;
using namespace cuplumb::analysis;

namespace cuplumb {

constexpr size_t MaxInputs = 16;
/// A number that is divided on its way needs more zeros than the access does.
constexpr unsigned BitsForDivision = 3;

namespace {

class ContractFinder {
public:
  ContractFinder(const Trace &Seen, Terms &Make) : Seen(Seen), Make(Make) {}

  Contract run();

private:
  bool proves(const Event &E, ArrayRef<BitTest> Assumed);
  std::optional<SmallVector<BitTest>> conditionsFor(const Event &E);
  bool isConditional(Path Where) const;
  void add(Requirement::Kind Is, const Term *Input, unsigned Multiple,
           const Event &E, std::string For);
  void addAlignment(const Event &E);
  void addSpace(Requirement::Kind Is, Value Pointer, const Event &E,
                const std::string &For);
  void addSpaces(const Event &E);
  void addTestedNumbers();

  const Trace &Seen;
  Terms &Make;
  DenseSet<Hash> Asked;
  std::vector<Requirement> Requires;
};

} // namespace

bool ContractFinder::proves(const Event &E, ArrayRef<BitTest> Assumed) {
  Prover Known(Make, E.Where, E.Claimed);
  assumeTensorElements(Known, Make, E);
  for (auto [Input, Bits] : Assumed)
    if (Bits)
      Known.assume(isMultiple(Make, Input, Bits), true);
  return Known.isAligned(E.Claimed, Log2_32(E.Alignment)) &&
         (Assumed.empty() || !Known.isContradictory());
}

std::optional<SmallVector<BitTest>>
ContractFinder::conditionsFor(const Event &E) {
  SmallVector<BitTest> Assumed;
  if (proves(E, Assumed))
    return Assumed;
  for (const Term *Leaf : symbolsOf(E.Claimed))
    if (isInput(Leaf, Seen) && !spellInput(Leaf).empty())
      Assumed.push_back({Leaf, Log2_32(E.Alignment)});
  if (Assumed.size() > MaxInputs)
    return std::nullopt;
  if (!proves(E, Assumed)) {
    for (BitTest &Each : Assumed)
      Each.Bits += BitsForDivision;
    if (!proves(E, Assumed))
      return std::nullopt;
  }
  // Of an index and a stride, it is the stride that callers keep round.
  auto RankOf = [](const BitTest &Each) {
    return std::pair(!Each.Subject->Varies && !Each.Subject->is(Symbol::Extent),
                     Each.Subject->Id);
  };
  sort(Assumed, [&](const BitTest &A, const BitTest &B) {
    return RankOf(A) < RankOf(B);
  });
  for (BitTest &Each : Assumed)
    for (unsigned Enough = std::exchange(Each.Bits, 0);
         Each.Bits < Enough && !proves(E, Assumed);)
      ++Each.Bits;
  erase_if(Assumed, [](const BitTest &Each) { return Each.Bits == 0; });
  return Assumed;
}

/// Bounds are passed over, since any call that does work passes them.
bool ContractFinder::isConditional(Path Where) const {
  Path Always = commonAncestor(Where, Seen.Exit);
  for (; Where != Always; Where = Where->Before)
    if (Where->Site.At && !Where->Test->Varies && !Where->Test->LastLoop &&
        Where->Test->Is != Term::IsNegative &&
        any_of(symbolsOf(Where->Test),
               [&](const Term *Leaf) { return isInput(Leaf, Seen); }))
      return true;
  return false;
}

void ContractFinder::add(Requirement::Kind Is, const Term *Input,
                         unsigned Multiple, const Event &E, std::string For) {
  if (const Site *At =
          E.cast() && E.cast()->At && Multiple ? E.cast()->At : spotOf(E).At)
    Requires.push_back({Is, Input ? spellInput(Input) : "", Multiple,
                        isConditional(E.Where), At, std::move(For)});
}

void ContractFinder::addAlignment(const Event &E) {
  auto IsShared = [&](const Term *Leaf) { return isInput(Leaf, Seen); };
  Form Question(IsShared);
  Question.add(idOf(E.At));
  Question.addRemainder(E.Claimed, E.Alignment, E.Where);
  if (E.IsProved || E.Claimed->Zeros >= Log2_32(E.Alignment) ||
      !Asked.insert(Question.hash()).second)
    return;
  std::string For = E.cast()                  ? E.cast()->Ty->quoted()
                    : E.Is == Event::Contract ? "an " + E.Operation.str()
                                              : "'" + E.Operation.str() + "'";
  std::optional<SmallVector<BitTest>> Conditions = conditionsFor(E);
  if (!Conditions)
    return add(Requirement::Unknown, nullptr, E.Alignment, E, For);
  for (auto [Input, Bits] : *Conditions)
    add(Input->IsAddress ? Requirement::Alignment : Requirement::Divisibility,
        Input, 1U << Bits, E, For);
}

void ContractFinder::addSpace(Requirement::Kind Is, Value Pointer,
                              const Event &E, const std::string &For) {
  for (const Object *Root : rootsOf(Pointer.Number)) {
    // The object of a method or reference lies where its caller runs.
    bool IsOwnSide = E.IsDirect && !E.Launch && !Seen.Entry->IsKernel &&
                     (E.On != Side::Host || is(Root->Ty, Type::Record) ||
                      (Root->Named && Root->Named->Ty->Is == Type::Reference));
    if (Root->Is == Object::Pointee && Root->Space == MemorySpace::Unknown &&
        !Root->isImmutable() && !IsOwnSide &&
        isInput(Root->Address.Number, Seen) &&
        !spellInput(Root->Address.Number).empty() &&
        Asked
            .insert(
                ir::hashOf(Root->Serial, uint64_t(Is), isConditional(E.Where)))
            .second)
      add(Is, Root->Address.Number, 0, E, For);
  }
}

void ContractFinder::addSpaces(const Event &E) {
  using enum Requirement::Kind;
  auto Call = [&] { return "'" + E.Operation.str() + "'"; };
  if (E.IsDirect ||
      (E.IsInstruction && E.On == Side::Device && E.Is <= Event::Write)) {
    for (Value Pointer : E.pointers())
      addSpace(E.On == Side::Host ? HostReaches : DeviceReaches, Pointer, E,
               E.Is == Event::Read    ? "a read"
               : E.Is == Event::Write ? "a write"
                                      : Call());
  } else if (E.Copied) {
    Copy::Case OnHost{CopyKind(E.Copied->Kind->constant().value_or(
                          int64_t(CopyKind::Default))),
                      MemorySpace::Stack, MemorySpace::Stack};
    if (OnHost.Kind >= CopyKind::Default)
      return;
    addSpace(contradictsDestination(OnHost) ? DeviceMemory : HostReaches,
             E.Copied->To, E, Call());
    addSpace(contradictsSource(OnHost) ? DeviceMemory : HostReaches,
             E.Copied->From, E, Call());
  } else if (E.Expects != MemorySpace::Unknown) {
    addSpace(E.Is != Event::Release             ? DeviceReaches
             : E.Expects == MemorySpace::Device ? DeviceMemory
             : E.Expects == MemorySpace::Pinned ? PinnedMemory
                                                : HostReaches,
             E.Address, E, Call());
  }
}

/// The function returns only for these, so it asserts them or throws.
void ContractFinder::addTestedNumbers() {
  for (Path C = Seen.Exit; C; C = C->Before) {
    const Term *Tested = C->Holds && C->Site.At && C->Test->Is == Term::IsZero
                             ? C->Test->Operands[0]
                             : nullptr;
    if (!Tested || (Tested->Is != Term::Remainder && Tested->Is != Term::And))
      continue;
    const Term *Input = Tested->Operands[0];
    int64_t Multiple =
        Tested->Operands[1]->constant().value_or(0) + (Tested->Is == Term::And);
    if (Input->is(Symbol::Unknown) && isInput(Input, Seen) && Multiple > 1 &&
        (Tested->Is == Term::Remainder || isPowerOf2_64(Multiple)) &&
        !spellInput(Input).empty())
      Requires.push_back({Requirement::Divisibility, spellInput(Input),
                          unsigned(Multiple), false, C->Site.At,
                          "an assertion"});
  }
}

Contract ContractFinder::run() {
  addTestedNumbers();
  for (const Event &E : Seen.Events) {
    if (E.Is >= Event::Register)
      continue;
    if (E.isWide())
      addAlignment(E);
    addSpaces(E);
  }
  const Function &F = *Seen.Entry;
  std::vector<Contract> Own = {{F.At, F.QualifiedName, F.IsKernel,
                                Seen.Reached == Limit::None,
                                std::move(Requires)}};
  mergeContracts(Own);
  return std::move(Own.front());
}

Contract contractOf(const Trace &Seen, Terms &Make) {
  return ContractFinder(Seen, Make).run();
}

static auto placeOf(const Site *At) {
  return std::tie(At->File->Path, At->At.Line, At->At.Column);
}

static bool implies(const Requirement &A, const Requirement &B) {
  return A.Is == B.Is && A.Input == B.Input &&
         A.IsConditional <= B.IsConditional &&
         (!B.Multiple || A.Multiple % B.Multiple == 0) &&
         (A.Is != Requirement::Unknown || ir::lineOf(A.At) == ir::lineOf(B.At));
}

void mergeContracts(std::vector<Contract> &All) {
  sort(All, [](const Contract &A, const Contract &B) {
    return std::pair(placeOf(A.At), A.Function) <
           std::pair(placeOf(B.At), B.Function);
  });
  std::vector<Contract> Merged;
  for (Contract &Each : All) {
    if (Merged.empty() || placeOf(Merged.back().At) != placeOf(Each.At) ||
        Merged.back().Function != Each.Function) {
      Merged.push_back(std::move(Each));
      continue;
    }
    Merged.back().IsComplete &= Each.IsComplete;
    append_range(Merged.back().Requires, Each.Requires);
  }
  for (Contract &Each : Merged) {
    sort(Each.Requires, [](const Requirement &A, const Requirement &B) {
      return std::tuple(A.Input.empty(), StringRef(A.Input), A.Is,
                        A.IsConditional, B.Multiple, placeOf(A.At),
                        StringRef(A.For)) <
             std::tuple(B.Input.empty(), StringRef(B.Input), B.Is,
                        B.IsConditional, A.Multiple, placeOf(B.At),
                        StringRef(B.For));
    });
    std::vector<Requirement> Kept;
    for (const Requirement &New : Each.Requires)
      if (none_of(Kept,
                  [&](const Requirement &Old) { return implies(Old, New); }))
        Kept.push_back(New);
    Each.Requires = std::move(Kept);
  }
  All = std::move(Merged);
}

} // namespace cuplumb
