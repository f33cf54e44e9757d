// Constant expressions, as far as offsets in inline assembly use them.

#include "cuplumb/Target/Syntax.h"

using namespace llvm;

namespace cuplumb::target {

namespace {
class Evaluator {
public:
  explicit Evaluator(StringRef Text) : Lex(Text) {}

  std::optional<uint64_t> run() {
    uint64_t Value = sum();
    if (Failed || !Lex.peek().empty())
      return std::nullopt;
    return Value;
  }

private:
  bool accept(StringRef Token) {
    return Lex.peek() == Token && !Lex.next().empty();
  }

  uint64_t sum() {
    uint64_t Value = product();
    while (true) {
      if (accept("+"))
        Value += product();
      else if (accept("-"))
        Value -= product();
      else
        return Value;
    }
  }

  uint64_t product() {
    uint64_t Value = factor();
    while (true) {
      if (accept("*"))
        Value *= factor();
      else if (accept("/"))
        Value = divide(Value, factor());
      else
        return Value;
    }
  }

  /// The quotient of a negative number depends on a type, which is not kept.
  uint64_t divide(int64_t Dividend, int64_t Divisor) {
    Failed |= Dividend < 0 || Divisor <= 0;
    return Failed ? 0 : Dividend / Divisor;
  }

  uint64_t factor() {
    if (accept("+"))
      return factor();
    if (accept("-"))
      return -factor();
    if (accept("(")) {
      uint64_t Value = sum();
      Failed |= !accept(")");
      return Value;
    }
    std::optional<uint64_t> Literal = integerOf(Lex.next());
    Failed |= !Literal;
    return Literal.value_or(0);
  }

  Lexer Lex;
  bool Failed = false;
};
} // namespace

std::optional<uint64_t> constantOf(StringRef Text) {
  return Evaluator(Text).run();
}

} // namespace cuplumb::target
