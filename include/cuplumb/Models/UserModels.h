// The functions and members that users describe in .cuplumb.yaml.

#ifndef CUPLUMB_MODELS_USERMODELS_H
#define CUPLUMB_MODELS_USERMODELS_H

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace cuplumb {

enum class MemorySpace : uint8_t {
  Unknown,
  /// Host memory from malloc, new or a static variable.
  Pageable,
  Stack,
  Pinned,
  /// Pageable memory after cudaHostRegister.
  Registered,
  Managed,
  Device,
  /// A `__device__` or `__constant__` variable.
  Symbol,
  Shared,
  /// A variable of a device thread.
  Local,
  /// The handle of a CUDA array, which is no address.
  Array,
};

/// In the order of cudaMemcpyKind.
enum class CopyKind : uint8_t {
  HostToHost,
  HostToDevice,
  DeviceToHost,
  DeviceToDevice,
  Default,
};

// Functions are named with their namespaces and classes, without template
// arguments. Arguments count from 0, and the object of a method is not one.

struct UserAllocator {
  std::string Function;
  MemorySpace Space = MemorySpace::Device;
  /// The argument that receives the pointer; without one it is returned.
  std::optional<unsigned> Result;
  /// The argument that holds the size in bytes.
  std::optional<unsigned> Size;
  /// In bytes, a power of two.
  std::optional<unsigned> Alignment;
};

struct UserCopy {
  std::string Function;
  unsigned Destination = 0;
  unsigned Source = 1;
  std::optional<unsigned> Size;
  CopyKind Kind = CopyKind::Default;
  /// The argument that holds a cudaMemcpyKind; it overrides Kind.
  std::optional<unsigned> KindArgument;
};

/// A pointer or integer whose every value is a multiple of the alignment.
struct UserMember {
  /// With its class and namespaces.
  std::string Name;
  unsigned Alignment = 1;
};

struct UserModels {
  std::vector<UserAllocator> Allocators;
  std::vector<UserCopy> Copies;
  std::vector<UserMember> Members;
};

} // namespace cuplumb

#endif
