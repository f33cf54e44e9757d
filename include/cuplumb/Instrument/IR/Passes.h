// The steps of the LLVM pass, in the order in which they run.

#ifndef CUPLUMB_INSTRUMENT_IR_PASSES_H
#define CUPLUMB_INSTRUMENT_IR_PASSES_H

#include "cuplumb/Instrument/Options.h"

namespace llvm {
class Function;
class Module;
class PassBuilder;
} // namespace llvm

namespace cuplumb::instrument {

class IRReporter;

/// Before optimisation: moves each local or static shared object that may be
/// accessed wider than it is declared to an address where that is misaligned.
void useWorstLayout(llvm::Module &M);

/// Before optimisation: puts a marker ahead of each access.
void markClaims(llvm::Function &F);

/// During optimisation: drops the markers that need no check, because a marker
/// keeps its object in memory. Returns whether there were any.
bool pruneClaims(llvm::Function &F, bool Recover);

/// After optimisation: inlines library functions such as atomicAdd into the
/// functions that were left unoptimised, so that reports have the user's line.
void inlineLibraryWrappers(llvm::Module &M);

/// After optimisation: checks the markers, and the accesses as they now are.
Statistics insertChecks(llvm::Function &F, IRReporter &Reporter, bool Recover);

/// Adds the steps to the default pipelines, which ask ForPipelines for their
/// options, and names them "cuplumb<option;...>" for opt.
void registerPasses(llvm::PassBuilder &Builder, Options (*ForPipelines)());

} // namespace cuplumb::instrument

#endif
