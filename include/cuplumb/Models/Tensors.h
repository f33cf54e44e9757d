// What PyTorch's tensors mean, in ATen, in the stable ABI and through TVM's
// FFI.

#ifndef CUPLUMB_MODELS_TENSORS_H
#define CUPLUMB_MODELS_TENSORS_H

#include "llvm/ADT/StringRef.h"
#include <optional>

namespace cuplumb::model {

/// What a type is to a tensor. A tensor holds one pointer to its state, which
/// leads to its elements, sizes and strides.
enum class TensorPart : uint8_t {
  None,
  Element,
  /// These three never change; an operation makes new ones.
  State,
  Size,
  Stride,
  /// The class that tells a factory the device.
  Options,
};

/// The tensor is the object of a method, or else the first argument.
enum class TensorCall {
  /// A constructor or an assignment.
  Assign,
  Data,
  Accessor,
  Size,
  Stride,
  Sizes,
  Strides,
  Rank,
  Count,
  ElementSize,
  ScalarType,
  StorageOffset,
  IsDefined,
  IsContiguous,
  IsCuda,
  IsCpu,
  /// Returns a class that begins with the type of the device.
  Device,
  /// Returns options that no longer say what memory a tensor gets.
  Pin,

  /// These may return the same elements, so they prove no alignment.
  Contiguous,
  Reshape,
  Slice,
  ToCuda,
  ToCpu,
  FromBlob,
  /// New storage, from sizes; like a tensor; from a tensor and sizes.
  New,
  NewLike,
  NewBeside,
  /// Changes the tensor's storage or shape in place.
  Change,
};

/// Names are qualified, without inline namespaces and template arguments.
std::optional<TensorCall> findTensorCall(llvm::StringRef Name);
bool isTensorClass(llvm::StringRef Class);
TensorPart findTensorPart(llvm::StringRef Class);

} // namespace cuplumb::model

#endif
