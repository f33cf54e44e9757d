// What NVIDIA's libraries require of the arrays that they are given.

#ifndef CUPLUMB_MODELS_ARGUMENTS_H
#define CUPLUMB_MODELS_ARGUMENTS_H

#include "cuplumb/Models/Calls.h"
#include "llvm/ADT/ArrayRef.h"

namespace cuplumb::model {

/// A parameter that points to memory which the device must be able to reach.
struct DeviceArray {
  /// Beyond that of the type which it points to.
  unsigned Alignment = 1;
  /// The argument that names the type of its elements: a cudaDataType, or with
  /// IsIndex a cusparseIndexType_t.
  Arg ElementType = None;
  bool IsIndex = false;
  /// With this cublasComputeType_t, integer products need more alignment.
  Arg ComputeType = None;
  /// It is read even if it is no pointer to const.
  bool IsRead = false;
  /// If this argument is null, the call only computes a size.
  Arg Scratch = None;

  /// Takes the values of those two arguments, where they are known.
  unsigned alignmentFor(std::optional<int64_t> Element,
                        std::optional<int64_t> Compute) const;

  void fields(auto &Archive) {
    Archive(Alignment, ElementType, IsIndex, ComputeType, IsRead, Scratch);
  }
};

/// Whether the header of this name declares functions with such parameters.
bool declaresDeviceArrays(llvm::StringRef Header);
/// Goes by the names that \p Header gives to the parameters of a function.
std::optional<DeviceArray>
findDeviceArray(llvm::StringRef Header, llvm::StringRef Function,
                llvm::ArrayRef<llvm::StringRef> Parameters, size_t Position);

/// The bytes of an element of this CUtensorMapDataType; 0 if it is packed.
unsigned tensorMapElementBytes(int64_t DataType);

} // namespace cuplumb::model

#endif
