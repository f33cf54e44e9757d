// The basic blocks of a PTX function.

#ifndef CUPLUMB_INSTRUMENT_PTX_BODY_H
#define CUPLUMB_INSTRUMENT_PTX_BODY_H

#include "cuplumb/Instrument/Flow.h"
#include "cuplumb/Instrument/PTX/Module.h"

namespace cuplumb::instrument::ptx {

struct Body {
  /// A block's statements.
  struct Extent {
    unsigned Begin = 0;
    unsigned End = 0;
    /// Code ahead of this statement runs on the way in from the block's first
    /// predecessor, and only then. Valid if the block's EdgesTakeCode.
    unsigned WayIn = 0;
    /// Code ahead of this statement runs last in the block, before its branch.
    unsigned WayOut = 0;
  };

  /// Fails on a branch to an unknown label.
  static llvm::Expected<Body> of(const Module &M, const Function &F);

  /// The reachable blocks, in reverse post-order.
  std::vector<Block> Blocks;
  std::vector<Extent> Extents;
  /// The first statement after the leading declarations.
  unsigned Start = 0;
  /// Whether control can reach the closing brace.
  bool FallsOffEnd = false;
};

} // namespace cuplumb::instrument::ptx

#endif
