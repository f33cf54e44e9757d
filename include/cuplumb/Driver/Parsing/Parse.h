// One run of Clang's front end, inside a job.

#ifndef CUPLUMB_DRIVER_PARSING_PARSE_H
#define CUPLUMB_DRIVER_PARSING_PARSE_H

#include "cuplumb/Driver/Parsing/PrecompiledHeader.h"
#include "cuplumb/Frontend/Frontend.h"

namespace cuplumb {

/// The function bodies that are parsed before anything asks for them.
enum class EagerBodies : uint8_t { All, Users, UsersHostCode };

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
  EagerBodies Bodies = EagerBodies::All;
  /// What those headers use of libraries is instantiated only on demand.
  bool SkipsHeaders = false;
};

struct ParseResult {
  /// For the link; empty if there is none.
  llvm::StringRef Module;
  /// What the module lies in.
  std::shared_ptr<void> Storage;
  uint64_t ErrorCount = 0;
  /// With its place.
  std::string FirstError;
  /// What the first error suggests.
  bool NeedsLooseMode = false;
  bool LacksHeader = false;
  /// Such an error may come of parsing a body late.
  bool HasErrorInLibrary = false;
  /// The shared layers do not fit, so there is no module.
  bool HidesLibraryHeader = false;

  /// The positions of those of the headers asked for that were included.
  std::vector<uint64_t> HeadersSeen;
  /// Keys for DependencyChecker.
  std::vector<std::string> Inputs;
  uint64_t LoweringMicroseconds = 0;

  void fields(auto &Archive) {
    Archive(Module, ErrorCount, FirstError, NeedsLooseMode, LacksHeader,
            HasErrorInLibrary, HidesLibraryHeader, HeadersSeen, Inputs,
            LoweringMicroseconds);
  }
};

/// With a precompiled header, a parse with errors gives no module.
ParseResult parseAndLower(const ParseInput &Input, FrontendOptions Options,
                          llvm::ArrayRef<std::string> Headers);

/// After errors, the header is of no use.
ParseResult precompile(const ParseInput &Input, PrecompiledHeader &Output);

} // namespace cuplumb

#endif
