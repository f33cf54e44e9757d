// A pointer of unknown alignment enters a project as a parameter, through a
// member, or from a function out of view. One line there settles all its casts.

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

void addEntry(Suspect &Access, Finding &New) {
  const Event &E = Access.E;
  const Object *Base = unprovedBase(Access);
  if (!Base || Access.Off)
    return;
  Entry Found{.Alignment = E.Alignment};
  std::string Remedy;
  if (const Decl *Field = Base->Field;
      Field && Field->At && !Field->Owner.empty()) {
    Found.Where.At = Field->At;
    Found.Subject = formatv("member '{0}::{1}'", Field->Owner, Field->Name);
    Remedy = formatv(
        "add '{{name: {0}::{1}, alignment: {2}}' to 'members' in .cuplumb.yaml",
        Field->Owner, Field->Name, E.Alignment);
  } else if (const Decl *Parameter = Base->Named;
             Parameter && Parameter->At && Parameter->Ty->Is == Type::Pointer) {
    Found.Where = spotIn(*Access.Facts.Seen.Entry, Parameter->At, E.On);
    Found.Subject = formatv("parameter '{0}'", Parameter->Name);
    Remedy = formatv("begin with 'assert((uintptr_t){0} % {1} == 0)'",
                     Parameter->Name, E.Alignment);
  } else if (const Function *Callee = Base->ReturnedBy; Callee && Callee->At) {
    Found.Where = spotIn(*Callee, Callee->At, E.On);
    Found.Subject = formatv("the result of '{0}'", Callee->QualifiedName);
    Remedy = formatv("add '{{function: {0}, alignment: {1}}' to 'allocators' "
                     "in .cuplumb.yaml, with its 'space'",
                     Callee->QualifiedName, E.Alignment);
  } else {
    return;
  }

  // An offset from elsewhere is a doubt of its own, which no entry answers.
  bool HasOffset = false;
  for (auto [Atom, Factor] : partsOf(Access.Make, E.Claimed)) {
    if (Atom->IsAddress ||
        Access.Known.isAligned(Access.Make.scale(Atom, Factor), Access.Bits))
      continue;
    if (none_of(symbolsOf(Atom), [&](const Term *Leaf) {
          return entersWith(Leaf, *Base, Access.Facts.Seen);
        }))
      return;
    HasOffset = true;
  }
  New.Notes.back() = {
      Found.Where.At,
      formatv(
          "if {0} is always a multiple of {1}, {2}{3}", Found.Subject,
          E.Alignment, Remedy,
          HasOffset
              ? "; say the same of the strides and offsets that come with it"
              : "")};
  New.EntersAt = std::move(Found);
}

} // namespace cuplumb::analysis
