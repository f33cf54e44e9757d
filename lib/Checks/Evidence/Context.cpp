#include "Context.h"

using namespace llvm;

namespace cuplumb::analysis {

ArrayRef<const Event *> Context::eventsOn(const Object *Root) {
  if (ByRoot.empty())
    for (const Event &E : Seen.Events)
      for (Value Pointer : E.pointers())
        if (E.Is < Event::Register)
          ByRoot[Pointer.root()].push_back(&E);
  auto Found = ByRoot.find(Root);
  return Root && Found != ByRoot.end() ? ArrayRef(Found->second)
                                       : ArrayRef<const Event *>();
}

ArrayRef<const Event *> Context::assertions() {
  if (!Assertions) {
    Assertions.emplace();
    for (const Event &E : Seen.Events)
      if (E.isAssertion())
        Assertions->push_back(&E);
  }
  return *Assertions;
}

SmallVector<Addend, 8> partsOf(Terms &Make, const Term *Address) {
  SmallVector<Addend, 8> Parts, Work(Address->addends());
  SmallPtrSet<const Term *, 4> Opened;
  while (!Work.empty() && Parts.size() < 32) {
    auto [Atom, Factor] = Work.pop_back_val();
    SmallVector<const Term *, 2> Inner;
    if (Atom->is(Symbol::Carried)) {
      const Term *Closed = closedForm(Make, Atom);
      Inner = {Closed ? Closed : Atom->Sym->First,
               Closed ? nullptr : Atom->Sym->Next};
    } else if (Atom->Is == Term::Select) {
      Inner = {Atom->Operands[1], Atom->Operands[2]};
    } else {
      Parts.push_back({Atom, Factor});
    }
    if (Opened.insert(Atom).second)
      for (const Term *T : Inner)
        if (T)
          append_range(Work, Make.scale(T, Factor)->addends());
  }
  return Parts;
}

bool isFeasible(Terms &Make, Path Where) {
  unsigned Asked = 0;
  for (Path C = Where; C && Asked < 4; C = C->Before, ++Asked)
    if (Prover(Make, Where, C->Test).isContradictory())
      return false;
  return true;
}

bool areSeparateCases(const Event &A, const Event &B, const Term *Number) {
  const Term *Test =
      A.Launch == B.Launch ? nullptr : partingTest(A.Where, B.Where);
  return Test && none_of(symbolsOf(Number), [&](const Term *Leaf) {
           return contains(Test, Leaf);
         });
}

/// The pointer of an array's element is presumed to be one that was stored in
/// some element, which says nothing of a path that its tag rules out.
static bool contradictsTag(Terms &Make, Path C, bool IsChosen) {
  if (none_of(symbolsOf(C->Test),
              [](const Term *T) { return T->Sym->Presumed; }))
    return false;
  const Term *Test = Make.rewrite(C->Test, [](const Term *Part) {
    return Part->Is == Term::Leaf ? Part->Sym->Presumed : nullptr;
  });
  return Test->constant() ? bool(Test->Value) != C->Holds : IsChosen;
}

bool followsQuery(Terms &Make, const Event &E) {
  SmallVector<Object *, 4> Roots;
  for (Value Pointer : E.pointers())
    append_range(Roots, rootsOf(Pointer.Number));
  auto IsAsked = [&](const Term *Given) {
    return any_of(rootsOf(Given),
                  [&](Object *Root) { return is_contained(Roots, Root); });
  };
  auto IsAnswer = [&](const Term *Leaf) {
    const Symbol &S = *Leaf->Sym;
    return S.IsQuery && (any_of(S.Inputs, IsAsked) || any_of(S.Hides, IsAsked));
  };
  if (E.Copied && any_of(symbolsOf(E.Copied->Kind), [&](const Term *Leaf) {
        return IsAnswer(Leaf) || Leaf->Sym->Presumed;
      }))
    return true;

  bool IsChosen = Roots.size() > E.pointers().size();
  for (Path C = E.Where; C; C = C->Before)
    if (any_of(symbolsOf(C->Test), IsAnswer) ||
        contradictsTag(Make, C, IsChosen))
      return true;
  return false;
}

const Type *elementTypeOf(Value Pointer) {
  const Type *Ty = nullptr;
  if (const Step *Cast = Pointer.last(Step::Cast))
    Ty = isVoidOrUnknown(Cast->Ty) ? Cast->From : Cast->Ty;
  if (!Ty && Pointer.root())
    Ty = Pointer.root()->Ty;
  return isVoidOrUnknown(Ty) ? nullptr : Ty->baseElement();
}

} // namespace cuplumb::analysis
