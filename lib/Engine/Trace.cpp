#include "cuplumb/Engine/Trace.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

namespace cuplumb::analysis {

const Step *fieldStepOf(Value Address) {
  // Members of library classes are passed over, so that the pointer inside a
  // unique_ptr belongs to the member that the user declared.
  for (const Step *S = Address.place(); S; S = S->outer())
    if (S->Named && ((S->Is == Step::Member && !S->In->isLibrary()) ||
                     (S->Is == Step::Declared && S->Named->Is == Decl::Static)))
      return S;
  return nullptr;
}

SmallVector<Value, 2> Event::pointers() const {
  if (Copied)
    return {Copied->To, Copied->From};
  return {Address};
}

const Step *Event::cast() const {
  const Step *Cast = Address.widening();
  // An instruction on a member asks more than the cast to its class did.
  if (IsInstruction && Cast && Cast->Is == Step::Cast &&
      Address.place() != Cast->Place)
    return nullptr;
  return Cast && alignmentOf(Cast->Ty) >= Alignment && Is != Contract ? Cast
                                                                      : nullptr;
}

raw_ostream &operator<<(raw_ostream &OS, const Event &E) {
  static constexpr StringLiteral Names[] = {
      "read",    "write", "escape",  "handover",   "contract", "length",
      "copy",    "fill",  "release", "symbol-use", "register", "store",
      "reserve", "grow",  "return",  "keep",       "overwrite"};
  static_assert(std::size(Names) == Event::Overwrite + 1);
  OS << Names[E.Is];
  for (Value Pointer : E.pointers())
    if (Pointer)
      OS << ' ' << *Pointer.Number;
  if (E.Alignment > 1)
    OS << " align " << E.Alignment;
  for (Path C = E.Where; C; C = C->Before)
    OS << (C->Holds ? " if " : " unless ") << *C->Test;
  return E.At ? OS << " at line " << E.At->At.Line : OS;
}

} // namespace cuplumb::analysis
