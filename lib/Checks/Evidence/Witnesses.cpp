#include "Witnesses.h"
#include "Context.h"
#include "cuplumb/Engine/Tensor.h"
#include "cuplumb/Symbolic/Prover.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cuplumb::analysis {

constexpr unsigned Trials = 48;
/// A sample is invalid if it has a loop too long to run, which is costly and
/// seldom depends on the dice.
constexpr unsigned MaxInvalid = 6;
/// Unknown numbers are tried as a round number plus each of these settings.
constexpr unsigned Settings = 4;
constexpr int64_t RoundNumber = 1 << 12;

constexpr unsigned MaxLookBack = 16;

/// Whether the path compares a width, which code out of view chose by one of
/// \p Symbols, with a number. A status is compared with zero instead.
static bool testsUnseenWidth(Path Where, const TermSet &Symbols) {
  for (unsigned Back = 0; Where && Back < MaxLookBack;
       Where = Where->Before, ++Back) {
    const Term *Compared =
        Where->Test->Operands.size() == 1 ? Where->Test->Operands[0] : nullptr;
    if (!Compared || Compared->constantPart() == 0 || Compared->Varies)
      continue;
    for (const Term *Leaf : symbolsOf(Compared))
      for (const Term *Input : Leaf->Sym->Inputs)
        if (!Symbols.contains(Leaf) &&
            any_of(symbolsOf(Input),
                   [&](const Term *Part) { return Symbols.contains(Part); }))
          return true;
  }
  return false;
}

WitnessSearch::WitnessSearch(Terms &Make, const Term *Address,
                             unsigned Alignment, const Event &At)
    : Make(Make), Address(Address), Alignment(Alignment), At(At),
      Conditions(conditionsAbout(At.Where, Address)),
      Symbols(symbolsOf(Address)) {
  // How often a finished loop ran is part of the address.
  for (size_t I = 0; I < Symbols.size(); ++I)
    if (const Symbol &S = *Symbols[I]->Sym; S.Is == Symbol::Iteration &&
                                            !S.In->encloses(At.InLoop) &&
                                            S.In->Continues)
      Symbols.set_union(symbolsOf(S.In->Continues));
  // So is a finished loop that searched for a width which fits it.
  for (const Condition *C : Conditions)
    for (const Term *Leaf : C->Test->LastLoop && C->Test->HasBitTest
                                ? symbolsOf(C->Test)
                                : TermSet())
      if (const Loop *L = Leaf->is(Symbol::Iteration) ? Leaf->Sym->In : nullptr;
          L && !L->encloses(At.InLoop) && L->Continues &&
          L->Continues->HasBitTest &&
          any_of(symbolsOf(L->Continues),
                 [&](const Term *T) { return Symbols.contains(T); }))
        Symbols.insert(Leaf);
  walk(Address, [&](const Term *Part) {
    if (Part->Is == Term::IsZero && Part->Operands[0]->is(Symbol::Unknown) &&
        !Part->Operands[0]->Sym->Name.empty())
      Flags.insert(Part->Operands[0]);
    const Term *Compared =
        Part->Operands.size() == 1 ? Part->Operands[0] : nullptr;
    if (Compared && Compared->Addends.size() == 1)
      Thresholds.push_back(
          {Compared->Addends[0].Atom,
           wrappingMul(*compute(Term::Quotient, Compared->Value,
                                Compared->Addends[0].Factor),
                       -1)});
    return true;
  });
  for (const Term *Leaf : Symbols) {
    if (Leaf->is(Symbol::Address))
      Bases.insert(Leaf);
    else if (Leaf->is(Symbol::Unknown) || Leaf->is(Symbol::Extent))
      Numbers.insert(Leaf);
  }
  IsLost = testsUnseenWidth(At.Where, Symbols);
  for (auto [Atom, Factor] : Address->addends()) {
    bool IsBase = Atom->is(Symbol::Address) && !Atom->Varies;
    (IsBase ? IsBaseLost : IsLost) |=
        Atom->Zeros + trailingZeros(Factor) < Log2_32(Alignment) &&
        any_of(
            symbolsOf(Atom),
            [](const Term *Leaf) { return Leaf->Sym->isLost(); });
  }
}

int64_t WitnessSearch::roll(const Term *Leaf, Sample &S) {
  const Symbol &Described = *Leaf->Sym;
  if (Described.Is == Symbol::Iteration)
    return Random.below(4);
  if (Described.Is == Symbol::Address)
    return Random.below(2) ? int64_t(1) << (Described.Zeros + Random.below(4))
                           : Random.below(32) << Described.Zeros;
  if (Described.Is == Symbol::Index) {
    int64_t Limit = std::clamp<int64_t>(S[Described.Limit].Value, 1, 1024);
    static constexpr int64_t Spans[] = {1, 2, 4, 8, 64, 1024};
    return Random.below(std::min(Limit, Spans[Random.below(std::size(Spans))]));
  }

  // Just at, below or above what it is compared with.
  for (auto [Compared, Threshold] : Thresholds)
    if (Compared == Leaf && Described.Zeros == 0 && Threshold > 0 &&
        Random.below(2 * Thresholds.size()) == 0)
      return wrappingAdd(Threshold, int64_t(Random.below(3)) - 1);
  return (1 + Random.below(Random.below(2) ? 8 : 72)) << Described.Zeros;
}

std::optional<unsigned> WitnessSearch::remainderFor(Choices &Chosen,
                                                    const TermSet &Free,
                                                    unsigned Setting,
                                                    uint64_t Known) {
  bool IsHidden = false;
  auto Choose = [&](const Term *Leaf, Sample &S) {
    const Symbol &Described = *Leaf->Sym;
    for (const Term *Input : Described.Hides)
      IsHidden |= any_of(symbolsOf(Input), [&](const Term *Part) {
        return Symbols.contains(Part);
      });
    Number N{.Guessed = true, .Related = Symbols.contains(Leaf)};
    bool IsFree = Described.Is == Symbol::Index ||
                  Described.Is == Symbol::Iteration || Free.contains(Leaf);
    if (IsFree || Flags.contains(Leaf)) {
      auto *Earlier = find_if(Chosen, [&](auto &C) { return C.first == Leaf; });
      N.Value = Earlier != Chosen.end() ? Earlier->second
                : IsFree                ? roll(Leaf, S)
                                        : RoundNumber * Random.below(2);
      if (none_of(Chosen, [&](auto &C) { return C.first == Leaf; }))
        Chosen.push_back({Leaf, N.Value});
      N.Guessed = false;
    } else if (Described.Is != Symbol::Address) {
      N.Value = (RoundNumber * (1 + Leaf->Id % 3) + Setting) << Described.Zeros;
    }
    if (Described.Is == Symbol::Address) {
      N.Value += int64_t(Leaf->Id) << 32;
      N.Guessed = false;
      N.Placed = true;
    }
    return N;
  };
  Sample S(Make, Choose, At.InLoop);
  S.skipLoopsOutside(Symbols);
  unsigned Remainder = uint64_t(S[Address].Value) % Alignment;
  Invalid += !S.isValid();
  // A remainder that was seen before tells nothing, whether it can happen or
  // not.
  if ((Known >> (Remainder % 64) & 1) || !S.allows(Conditions) || IsHidden)
    return std::nullopt;
  return Remainder;
}

WitnessSearch::Outcome WitnessSearch::explore(const TermSet &Free,
                                              unsigned Setting,
                                              bool StopAtFirst) {
  Outcome Seen;
  Invalid = 0;
  for (unsigned Trial = 0; Trial < (Free.empty() ? Trials : 3 * Trials);
       ++Trial) {
    Choices Chosen;
    std::optional<unsigned> Remainder =
        remainderFor(Chosen, Free, Setting,
                     Alignment > 64 ? 0 : Seen.Remainders | StopAtFirst);
    if (Remainder)
      Seen.Remainders |= uint64_t(1) << (*Remainder % 64);
    if (Remainder > 0U && !Seen.Off)
      Seen.Off = Chosen;
    if (Chosen.empty() || (Invalid > MaxInvalid && Invalid > Trial * 3 / 4) ||
        (Seen.Off && (StopAtFirst || popcount(Seen.Remainders) > 1)))
      break;
  }
  return Seen;
}

WitnessSearch::Witness WitnessSearch::describe(Choices Chosen,
                                               const TermSet &Free) {
  // The smallest numbers make the clearest example.
  for (size_t Turn = 0; Turn < 2 * Chosen.size(); ++Turn) {
    size_t I = Turn % Chosen.size();
    int64_t Least =
        Free.contains(Chosen[I].first) && Numbers.contains(Chosen[I].first);
    for (int64_t Smaller = Least;
         Smaller < std::min<int64_t>(Chosen[I].second, 8); ++Smaller) {
      Choices Other = Chosen;
      Other[I].second = Smaller << Other[I].first->Zeros;
      if (Other[I].second < Chosen[I].second &&
          remainderFor(Other, Free, 0) > 0U)
        Chosen = Other;
    }
  }
  std::optional<unsigned> Remainder = remainderFor(Chosen, Free, 0);
  if (!Remainder || *Remainder == 0)
    return std::nullopt;
  SmallVector<std::string, 4> Clauses;
  for (auto [Leaf, N] : Chosen) {
    if (!Symbols.contains(Leaf) || (N == 0 && !Flags.contains(Leaf)))
      continue;
    // A number that could as well be round is not worth a mention.
    Choices Other = Chosen;
    for (auto &[Which, Instead] : Other)
      Instead = Which == Leaf && Numbers.contains(Leaf) ? RoundNumber : Instead;
    if (Other != Chosen && remainderFor(Other, Free, 0) > 0U)
      continue;
    std::string Spelled = tensorFactOf(Leaf) ? spellInput(Leaf) : "";
    StringRef Name = !Spelled.empty()          ? StringRef(Spelled)
                     : Leaf->Sym->Name.empty() ? Leaf->Sym->KnownAs
                                               : Leaf->Sym->Name;
    if (Leaf->is(Symbol::Iteration))
      Clauses.push_back(
          formatv("the loop has run {0} time{1}", N, N == 1 ? "" : "s"));
    else if (Leaf->is(Symbol::Address))
      Clauses.push_back(Name.empty() ? "the base address is misaligned"
                                     : ("'" + Name + "' is misaligned").str());
    else if (Flags.contains(Leaf) && !Free.contains(Leaf))
      Clauses.push_back(formatv("'{0}' is {1}", Name, N ? "set" : "0"));
    else if (!Name.empty())
      Clauses.push_back(formatv("'{0}' is {1}", Name, N));
    else
      Clauses.push_back(formatv("an offset is {0}", N));
  }
  Clauses.truncate(std::min<size_t>(Clauses.size(), 4));
  return Misplacement{*Remainder, llvm::join(Clauses, " and ")};
}

/// Whether round unknowns make the address aligned by its form alone, which
/// spares the search for most addresses.
bool WitnessSearch::isRoundByForm() {
  auto IsRound = [&](const Term *T) {
    return Bases.contains(T) || (Numbers.contains(T) && !Flags.contains(T));
  };

  const Term *Open =
      Make.rewrite(Address, [&](const Term *Part) -> const Term * {
        return Part->is(Symbol::Carried) ? closedForm(Make, Part)
               : Part->Is == Term::Sum   ? nullptr
                                         : Part;
      });
  return Open->constantPart() % Alignment == 0 &&
         all_of(Open->addends(), [&](const Addend &A) {
           return A.Atom->Zeros + trailingZeros(A.Factor) >=
                      Log2_32(Alignment) ||
                  IsRound(A.Atom) ||
                  (A.Atom->Is == Term::Product &&
                   any_of(A.Atom->Operands, IsRound));
         });
}

WitnessSearch::Witness WitnessSearch::forAnyInput() {
  if (IsLost || IsBaseLost || isRoundByForm())
    return std::nullopt;
  bool HasUnknowns =
      any_of(Numbers, [&](const Term *N) { return !Flags.contains(N); });
  Outcome Round = explore({}, 0, !HasUnknowns);
  if (!Round.Off)
    return std::nullopt;
  // With unknown numbers in it, the address must either be off by a constant or
  // differ between two threads, which no such number can mend.
  const Term *Offset =
      Address->Root ? Make.subtract(Address, Address->Root->Address.Number)
                    : Address;
  if (HasUnknowns &&
      !Prover(Make, At.Where, Offset).remainder(Offset, Log2_32(Alignment)))
    for (unsigned Setting = 0; Setting < Settings; ++Setting)
      if (popcount(
              (Setting ? explore({}, Setting, false) : Round).Remainders) == 1)
        return std::nullopt;
  return describe(*Round.Off, {});
}

WitnessSearch::Witness WitnessSearch::forSome(TermSet Free) {
  // A contiguous tensor's strides follow from its sizes, which no term says.
  Free.remove_if([](const Term *Leaf) {
    std::optional<TensorFact> Fact = tensorFactOf(Leaf);
    return Fact && (Fact->Is == TensorProperty::Strides ||
                    Fact->Is == TensorProperty::ElementSize);
  });
  if (IsLost || Free.empty())
    return std::nullopt;
  // Whatever a lost base is, it cannot make up for two different remainders.
  if (IsBaseLost &&
      any_of(Free, [&](const Term *T) { return Bases.contains(T); }))
    return std::nullopt;
  Outcome Seen = explore(Free, 0, !IsBaseLost);
  return Seen.Off && (!IsBaseLost || popcount(Seen.Remainders) > 1)
             ? describe(*Seen.Off, Free)
             : std::nullopt;
}

} // namespace cuplumb::analysis
