// One run of Clang's front end, inside a job.

#ifndef CUPLUMB_DRIVER_PARSING_PARSE_H
#define CUPLUMB_DRIVER_PARSING_PARSE_H

#include "cuplumb/Checks/Checks.h"
#include "cuplumb/Driver/Parsing/PrecompiledHeader.h"
#include "cuplumb/Report/Diagnostic.h"

namespace cuplumb {

struct ParseInput {
  /// From frontendArguments().
  llvm::ArrayRef<std::string> Arguments;
  llvm::StringRef File;
  llvm::StringRef Text;
  /// Holds the precompiled headers, and gets a record of what the parse reads.
  const Cache *Store = nullptr;
  /// Precompiled headers to start from, each made on the one before it, and the
  /// bytes of Text that they stand for.
  llvm::ArrayRef<PrecompiledHeader> Chain;
  unsigned Skip = 0;
};

struct ParseResult {
  std::vector<Diagnostic> Diagnostics;
  uint64_t ErrorCount = 0;
  /// With its place.
  std::string FirstError;
  /// What the first error suggests.
  bool NeedsLooseMode = false;
  bool LacksHeader = false;
  /// The entry points whose analysis reached the budget.
  std::vector<std::string> Unfinished;
  /// The positions of those of the headers asked for that were included.
  std::vector<uint64_t> HeadersSeen;
  /// Keys for DependencyChecker.
  std::vector<std::string> Inputs;
  double AnalysisSeconds = 0;

  std::string serialize() const;
  static std::optional<ParseResult> deserialize(llvm::StringRef Text);
};

/// The name under which the steps of a Prefix are parsed starts with this.
inline constexpr char StepsFilePrefix[] = "/cuplumb-built-in/steps/";

/// With a precompiled header, a parse with errors is not analysed.
ParseResult parseAndCheck(const ParseInput &Input, const CheckSet &Checks,
                          AnalysisOptions Options,
                          llvm::ArrayRef<std::string> Headers);

/// After errors, the header is of no use.
ParseResult precompile(const ParseInput &Input, PrecompiledHeader &Output);

} // namespace cuplumb

#endif
