// An untyped address says nothing of a tensor's elements, so their type is read
// from what the program casts it to.

#include "Context.h"

using namespace llvm;

namespace cuplumb::analysis {

/// Whether it packs several elements of any tensor. A pair of floats may be a
/// complex number, and a struct of numbers needs no more than each of them.
static bool isVector(const Type &T) {
  if (T.isTracked() || T.Is == Type::Floating ||
      T.Name.contains_insensitive("complex") ||
      is_contained({"float2", "double2"}, T.Name))
    return T.Is == Type::Integer && T.Size > 8;
  bool IsLibrarys = !T.Declaration || T.Declaration->isLibrarys();
  return T.Alignment >= 16 ||
         (T.Size == T.Alignment && T.Alignment >= (IsLibrarys ? 4 : 8));
}

unsigned tensorElementAlignment(const Event &E) {
  const Step *First = nullptr;
  for (const Step *S = E.Address.Trail; S; S = S->Before)
    if (S->Is == Step::Cast &&
        (S->Callee || !(isVoidOrUnknown(S->Ty) || isByte(S->Ty))))
      First = S;
  return First && (First->Callee || !isVector(*First->Ty))
             ? First->Ty->Alignment
             : 0;
}

void assumeTensorElements(Prover &Known, Terms &Make, const Event &E) {
  for (const Object *Root : make_filter_range(rootsOf(E.Claimed), isOfTensor))
    if (unsigned Alignment = tensorElementAlignment(E); Alignment > 1)
      Known.assume(isMultiple(Make, Root->Address.Number, Log2_32(Alignment)),
                   true);
}

} // namespace cuplumb::analysis
