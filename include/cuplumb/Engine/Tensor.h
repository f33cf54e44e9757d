// How a tensor lies in the engine's memory: its first cell points to a state,
// which holds one cell for each property.

#ifndef CUPLUMB_ENGINE_TENSOR_H
#define CUPLUMB_ENGINE_TENSOR_H

#include "cuplumb/Engine/Value.h"

namespace cuplumb::analysis {

enum class TensorProperty : uint8_t {
  Data,
  Sizes,
  Strides,
  Rank,
  Count,
  ElementSize,
  ScalarType,
  IsContiguous,
  DeviceType
};

const Type *typeOf(TensorProperty Property);
int64_t offsetOf(TensorProperty Property);

/// What a symbol says of a tensor.
struct TensorFact {
  const Object *State;
  TensorProperty Is;
  /// For an entry of the sizes or strides: its offset in dimensions, which
  /// counts from the end if it is negative.
  std::optional<int64_t> Dimension;
};
std::optional<TensorFact> tensorFactOf(const Term *Leaf);

} // namespace cuplumb::analysis

#endif
