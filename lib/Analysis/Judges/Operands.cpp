// What the judges of copies ask about a pointer.

#include "cuplumb/Analysis/Judges/Judges.h"
#include "cuplumb/Analysis/Symbolic/Prover.h"

using namespace clang;

namespace cuplumb::analysis {

constexpr size_t MaxCases = 8;

SmallVector<std::pair<const Term *, Path>, 1>
casesOf(Terms &Make, const Term *Address, Path Where) {
  SmallVector<std::pair<const Term *, Path>, 1> Cases,
      Work = {{Address, Where}};
  while (!Work.empty()) {
    auto [Candidate, Narrowed] = Work.pop_back_val();
    std::optional<AddressChoice> Choice = choiceIn(Make, Candidate);
    if (!Choice || Cases.size() + Work.size() >= MaxCases) {
      if (!Candidate->constant())
        Cases.push_back({Candidate, Narrowed});
      continue;
    }
    for (bool Holds : {false, true}) {
      Path Case = extend(Make, Narrowed, Choice->Test, Holds);
      if (!Prover(Make, Case, Choice->Test).isContradictory())
        Work.push_back({Holds ? Choice->Then : Choice->Else, Case});
    }
  }
  return Cases;
}

MemorySpace spaceOf(const Term *Address, Value Pointer) {
  const Object *Root = Address ? Address->Root : nullptr;
  if (!Root)
    return MemorySpace::Unknown;
  // A mapped alias is at home on both sides, as managed memory is.
  if (Pointer.last(Step::Mapped))
    return Root->Space == MemorySpace::Symbol ||
                   Root->Space == MemorySpace::Device
               ? MemorySpace::Device
               : MemorySpace::Managed;
  return Root->IsRegistered ? MemorySpace::Registered : Root->Space;
}

QualType elementTypeOf(const Program &Code, Value Pointer) {
  QualType Type;
  if (const Step *Cast = Pointer.last(Step::Cast))
    Type = Cast->Type->isVoidType() ? Cast->From : Cast->Type;
  if (Type.isNull() && Pointer.root())
    Type = Pointer.root()->Type;
  return Type.isNull() || Type->isVoidType()
             ? QualType()
             : Code.Context.getBaseElementType(Type);
}

bool isFeasible(Terms &Make, Path Where) {
  unsigned Asked = 0;
  for (Path C = Where; C && Asked < 4; C = C->Before, ++Asked)
    if (Prover(Make, Where, C->Test).isContradictory())
      return false;
  return true;
}

} // namespace cuplumb::analysis
