// Where paths meet, a value that differs becomes a select on the test that
// parted them, so that what was chosen together stays together.

#include "cuplumb/Engine/Memory.h"

using namespace llvm;

namespace cuplumb::analysis {

Value Memory::choose(const Term *Test, Value Then, Value Else) {
  if (!Then || !Else || Then == Else)
    return Then ? Then : Else;
  // One trail must speak for both; a cast is what findings are about.
  bool PreferElse = !Then.Trail || (!Then.widening() && Else.widening()) ||
                    (!Then.isAddress() && Else.isAddress());
  const Term *Chosen = Make.select(Test, Then.Number, Else.Number);
  if (!Chosen->IsAddress && !Chosen->constant()) {
    lose(Then);
    lose(Else);
  }
  noteCase(Then);
  noteCase(Else);
  return {Chosen, PreferElse ? Else.Trail : Then.Trail};
}

void Memory::noteCase(Value Address) {
  if (Address.root() && fieldOf(Address))
    TrailsOfCases.try_emplace(Address.Number, Address.Trail);
}

std::optional<AddressChoice> Memory::choiceOfMembers(const Term *Address) {
  if (!Address->HasSelect || !Address->Root || TrailsOfCases.empty())
    return std::nullopt;
  for (const Addend &A : Address->addends()) {
    if (A.Atom->Is != Term::Select)
      continue;
    auto With = [&](unsigned Arm) {
      return Make.sum(0, {{Address, 1},
                          {A.Atom, wrappingMul(A.Factor, -1)},
                          {A.Atom->Operands[Arm], A.Factor}});
    };
    if (TrailsOfCases.contains(With(1)) || TrailsOfCases.contains(With(2)))
      return AddressChoice{A.Atom->Operands[0], With(1), With(2)};
  }
  return std::nullopt;
}

Value Memory::caseOf(Value Address, Location At) {
  if (!Address.Number->HasSelect)
    return Address;
  const Term *Own = Make.add(At.Root->Address.Number, At.Offset);
  const Step *Field = fieldStepOf(Address);
  // A member that was named after the choice is that of each case.
  if (Own == Address.Number ||
      (Field && (Field->Ty->isTracked() ? Field->Start == Address.Number
                                        : Field->Start->HasSelect)))
    return Address;
  if (const Step *Trail = TrailsOfCases.lookup(Own))
    return {Own, Trail};
  bool IsWithin = Field ? Field->Start->Root == At.Root &&
                              (Field->Start == Own || !Field->Ty->isTracked())
                        : At.Root->IsNew && !At.Root->isStatic();
  return {Own, IsWithin ? Address.Trail : At.Root->Address.Trail};
}

SmallVector<Value, 1> Memory::casesOf(Value Address) {
  SmallVector<Value, 1> Cases;
  if (Address.Number->HasSelect)
    forEachCase(Address.Number, [&](Location At, const Term *) {
      if (Value Own = caseOf(Address, At); !is_contained(Cases, Own))
        Cases.push_back(Own);
    });
  if (Cases.empty())
    Cases = {Address};
  return Cases;
}

const Term *Memory::joinVersions(const Term *Mine, const Term *Theirs) {
  if (Mine == Theirs)
    return Mine;
  SmallVector<const Term *, 2> Both = {Mine, Theirs};
  erase(Both, nullptr);
  Symbol Either{.In = InLoop, .IsTable = true};
  for (const Term *Version : Both) {
    Either.Lost = std::max(Either.Lost, Version->Sym->Lost);
    Either.IsTable &= Version->Sym->IsTable;
  }
  if (Either.IsTable)
    Either.Inputs = Make.keepAll<const Term *>(Both);
  return Make.symbol(Either);
}

void Memory::joinContents(const Term *Test, const Contents &Mine,
                          const Contents &Theirs) {
  SmallVector<Cell, 16> Values, Holes;
  for (const Cell &C : Mine.Cells) {
    if (C.isHole())
      Holes.push_back(C);
    else
      Values.push_back({C.Offset, C.Size,
                        choose(Test, C.Held, counterpart(Theirs, C)), C.Ty,
                        C.Field});
  }
  for (const Cell &C : Theirs.Cells) {
    bool Clashes = any_of(Mine.Cells, [&](const Cell &Own) {
      return !Own.isHole() && Own.Offset < C.end() && C.Offset < Own.end();
    });
    const Cell *Twin = Mine.overlap(C.Offset, C.Size);
    bool IsTwin = Twin && Twin->Offset == C.Offset && Twin->Size == C.Size;
    if (!C.isHole() && !Clashes)
      Values.push_back({C.Offset, C.Size,
                        choose(Test, counterpart(Mine, C), C.Held), C.Ty,
                        C.Field});
    else if (!IsTwin || (Twin->isHole() && Twin->Held != C.Held))
      Holes.push_back(
          {C.Offset,
           C.Size,
           {fresh(0, C.isHole() ? C.Held.Number->Sym->Lost : Loss::None)}});
  }

  SmallVector<LooseCell, 4> Loose(Mine.Loose);
  for (const LooseCell &Other : Theirs.Loose) {
    auto *Same = find_if(Loose, [&](auto &L) { return L.isFor(Other.Field); });
    if (Same == Loose.end())
      Loose.push_back(Other);
    else
      Same->Held = choose(Test, Same->Held, Other.Held);
  }
  const Term *Version = joinVersions(Mine.Version, Theirs.Version);

  sort(Values,
       [](const Cell &A, const Cell &B) { return A.Offset < B.Offset; });
  install({Mine.Owner,
           Make.keepAll<Cell>(Holes.empty() ? Values : ArrayRef<Cell>()),
           Make.keepAll<LooseCell>(Loose), Version});
  if (Holes.empty())
    return;
  // Values lie over the holes, which may also overlap each other.
  size_t Logged = Changes.size();
  for (const Cell &C : concat<const Cell>(Holes, Values))
    replace(Mine.Owner, C.Offset, C.end(), C);
  Changes.resize(Logged);
}

const Term *Memory::join(State Other) {
  if (!Other.IsReachable)
    return nullptr;
  if (!Now.IsReachable) {
    Now = std::move(Other);
    return nullptr;
  }
  auto [Either, TookFirst] = analysis::join(Make, Now.Where, Other.Where);
  if (!TookFirst)
    TookFirst = Make.truth(fresh());
  Now.Where = Either;
  for (Object *O : Now.differences(Other))
    joinContents(TookFirst, Now.contentsOf(O), Other.contentsOf(O));
  if (Other.Since.Number > Now.Since.Number)
    Now.Since = Other.Since;
  if (Other.HeapSince.Number > Now.HeapSince.Number)
    Now.HeapSince = Other.HeapSince;
  return TookFirst;
}

} // namespace cuplumb::analysis
