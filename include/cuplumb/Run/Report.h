// What is said of a fault.

#ifndef CUPLUMB_RUN_REPORT_H
#define CUPLUMB_RUN_REPORT_H

#include "cuplumb/Report/Diagnostic.h"
#include "cuplumb/Run/HostCode.h"

namespace cuplumb::fault {

struct Report {
  struct Line {
    unsigned Depth = 1;
    std::string Text;
    /// The place that it names, if any.
    Place Where;
  };

  void add(unsigned Depth, const llvm::Twine &Text);
  /// A line for each frame, or for the two ends of a long chain.
  void add(unsigned Depth, const Chain &Frames);
  /// One line that ends in the user's innermost frame.
  void addBriefly(unsigned Depth, const llvm::Twine &Text, const Chain &Frames);
  /// Takes the user's innermost line, unless it has one already.
  void locate(const Chain &Frames);

  /// In the style of the run-time asserts.
  std::string text() const;
  Diagnostic diagnostic() const;

  /// Relative paths are taken from here.
  std::string Directory;
  Place Where;
  std::string Message;
  std::vector<Line> Lines;
};

/// What there is to go by. J is null if the process kept no journal.
struct Evidence {
  const Journal *J;
  HostCode &Host;
  llvm::StringSaver &Saver;
  /// Empty if it is not installed.
  llvm::StringRef Nvdisasm;
};

Report explainFault(const Fault &F, const Evidence &From);
/// For a fault that left no core file that can be read.
Report explainWithoutCore(const llvm::Twine &Reason, const Evidence &From);

} // namespace cuplumb::fault

#endif
