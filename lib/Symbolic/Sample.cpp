#include "cuplumb/Symbolic/Sample.h"
#include "cuplumb/Symbolic/Prover.h"

using namespace llvm;

namespace cuplumb::analysis {

constexpr int64_t MaxIterations = 66;
constexpr unsigned MaxSteps = 1500;

static void restOn(Number &Result, const Number &Part) {
  Result.Guessed |= Part.Guessed;
  Result.Related |= Part.Related;
  Result.Placed |= Part.Placed;
}

Number Sample::operator[](const Term *T) {
  if (T->constant())
    return {T->Value};
  if (Parent && T->isFixedIn(*Within))
    return (*Parent)[T];
  if (auto Known = Values.find(T); Known != Values.end())
    return Known->second;
  if (++top().Steps > MaxSteps) {
    invalidate();
    return {};
  }
  Number Result = compute(T);
  return Values[T] = Result;
}

Number Sample::compute(const Term *T) {
  if (T->Is == Term::Leaf)
    return leaf(T);
  Number Result{T->Is == Term::Product ? 1 : T->Value};
  auto Use = [&](const Term *Part) {
    Number N = (*this)[Part];
    restOn(Result, N);
    return N.Value;
  };
  ArrayRef<const Term *> Ops = T->Operands;
  if (T->Is == Term::Sum) {
    for (auto [Atom, Factor] : T->Addends) {
      int64_t Part = wrappingMul(Use(Atom), Factor);
      Result.Value = wrappingAdd(Result.Value, Part);
    }
  } else if (T->Is == Term::Product) {
    for (const Term *Operand : Ops) {
      int64_t Part = Use(Operand);
      Result.Value = wrappingMul(Result.Value, Part);
    }
  } else if (T->Is == Term::Select) {
    Result.Value = Use(Ops[Use(Ops[0]) ? 1 : 2]);
  } else {
    int64_t Left = Use(Ops[0]), Right = Ops.size() > 1 ? Use(Ops[1]) : 0;
    std::optional<int64_t> Value = analysis::compute(T->Is, Left, Right);
    if (!Value)
      invalidate();
    Result.Value = Value.value_or(0);
    // The quotient of two guesses is no better than a guess of its own.
    if (T->Is == Term::Quotient && !T->Varies && (*this)[Ops[1]].Guessed)
      Result.Value = Left;
    if (T->Is == Term::Remainder || (T->Is == Term::And && Right > 0))
      Result.Placed = false;
  }
  return Result;
}

Number Sample::leaf(const Term *T) {
  const Symbol &S = *T->Sym;
  if (S.Is == Symbol::Iteration)
    return iterations(*S.In);
  if (S.Is != Symbol::Carried && !Parent)
    return Choose(T, *this);
  if (S.Is != Symbol::Carried) {
    // What is free to vary was something else in another iteration.
    Number N = (*Parent)[T];
    if (S.Is == Symbol::Unknown && S.LoadedFrom && !N.Guessed && top().Studied)
      N.Value += int64_t(1) << S.Zeros;
    return N;
  }
  if (const Term *Closed = closedForm(Make, T))
    return (*this)[Closed];

  Number Count = (*this)[S.In->Iteration];
  if (!S.Next || !isValid())
    return {.Guessed = true};
  Sample &Owner = Within == S.In ? *Parent : *this;
  Number Result = Count.Value == 0
                      ? Owner[S.First]
                      : Owner.iteration(*S.In, Count.Value - 1)[S.Next];
  restOn(Result, Count);
  return Result;
}

Sample &Sample::iteration(const Loop &L, int64_t Which) {
  std::unique_ptr<Sample> &Entry = Iterations[{&L, Which}];
  if (!Entry) {
    Entry = std::make_unique<Sample>(Make, Choose);
    Entry->Parent = this;
    Entry->Within = &L;
    Entry->Index = Which;
  }
  return *Entry;
}

Number Sample::iterations(const Loop &L) {
  const TermSet *Symbols = top().Studied;
  bool Related = !Symbols || Symbols->contains(L.Iteration);
  if (Within == &L)
    return {Index, false, Related};
  if (!L.Continues)
    return {.Guessed = true};
  if (!Parent && L.encloses(Active)) {
    Number Chosen = Choose(L.Iteration, *this);
    for (int64_t Earlier = 0; Earlier < Chosen.Value; ++Earlier)
      if (iteration(L, Earlier).holds(L.Continues) == false)
        return {Earlier, Chosen.Guessed, Chosen.Related};
    return Chosen;
  }
  if (!Related)
    return {.Guessed = true};
  Number Count{.Related = true};
  for (; Count.Value < MaxIterations && isValid(); ++Count.Value) {
    Number Continues = iteration(L, Count.Value)[L.Continues];
    restOn(Count, Continues);
    if (!Continues.Value)
      return Count;
  }
  invalidate();
  return Count;
}

std::optional<bool> Sample::holds(const Term *Test) {
  if (Test->constant())
    return Test->Value != 0;
  if (++top().Steps > MaxSteps) {
    invalidate();
    return std::nullopt;
  }
  ArrayRef<const Term *> Ops = Test->Operands;
  if (Test->Is == Term::Select) {
    if (std::optional<bool> Chosen = holds(Ops[0]))
      return holds(Ops[*Chosen ? 1 : 2]);
    std::optional<bool> Then = holds(Ops[1]);
    return Then && Then == holds(Ops[2]) ? Then : std::nullopt;
  }
  if (Ops[0]->IsBoolean) {
    std::optional<bool> Inner = holds(Ops[0]);
    return Inner ? std::optional(!*Inner) : std::nullopt;
  }
  // A guess settles no bound. It does settle a test of the symbols under study
  // that could be a guard, such as `n % 4 == 0` or `lane == leader`.
  Number N = (*this)[Test];
  bool IsOpen = N.Guessed || N.Placed || (Test->HasBitTest && !N.Related);
  if (IsOpen && (Test->Is == Term::IsNegative || !N.Related))
    return std::nullopt;
  return N.Value != 0;
}

bool Sample::allows(ArrayRef<const Condition *> Conditions) {
  auto Fails = [&](const Condition *C) { return holds(C->Test) == !C->Holds; };
  // A guard that applies in some cases only counts if the path is in such a
  // case.
  auto FailsInThisCase = [&](const Condition *C) {
    if (!C->Test->HasSelect || !C->Test->HasBitTest || holds(C->Test))
      return false;
    const Term *Narrowed =
        Make.rewrite(C->Test, [&](const Term *Part) -> const Term * {
          for (const Condition *Other : Conditions)
            if (Other != C && Other->Test == Part)
              return Make.constant(Other->Holds);
          return nullptr;
        });
    return holds(Narrowed) == !C->Holds;
  };
  return none_of(Conditions, Fails) && isValid() &&
         none_of(Conditions, FailsInThisCase);
}

} // namespace cuplumb::analysis
