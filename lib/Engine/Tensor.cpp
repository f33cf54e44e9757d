#include "cuplumb/Engine/Tensor.h"

using cuplumb::model::TensorPart;

namespace cuplumb::analysis {

/// Beyond the members of the real class, which a friend may still load.
constexpr int64_t FirstProperty = 1 << 16, CellSize = 8;

static constexpr Type pointerTo(const Type &Pointee) {
  return {.Is = Type::Pointer,
          .Size = 8,
          .Alignment = 8,
          .Element = &Pointee,
          .Name = "void *",
          .IsBookkeeping = true};
}
static constexpr Type integer(int64_t Size,
                              TensorPart Part = TensorPart::None) {
  return {.Is = Type::Integer,
          .Size = Size,
          .Alignment = unsigned(Size),
          .Name = "int64_t",
          .IsSigned = true,
          .Part = Part};
}

static constexpr Type Element{
    .Is = Type::Void, .Name = "void", .Part = TensorPart::Element},
    Size = integer(8, TensorPart::Size),
    Stride = integer(8, TensorPart::Stride);

const Type *typeOf(TensorProperty Property) {
  static constexpr Type Types[] = {
      pointerTo(Element), pointerTo(Size),
      pointerTo(Stride),  integer(8),
      integer(8),         integer(8),
      integer(1),         {.Is = Type::Boolean, .Size = 1},
      integer(1)};
  return &Types[size_t(Property)];
}

int64_t offsetOf(TensorProperty Property) {
  return FirstProperty + CellSize * int64_t(Property);
}

std::optional<TensorFact> tensorFactOf(const Term *Leaf) {
  const Object *Owner =
      Leaf->Is == Term::Leaf ? Leaf->Sym->LoadedFrom : nullptr;
  if (!Owner || !Owner->isImmutable() || !Leaf->Sym->Source)
    return std::nullopt;
  const Term *Address = Leaf->Sym->Source->Address.Number;
  int64_t Offset = Address->constantPart();
  if (Owner->is(TensorPart::State)) {
    if (Offset < FirstProperty)
      return std::nullopt;
    return TensorFact{Owner,
                      TensorProperty((Offset - FirstProperty) / CellSize)};
  }
  std::optional<TensorFact> Array = tensorFactOf(Owner->Address.Number);
  if (Array && Address->Addends.size() <= 1)
    Array->Dimension = Offset / CellSize;
  return Array;
}

} // namespace cuplumb::analysis
