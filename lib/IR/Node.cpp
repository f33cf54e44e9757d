#include "cuplumb/IR/Module.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

namespace cuplumb::ir {

void forEachChild(const Node &N, function_ref<void(const Node &)> Visit) {
  auto Each = [&](const Node *Child) {
    if (Child)
      Visit(*Child);
  };
  for (const Node *Operand : N.Operands)
    Each(Operand);
  if (!N.Call)
    return;
  for (const Node *Part : {N.Call->Grid, N.Call->Block, N.Call->Target,
                           N.Call->Slot, N.Call->This.Value})
    Each(Part);
  for (const Argument &A : N.Call->Arguments)
    Each(A.Value);
}

static StringRef nameOf(Op Is) {
  static constexpr StringLiteral Names[] = {
      "constant",    "sizeof",      "unknown",    "load",
      "address-of",  "binary",      "convert",    "retype",
      "to-integer",  "rebase",      "choice",     "sequence",
      "assign",      "update",      "call",       "function-address",
      "this",        "result-slot", "text",       "allocate",
      "observe",     "variable",    "static",     "dereference",
      "object",      "member",      "element",    "base",
      "after",       "declare",     "bind",       "initialize",
      "copy-object", "zero",        "forget",     "emplace",
      "release",     "block",       "if",         "loop",
      "jump",        "label",       "open-label", "return",
      "throw",       "on-unwind",   "try",        "assembly"};
  static_assert(std::size(Names) == size_t(Op::Assembly) + 1);
  return Names[size_t(Is)];
}

void dump(const Node *N, raw_ostream &OS, unsigned Indent) {
  static constexpr StringLiteral Operators[] = {
      "+", "-", "*",  "/",  "%", "<<", ">>", "&",
      "|", "^", "==", "!=", "<", ">",  "<=", ">="};
  if (!N)
    return;
  OS.indent(Indent) << nameOf(N->Is);
  if (N->Is == Op::Binary || N->Is == Op::Update)
    OS << ' ' << Operators[size_t(N->Computes)];
  if (N->Number || N->Is == Op::Constant || N->Is == Op::Variable)
    OS << ' ' << N->Number;
  if (N->Named || N->Callee)
    OS << ' ' << (N->Named ? N->Named->Name : N->Callee->Name);
  if (N->Ty && !N->Ty->Name.empty())
    OS << ' ' << N->Ty->quoted();
  OS << '\n';
  forEachChild(*N, [&](const Node &Child) { dump(&Child, OS, Indent + 2); });
}

void dump(const Body &B, raw_ostream &OS) {
  OS << "function " << B.Of->Name << '\n';
  dump(B.Code, OS, 2);
}

} // namespace cuplumb::ir
