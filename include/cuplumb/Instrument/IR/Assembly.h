// A call seen as the PTX that it becomes: inline assembly, or an NVVM intrinsic
// that accesses memory.

#ifndef CUPLUMB_INSTRUMENT_IR_ASSEMBLY_H
#define CUPLUMB_INSTRUMENT_IR_ASSEMBLY_H

#include "cuplumb/Instrument/Target.h"
#include "llvm/IR/IRBuilder.h"
#include <memory>

namespace cuplumb::instrument {

class Assembly {
public:
  /// Null for any other call. An error if the text cannot be read.
  static llvm::Expected<std::shared_ptr<Assembly>>
  of(const llvm::CallInst &Call);

  llvm::ArrayRef<Statement> statements() const { return Statements; }

  /// The call's argument that a name such as "$1" holds when the statement
  /// with the given index runs.
  std::optional<unsigned> argumentFor(llvm::StringRef Name, unsigned At) const;

  /// Whether the operand and the condition of an access can be worked out
  /// ahead of the call.
  bool canProbe(unsigned At, const Access &A) const;

  /// A 64-bit value: the operand, or zero if the access is not going to happen.
  llvm::Value *probe(llvm::IRBuilderBase &Builder, llvm::CallInst &Call,
                     unsigned At, const Access &A) const;

  /// Makes the call split the accesses that turn out to be misaligned.
  void splitIfMisaligned(llvm::CallInst &Call) const;

  /// Whether it declares a name outside braces, which a second copy would
  /// declare again.
  bool declaresOutwards() const;
  bool mayNotReturn() const;

private:
  struct Operand {
    /// The constraint, which gives the class of register.
    char Class = 'l';
    std::optional<unsigned> Argument;
    bool IsLiteral = false;
  };

  const Operand *operandFor(llvm::StringRef Name) const;
  unsigned widthOf(llvm::StringRef Name, unsigned At) const;
  std::string withLiterals(llvm::StringRef Template,
                           const llvm::CallInst &Call) const;
  /// The statements to repeat ahead of a probe. Empty if there can be no probe.
  std::optional<std::string> prelude(unsigned At, const Access &A) const;

  std::string Text;
  llvm::SmallVector<Operand> Operands;
  std::vector<Statement> Statements;
  std::optional<Scopes> Names;
};

/// What spellIntrinsic gives for the callee. Empty for any other call.
std::string instructionFor(const llvm::CallInst &Call);

} // namespace cuplumb::instrument

#endif
