#include "cuplumb/IR/Entities.h"

namespace cuplumb::ir {

const Type VoidType = {.Is = Type::Void, .Name = "void"};
const Type VoidPointer = {Type::Pointer, 8, 8, &VoidType, "void *"};
const Type BoolType = {Type::Boolean, 1, 1, nullptr, "bool"};
const Type SizeType = {Type::Integer, 8, 8, nullptr, "size_t"};
const Type IntType = {.Is = Type::Integer,
                      .Size = 4,
                      .Alignment = 4,
                      .Name = "int",
                      .IsSigned = true};

static const Type TensorState = {.Is = Type::Record,
                                 .Part = model::TensorPart::State};
const Type TensorHandle = {.Is = Type::Pointer,
                           .Size = 8,
                           .Alignment = 8,
                           .Element = &TensorState,
                           .Name = "void *",
                           .IsBookkeeping = true};

} // namespace cuplumb::ir
