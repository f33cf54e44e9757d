// A stride is ragged if some access runs only when the stride is no multiple of
// the vector width. That is how a scalar tail or a remainder test shows,
// however it is spelled. So is one for which alone a bound on a single lane can
// fail.

#include "Suspect.h"

using namespace llvm;

namespace cuplumb::analysis {

constexpr unsigned Trials = 400;
constexpr unsigned HitsNeeded = 3;
constexpr unsigned MaxPathsTried = 12;

static bool runsOnlyIfRagged(Terms &Make, const Event &Tail, Path Where,
                             const TermSet &Strides, unsigned Grain) {
  SmallVector<const Condition *> Conditions;
  for (Path C = Where; C; C = C->Before)
    if (Conditions.size() < 16)
      Conditions.push_back(C);
  TermSet Wanted;
  for (const Term *Stride : Strides)
    Wanted.set_union(symbolsOf(Stride));
  erase_if(Conditions, [&](const Condition *C) {
    return !any_of(symbolsOf(C->Test),
                   [&](const Term *S) { return Wanted.contains(S); });
  });
  if (Conditions.empty())
    return false;

  Dice Random;
  auto Choose = [&](const Term *Leaf, Sample &S) -> Number {
    const Symbol &Described = *Leaf->Sym;
    if (Described.Is == Symbol::Address)
      return {int64_t(Leaf->Id) << 32, false, true, true};
    int64_t N = 0;
    if (Described.Is == Symbol::Iteration)
      N = Random.below(2) ? 0 : Random.below(4);
    else if (Described.Is == Symbol::Index)
      N = Random.below(2) ? 0 : Random.below(Random.below(2) ? 4 : 3 * Grain);
    else if (Wanted.contains(Leaf))
      N = Random.below(2) ? Grain * (1 + Random.below(3))
                          : 1 + Random.below(3 * Grain);
    else
      N = Random.below(4) ? 1 + Random.below(3 * Grain) : Random.below(2);
    return {N << Described.Zeros, false, true};
  };
  unsigned Hits = 0;
  // Code for one length alone, such as 1, is a special case and no tail.
  SmallDenseSet<int64_t, 8> Lengths;
  for (unsigned Trial = 0; Trial < Trials; ++Trial) {
    Sample S(Make, Choose, Tail.InLoop);
    if (!S.allows(Conditions)) {
      if (Hits == 0 && Trial > Trials / 2)
        break;
      continue;
    }
    if (all_of(Strides, [&](const Term *T) { return S[T].Value % Grain == 0; }))
      return false;
    ++Hits;
    for (const Term *Stride : Strides)
      Lengths.insert(S[Stride].Value);
  }
  return Hits >= HitsNeeded && Lengths.size() > 1;
}

static bool isIndexed(Value Address) {
  return Address &&
         (Address.Number->Varies || Address.Number->Addends.size() > 1);
}

ArrayRef<const Event *> Context::findTails(const Term *Stride, unsigned Grain,
                                           Side On) {
  auto [Entry, IsNew] = Tails.try_emplace({Stride, Grain});
  if (!IsNew)
    return Entry->second;
  if (!Paths) {
    Paths.emplace();
    DenseSet<Path> Known;
    for (const Event &E : Seen.Events)
      if (E.IsDirect && E.Where && isIndexed(E.Address) &&
          Known.insert(E.Where).second)
        Paths->push_back(&E);
  }
  const Object *Table = Stride->is(Symbol::Unknown) && Stride->Varies
                            ? Stride->Sym->LoadedFrom
                            : nullptr;
  TermSet OfStride = symbolsOf(Stride);
  unsigned Tried = 0;
  for (const Event *Tail : *Paths) {
    // The branch that makes a tail is one of the last before its access.
    TermSet Strides;
    Path C = Tail->On == On ? Tail->Where : nullptr;
    for (unsigned Back = 0; C && Back < 3; C = C->Before, ++Back) {
      if (!C->Test->LastLoop && !(C->Test->SymbolBits & Stride->SymbolBits))
        continue;
      TermSet &Symbols = SymbolsOfTests[C->Test];
      if (Symbols.empty())
        Symbols = symbolsOf(C->Test);
      for (const Term *Leaf : Symbols) {
        // Offsets from one table are ragged if the lengths between them are.
        if (Table && Leaf->Sym->LoadedFrom == Table &&
            Leaf->Sym->Field == Stride->Sym->Field)
          Strides.insert(Leaf);
        else if (!Table && !Leaf->Varies && OfStride.contains(Leaf))
          Strides.insert(Stride);
      }
    }
    if (Strides.empty())
      continue;
    if (++Tried > MaxPathsTried)
      break;
    Path Bound = Tail->Where;
    bool IsOneLane = !Tail->isWide() && Bound->Site.At &&
                     Bound->Test->Is == Term::IsNegative && Bound->Test->Varies;
    if (runsOnlyIfRagged(Make, *Tail, Bound, Strides, Grain) ||
        (IsOneLane && runsOnlyIfRagged(Make, *Tail,
                                       extend(Make, Bound->Before, Bound->Test,
                                              !Bound->Holds),
                                       Strides, Grain)))
      Entry->second.push_back(Tail);
  }
  return Entry->second;
}

std::optional<Admission> raggedStrides(Suspect &Access) {
  const Event &E = Access.E;
  Terms &Make = Access.Make;
  for (auto [Atom, Factor] : partsOf(Make, E.Claimed)) {
    unsigned Zeros = trailingZeros(Factor);
    if (Atom->IsAddress || Zeros + Atom->Zeros >= Access.Bits)
      continue;
    TermSet Candidates;
    const Term *Uniform = Make.constant(1);
    for (const Term *Operand :
         Atom->Is == Term::Product ? Atom->Operands : ArrayRef(Atom)) {
      if (!Operand->Varies || Operand->is(Symbol::Unknown))
        Candidates.insert(Operand);
      if (!Operand->Varies)
        Uniform = Make.multiply(Uniform, Operand);
    }
    if (!Uniform->constant())
      Candidates.insert(Uniform);
    for (const Term *Stride : Candidates) {
      if (Stride->is(Symbol::Extent) || Stride->HasSelect)
        continue;
      for (const Event *Tail :
           Access.Facts.findTails(Stride, E.Alignment >> Zeros, E.On)) {
        if (areSeparateCases(E, *Tail, Stride))
          continue;
        // What a number from a table is multiplied by may be an element size.
        TermSet Free = symbolsOf(Stride->Varies ? Stride : Atom);
        Free.remove_if([](const Term *T) { return T->is(Symbol::Address); });
        return Admission{
            Free,
            {spotOf(*Tail).At, "this handles a length that is no multiple of " +
                                   std::to_string(E.Alignment >> Zeros)}};
      }
    }
  }
  return std::nullopt;
}

} // namespace cuplumb::analysis
