#include "cuplumb/Symbolic/Path.h"

using namespace llvm;

namespace cuplumb::analysis {

// These keep long functions linear. Bit tests are rare and matter most, so
// they are exempt from the last two.
constexpr unsigned MaxLookBack = 48;
constexpr unsigned MaxJoinDepth = 16;
constexpr unsigned MaxConditions = 32;

static void dropNegation(const Term *&Test, bool &Holds) {
  if (Test->Is != Term::IsZero || !Test->Operands[0]->IsBoolean)
    return;
  Test = Test->Operands[0];
  Holds = !Holds;
}

static unsigned lengthOf(Path P) { return P ? P->Length : 0; }

static bool isRare(Path P) {
  return P->Test->HasBitTest || P->Test->constant();
}

static Path prefixOf(Path P, unsigned Length) {
  while (lengthOf(P) > Length)
    P = lengthOf(P->Skip) >= Length ? P->Skip : P->Before;
  return P;
}

Path extend(Terms &Make, Path Before, const Term *Test, bool Holds,
            Branch Site) {
  Test = Make.truth(Test);
  if (Test->equals(Holds))
    return Before;
  dropNegation(Test, Holds);
  Condition New{Test, Holds, Site, Before, lengthOf(Before) + 1, Before};
  // Skew-binary skips, as in Myers' random-access stack.
  if (Path Far = Before ? Before->Skip : nullptr;
      Far && Before->Length - Far->Length == Far->Length - lengthOf(Far->Skip))
    New.Skip = Far->Skip;
  if (Before)
    New.LastRare = isRare(Before) ? Before : Before->LastRare;
  return Make.keep(New);
}

std::optional<bool> lookUp(Path P, const Term *Test) {
  if (Test->constant())
    return Test->Value != 0;
  bool Wanted = true;
  dropNegation(Test, Wanted);
  for (unsigned Steps = 0; P && Steps < MaxLookBack; P = P->Before, ++Steps)
    if (P->Test == Test)
      return P->Holds == Wanted;
  return std::nullopt;
}

const Term *conditionsSince(Terms &Make, Path Ancestor, Path P) {
  const Term *All = Make.constant(1), *Never = Make.constant(0);
  for (; P && P != Ancestor; P = P->Before)
    All = P->Holds ? Make.select(P->Test, All, Never)
                   : Make.select(P->Test, Never, All);
  return All;
}

/// The first conditions in which the paths differ; null for a path that is a
/// part of the other.
static std::pair<Path, Path> parting(Path A, Path B) {
  unsigned Shorter = std::min(lengthOf(A), lengthOf(B));
  Path FirstA = prefixOf(A, Shorter), FirstB = prefixOf(B, Shorter);
  if (FirstA == FirstB)
    return {A == FirstA ? nullptr : prefixOf(A, Shorter + 1),
            B == FirstB ? nullptr : prefixOf(B, Shorter + 1)};
  while (FirstA->Before != FirstB->Before) {
    bool CanSkip = FirstA->Skip != FirstB->Skip;
    FirstA = CanSkip ? FirstA->Skip : FirstA->Before;
    FirstB = CanSkip ? FirstB->Skip : FirstB->Before;
  }
  return {FirstA, FirstB};
}

static bool areOpposite(Path A, Path B) {
  return A && B && A->Test == B->Test && A->Holds != B->Holds;
}

Path commonAncestor(Path A, Path B) {
  Path First = parting(A, B).first;
  return First ? First->Before : A;
}

const Term *partingTest(Path A, Path B) {
  auto [FirstA, FirstB] = parting(A, B);
  return areOpposite(FirstA, FirstB) ? FirstA->Test : nullptr;
}

bool excludeEachOther(Path A, Path B) {
  const Term *Test = partingTest(A, B);
  return Test && !Test->LastLoop;
}

JoinedPaths join(Terms &Make, Path A, Path B) {
  auto [FirstA, FirstB] = parting(A, B);
  Path Ancestor = FirstA ? FirstA->Before : A;
  const Term *TookFirst = nullptr, *Either = Make.constant(1);
  if (areOpposite(FirstA, FirstB)) {
    TookFirst = FirstA->Holds ? FirstA->Test : Make.isZero(FirstA->Test);
    Either = Make.select(TookFirst, conditionsSince(Make, FirstA, A),
                         conditionsSince(Make, FirstB, B));
  } else if (FirstA) {
    TookFirst = conditionsSince(Make, Ancestor, A);
    Either = Make.select(TookFirst, Either, conditionsSince(Make, Ancestor, B));
  } else if (FirstB) {
    TookFirst = Make.isZero(conditionsSince(Make, Ancestor, B));
  }
  if (Either->Depth > MaxJoinDepth && !Either->HasBitTest)
    return {Ancestor, TookFirst};
  Branch Site = FirstA ? FirstA->Site : Branch();
  return {extend(Make, Ancestor, Either, true, Site), TookFirst};
}

SmallVector<const Condition *> conditionsAbout(Path P, const Term *About) {
  uint64_t Bits = 0;
  walk(About, [&](const Term *Part) {
    Bits |= Part->SymbolBits;
    return true;
  });
  // A bit test ties its other symbols to these: `n > 0 && p % 16`.
  for (Path C = P; C; C = C->LastRare)
    if (C->Test->HasBitTest && (C->Test->SymbolBits & Bits))
      Bits |= C->Test->SymbolBits;

  SmallVector<const Condition *> Related;
  for (; P; P = Related.size() < MaxConditions ? P->Before : P->LastRare) {
    unsigned Limit = P->Test->HasBitTest ? 2 * MaxConditions : MaxConditions;
    if ((P->Test->constant() || (P->Test->SymbolBits & Bits)) &&
        Related.size() < Limit)
      Related.push_back(P);
  }
  return Related;
}

} // namespace cuplumb::analysis
