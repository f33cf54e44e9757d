// cuplumb-allocator-alignment

#include "cuplumb/Checks/Wording.h"
#include "clang/AST/Decl.h"

using namespace clang;

namespace cuplumb {

static std::string describeRequest(const AllocatorFact &Allocator) {
  if (!Allocator.Parameter.empty())
    return llvm::formatv("when '{0}' is {1}", Allocator.Parameter,
                         Allocator.Asked);
  if (Allocator.Type.empty())
    return llvm::formatv("although it pads to {0}", Allocator.Grain);
  if (Allocator.Grain < Allocator.Asked)
    return llvm::formatv("for {0}, since it rounds to {1} only", Allocator.Type,
                         Allocator.Grain);
  return "for " + Allocator.Type;
}

void checkAllocatorAlignment(const Facts &Found, Reporter &Out) {
  for (const AllocatorFact &Allocator : Found.Allocators) {
    const FunctionDecl *Function = Allocator.Where.Function;
    Finding *New = Out.report(
        Defect::Alignment, Allocator.Where,
        llvm::formatv(
            "'{0}' can return an address {1} past a multiple of {2} {3}",
            Function->getNameAsString(), bytes(Allocator.Remainder),
            Allocator.Asked, describeRequest(Allocator)));
    // What goes wrong with its results is the same defect.
    for (const AccessFact &Access : Found.Accesses) {
      if (!llvm::is_contained(Access.ReturnedFrom, Function))
        continue;
      Out.claim(Defect::Alignment, Access.Where);
      if (New && New->Notes.empty())
        New->Notes.push_back(
            {Access.Where.Location, "the result " + describeUse(Access)});
    }
  }
}

} // namespace cuplumb
