#include "cuplumb/Models/Containers.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace cuplumb::model {

std::optional<Container> findContainer(StringRef Class) {
  return StringSwitch<std::optional<Container>>(Class)
      .Cases({"std::vector", "thrust::host_vector", "thrust::device_vector",
              "thrust::detail::vector_base"},
             Container{})
      .Cases({"thrust::device_ptr", "thrust::pointer",
              "thrust::device_reference", "thrust::detail::normal_iterator"},
             Container{.IsPointer = true})
      .Cases({"std::function", "std::move_only_function", "boost::function"},
             Container{.IsFunction = true})
      .Default(std::nullopt);
}

Method findMethod(StringRef Name) {
  return StringSwitch<Method>(Name)
      .Cases({"data", "begin", "cbegin", "front", "get", "operator&"},
             Method::Begin)
      .Cases({"end", "cend"}, Method::End)
      .Case("back", Method::Last)
      .Cases({"operator[]", "at", "operator+"}, Method::Element)
      .Case("size", Method::Size)
      .Case("empty", Method::IsEmpty)
      .Case("resize", Method::Resize)
      .Cases({"assign", "operator="}, Method::Assign)
      .Cases({"push_back", "emplace_back"}, Method::Append)
      .Case("clear", Method::Clear)
      .Case("operator()", Method::Call)
      .Cases({"reserve", "shrink_to_fit"}, Method::Reserve)
      .Default(Method::Other);
}

Container containerWith(StringRef Allocator) {
  return StringSwitch<Container>(Allocator)
      .Case("std::allocator", {false, MemorySpace::Pageable, 16})
      .Cases({"thrust::device_allocator", "thrust::device_malloc_allocator"},
             {false, MemorySpace::Device, 256})
      .Default({});
}

} // namespace cuplumb::model
