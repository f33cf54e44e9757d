// Puts into words what is known of a value, and why no more is.

#include "Context.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cuplumb::analysis {

static constexpr StringRef NothingFound =
    "neither a proof nor a witness was found";

static StringRef describe(Loss Why) {
  static constexpr StringLiteral Reasons[] = {
      "",
      "a call of code that is not in view may change it",
      "an exception may have left it in any state",
      "a goto leads here in a way that is not followed",
      "it depends on the depth of a recursion",
      "another thread may have written it",
      "it was stored at an index that is not known",
      "a loop changes it in a way that is not followed",
      "inline PTX computes it in a way that is not followed",
      "it divides a number that is negative or has wrapped around",
      "the limit on calls that their summaries do not fit was reached",
      "the limit on the size of a summary was reached",
      "the limit on the size of an expression was reached",
      "the limit on the values of one object was reached"};
  static_assert(std::size(Reasons) == size_t(Loss::CellLimit) + 1);
  return Reasons[size_t(Why)];
}

StringRef whyUnknown(const Term *T, const Trace &Seen, unsigned Bits) {
  bool HasInput = false;
  StringRef Reason;
  for (auto [Atom, Factor] : T->addends()) {
    if (Atom->Zeros + trailingZeros(Factor) >= Bits)
      continue;
    for (const Term *Leaf : symbolsOf(Atom)) {
      const Symbol &S = *Leaf->Sym;
      if (S.isLost())
        return describe(S.Lost);
      if (isInput(Leaf, Seen))
        HasInput = true;
      else if (S.Source)
        Reason = "it is loaded from memory whose contents are not known";
      else if (S.Is == Symbol::Unknown ||
               (Leaf->Root && Leaf->Root->Is == Object::Pointee && !S.First))
        Reason = "it comes from a computation or a call that is not followed";
    }
  }
  return !Reason.empty() || HasInput ? Reason : NothingFound;
}

static std::string describeAlignment(Prover &Known, const Term *Address,
                                     unsigned Zeros, unsigned MaxBits) {
  std::string Text = "aligned to " + bytes(1 << Zeros);
  for (unsigned Bits = MaxBits; Bits > Zeros; --Bits)
    if (std::optional<uint64_t> Past = Known.remainder(Address, Bits))
      return formatv("{0}, {1} past a multiple of {2}", Text, bytes(*Past),
                     1 << Bits);
  return Text;
}

Finding describePointer(const Event &E, Context &Facts) {
  Finding Answer{.Where = spotOf(E), .Message = "null"};
  if (E.Claimed->equals(0))
    return Answer;
  Prover Known(Facts.Make, E.Where, E.Claimed);
  assumeTensorElements(Known, Facts.Make, E);
  unsigned MaxBits = Log2_32(E.Alignment);
  unsigned Zeros = Known.zeros(E.Claimed, MaxBits);

  SmallVector<StringRef> Spaces;
  for (auto [Space, Where] : spacesOf(Facts.Make, E.Address, E.Where))
    if (StringRef Name = Space == MemorySpace::Unknown
                             ? "an unknown memory space"
                             : describe(Space);
        !is_contained(Spaces, Name))
      Spaces.push_back(Name);
  Answer.Message = describeAlignment(Known, E.Claimed, Zeros, MaxBits);
  if (!Spaces.empty())
    Answer.Message += ", in " + join(Spaces, " or ");
  if (StringRef Why = whyUnknown(E.Claimed, Facts.Seen, Zeros + 1);
      !Why.empty() && Why != NothingFound)
    Answer.Message += "; " + Why.str();
  Answer.Notes = trailOf(E.Address, nullptr, Zeros + 1);
  Answer.Priority = MaxBits - Zeros;
  return Answer;
}

} // namespace cuplumb::analysis
