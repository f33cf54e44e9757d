#include "cuplumb/Symbolic/Form.h"

namespace cuplumb::analysis {

/// Beyond so many parts, only the very same term counts as equal.
constexpr unsigned MaxParts = 400;

void Form::add(uint64_t Number) {
  Hash = (Hash ^ Number ^ 0x2545F4914F6CDD1DULL) * 0x9E3779B97F4A7C15ULL;
  Hash ^= Hash >> 29;
}

void Form::add(const Term *T) {
  if (!T)
    return add(uint64_t(0));
  auto [Entry, IsNew] = Seen.try_emplace(T, Seen.size());
  add(Entry->second);
  if (!IsNew)
    return;
  if (Seen.size() > MaxParts)
    return add(T->Id);
  add(T->Is);
  add(T->Value);
  for (const Term *Operand : T->Operands)
    add(Operand);
  for (auto [Atom, Factor] : T->Addends) {
    add(Factor);
    add(Atom);
  }
  if (T->Is != Term::Leaf)
    return;
  if (IsShared(T))
    return add(T->Id);
  const Symbol &S = *T->Sym;
  add(S.Is | S.Zeros << 8 | unsigned(S.Lost) << 16 | unsigned(S.Varies) << 24 |
      unsigned(S.Name.empty()) << 25);
  for (const Term *Part : {S.Limit, S.First, S.Next})
    add(Part);
  for (const Term *Hidden : S.Hides)
    add(Hidden);
  if (S.Is == Symbol::Carried || S.Is == Symbol::Iteration)
    add(S.In->Continues);
}

void Form::addRemainder(const Term *Address, unsigned Alignment, Path Where) {
  add(Alignment);
  add(Address->constantPart() & (Alignment - 1));
  for (auto [Atom, Factor] : Address->addends()) {
    if (!Atom->IsAddress &&
        Atom->Zeros + trailingZeros(Factor) >= llvm::Log2_32(Alignment))
      continue;
    add(Factor);
    add(Atom);
  }
  for (const Condition *C : conditionsAbout(Where, Address)) {
    add(C->Holds);
    add(C->Test);
  }
}

} // namespace cuplumb::analysis
