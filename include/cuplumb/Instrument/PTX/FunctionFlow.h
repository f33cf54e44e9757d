// Translates a PTX function for the planner.

#ifndef CUPLUMB_INSTRUMENT_PTX_FUNCTIONFLOW_H
#define CUPLUMB_INSTRUMENT_PTX_FUNCTIONFLOW_H

#include "cuplumb/Instrument/PTX/Values.h"
#include "cuplumb/Instrument/Target.h"

namespace cuplumb::instrument::ptx {

struct FunctionFlow {
  static llvm::Expected<FunctionFlow> of(const Module &M, const Function &F);

  Body Blocks;
  /// The positions of its sites count statements from the start of the block.
  Flow Graph;
  /// Parallel to the sites: the index of the statement, and its access.
  std::vector<std::pair<unsigned, Access>> Accesses;
  std::map<NodeId, Root> Roots;
};

/// Statements that compute, ahead of statement From, what the register Name
/// will hold at statement To of the same block, provided that its site's
/// Earliest allows it. They declare and write only new registers, and Name is
/// set to the one with the result.
std::string computeEarly(const Module &M, unsigned From, unsigned To,
                         std::string &Name);

} // namespace cuplumb::instrument::ptx

#endif
