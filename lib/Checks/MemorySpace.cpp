// cuplumb-memory-space
//
// Memory is touched, named or released where it does not live.

#include "Registry.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cuplumb::analysis {

static bool isOrdinaryHost(MemorySpace Space) {
  return Space == MemorySpace::Pageable || Space == MemorySpace::Stack;
}

namespace {

class SpaceRules {
public:
  SpaceRules(const Event &E, Terms &Make) : E(E), Make(Make) {}

  Result check();

private:
  /// The space of the pointer, if it is wrong in every case that can happen.
  std::optional<MemorySpace>
  wrongSpace(Value Pointer, function_ref<bool(MemorySpace)> IsWrong);
  Result report(Value Pointer, std::string Message,
                std::vector<Note> Notes = {});
  Result hostAccess(Value Pointer, StringRef Verb);
  Result kernelAccess(Value Pointer, StringRef Verb);
  Result access(Value Pointer, bool Writes);
  bool isAddressOfPointer(Value Pointer, bool MustBeDevice);
  Result operand(Value Pointer, bool MustBeDevice);
  Result libraryArgument();
  Result symbolUse();
  Result release();

  const Event &E;
  Terms &Make;
};

} // namespace

std::optional<MemorySpace>
SpaceRules::wrongSpace(Value Pointer, function_ref<bool(MemorySpace)> IsWrong) {
  auto MayBeWrong = [&](const Object *Root) {
    return (!Root->Residences.empty() &&
            (Pointer.last(Step::Mapped) || Root->IsRegistered ||
             any_of(Root->Residences,
                    [&](const Residence &R) { return IsWrong(R.Space); }))) ||
           IsWrong(spaceOf({Root->Address.Number, Pointer.Trail}));
  };
  if (none_of(rootsOf(Pointer.Number), MayBeWrong))
    return std::nullopt;
  std::optional<MemorySpace> Wrong;
  for (auto [Space, Unused] : spacesOf(Make, Pointer, E.Where)) {
    if (Space == MemorySpace::Unknown || !IsWrong(Space))
      return std::nullopt;
    Wrong = Space;
  }
  return Wrong;
}

Result SpaceRules::report(Value Pointer, std::string Message,
                          std::vector<Note> Notes) {
  if (!isFeasible(Make, E.Where) || followsQuery(Make, E))
    return std::nullopt;
  std::string Name = nameOf(Pointer);
  auto Spaces = spacesOf(Make, Pointer, E.Where);
  addOrigin(Pointer, Name.empty() ? "the memory" : Name, Notes,
            Spaces.empty() ? MemorySpace::Unknown : Spaces[0].first);
  addCallers(E.Launch ? E.Launch->In : E.In, Notes);
  // A wrong operand makes the size look wrong too.
  return Finding{.Kind = Defect::Direction,
                 .Where = spotOf(E),
                 .Message = std::move(Message),
                 .Notes = std::move(Notes),
                 .Explains = Defect::Size};
}

Result SpaceRules::hostAccess(Value Pointer, StringRef Verb) {
  const Object *Root = Pointer.root();
  // The host has its own copy of a device constant.
  if (Root && Root->Is == Object::Variable && Root->isConstant())
    return std::nullopt;
  auto Space = wrongSpace(Pointer, [](MemorySpace S) { return !mayBeHost(S); });
  Result New = Space ? report(Pointer, formatv("host code {0} {1}", Verb,
                                               describe(*Space)))
                     : std::nullopt;
  if (New) {
    New->Cause =
        Root && Root->At ? ir::hashOf(New->Where.Pattern, Root->At->Id) : 0;
    New->Again = "it is also accessed here";
    New->IsOncePerLine = true;
  }
  return New;
}

static std::string unresolvedSymbol(StringRef Function) {
  return formatv("'{0}' is given the host's address of a device variable; use "
                 "'cudaGetSymbolAddress'",
                 Function);
}

Result SpaceRules::kernelAccess(Value Pointer, StringRef Verb) {
  const Object *Root = Pointer.root();
  auto IsPassed = [&] {
    return any_of(E.Launch->Buffers, [&](Value Buffer) {
      return Buffer.root() == Root && !Buffer.last(Step::Mapped);
    });
  };
  // Device code that names a host constant gets a copy of it.
  if (Root && Root->Is == Object::Variable &&
      Root->Space == MemorySpace::Pageable && !IsPassed())
    return std::nullopt;
  // The host's address of a device variable is that of a stand-in.
  auto Space = wrongSpace(Pointer, [&](MemorySpace S) {
    return isOrdinaryHost(S) || (S == MemorySpace::Symbol && IsPassed());
  });
  if (!Space)
    return std::nullopt;
  const Activation *Kernel = E.In;
  while (Kernel->Caller && Kernel->Caller != E.Launch->In)
    Kernel = Kernel->Caller;
  Result New =
      report(Pointer,
             Space == MemorySpace::Symbol
                 ? unresolvedSymbol(Kernel->Of->Name)
                 : formatv("kernel '{0}' {1} {2}", Kernel->Of->Name, Verb,
                           describe(*Space))
                       .str(),
             {{spotOf(E).At, formatv("the kernel {0} it here", Verb)}});
  const Step *Argument = Pointer.last(Step::Launched);
  if (New)
    New->Where = spotIn(*E.Launch->In->Of,
                        Argument ? Argument->At : E.Launch->At, Side::Host);
  return New;
}

Result SpaceRules::access(Value Pointer, bool Writes) {
  StringRef Verb = Writes ? "writes" : "reads";
  return E.On == Side::Host ? hostAccess(Pointer, Verb)
                            : kernelAccess(Pointer, Verb);
}

/// `&ptr` for `ptr`: the operand is a host variable that holds a pointer.
bool SpaceRules::isAddressOfPointer(Value Pointer, bool MustBeDevice) {
  const Type *Element = elementTypeOf(Pointer);
  if (!is(Element, Type::Pointer))
    return false;
  Value Size = E.bytes();
  const Step *Sizeof = Size.last(Step::Sizeof);
  // An out-parameter or a table entry: the other operand holds what this one's
  // pointer leads to.
  const Type *Other =
      E.Copied ? elementTypeOf(Pointer == E.Copied->To ? E.Copied->From
                                                       : E.Copied->To)
               : nullptr;
  const Type *Pointee = Element->Element;
  bool CountsPointers =
      Sizeof && (Sizeof->Ty->Is == Type::Record
                     ? Sizeof->Ty->HoldsPointers || !isSame(Sizeof->Ty, Pointee)
                     : Sizeof->Ty->baseElement()->Is == Type::Pointer);
  if (!CountsPointers && Other && !Other->IsByte &&
      Other->Is != Type::Pointer &&
      (Pointee->Is == Type::Void ? Other->Is == Type::Floating ||
                                       (Other->isTracked() && Other->Size < 8)
                                 : isSame(Other, Pointee)))
    return true;

  const Step *Place = Pointer.place();
  if (!Place || Place->Is > Step::Member)
    return false;
  MemorySpace Space = spaceOf(Pointer);
  bool IsOnePointer = is(Place->Ty, Type::Pointer);
  bool IsTooLong = IsOnePointer && Size && !Size.Number->equals(8) &&
                   !CountsPointers && mayBeHost(Space);
  // The start of a table of pointers is a mistake of another kind.
  return IsTooLong || (MustBeDevice && isOrdinaryHost(Space) &&
                       (IsOnePointer || !CountsPointers));
}

Result SpaceRules::operand(Value Pointer, bool MustBeDevice) {
  if (spaceOf(Pointer) == MemorySpace::Symbol && !Pointer.root()->isConstant())
    return report(Pointer, unresolvedSymbol(E.Operation));
  if (!Pointer || !isAddressOfPointer(Pointer, MustBeDevice))
    return std::nullopt;
  std::string Name = nameOf(Pointer);
  return report(Pointer, formatv("'{0}' is given the address of the "
                                 "pointer{1}{2} instead of the memory "
                                 "that it points to",
                                 E.Operation, Name.empty() ? "" : " ", Name));
}

Result SpaceRules::libraryArgument() {
  auto Space = wrongSpace(E.Address, isOrdinaryHost);
  if (!Space)
    return std::nullopt;
  return report(
      E.Address,
      formatv("'{0}' requires device memory for '{1}', but is given {2}",
              E.Operation, E.Parameter->Name, describe(*Space)));
}

Result SpaceRules::symbolUse() {
  // A host variable with no attribute may be `__managed__`, which Clang drops.
  const Object *Root = E.Address.root();
  auto Space = wrongSpace(E.Address, [&](MemorySpace S) {
    return S != MemorySpace::Symbol && S != MemorySpace::Managed &&
           !(Root && Root->Is == Object::Variable &&
             S == MemorySpace::Pageable);
  });
  if (!Space)
    return std::nullopt;
  return report(
      E.Address,
      formatv("'{0}' requires a device variable by its name, but is given {1}",
              E.Operation,
              Space == MemorySpace::Stack && nameOf(E.Address).empty()
                  ? "a temporary address"
                  : describe(*Space)));
}

Result SpaceRules::release() {
  using enum MemorySpace;
  auto Space = wrongSpace({E.Address.Number}, [&](MemorySpace S) {
    if (E.Expects == Pageable)
      return !isOrdinaryHost(S) && S != Registered;
    return S != E.Expects && !(E.Expects == Device && S == Managed);
  });
  if (!Space)
    return std::nullopt;
  StringRef Advice = Space == Device || Space == Managed ? "; use 'cudaFree'"
                     : Space == Pinned ? "; use 'cudaFreeHost'"
                     : Space == Array  ? "; use 'cudaFreeArray'"
                                       : "";
  return report(E.Address, formatv("'{0}' releases {1}{2}", E.Operation,
                                   describe(*Space), Advice));
}

Result SpaceRules::check() {
  if (E.Copied && E.IsDirect) {
    Result Found = access(E.Copied->To, true);
    return Found ? Found : access(E.Copied->From, false);
  }
  if (E.Parameter)
    return E.On == Side::Host ? libraryArgument() : std::nullopt;
  if (E.IsDirect || (E.IsInstruction && E.Is <= Event::Write))
    return access(E.Address, E.Is != Event::Read);
  if (E.On != Side::Host)
    return std::nullopt;
  if (E.Copied) {
    const model::Copy &Model = E.Copied->Model;
    Copy::Case OnHost{CopyKind(E.Copied->Kind->constant().value_or(
                          int64_t(CopyKind::Default))),
                      MemorySpace::Stack, MemorySpace::Stack};
    Result Found = Model.To == Model.Symbol
                       ? std::nullopt
                       : operand(E.Copied->To, contradictsDestination(OnHost));
    return Found || Model.From == Model.Symbol
               ? Found
               : operand(E.Copied->From, contradictsSource(OnHost));
  }
  if (E.Is == Event::Fill && E.Expects == MemorySpace::Device) {
    if (Result Found = operand(E.Address, true))
      return Found;
    if (auto Space = wrongSpace(E.Address, isOrdinaryHost))
      return report(E.Address,
                    formatv("'{0}' requires device memory, but is given {1}",
                            E.Operation, describe(*Space)));
  }
  return E.Is == Event::SymbolUse ? symbolUse()
         : E.Is == Event::Release ? release()
                                  : std::nullopt;
}

Result checkMemorySpace(const Event &E, Context &Facts) {
  if (E.On == Side::Either || (E.On == Side::Device && !E.Launch))
    return std::nullopt;
  return SpaceRules(E, Facts.Make).check();
}

} // namespace cuplumb::analysis
