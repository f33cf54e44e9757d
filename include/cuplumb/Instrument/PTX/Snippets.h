// Pieces of PTX that test or split one instruction. The rewriter puts them in
// a module, and the LLVM pass in inline assembly.

#ifndef CUPLUMB_INSTRUMENT_PTX_SNIPPETS_H
#define CUPLUMB_INSTRUMENT_PTX_SNIPPETS_H

#include "cuplumb/Instrument/Target.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace cuplumb::instrument::ptx {

/// The width of a register, or 0 for a variable or a literal.
using WidthOf = llvm::function_ref<unsigned(llvm::StringRef)>;

/// Sets a 64-bit register to the operand that must be aligned, or to zero if
/// this thread does not make the access.
std::string probe(const Statement &S, const Access &A, llvm::StringRef Result,
                  WidthOf Width);

/// Sets a 32-bit register to the remainder of another. Every test of an
/// alignment starts with this.
std::string remainder(llvm::StringRef Result, llvm::StringRef Value,
                      unsigned Alignment);

/// Makes each remainder zero. ptxas then drops the checks as dead code, which
/// leaves about the program that it would have seen without them.
std::string withoutChecks(llvm::StringRef Module);

/// Does what a splittable instruction does, and a byte at a time if it is
/// misaligned.
std::string splitIfMisaligned(const Statement &S, WidthOf Width);

} // namespace cuplumb::instrument::ptx

#endif
