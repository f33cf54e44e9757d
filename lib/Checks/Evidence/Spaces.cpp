// Where the memory behind a pointer lives.

#include "Copy.h"

using namespace llvm;

namespace cuplumb::analysis {

constexpr size_t MaxCases = 8;

static MemorySpace adjusted(MemorySpace Space, const Object &Root,
                            Value Pointer) {
  // A mapped alias is at home on both sides, as managed memory is.
  if (Pointer.last(Step::Mapped))
    return Space == MemorySpace::Symbol || Space == MemorySpace::Device
               ? MemorySpace::Device
               : MemorySpace::Managed;
  return Root.IsRegistered ? MemorySpace::Registered : Space;
}

MemorySpace spaceOf(Value Pointer) {
  const Object *Root = Pointer.root();
  return Root ? adjusted(Root->Space, *Root, Pointer) : MemorySpace::Unknown;
}

/// The space of the stores to a field that the tags on the path allow.
static MemorySpace spaceOn(Terms &Make, const Object &Root, Path Where) {
  if (Root.Residences.empty())
    return Root.Space;
  std::optional<MemorySpace> Agreed;
  for (auto [Space, When, Allocated] : Root.Residences) {
    if (!When->equals(1) &&
        Prover(Make, extend(Make, Where, When, true), When).isContradictory())
      continue;
    if (Agreed.value_or(Space) != Space)
      return MemorySpace::Unknown;
    Agreed = Space;
  }
  return Agreed.value_or(MemorySpace::Unknown);
}

SmallVector<std::pair<MemorySpace, Path>, 1>
spacesOf(Terms &Make, Value Pointer, Path Where) {
  SmallVector<std::pair<MemorySpace, Path>, 1> Cases;
  SmallVector<std::pair<const Term *, Path>, 1> Work = {
      {Pointer.Number, Where}};
  while (Pointer && !Work.empty()) {
    auto [Candidate, Narrowed] = Work.pop_back_val();
    std::optional<AddressChoice> Choice = choiceIn(Make, Candidate);
    if (!Choice || Cases.size() + Work.size() >= MaxCases) {
      if (const Object *Root = Candidate->Root)
        Cases.push_back(
            {adjusted(spaceOn(Make, *Root, Narrowed), *Root, Pointer),
             Narrowed});
      else if (!Candidate->constant())
        Cases.push_back({MemorySpace::Unknown, Narrowed});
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

StringRef describe(MemorySpace Space) {
  switch (Space) {
  case MemorySpace::Unknown:
    return "memory";
  case MemorySpace::Pageable:
    return "pageable host memory";
  case MemorySpace::Stack:
    return "host stack memory";
  case MemorySpace::Pinned:
    return "pinned host memory";
  case MemorySpace::Registered:
    return "registered host memory";
  case MemorySpace::Managed:
    return "managed memory";
  case MemorySpace::Device:
    return "device memory";
  case MemorySpace::Symbol:
    return "a device variable";
  case MemorySpace::Shared:
    return "shared memory";
  case MemorySpace::Local:
    return "local memory";
  case MemorySpace::Array:
    return "a CUDA array";
  }
  llvm_unreachable("unknown memory space");
}

bool mayBeHost(MemorySpace Space) {
  return Space != MemorySpace::Device && Space != MemorySpace::Symbol &&
         Space != MemorySpace::Array;
}

bool mayBeDevice(MemorySpace Space) {
  return Space != MemorySpace::Pageable && Space != MemorySpace::Stack &&
         Space != MemorySpace::Pinned && Space != MemorySpace::Registered &&
         Space != MemorySpace::Array;
}

bool contradictsDestination(const Copy::Case &C) {
  if (C.Kind == CopyKind::Default)
    return false;
  bool SaysHost =
      C.Kind == CopyKind::HostToHost || C.Kind == CopyKind::DeviceToHost;
  return !(SaysHost ? mayBeHost(C.To) : mayBeDevice(C.To));
}

bool contradictsSource(const Copy::Case &C) {
  if (C.Kind == CopyKind::Default)
    return false;
  bool SaysHost =
      C.Kind == CopyKind::HostToHost || C.Kind == CopyKind::HostToDevice;
  return !(SaysHost ? mayBeHost(C.From) : mayBeDevice(C.From));
}

} // namespace cuplumb::analysis
