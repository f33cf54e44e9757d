// A PTX file: its functions, its names and its line table.

#ifndef CUPLUMB_INSTRUMENT_PTX_MODULE_H
#define CUPLUMB_INSTRUMENT_PTX_MODULE_H

#include "cuplumb/Instrument/Message.h"
#include "cuplumb/Instrument/Target.h"
#include "llvm/ADT/Sequence.h"
#include <map>

namespace cuplumb::instrument::ptx {

struct Function {
  llvm::StringRef Name;
  /// Indices of statements. End is the closing brace, or Header again for a
  /// function that is only declared.
  unsigned Header = 0;
  unsigned End = 0;
  bool IsKernel = false;

  bool hasBody() const { return End != Header; }
  /// The indices of the statements between the braces.
  auto body() const { return llvm::seq(std::min(Header + 2, End), End); }
};

/// The operand that names the target of a call, or null for any other
/// statement.
const llvm::StringRef *calleeOf(const Statement &S);

class Module {
public:
  /// The module refers to Text.
  static llvm::Expected<Module> parse(llvm::StringRef Text);

  Chain chainOf(const Function &F, unsigned At) const;

  llvm::StringRef Text;
  std::vector<Statement> Statements;
  Scopes Names;
  std::vector<Function> Functions;
  /// Such as "sm_90".
  llvm::StringRef Target;
  /// Whether it was compiled with -G.
  bool IsDebug = false;
  /// The last of the directives that must come first.
  unsigned EndOfPreamble = 0;

private:
  /// The operands of a ".loc".
  struct Location {
    uint64_t File = 0;
    unsigned Line = 0;
    unsigned Column = 0;
    /// For inlined code: the label of the function's name, and the call.
    llvm::StringRef NameLabel;
    unsigned InlinedAt = 0;
  };

  struct File {
    std::string Path;
    bool InLibrary = false;
  };

  Module(llvm::StringRef Text, std::vector<Statement> Statements);
  llvm::Error findFunctions();
  void readLineTable();
  void readStrings(llvm::StringRef Section);

  /// The first stands for no location.
  std::vector<Location> Locations;
  std::vector<unsigned> LocationOf;
  std::map<uint64_t, File> Files;
  std::map<llvm::StringRef, std::string> Strings;
};

} // namespace cuplumb::instrument::ptx

#endif
