// What the names in a run of PTX statements refer to.

#ifndef CUPLUMB_TARGET_SCOPES_H
#define CUPLUMB_TARGET_SCOPES_H

#include "cuplumb/Target/Syntax.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"

namespace cuplumb::target {

struct Declaration {
  enum Kind : uint8_t { Register, Parameter, Variable, Label };

  Kind Is = Variable;
  /// The width of the type: 1 for a predicate, 0 for a vector register.
  unsigned Bits = 0;
  uint64_t Alignment = 1;
  /// For "%r<8>", which declares %r0 to %r7.
  uint64_t Count = 0;
  /// The index of the declaring statement.
  unsigned Statement = 0;
  /// Set by lookup. With the name, it tells one register from another.
  unsigned Scope = 0;
};

class Scopes {
public:
  /// The names in a function's header belong to the scope of its body.
  explicit Scopes(llvm::ArrayRef<Statement> Statements);

  /// Looks a name up as the statement with the given index sees it.
  std::optional<Declaration> lookup(llvm::StringRef Name, unsigned At) const;

  /// The width of a register, or 0 for anything else.
  unsigned registerBits(llvm::StringRef Name, unsigned At) const;

  /// How many braces enclose a statement. Braces count as inside themselves.
  unsigned depthOf(unsigned At) const { return All[ScopeOf[At]].Depth; }

private:
  struct Scope {
    unsigned Parent = 0;
    unsigned Depth = 0;
  };

  void declare(llvm::StringRef Directive, unsigned In, unsigned At);

  std::vector<Scope> All;
  std::vector<unsigned> ScopeOf;
  llvm::DenseMap<std::pair<unsigned, llvm::StringRef>, Declaration> Names;
  llvm::DenseMap<std::pair<unsigned, llvm::StringRef>, Declaration> Ranges;
};

} // namespace cuplumb::target

#endif
