#include "Solver.h"

namespace cuplumb::analysis {

/// Above a symbol's zeros; far more than any constant of a World has.
static constexpr unsigned InputBits = 12;
/// Loops are unrolled this far.
static constexpr int LastIteration = 5;
/// In Z3's own steps, so that a busy machine gives the same answers.
static constexpr unsigned Effort = 1'000'000;

static unsigned width(const z3::expr &E) { return E.get_sort().bv_size(); }

static z3::expr resize(const z3::expr &E, unsigned Bits) {
  return Bits > width(E) ? z3::sext(E, Bits - width(E))
                         : E.extract(Bits - 1, 0);
}

static z3::expr choose(const z3::expr &Test, const z3::expr &Then,
                       const z3::expr &Else) {
  unsigned Bits = std::max(width(Then), width(Else));
  return z3::ite(Test, resize(Then, Bits), resize(Else, Bits));
}

Solver::Solver(z3::context &Context, llvm::ArrayRef<Route> Routes)
    : Context(Context),
      Facts((z3::tactic(Context, "simplify") &
             z3::tactic(Context, "bit-blast") & z3::tactic(Context, "sat"))
                .mk_solver()) {
  Facts.set("rlimit", Effort);
  z3::expr Any = Context.bool_val(false);
  for (const Route &Each : Routes) {
    z3::expr All = Context.bool_val(true);
    for (auto [Test, Holds] : Each)
      All = All && (Holds ? value(Test) != 0 : value(Test) == 0);
    Any = Any || All;
  }
  Facts.add(Any);
}

z3::expr Solver::operator[](const Term *T) { return resize(value(T), 64); }

z3::check_result Solver::find(const z3::expr &Claim) {
  Facts.add(Claim);
  return Facts.check();
}

std::string Solver::example() {
  std::string Text;
  for (const Term *T : Inputs) {
    z3::expr Value = Facts.get_model().eval((*this)[T], true);
    Text += " " + T->Sym->Name.str() + "=" +
            std::to_string(int64_t(Value.get_numeral_uint64()));
  }
  return Text;
}

z3::expr Solver::constant(int64_t Value) {
  return Context.bv_val(Value, llvm::APInt(64, Value).getSignificantBits());
}

z3::expr Solver::boolean(const z3::expr &Test) {
  return choose(Test, constant(1), constant(0));
}

z3::expr Solver::withoutOverflow(const z3::expr &E) {
  if (width(E) <= 64)
    return E;
  Facts.add(resize(resize(E, 64), width(E)) == E);
  return resize(E, 64);
}

z3::expr Solver::value(const Term *T, int Iteration) {
  std::pair Key(T, T->LastLoop ? Iteration : Current);
  auto Known = Values.find(Key);
  if (Known == Values.end())
    Known = Values.emplace(Key, withoutOverflow(compute(T, Key.second))).first;
  return Known->second;
}

z3::expr Solver::input(const Term *T) {
  const Symbol &S = *T->Sym;
  Inputs.push_back(T);
  z3::expr E = Context.constant(Context.int_symbol(int(T->Id)),
                                Context.bv_sort(InputBits + S.Zeros));
  if (S.Zeros)
    Facts.add(resize(E, S.Zeros) == 0);
  if (S.NonZero)
    Facts.add(E != 0);
  if (S.Is == Symbol::Extent)
    Facts.add(E > 0);
  if (S.Is == Symbol::Index || S.Is == Symbol::Iteration)
    Facts.add(E >= 0);
  if (S.Is == Symbol::Iteration)
    Facts.add(E <= LastIteration);
  if (S.Limit)
    Facts.add(resize(E, 64) < (*this)[S.Limit]);
  return E;
}

z3::expr Solver::carried(const Term *T, int Iteration) {
  const Symbol &S = *T->Sym;
  if (Iteration != Current)
    return Iteration == 0 ? value(S.First) : value(S.Next, Iteration - 1);
  z3::expr Result = value(T, 0);
  for (int Done = 1; Done <= LastIteration; ++Done)
    Result = choose(value(S.In->Iteration) == Done, value(T, Done), Result);
  return Result;
}

z3::expr Solver::compute(const Term *T, int Iteration) {
  auto Operand = [&](unsigned Index) {
    return value(T->Operands[Index], Iteration);
  };
  switch (T->Is) {
  case Term::Constant:
    return constant(T->Value);
  case Term::Leaf:
    if (T->is(Symbol::Carried))
      return carried(T, Iteration);
    if (T->is(Symbol::Iteration) && Iteration != Current)
      return constant(Iteration);
    return input(T);
  case Term::Sum: {
    z3::expr Total = constant(T->Value);
    for (auto [Atom, Factor] : T->Addends) {
      z3::expr Part = value(Atom, Iteration);
      if (Factor != 1)
        Part = computeBinary(Term::Product, Part, constant(Factor));
      Total = computeBinary(Term::Sum, Total, Part);
    }
    return Total;
  }
  case Term::PowerOfTwo: {
    z3::expr Exponent = resize(Operand(0), 64);
    Facts.add(z3::ult(Exponent, 63));
    unsigned Bits =
        width(Operand(0)) < 7 ? (1 << width(Operand(0))) / 2 + 1 : 64;
    return resize(z3::shl(Context.bv_val(1, 64), Exponent), Bits);
  }
  case Term::IsZero:
    return boolean(Operand(0) == 0);
  case Term::IsNegative:
    return boolean(Operand(0) < 0);
  case Term::Select:
    return choose(Operand(0) != 0, Operand(1), Operand(2));
  default: {
    z3::expr Result = Operand(0);
    for (unsigned Index = 1; Index < T->Operands.size(); ++Index)
      Result = computeBinary(T->Is, Result, Operand(Index));
    return Result;
  }
  }
}

z3::expr Solver::computeBinary(Term::Kind Operator, const z3::expr &A,
                               const z3::expr &B) {
  unsigned Common = std::max(width(A), width(B));
  unsigned Bits = Operator == Term::Product ? width(A) + width(B) : Common + 1;
  z3::expr X = resize(A, Bits), Y = resize(B, Bits);
  switch (Operator) {
  case Term::Sum:
    return X + Y;
  case Term::Product:
    return X * Y;
  case Term::Quotient:
    Facts.add(Y != 0);
    return X / Y;
  case Term::Remainder:
    Facts.add(Y != 0);
    return resize(z3::srem(X, Y), width(B));
  case Term::And:
    // A mask that is not negative bounds the result.
    for (const z3::expr &Mask : {A, B})
      if (Mask.is_numeral() && (Mask >= 0).simplify().is_true())
        Common = width(Mask);
    return resize(X & Y, Common);
  case Term::Or:
    return resize(X | Y, Common);
  case Term::Xor:
    return resize(X ^ Y, Common);
  case Term::ShiftRight:
    return resize(z3::ashr(X, Y), width(A));
  default:
    llvm_unreachable("not a binary operator");
  }
}

} // namespace cuplumb::analysis
