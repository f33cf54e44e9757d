#include "cuplumb/Models/Tensors.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cuplumb::model {

using enum TensorCall;
/// Names are separated by spaces.
using TensorRow = std::pair<StringRef, TensorCall>;

static constexpr TensorRow Methods[] = {
    {"Tensor TensorBase TensorView operator=", Assign},
    {"data_ptr mutable_data_ptr const_data_ptr data", Data},
    {"accessor packed_accessor packed_accessor32 packed_accessor64 "
     "generic_packed_accessor",
     Accessor},
    {"sizes shape", Sizes},
    {"strides", Strides},
    {"dim ndim ndimension", Rank},
    {"element_size itemsize", ElementSize},
    {"scalar_type", ScalarType},
    {"storage_offset", StorageOffset},
    {"defined", IsDefined},
    {"is_contiguous is_contiguous_or_false IsContiguous", IsContiguous},
    {"is_cuda", IsCuda},
    {"is_cpu", IsCpu},
    {"device options", Device},
    {"cuda", ToCuda},
    {"cpu", ToCpu},
    {"operator[]", Slice},
    {"resize_ resize_as_ set_ set_data reset squeeze_ unsqueeze_ t_ transpose_ "
     "as_strided_",
     Change},
};

/// Those that are also functions of a tensor.
static constexpr TensorRow Operations[] = {
    {"size", Size},
    {"stride", Stride},
    {"numel", Count},
    {"contiguous", Contiguous},
    {"view view_as reshape reshape_as flatten unflatten squeeze unsqueeze "
     "transpose t permute expand expand_as detach alias",
     Reshape},
    {"slice narrow select", Slice},
    {"clone empty_like zeros_like ones_like full_like rand_like randn_like",
     NewLike},
    {"new_empty new_zeros new_ones new_full", NewBeside},
    {"empty empty_strided zeros ones full rand randn", New},
    {"from_blob", FromBlob},
};

static std::optional<TensorCall> findIn(ArrayRef<TensorRow> Rows,
                                        StringRef Name) {
  for (auto [Names, Meaning] : Rows)
    if (is_contained(split(Names, ' '), Name))
      return Meaning;
  return std::nullopt;
}

bool isTensorClass(StringRef Class) {
  return is_contained({"at::Tensor", "at::TensorBase", "torch::stable::Tensor",
                       "tvm::ffi::Tensor", "tvm::ffi::TensorView"},
                      Class);
}

std::optional<TensorCall> findTensorCall(StringRef Name) {
  if (Name == "c10::TensorOptions::pinned_memory")
    return Pin;
  auto [Scope, Own] = Name.rsplit("::");
  // DLPack numbers the devices in another way.
  if (Scope.starts_with("tvm") && Own == "device")
    return std::nullopt;
  if (!isTensorClass(Scope))
    return is_contained({"at", "torch", "torch::stable"}, Scope)
               ? findIn(Operations, Own)
               : std::nullopt;
  std::optional<TensorCall> Method = findIn(Methods, Own);
  return Method ? Method : findIn(Operations, Own);
}

TensorPart findTensorPart(StringRef Class) {
  return Class == "c10::TensorOptions" ? TensorPart::Options : TensorPart::None;
}

} // namespace cuplumb::model
