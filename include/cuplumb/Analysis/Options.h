// What a front end may choose about the analysis.

#ifndef CUPLUMB_ANALYSIS_OPTIONS_H
#define CUPLUMB_ANALYSIS_OPTIONS_H

#include "cuplumb/Models/UserModels.h"
#include "clang/Basic/FileEntry.h"

namespace cuplumb {

/// An `annotate` attribute with this text marks a `__managed__` variable, which
/// Clang's CUDA mode has no attribute for.
inline constexpr char ManagedAnnotation[] = "cuplumb.managed";

struct AnalysisOptions {
  /// Each side's AST holds host and device functions alike, but has the right
  /// `__CUDA_ARCH__` only for its own. A front end that parses both sides asks
  /// each for its own code alone.
  bool HostCode = true;
  bool DeviceCode = true;
  /// Headers to treat like the main file: their functions are analysed even
  /// when nothing calls them.
  std::vector<clang::FileEntryRef> Headers;
  /// Expressions evaluated from one entry point before the analysis gives up.
  unsigned Budget = 2'000'000;
  UserModels Models;
};

} // namespace cuplumb

#endif
