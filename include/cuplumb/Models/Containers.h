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
  /// Holds one function object, like std::function.
  bool IsFunction = false;

  void fields(auto &Archive) {
    Archive(IsPointer, Space, Alignment, IsFunction);
  }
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
  Call,
  /// One that has no model.
  Other,
};

/// \p Class is qualified, without inline namespaces and template arguments.
std::optional<Container> findContainer(llvm::StringRef Class);
Method findMethod(llvm::StringRef Name);
/// Where a vector with this allocator keeps its elements.
Container containerWith(llvm::StringRef Allocator);

} // namespace cuplumb::model

#endif
