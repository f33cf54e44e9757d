// What a function requires of its callers.

#ifndef CUPLUMB_CHECKS_CONTRACTS_H
#define CUPLUMB_CHECKS_CONTRACTS_H

#include "cuplumb/Engine/Trace.h"

namespace cuplumb {

struct Requirement {
  enum Kind : uint8_t {
    Alignment,
    Divisibility,
    /// Memory that the device can reach, or the host; or one exact kind.
    DeviceReaches,
    HostReaches,
    DeviceMemory,
    PinnedMemory,
    /// An access that no condition on the inputs is known to settle.
    Unknown,
  };

  Kind Is = Alignment;
  /// As the function's code would name it.
  std::string Input;
  unsigned Multiple = 0;
  /// Only some values of the inputs lead there.
  bool IsConditional = false;
  const ir::Site *At = nullptr;
  /// Such as "'float4'" or "a read".
  std::string For;

  void fields(auto &Archive) {
    Archive(Is, Input, Multiple, IsConditional, At, For);
  }
};

struct Contract {
  const ir::Site *At = nullptr;
  llvm::StringRef Function;
  bool IsKernel = false;
  /// No limit was reached.
  bool IsComplete = true;
  std::vector<Requirement> Requires;

  void fields(auto &Archive) {
    Archive(At, Function, IsKernel, IsComplete, Requires);
  }
};

Contract contractOf(const analysis::Trace &Seen, analysis::Terms &Make);

/// Orders by place, and keeps the strictest of a template's instantiations.
void mergeContracts(std::vector<Contract> &All);

} // namespace cuplumb

#endif
