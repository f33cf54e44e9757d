// Without optimisation, an access in atomicAdd has only the line of a header.
// Inlining such wrappers gives it the line of the user's call too.

#include "cuplumb/Instrument/IR/Accesses.h"
#include "cuplumb/Instrument/IR/Passes.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace cuplumb::instrument {

/// The most instructions that one call to a library may turn into.
static constexpr unsigned LargestWrapper = 3000;

namespace {
/// A library function together with the library functions that it calls.
struct Wrapper {
  unsigned Size = 0;
  bool Accesses = false;
};

class Wrappers {
public:
  bool shouldInline(const CallBase &Call) {
    Function *Callee = libraryCallee(Call);
    Wrapper W = Callee ? measure(*Callee) : Wrapper();
    return W.Accesses && W.Size < LargestWrapper;
  }

private:
  static Function *libraryCallee(const CallBase &Call);
  Wrapper measure(Function &F);

  DenseMap<Function *, Wrapper> Measured;
};
} // namespace

static bool isInLibrary(const Function &F) {
  return F.getSubprogram() && isInLibrary(F.getSubprogram()->getFile());
}

Function *Wrappers::libraryCallee(const CallBase &Call) {
  Function *Callee = Call.getCalledFunction();
  bool HasBody =
      Callee && !Callee->isDeclaration() && !Callee->isInterposable();
  return HasBody && isInLibrary(*Callee) ? Callee : nullptr;
}

Wrapper Wrappers::measure(Function &F) {
  // A recursive function meets this entry, and so is too large.
  auto [Entry, IsNew] = Measured.try_emplace(&F, Wrapper{LargestWrapper});
  if (!IsNew)
    return Entry->second;
  Wrapper W{F.getInstructionCount()};
  for (Instruction &I : instructions(F)) {
    W.Accesses |= !all_of(plainAccessesOf(I), isOnLocal);
    auto *Call = dyn_cast<CallInst>(&I);
    if (!Call)
      continue;
    W.Accesses |= Call->isInlineAsm() || !instructionFor(*Call).empty();
    if (Function *Callee = libraryCallee(*Call)) {
      Wrapper Inner = measure(*Callee);
      W = {std::min(W.Size + Inner.Size, LargestWrapper),
           W.Accesses || Inner.Accesses};
    }
  }
  return Measured[&F] = W;
}

void inlineLibraryWrappers(Module &M) {
  Wrappers Library;
  for (Function &F : M) {
    if (!F.hasOptNone() || !F.getSubprogram() || isInLibrary(F))
      continue;
    SmallVector<CallBase *> Calls;
    for (Instruction &I : instructions(F))
      if (auto *Call = dyn_cast<CallBase>(&I))
        Calls.push_back(Call);
    while (!Calls.empty()) {
      CallBase *Call = Calls.pop_back_val();
      InlineFunctionInfo Info;
      if (Library.shouldInline(*Call) &&
          InlineFunction(*Call, Info).isSuccess())
        append_range(Calls, Info.InlinedCallSites);
    }
  }
}

} // namespace cuplumb::instrument
