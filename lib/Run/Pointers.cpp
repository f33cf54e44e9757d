#include "cuplumb/Run/Pointers.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using cuplumb::target::Space;

namespace cuplumb::fault {

static constexpr size_t MostArguments = 12, LongestType = 60;
/// The widest of the usual accesses.
static constexpr unsigned VectorWidth = 16;

static uint64_t alignmentOf(uint64_t Address) {
  return MinAlign(Address, target::MaxAlignment);
}

static std::string bytes(uint64_t Count) {
  return formatv("{0} byte{1}", Count, Count == 1 ? "" : "s");
}

static std::string placeIn(uint64_t Offset, StringRef Object) {
  return (Offset ? bytes(Offset) + " into " : "at the start of ") +
         Object.str();
}

Pointers::Object Pointers::objectOf(const journal::Allocation *A) const {
  if (!A)
    return {};
  bool IsLive = isLive(*A, Time);
  StringRef Kind = A->Is == journal::Allocation::Managed  ? " managed"
                   : A->Is == journal::Allocation::Pinned ? " pinned"
                                                          : "";
  StringRef Article = !IsLive ? "a freed" : Kind.empty() ? "an" : "a";
  return {A->Address,
          formatv("{0}{1} allocation of {2}", Article, Kind, A->Size), A,
          IsLive};
}

Pointers::Object Pointers::objectAt(uint64_t Address) const {
  if (const DeviceCode::Symbol *V = Code.variableAt(Address))
    return {V->Address,
            formatv("the variable '{0}' of {1}", demangle(V->Name), V->Size),
            nullptr, true};
  return objectOf(From.J ? From.J->allocationAt(Address, Time) : nullptr);
}

bool Pointers::isMapped(uint64_t Address) const {
  return objectAt(Address).IsLive;
}

static std::vector<std::string> parameterTypes(StringRef Kernel) {
  std::string Mangled = Kernel.str();
  ItaniumPartialDemangler Parts;
  if (Parts.partialDemangle(Mangled.c_str()) || !Parts.isFunction())
    return {};
  char *List = Parts.getFunctionParameters(nullptr, nullptr);
  std::vector<std::string> Types(1);
  int Depth = 0;
  for (char C : StringRef(List).drop_front().drop_back()) {
    Depth += StringRef("(<[{").contains(C) - StringRef(")>]}").contains(C);
    if (C == ',' && Depth == 0)
      Types.emplace_back();
    else if (C != ' ' || !Types.back().empty())
      Types.back() += C;
  }
  std::free(List);
  return Types;
}

/// A word of a struct counts as a pointer if it leads somewhere.
std::vector<Pointers::Argument>
Pointers::pointerArguments(const Fault &F,
                           ArrayRef<journal::Parameter> Layout) const {
  constexpr size_t Word = sizeof(uint64_t);
  std::vector<std::string> Types = parameterTypes(Code.kernelAt(F.Entry));
  std::vector<Argument> Arguments;
  for (auto [Index, P] : enumerate(Layout)) {
    StringRef Type = Types.size() == Layout.size() ? Types[Index] : StringRef();
    std::string Name = formatv("argument {0}", Index + 1);
    if (!Type.empty() && Type.size() <= LongestType)
      Name += " (" + Type.str() + ")";
    StringRef Bytes = F.Parameters.substr(P.Offset, P.Size);
    for (size_t At = offsetToAlignment(P.Offset, Align(Word));
         At + Word <= Bytes.size(); At += Word) {
      uint64_t Value = support::endian::read64le(Bytes.data() + At);
      Object Target = objectAt(Value);
      // The end of a range lies just past its allocation.
      if (!Target.Begin)
        Target = objectAt(Value - 1);
      if (Target.Begin || Type.ends_with('*'))
        Arguments.push_back(
            {P.Size == Word ? Name : formatv("{0}, byte {1}", Name, At).str(),
             Value, std::move(Target)});
    }
  }
  return Arguments;
}

void Pointers::addHistory(const Object &Of, Report &Into) const {
  auto Add = [&](StringRef Verb, journal::Stack Where) {
    Chain Frames = From.Host.framesOf(*From.J, Where);
    if (Frames.empty())
      return;
    Into.add(2, Verb);
    Into.add(3, Frames);
  };
  if (Of.Allocation)
    Add("allocated", Of.Allocation->Made);
  if (Of.Allocation && !Of.IsLive)
    Add("freed", Of.Allocation->Freed);
}

/// Source is the argument that the address seems to come from.
void Pointers::explainAddress(uint64_t Address, const Argument *Source,
                              Report &Into) const {
  if (Source && Source->Value == Address)
    return;
  Object Target = objectAt(Address);
  if (Target.Begin) {
    Into.add(1,
             "the address is " + placeIn(Address - Target.Begin, Target.Name));
  } else if (Source && Source->Target.Allocation) {
    Target = Source->Target;
  } else if (!Source && From.J) {
    Target = objectOf(From.J->allocationBelow(Address, Time));
  }
  if (const journal::Allocation *A = Target.Allocation;
      A && Address - A->Address >= A->Size)
    Into.add(1, Address < A->Address
                    ? "the address is " + bytes(A->Address - Address) +
                          " before " + Target.Name
                    : "the address is " +
                          bytes(Address - A->Address - A->Size) +
                          " past the end of " + Target.Name);
  if (!Source || Source->Target.Begin != Target.Begin)
    addHistory(Target, Into);
}

void Pointers::explain(const Fault &F, const std::optional<Access> &A,
                       ArrayRef<journal::Parameter> Layout,
                       Report &Into) const {
  std::vector<Argument> Arguments = pointerArguments(F, Layout);
  bool IsMisaligned = F.Kind == Exception::Misaligned;
  bool IsIllegal = F.Kind == Exception::IllegalAddress ||
                   F.Kind == Exception::DeviceIllegalAddress;
  bool MayBeGlobal =
      !A || A->Need.Memory == Space::Global || A->Need.Memory == Space::Generic;
  auto IsSuspect = [&](const Argument &P) {
    return IsMisaligned
               ? alignmentOf(P.Value) < (A ? A->Need.Alignment : VectorWidth)
               : !P.Target.IsLive;
  };

  const Argument *Source = nullptr;
  if (MayBeGlobal && A && A->Address) {
    // The nearest pointer, and by far rather one below the address.
    uint64_t Address = *A->Address, Begin = objectAt(Address).Begin;
    auto Distance = [&](const Argument &P) {
      return P.Value <= Address
                 ? Address - P.Value
                 : SaturatingMultiply<uint64_t>(P.Value - Address, 1 << 10);
    };
    constexpr uint64_t Reach = uint64_t{1} << 40;
    for (const Argument &P : Arguments)
      if ((Begin ? P.Target.Begin == Begin : Distance(P) < Reach) &&
          (!Source || Distance(P) < Distance(*Source)))
        Source = &P;
    explainAddress(Address, Source, Into);
  } else if (MayBeGlobal && (IsMisaligned || IsIllegal)) {
    // An optional pointer is often null and never used.
    for (const Argument &P : Arguments)
      if (P.Value && IsSuspect(P) &&
          (!Source || alignmentOf(P.Value) < alignmentOf(Source->Value)))
        Source = &P;
  }

  size_t LeftOut = 0;
  for (auto [Index, P] : enumerate(Arguments)) {
    if (Index >= MostArguments && &P != Source) {
      ++LeftOut;
      continue;
    }
    std::string Text = P.Name + ": ";
    if (P.Target.Begin)
      Text += formatv("{0}, aligned to {1}",
                      placeIn(P.Value - P.Target.Begin, P.Target.Name),
                      alignmentOf(P.Value));
    else
      Text += P.Value ? formatv("{0:x}, in no known allocation", P.Value).str()
                      : "null";
    // An illegal address in live memory is no fault of the offset.
    if (&P == Source)
      Text += IsSuspect(P) || (IsIllegal && isMapped(*A->Address))
                  ? "  <- likely cause"
                  : "  <- likely base; the offset from it is wrong";
    Into.add(1, Text);
    if (&P == Source)
      addHistory(P.Target, Into);
  }
  if (LeftOut)
    Into.add(1, "and " + Twine(LeftOut) + " more pointers");
}

} // namespace cuplumb::fault
