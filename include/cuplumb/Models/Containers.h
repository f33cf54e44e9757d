// What the containers of the standard library and Thrust mean. Smart pointers,
// std::array and std::span need no model: their code is evaluated.

#ifndef CUPLUMB_MODELS_CONTAINERS_H
#define CUPLUMB_MODELS_CONTAINERS_H

#include "cuplumb/Models/UserModels.h"
#include "llvm/ADT/StringRef.h"

namespace cuplumb::model {

struct Container {
  /// Holds one pointer and owns nothing, like thrust::device_ptr.
  bool IsPointer = false;
  /// Of the elements.
  MemorySpace Space = MemorySpace::Unknown;
  unsigned Alignment = 1;
};

enum class Method {
  /// Returns a pointer, iterator or reference to the first element.
  Begin,
  End,
  Last,
  Element,
  Size,
  IsEmpty,
  Resize,
  Assign,
  Append,
  Clear,
  Reserve,
};

/// \p Class is qualified, without inline namespaces and template arguments.
std::optional<Container> findContainer(llvm::StringRef Class);
std::optional<Method> findMethod(llvm::StringRef Name);
/// Where a vector with this allocator keeps its elements.
Container containerWith(llvm::StringRef Allocator);

} // namespace cuplumb::model

#endif
