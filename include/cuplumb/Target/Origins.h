// Follows values through the registers of a piece of inline assembly, back to
// what went into it.

#ifndef CUPLUMB_TARGET_ORIGINS_H
#define CUPLUMB_TARGET_ORIGINS_H

#include "cuplumb/Target/Scopes.h"

namespace cuplumb::target {

/// A value whose low 32 bits are those of Source plus Offset, but for what a
/// change of address space does to them.
struct Origin {
  /// An operand or a special register, as it was before the first statement.
  llvm::StringRef Source;
  uint64_t Offset = 0;
  bool ChangedSpace = false;
};

/// Stands before one statement at a time, starting with the first.
class Origins {
public:
  explicit Origins(llvm::ArrayRef<Statement> Statements)
      : Statements(Statements), Names(Statements) {}

  /// Passes the current statement.
  void advance();

  std::optional<Origin> of(llvm::StringRef Name) const;
  std::optional<Origin> of(const Address &Operand) const;

  /// What is not zero exactly when the current statement's guard lets it run.
  std::optional<Origin> enabler() const;

private:
  /// With its scope, or with Outside if the text does not declare it.
  using Register = std::pair<unsigned, llvm::StringRef>;
  static constexpr unsigned Outside = ~0U;

  struct Content {
    enum Kind : uint8_t { Unknown, Value, IsZero, IsNotZero };
    Kind Is = Unknown;
    Origin From;
  };

  Register registerFor(llvm::StringRef Name, unsigned Index) const;
  std::optional<Origin> sum(llvm::StringRef Name, llvm::StringRef Constant,
                            bool Subtract = false) const;
  std::optional<Origin> valueOf(const Statement &S) const;
  Content resultOf(const Statement &S) const;
  void forgetResultsOf(unsigned Index);

  llvm::ArrayRef<Statement> Statements;
  Scopes Names;
  unsigned At = 0;
  llvm::DenseMap<Register, Content> Written;
};

} // namespace cuplumb::target

#endif
