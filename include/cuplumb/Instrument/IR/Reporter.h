// The code that prints a report, built into the module so that users link
// nothing. PTX/Reporter.h is its twin for nvcc.

#ifndef CUPLUMB_INSTRUMENT_IR_REPORTER_H
#define CUPLUMB_INSTRUMENT_IR_REPORTER_H

#include "cuplumb/Instrument/Message.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/IR/IRBuilder.h"

namespace cuplumb::instrument {

class IRReporter {
public:
  explicit IRReporter(llvm::Module &M);

  /// Whether printing is all that would serialise a kernel's wgmma.
  static bool mustBeSilent(const llvm::Function &F);

  /// Reports the 64-bit Operand. Unless the program is to go on, this ends the
  /// block.
  void report(llvm::IRBuilderBase &Builder, llvm::Function &In,
              const Requirement &Need, const Chain &Frames,
              llvm::Value *Operand, Reaction How);
  bool hasSilentKernel() const { return HasSilentKernel; }

  /// Makes each kernel whose callees may report enter itself in the table.
  void announceKernels();

private:
  llvm::Constant *data(llvm::StringRef Bytes, bool Writable,
                       llvm::StringRef Owner = "");
  llvm::Constant *nameOf(const llvm::Function &F);
  llvm::Function *handler(bool GoOn);
  llvm::Value *spaceName(llvm::IRBuilderBase &Builder, llvm::Value *Site,
                         llvm::Value *Operand);
  llvm::Value *kernelName(llvm::IRBuilderBase &Builder, llvm::Value *Given);
  void print(llvm::IRBuilderBase &Builder, llvm::Function &Handler);
  void recordAndTrap(llvm::IRBuilderBase &Builder, llvm::Value *Site,
                     llvm::Value *Operand);
  /// The launch's identifier, and its slot in the table of kernels.
  std::pair<llvm::Value *, llvm::Value *>
  kernelSlot(llvm::IRBuilderBase &Builder);
  llvm::Constant *sharedVariable(llvm::StringRef Name, unsigned Bytes);

  llvm::Module &M;
  bool OnDevice;
  bool FunctionsReport = false;
  bool HasSilentKernel = false;
  llvm::Function *Handlers[2] = {};
  llvm::StringMap<llvm::Constant *> Data;
};

} // namespace cuplumb::instrument

#endif
