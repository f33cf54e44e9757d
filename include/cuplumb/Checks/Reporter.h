// What a check is given: the facts, and a way to report that keeps one finding
// for one defect.

#ifndef CUPLUMB_CHECKS_REPORTER_H
#define CUPLUMB_CHECKS_REPORTER_H

#include "cuplumb/Analysis/Facts.h"
#include "cuplumb/Checks/Finding.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/FormatVariadic.h"

namespace cuplumb {

/// One place may have a defect of each kind.
enum class Defect { Alignment, Direction, Size };

class Reporter {
public:
  Reporter(clang::ASTContext &Context, std::vector<Finding> &Findings)
      : Context(Context), Findings(Findings) {}

  clang::ASTContext &Context;
  /// The check that is running.
  llvm::StringRef Check;

  /// Null if the defect has a finding already. The pointer is valid until the
  /// next report.
  Finding *report(Defect Kind, const Spot &Where, std::string Message,
                  llvm::ArrayRef<Remark> Trail = {});

  /// As `report`, but a later place with the same \p Cause in the same function
  /// becomes a note, \p Again, on the first finding.
  Finding *reportOnce(Defect Kind, const Spot &Where,
                      clang::SourceLocation Cause, std::string Message,
                      llvm::StringRef Again, llvm::ArrayRef<Remark> Trail,
                      bool InAnyFunction = false);

  /// Keeps less specific checks quiet about a place.
  void claim(Defect Kind, const Spot &Where);

  /// The start of the line, as a cause that all on that line share.
  clang::SourceLocation lineOf(clang::SourceLocation Location) const;

  /// The running check's finding on that line, if there is one.
  Finding *onLine(clang::SourceLocation Line);
  /// Whether an earlier check has a finding on that line.
  bool hasOtherCheck(clang::SourceLocation Line) const {
    return FirstOnLine.lookup_or(Line, Check) != Check;
  }

private:
  static constexpr size_t NoFinding = SIZE_MAX;
  bool isKnown(Defect Kind, const Spot &Where);

  std::vector<Finding> &Findings;
  llvm::DenseMap<std::pair<unsigned, clang::SourceLocation>, size_t> ByPlace;
  llvm::DenseMap<
      std::tuple<llvm::StringRef, clang::SourceLocation, clang::SourceLocation>,
      size_t>
      ByCause;
  llvm::DenseMap<std::pair<llvm::StringRef, clang::SourceLocation>, size_t>
      ByLine;
  llvm::DenseMap<clang::SourceLocation, llvm::StringRef> FirstOnLine;
};

// One for each check, in the file of its name.
void checkAllocatorAlignment(const Facts &, Reporter &);
void checkByteCast(const Facts &, Reporter &);
void checkIncompleteGuard(const Facts &, Reporter &);
void checkMemcpyDirection(const Facts &, Reporter &);
void checkMemcpyReversed(const Facts &, Reporter &);
void checkMemcpySize(const Facts &, Reporter &);
void checkMemorySpace(const Facts &, Reporter &);
void checkMisalignedAccess(const Facts &, Reporter &);
void checkUnderalignedObject(const Facts &, Reporter &);
void checkVectorCast(const Facts &, Reporter &);

} // namespace cuplumb

#endif
