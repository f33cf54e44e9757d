// cuplumb-memcpy-direction

#include "Registry.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cuplumb::analysis {

static constexpr StringRef KindNames[] = {
    "cudaMemcpyHostToHost", "cudaMemcpyHostToDevice", "cudaMemcpyDeviceToHost",
    "cudaMemcpyDeviceToDevice"};
static constexpr StringRef Directions[] = {
    "host to host", "host to device", "device to host", "device to device"};

/// Whether only tests of error codes lie on the path, which cannot stand in for
/// the flag that chose a space.
static bool isUnconditional(Path Where) {
  for (; Where; Where = Where->Before) {
    const Term *Tested =
        Where->Test->Is == Term::IsZero ? Where->Test->Operands[0] : nullptr;
    if (!Tested || !Where->Holds || !Tested->is(Symbol::Unknown) ||
        Tested->Sym->LoadedFrom || !Tested->Sym->Name.empty())
      return false;
  }
  return true;
}

static bool isChosenByName(Terms &Make, Value Pointer) {
  std::optional<AddressChoice> Choice =
      Pointer ? choiceIn(Make, Pointer.Number) : std::nullopt;
  return !Choice || all_of(symbolsOf(Choice->Test), [](const Term *Leaf) {
    return Leaf->is(Symbol::Unknown) && !Leaf->Sym->Name.empty();
  });
}

static const Copy::Case *findWrongCase(const Copy &Call) {
  const Event &E = Call.E;
  for (const Copy::Case &C : Call.Cases) {
    if (!isContradictory(C))
      continue;
    // Callers out of view may keep a flag for the space in step with the kind.
    if (all_of(Call.Cases,
               [&](auto &Other) {
                 return Other.Kind != C.Kind || isContradictory(Other);
               }) ||
        (E.Copied->Kind->constant() && isUnconditional(E.Where) &&
         all_of(E.pointers(), [&](Value Pointer) {
           return isChosenByName(Call.Make, Pointer);
         })))
      return &C;
  }
  return nullptr;
}

static std::optional<Note> chooseFix(const Copy &Call, const Copy::Case &C) {
  if (Call.Cases.size() > 1)
    return std::nullopt;
  if ((Call.From.IsUnwritten || Call.From.IsZeroed) && Call.To.HasUnreadData &&
      !isContradictory({C.Kind, C.From, C.To}))
    return Call.swapOperands();
  // One kind fits both operands, if both have a side.
  const Site *Written = Call.E.Copied->KindArgument.At;
  if (mayBeHost(C.To) == mayBeDevice(C.To) ||
      mayBeHost(C.From) == mayBeDevice(C.From) || !Written ||
      !Call.isEditable() || !Call.From.HasUnreadData || Call.To.HasUnreadData ||
      Call.To.IsUnknown)
    return std::nullopt;
  StringRef Right = KindNames[2 * mayBeDevice(C.From) + mayBeDevice(C.To)];
  return Note{Written,
              formatv("the data is in the source; use '{0}'", Right),
              {{Written, Right.str()}},
              !Call.E.In->Of->IsInstantiation};
}

Result checkMemcpyDirection(const Copy &Call) {
  const Copy::Case *C = findWrongCase(Call);
  if (!C || !isFeasible(Call.Make, Call.E.Where) ||
      followsQuery(Call.Make, Call.E))
    return std::nullopt;
  SmallVector<std::string, 2> Operands;
  auto Add = [&](StringRef Role, Value Pointer, MemorySpace Space) {
    Operands.push_back(
        formatv("{0} is {1}", nameOf(Pointer, Role), describe(Space)));
  };
  if (contradictsSource(*C))
    Add("source", Call.From.Pointer, C->From);
  if (contradictsDestination(*C))
    Add("destination", Call.To.Pointer, C->To);
  Finding New = Call.finding(
      formatv("'{0}' copies {1}, but {2}", Call.E.Operation,
              Directions[size_t(C->Kind)], llvm::join(Operands, " and ")));
  if (std::optional<Note> Fix = chooseFix(Call, *C))
    New.Notes.push_back(*Fix);
  return New;
}

} // namespace cuplumb::analysis
