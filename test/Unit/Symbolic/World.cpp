#include "World.h"
#include <gtest/gtest.h>

namespace cuplumb::analysis {

// --gtest_random_seed=N gives other worlds, for a longer search.
World::World(unsigned Seed)
    : Random(uint64_t(GTEST_FLAG_GET(random_seed)) << 32 | Seed) {
  addSymbol({.Name = "a"}, -20, 40);
  addSymbol({.Name = "b"}, -4, 20);
  addSymbol({.Zeros = 2, .Name = "quad"}, -8, 8);
  addSymbol({.Is = Symbol::Index, .Limit = Make.constant(8), .Name = "tid"}, 0,
            7);
  addSymbol({.Is = Symbol::Extent, .Name = "dim"}, 1, 16);
}

void World::addSymbol(const Symbol &Description, int64_t Low, int64_t High) {
  Expression New{Make.symbol(Description), Description.Name.str(), {}};
  for (int64_t &Value : New.Values)
    Value = (Low + int64_t(below(High - Low + 1))) << Description.Zeros;
  Symbols.push_back(New);
}

void World::enterLoop() {
  constexpr int64_t LastIteration = 4;
  Expression First = number(1), Step = number(1);
  addSymbol({.Is = Symbol::Iteration, .In = &TheLoop, .Name = "i"}, 0,
            LastIteration);
  Expression Iteration = Symbols.back();
  TheLoop.Iteration = Iteration.Abstract;
  TheLoop.Continues = Make.constant(1);

  Expression Carried = First;
  Carried.Text = "x";
  Carried.Abstract = Make.symbol(
      {.Is = Symbol::Carried, .In = &TheLoop, .First = First.Abstract});
  // The same dice give the same formula for each iteration's values.
  const auto Saved = Random;
  for (int64_t Done = 0; Done < LastIteration; ++Done) {
    Random = Saved;
    Expression Next = below(2) ? apply(Add, Carried, Step) : near(Carried);
    Carried.Abstract->Sym->Next = Next.Abstract;
    Legend = "x starts at " + First.Text + " and becomes " + Next.Text;
    for (unsigned Run = 0; Run < Runs; ++Run)
      if (Done < Iteration.Values[Run])
        Carried.Values[Run] = Next.Values[Run];
  }
  Symbols.insert(Symbols.end(), 3, Carried);
}

std::optional<int64_t> World::sample(const Term *T, unsigned Run) {
  auto Choose = [&](const Term *Leaf, Sample &) -> Number {
    for (const Expression &Known : Symbols)
      if (Known.Abstract == Leaf)
        return {Known.Values[Run]};
    return {.Guessed = true};
  };
  Sample S(Make, Choose, &TheLoop);
  Number Result = S[T];
  if (!S.isValid() || Result.Guessed)
    return std::nullopt;
  return Result.Value;
}

const Term *World::applyAbstractly(Operator Op, const Term *A, const Term *B) {
  switch (Op) {
  case Add:
    return Make.add(A, B);
  case Subtract:
    return Make.subtract(A, B);
  case Multiply:
    return Make.multiply(A, B);
  case And:
    return Make.bitwise(Term::And, A, B);
  case Or:
    return Make.bitwise(Term::Or, A, B);
  case Xor:
    return Make.bitwise(Term::Xor, A, B);
  case Divide:
    return Make.divide(A, B);
  case Modulo:
    return Make.remainder(A, B);
  case ShiftLeft:
    return Make.shiftLeft(A, B);
  case ShiftRight:
    return Make.shiftRight(A, B);
  case Equal:
    return Make.equal(A, B);
  case Less:
    return Make.less(A, B);
  }
  llvm_unreachable("unknown operator");
}

int64_t World::applyConcretely(Operator Op, int64_t A, int64_t B) {
  switch (Op) {
  case Add:
    return A + B;
  case Subtract:
    return A - B;
  case Multiply:
    return A * B;
  case And:
    return A & B;
  case Or:
    return A | B;
  case Xor:
    return A ^ B;
  case Divide:
    return A / B;
  case Modulo:
    return A % B;
  case ShiftLeft:
    return A << B;
  case ShiftRight:
    return A >> B;
  case Equal:
    return A == B;
  case Less:
    return A < B;
  }
  llvm_unreachable("unknown operator");
}

Expression World::apply(Operator Op, const Expression &A, const Expression &B) {
  static constexpr const char *Spellings[] = {"+", "-", "*",  "&",  "|",  "^",
                                              "/", "%", "<<", ">>", "==", "<"};
  Expression Result{applyAbstractly(Op, A.Abstract, B.Abstract),
                    "(" + A.Text + " " + Spellings[Op] + " " + B.Text + ")",
                    {}};
  for (unsigned Run = 0; Run < Runs; ++Run)
    Result.Values[Run] = applyConcretely(Op, A.Values[Run], B.Values[Run]);
  return Result;
}

Expression World::select(const Expression &Test, const Expression &Then,
                         const Expression &Else) {
  Expression Result{Make.select(Test.Abstract, Then.Abstract, Else.Abstract),
                    "(" + Test.Text + " ? " + Then.Text + " : " + Else.Text +
                        ")",
                    {}};
  for (unsigned Run = 0; Run < Runs; ++Run)
    Result.Values[Run] = (Test.Values[Run] ? Then : Else).Values[Run];
  return Result;
}

Expression World::constant(int64_t Value) {
  Expression Result{Make.constant(Value), std::to_string(Value), {}};
  Result.Values.fill(Value);
  return Result;
}

/// Never zero, so that it can divide.
Expression World::smallConstant() {
  static constexpr int64_t Usual[] = {1,  2,  2,  3,  4,  4,  6,  7,  8,
                                      12, 15, 16, -1, -2, -4, -8, -16};
  return constant(Usual[below(std::size(Usual))]);
}

Expression World::leaf() {
  return below(4) ? Symbols[below(Symbols.size())] : smallConstant();
}

// Operands are drawn in separate statements, since compilers differ in the
// order of arguments. Depths stay small enough that nothing overflows.

Expression World::number(unsigned Depth) {
  if (Depth == 0)
    return leaf();
  Expression A = number(Depth - 1);
  switch (below(8)) {
  case 0:
    return test(Depth - 1);
  case 1: {
    Expression Else = number(Depth - 1);
    return select(test(Depth - 1), A, Else);
  }
  case 2:
  case 3:
  case 4: {
    auto Op = Operator(below(Xor + 1));
    return apply(Op, A, Op == Multiply ? leaf() : number(Depth - 1));
  }
  default:
    return near(A);
  }
}

Expression World::near(const Expression &Base) {
  auto Op = Operator(below(ShiftRight + 1));
  Expression Grain = constant(2 << below(4));
  Expression Mask = constant(Grain.Values[0] - 1);
  switch (below(10)) {
  case 0:
    return apply(Multiply, apply(Divide, Base, Grain), Grain);
  case 1:
    return apply(Subtract, Base, apply(Modulo, Base, Grain));
  case 2:
    return apply(Add, Base, apply(And, apply(Subtract, Grain, Base), Mask));
  case 3: {
    Expression Then = apply(Add, Base, smallConstant());
    return select(bitTest(Base), Then, Base);
  }
  case 4:
    if (Op == Divide || Op == Modulo)
      return apply(
          Op, Base,
          apply(ShiftLeft, Grain, apply(And, Symbols[0], constant(1))));
    return apply(Op, Base, apply(And, Symbols[1], constant(3)));
  default:
    return apply(Op, Base,
                 Op >= ShiftLeft ? constant(below(4)) : smallConstant());
  }
}

Expression World::bitTest(const Expression &Subject) {
  Operator Op = below(2) ? And : Modulo;
  int64_t Grain = 2 << below(3);
  Expression Low = apply(
      Op, Subject, below(4) ? constant(Grain - (Op == And)) : smallConstant());
  return apply(Equal, Low, constant(below(3) ? 0 : int64_t(below(5)) - 1));
}

Expression World::test(unsigned Depth) {
  Expression A = number(Depth);
  switch (below(Depth ? 8 : 5)) {
  case 0:
    return apply(Less, A, leaf());
  case 1:
    return apply(Less, leaf(), A);
  case 2:
    return apply(Equal, A, leaf());
  case 5:
  case 6: {
    Operator Op = below(2) ? And : Or;
    Expression Left = bitTest(A);
    return apply(Op, Left, test(Depth - 1));
  }
  default:
    return bitTest(A);
  }
}

} // namespace cuplumb::analysis
