// The words and fixes that the checks of a copy's direction share.

#include "Copy.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cuplumb::analysis {

Finding Copy::finding(std::string Message) const {
  Finding New{Defect::Direction, spotOf(E), std::move(Message)};
  for (const Operand *Each : {&To, &From}) {
    StringRef Role = Each == &To ? "the destination" : "the source";
    if (Each->LastWrite && !Each->IsUnwritten && !Each->IsDefaultFilled)
      New.Notes.push_back(
          {Each->LastWrite,
           formatv("{0} is last written {1}", Role,
                   Each->WrittenByKernel ? "by this launch" : "here")});
    std::vector<Note> Way;
    addOrigin(Each->Pointer, Role, Way);
    if (Each == &From)
      addCallers(E.In, Way);
    append_range(New.Notes, Way);
  }
  return New;
}

bool Copy::isEditable() const {
  // A copy in a helper may have other callers, for which it is right.
  return !E.In->isLibrary() && none_of(E.pointers(), [&](Value Pointer) {
    const Step *Passed = Pointer.last(Step::Passed);
    return Passed && Passed->In == E.In;
  });
}

std::optional<Note> Copy::swapOperands() const {
  const Spelling &First = E.Copied->ToArgument,
                 &Second = E.Copied->FromArgument;
  if (!First.At || !Second.At || !isEditable())
    return std::nullopt;
  return Note{E.At,
              "swap the operands",
              {{First.At, Second.Text.str()}, {Second.At, First.Text.str()}},
              !E.In->Of->IsInstantiation};
}

} // namespace cuplumb::analysis
