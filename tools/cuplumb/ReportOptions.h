// The options of `cuplumb check` that decide what becomes of its findings.

#ifndef CUPLUMB_TOOLS_REPORTOPTIONS_H
#define CUPLUMB_TOOLS_REPORTOPTIONS_H

#include "EarlyOutput.h"
#include "cuplumb/Report/Baseline.h"
#include "cuplumb/Report/Changes.h"
#include "llvm/Support/CommandLine.h"

namespace cuplumb {

struct ReportCounts {
  /// The findings that are left, and fail the run.
  unsigned Shown = 0;
  unsigned Baselined = 0;
  unsigned Unchanged = 0;
  unsigned Fixed = 0;
  /// Those that were shown and that --fix would mend.
  unsigned Fixable = 0;

  /// For example "no findings, 12 in the baseline".
  std::string summary() const;
};

class ReportOptions {
public:
  explicit ReportOptions(llvm::cl::OptionCategory &Category);

  /// Reads the baseline and asks git, so that a mistake in either shows before
  /// the analysis and not after it.
  llvm::Error prepare();

  /// Whether findings may be shown before all are known.
  bool canPrintEarly(const Scope &Checked) const;
  void printEarly(size_t Position, std::vector<Diagnostic> Diagnostics);

  /// Merges them, and leaves those that are to be shown, where they are shown.
  ReportCounts filter(std::vector<Diagnostic> &Diagnostics,
                      Sources &Files) const;

  /// Merges, filters and fixes, then prints what is left to standard output.
  llvm::Expected<ReportCounts> report(std::vector<Diagnostic> Diagnostics,
                                      llvm::ArrayRef<FileProblem> Problems,
                                      const Scope &Checked);

  /// Whether the run may pass although these files were not analysed in full.
  bool accepts(llvm::ArrayRef<FileProblem> Problems) const {
    return Problems.empty() || AllowPartial;
  }

  /// Whether more lines may follow on standard output.
  bool isText() const { return Format == Style::Text; }

  bool writesBaseline() const { return !NewBaselinePath.empty(); }

  /// What the baseline was written for, if it does not excuse all these.
  std::optional<Scope>
  scopeToConfirm(std::vector<Diagnostic> Diagnostics) const;

private:
  enum class Style { Text, Sarif, GitHub };
  enum class When { Auto, Always, Never };

  bool wantsColors(const llvm::raw_ostream &OS) const;
  void print(llvm::ArrayRef<Diagnostic> Diagnostics,
             llvm::ArrayRef<FileProblem> Problems, Sources &Files,
             bool IsSuccess) const;

  llvm::cl::opt<Style> Format;
  llvm::cl::opt<When> Color;
  llvm::cl::opt<std::string> BaselinePath;
  llvm::cl::opt<std::string> NewBaselinePath;
  llvm::cl::opt<std::string> Revision;
  llvm::cl::opt<bool> Fix;
  llvm::cl::opt<bool> AllowPartial;

  std::optional<Baseline> Known;
  std::optional<Changes> Changed;
  EarlyFindings Early;
};

} // namespace cuplumb

#endif
