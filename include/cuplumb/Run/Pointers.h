// Says where a kernel's pointers lead, and which of them is to blame.

#ifndef CUPLUMB_RUN_POINTERS_H
#define CUPLUMB_RUN_POINTERS_H

#include "cuplumb/Run/Access.h"
#include "cuplumb/Run/Report.h"

namespace cuplumb::fault {

/// The memory as it was for one launch.
class Pointers {
public:
  /// Time is by the journal's clock.
  Pointers(const Evidence &From, const DeviceCode &Code, uint64_t Time)
      : From(From), Code(Code), Time(Time) {}

  bool isMapped(uint64_t Address) const;

  /// Adds where the address of A lies, and the arguments that are pointers.
  void explain(const Fault &F, const std::optional<Access> &A,
               llvm::ArrayRef<journal::Parameter> Layout, Report &Into) const;

private:
  /// An allocation or a variable. Begin is 0 for neither.
  struct Object {
    uint64_t Begin = 0;
    std::string Name;
    const journal::Allocation *Allocation = nullptr;
    bool IsLive = false;
  };

  struct Argument {
    std::string Name;
    uint64_t Value;
    Object Target;
  };

  Object objectOf(const journal::Allocation *A) const;
  Object objectAt(uint64_t Address) const;
  std::vector<Argument>
  pointerArguments(const Fault &F,
                   llvm::ArrayRef<journal::Parameter> Layout) const;
  void explainAddress(uint64_t Address, const Argument *Source,
                      Report &Into) const;
  void addHistory(const Object &Of, Report &Into) const;

  const Evidence &From;
  const DeviceCode &Code;
  uint64_t Time;
};

} // namespace cuplumb::fault

#endif
