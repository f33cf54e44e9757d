// Stands in for PyTorch's headers: the names, signatures and layouts that the
// model rests on.

#pragma once
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <vector>

namespace c10 {
enum class DeviceType : int8_t { CPU,
                                 CUDA };
enum class ScalarType : int8_t { Byte,
                                 Half = 5,
                                 Float,
                                 Double };
enum class MemoryFormat : int8_t { Contiguous };
struct TensorImpl {
  virtual ~TensorImpl();
};
struct Device {
  DeviceType Kind;
  int8_t Index;
  bool is_cuda() const { return Kind == DeviceType::CUDA; }
};
struct TensorOptions {
  Device Place = {DeviceType::CPU, -1};
  TensorOptions() = default;
  TensorOptions(ScalarType) {}
  TensorOptions(DeviceType Kind) : Place{Kind, -1} {}
  TensorOptions pinned_memory(bool) const;
};
struct IntArrayRef {
  const int64_t *Data;
  size_t Length;
  IntArrayRef(std::initializer_list<int64_t> List)
      : Data(List.begin()), Length(List.size()) {}
  int64_t operator[](size_t Index) const { return Data[Index]; }
};
[[noreturn]] void torchCheckFail();
} // namespace c10

namespace at {
using namespace c10;
constexpr auto kCUDA = DeviceType::CUDA;
constexpr auto kFloat = ScalarType::Float, kHalf = ScalarType::Half;

template <class T, int N>
struct PackedTensorAccessor32 {
  T *Data;
  int32_t Sizes[N], Strides[N];
  __device__ T *data() const { return Data; }
  __device__ int32_t stride(int Axis) const { return Strides[Axis]; }
};

class Tensor {
  TensorImpl *Impl;

public:
  Tensor();
  Tensor(const Tensor &);
  Tensor &operator=(const Tensor &);
  ~Tensor();
  void *data_ptr() const;
  template <class T>
  T *data_ptr() const;
  template <class T>
  const T *const_data_ptr() const;
  template <class T, int N>
  PackedTensorAccessor32<T, N> packed_accessor32() const;
  int64_t size(int64_t) const;
  int64_t stride(int64_t) const;
  IntArrayRef sizes() const;
  int64_t dim() const;
  int64_t numel() const;
  int64_t element_size() const;
  int64_t storage_offset() const;
  ScalarType scalar_type() const;
  bool defined() const;
  bool is_cuda() const;
  bool is_contiguous(MemoryFormat = MemoryFormat::Contiguous) const;
  Device device() const;
  TensorOptions options() const;
  Tensor contiguous(MemoryFormat = MemoryFormat::Contiguous) const;
  Tensor clone(std::optional<MemoryFormat> = std::nullopt) const;
  Tensor view(IntArrayRef) const;
  Tensor to(ScalarType) const;
  Tensor cuda() const;
  const Tensor &resize_(IntArrayRef) const;
  const Tensor &mul_(double) const;
};

Tensor empty(IntArrayRef, TensorOptions = {});
Tensor empty_like(const Tensor &, TensorOptions = {});
Tensor from_blob(void *, IntArrayRef, const TensorOptions & = {});
} // namespace at

namespace torch {
using namespace at;
template <class Function>
void bind(const char *, Function *);
} // namespace torch

#define TORCH_CHECK(Test, ...) \
  if (!(Test))                 \
  c10::torchCheckFail()
