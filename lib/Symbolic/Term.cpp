#include "cuplumb/Symbolic/Term.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

namespace cuplumb::analysis {

SmallVector<Addend, 4> Term::addends() const {
  if (Is == Sum || Is == Constant)
    return SmallVector<Addend, 4>(Addends);
  return {{this, 1}};
}

void walk(const Term *T, function_ref<bool(const Term *)> Visit) {
  SmallPtrSet<const Term *, 32> Seen;
  SmallVector<const Term *, 16> Work = {T};
  while (!Work.empty()) {
    const Term *Part = Work.pop_back_val();
    if (!Part || !Seen.insert(Part).second || !Visit(Part))
      continue;
    append_range(Work, reverse(Part->Operands));
    for (const Addend &A : reverse(Part->Addends))
      Work.push_back(A.Atom);
    if (Part->is(Symbol::Carried))
      Work.append(
          {Part->Sym->In->Iteration, Part->Sym->Next, Part->Sym->First});
  }
}

TermSet symbolsOf(const Term *T) {
  TermSet Symbols;
  walk(T, [&](const Term *Part) {
    if (Part->Is == Term::Leaf)
      Symbols.insert(Part);
    return true;
  });
  return Symbols;
}

bool contains(const Term *T, const Term *Part) {
  bool Found = false;
  walk(T, [&](const Term *Candidate) {
    Found |= Candidate == Part;
    return !Found;
  });
  return Found;
}

raw_ostream &operator<<(raw_ostream &OS, const Term &T) {
  static constexpr StringLiteral Operators[] = {
      "",   "",    "",     "mul", "div",     "rem",         "and",
      "or", "xor", "pow2", "shr", "is-zero", "is-negative", "select"};
  if (T.Is == Term::Leaf)
    return T.Sym->Name.empty() ? OS << '$' << T.Id : OS << T.Sym->Name;
  if (T.Is != Term::Sum && T.Is != Term::Constant) {
    OS << Operators[T.Is] << '(';
    interleaveComma(T.Operands, OS, [&](const Term *Part) { OS << *Part; });
    return OS << ')';
  }
  ListSeparator Plus(" + ");
  for (auto [Atom, Factor] : T.Addends)
    (Factor == 1 ? OS << Plus : OS << Plus << Factor << '*') << *Atom;
  return T.Value || T.Addends.empty() ? OS << Plus << T.Value : OS;
}

std::optional<int64_t> compute(Term::Kind Operator, int64_t A, int64_t B) {
  switch (Operator) {
  case Term::Quotient:
    if (B == 0)
      return std::nullopt;
    return B == -1 ? wrappingMul(A, -1) : A / B;
  case Term::Remainder:
    if (B == 0)
      return std::nullopt;
    return B == -1 ? 0 : A % B;
  case Term::And:
    return A & B;
  case Term::Or:
    return A | B;
  case Term::Xor:
    return A ^ B;
  case Term::PowerOfTwo:
    return int64_t(uint64_t(1) << (A & 63));
  case Term::ShiftRight:
    return A >> (B & 63);
  case Term::IsZero:
    return A == 0;
  case Term::IsNegative:
    return A < 0;
  default:
    llvm_unreachable("not a plain operator");
  }
}

static void addBitTest(const Term *Subject, unsigned Bits,
                       SmallVectorImpl<BitTest> &Tests) {
  if (Subject->Is == Term::Or) {
    for (const Term *Operand : Subject->Operands)
      addBitTest(Operand, Bits, Tests);
  } else if (Bits > 0 && !Subject->constant()) {
    Tests.push_back({Subject, Bits});
  }
}

static void addTestsOfCompared(const Term *Compared,
                               SmallVectorImpl<BitTest> &Tests) {
  for (const Addend &A : Compared->addends()) {
    ArrayRef<const Term *> Operands = A.Atom->Operands;
    if (A.Atom->Is == Term::Or) {
      for (const Term *Operand : Operands)
        addTestsOfCompared(Operand, Tests);
    } else if (A.Atom->Is == Term::Remainder && Operands[1]->constant()) {
      addBitTest(Operands[0], Operands[1]->Zeros, Tests);
    } else if (A.Atom->Is == Term::And && Operands[1]->constant() &&
               isMask_64(Operands[1]->Value)) {
      addBitTest(Operands[0], countr_one(uint64_t(Operands[1]->Value)), Tests);
    } else if (A.Atom->Is == Term::And && Operands[0]->IsAddress &&
               Operands[1]->constant() > 0) {
      // A mask with holes is still meant as a test of the address.
      addBitTest(Operands[0], bit_width(uint64_t(Operands[1]->Value)), Tests);
    }
  }
}

SmallVector<BitTest, 2> bitTestsIn(const Term *T) {
  SmallVector<BitTest, 2> Tests;
  walk(T, [&](const Term *Part) {
    if (Part->Is == Term::IsZero)
      addTestsOfCompared(Part->Operands[0], Tests);
    return Part->HasBitTest;
  });
  return Tests;
}

} // namespace cuplumb::analysis
