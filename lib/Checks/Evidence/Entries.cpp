// A pointer of unknown alignment enters a project as a parameter, through a
// member, or from a function. One line there settles all its casts.

#include "Suspect.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cuplumb::analysis {

/// The object whose own address is not proved, if the access has one.
static const Object *unprovedBase(Suspect &Access) {
  for (const Object *Root : rootsOf(Access.E.Claimed))
    if (Root->Is == Object::Pointee && !isOfTensor(Root) &&
        !Access.Known.isAligned(Root->Address.Number, Access.Bits))
      return Root;
  return nullptr;
}

/// Whether a number comes from the same record or call as the pointer does.
static bool entersWith(const Term *Number, const Object &Base,
                       const Trace &Seen) {
  const Object *Record = Base.Address.Number->Sym->LoadedFrom;
  if (Base.Named)
    return isInput(Number, Seen) && !Number->is(Symbol::Extent);
  return Record && Number->Sym->LoadedFrom &&
         isSame(Record->Ty, Number->Sym->LoadedFrom->Ty);
}

namespace {
struct Source {
  Entry Enters;
  std::string Remedy;
};
} // namespace

static Source resultOf(const Function &Callee, const Event &E) {
  return {{spotIn(Callee, Callee.At, E.On),
           formatv("the result of '{0}'", Callee.QualifiedName), E.Alignment},
          formatv("add '{{function: {0}, alignment: {1}}' to 'allocators' in "
                  ".cuplumb.yaml, with its 'space'",
                  Callee.QualifiedName, E.Alignment)};
}

/// The first method of the field's class that returns the pointer, as an
/// arena's does with its cursor.
static const Function *methodHandingOut(const Decl &Field, Value Pointer) {
  const Function *First = nullptr;
  for (const Step *S = Pointer.Trail; S; S = S->Before)
    if (S->Is == Step::Returned && S->Callee->At &&
        S->Callee->QualifiedName.rsplit("::").first == Field.Owner &&
        !S->Callee->Parameters.empty() && S->Callee->Result->Element &&
        isVoidOrUnknown(S->Callee->Result->Element))
      First = S->Callee;
  return First;
}

static std::optional<Source> sourceOf(const Object &Base, Suspect &Access) {
  const Event &E = Access.E;
  if (const Function *Allocator =
          Base.Field ? methodHandingOut(*Base.Field, E.Address) : nullptr)
    return resultOf(*Allocator, E);
  if (const Decl *Field = Base.Field;
      Field && Field->At && !Field->Owner.empty())
    return Source{{{Field->At},
                   formatv("member '{0}::{1}'", Field->Owner, Field->Name),
                   E.Alignment},
                  formatv("add '{{name: {0}::{1}, alignment: {2}}' to "
                          "'members' in .cuplumb.yaml",
                          Field->Owner, Field->Name, E.Alignment)};
  if (const Decl *Parameter = Base.Named;
      Parameter && Parameter->At && Parameter->Ty->Is == Type::Pointer)
    return Source{{spotIn(*Access.Facts.Seen.Entry, Parameter->At, E.On),
                   formatv("parameter '{0}'", Parameter->Name), E.Alignment},
                  formatv("begin with 'assert((uintptr_t){0} % {1} == 0)'",
                          Parameter->Name, E.Alignment)};
  if (Base.ReturnedBy && Base.ReturnedBy->At)
    return resultOf(*Base.ReturnedBy, E);
  return std::nullopt;
}

/// An offset from elsewhere is a doubt of its own, which the base does not
/// answer.
static std::optional<Source> sourceOfBase(Suspect &Access) {
  const Object *Base = unprovedBase(Access);
  std::optional<Source> Found = Base ? sourceOf(*Base, Access) : std::nullopt;
  if (!Found)
    return std::nullopt;
  bool HasOffset = false;
  for (auto [Atom, Factor] : partsOf(Access.Make, Access.E.Claimed)) {
    if (Atom->IsAddress ||
        Access.Known.isAligned(Access.Make.scale(Atom, Factor), Access.Bits))
      continue;
    if (none_of(symbolsOf(Atom), [&](const Term *Leaf) {
          return entersWith(Leaf, *Base, Access.Facts.Seen);
        }))
      return std::nullopt;
    HasOffset = true;
  }
  if (HasOffset)
    Found->Remedy +=
        "; say the same of the strides and offsets that come with it";
  return Found;
}

/// The first function that returns the pointer with all that is unproved of it
/// already inside, as an arena's does.
static std::optional<Source> sourceOfSum(Suspect &Access) {
  const Function *First = nullptr;
  for (const Step *S = Access.E.Address.Trail; S; S = S->Before) {
    if (S->Is == Step::Offset && !Access.Known.isAligned(S->Size, Access.Bits))
      break;
    if (S->Is == Step::Returned && S->Callee->At && !S->Callee->IsLambda)
      First = S->Callee;
  }
  return First ? std::optional(resultOf(*First, Access.E)) : std::nullopt;
}

void addEntry(Suspect &Access, Finding &New) {
  std::optional<Source> Found = sourceOfBase(Access);
  if (!Found)
    Found = sourceOfSum(Access);
  if (!Found || Access.Off)
    return;
  New.Notes.back() = {Found->Enters.Where.At,
                      formatv("if {0} is always a multiple of {1}, {2}",
                              Found->Enters.Subject, Access.E.Alignment,
                              Found->Remedy)};
  New.EntersAt = std::move(Found->Enters);
}

} // namespace cuplumb::analysis
