// What a function is given, and how its code would name that.

#include "Context.h"
#include "cuplumb/Engine/Tensor.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cuplumb::analysis {

bool isInput(const Term *Leaf, const Trace &Seen) {
  const Symbol &S = *Leaf->Sym;
  auto Is = [&](Value Given) { return Given && contains(Given.Number, Leaf); };
  return S.Is == Symbol::Extent || (S.Source && S.Source->IsInitial) ||
         Is(Seen.This) || any_of(Seen.Arguments, Is);
}

const Decl *parameterBehind(const Object *O) {
  while (O && !O->IsNew) {
    if (O->Named)
      return O->Named->Is == Decl::Parameter ? O->Named : nullptr;
    const Symbol &Start = *O->Address.Number->Sym;
    O = Start.Source && Start.Source->IsInitial ? Start.LoadedFrom : nullptr;
  }
  return nullptr;
}

static std::string spellProperty(const TensorFact &Fact) {
  static constexpr StringLiteral Methods[] = {
      "data_ptr",     "size",        "stride",        "dim",   "numel",
      "element_size", "scalar_type", "is_contiguous", "device"};
  bool IsEntry =
      Fact.Is == TensorProperty::Sizes || Fact.Is == TensorProperty::Strides;
  return formatv(".{0}({1})", Methods[size_t(Fact.Is)],
                 Fact.Dimension ? itostr(*Fact.Dimension)
                 : IsEntry      ? "i"
                                : "");
}

/// The subscript of the element at \p Address in an array that begins at \p
/// Start.
static std::string spellIndex(const Term *Address, const Term *Start,
                              const Type *Element) {
  if (Address->addends() != Start->addends() || !sizeOf(Element))
    return "[i]";
  return formatv("[{0}]", (Address->constantPart() - Start->constantPart()) /
                              Element->Size);
}

/// The way from an object to the cell that was loaded.
static std::string spellPart(const Object &Owner, Value Address) {
  std::string Members;
  const Term *Inner = Address.Number;
  for (const Step *S = Address.place();
       S && S->Is == Step::Member && S->Start->Root == &Owner; S = S->outer()) {
    if (S->Named->isLibrarys() || S->Named->Name.empty())
      continue;
    Members.insert(0, "." + S->Named->Name.str() +
                          (S->Ty->Is == Type::Array
                               ? spellIndex(Inner, S->Start, S->Ty->Element)
                               : ""));
    Inner = S->Start;
  }
  if (Owner.Is != Object::Pointee ||
      (Owner.Named && Owner.Named->Ty->Is == Type::Reference))
    return Members;
  std::string Index = spellIndex(Inner, Owner.Address.Number, Owner.Ty);
  const Load *Pointer = Owner.Address.Number->Sym->Source;
  bool IsOfVector = Pointer && Pointer->Promised;
  return Index == "[0]" && !Members.empty() && !IsOfVector
             ? "->" + Members.substr(1)
             : Index + Members;
}

std::string spellInput(const Term *Leaf) {
  const Symbol &S = *Leaf->Sym;
  if (!S.Source || !S.LoadedFrom) {
    const Object *Root = Leaf->Root;
    return (!Root                  ? S.Name
            : Root->Named          ? Root->Named->Name
            : Root->MayLieAnywhere ? "this"
                                   : "")
        .str();
  }
  std::optional<TensorFact> Fact = tensorFactOf(Leaf);
  const Object *Owner = Fact ? Fact->State : S.LoadedFrom;
  std::string Base = Owner->Address ? spellInput(Owner->Address.Number) : "";
  if (Base.empty())
    return "";
  return Base +
         (Fact ? spellProperty(*Fact) : spellPart(*Owner, S.Source->Address));
}

} // namespace cuplumb::analysis
