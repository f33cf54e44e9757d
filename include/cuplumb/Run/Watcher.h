// The folder where processes leave journals and core files, and the reports
// that come of them.

#ifndef CUPLUMB_RUN_WATCHER_H
#define CUPLUMB_RUN_WATCHER_H

#include "cuplumb/Run/Report.h"
#include "llvm/Support/Chrono.h"
#include <map>

namespace cuplumb::fault {

class Watcher {
public:
  /// The files of a fault are copied to Keep, unless that is empty.
  Watcher(std::string Folder, std::string Keep)
      : Folder(std::move(Folder)), Keep(std::move(Keep)) {}

  /// The variables that make a program's processes use the folder.
  llvm::Expected<std::map<std::string, std::string>>
  environment(llvm::StringRef Recorder) const;

  /// Looks at the processes that have ended or faulted since the last call, and
  /// removes their files. The last call looks at all.
  void collect(bool IsLast, llvm::function_ref<void(Report)> Publish);

private:
  std::optional<Report> inspect(llvm::StringRef JournalPath);
  Report explain(const Journal *J, llvm::StringRef CorePath);
  llvm::Error keep(const Journal *J, llvm::StringRef CorePath,
                   const HostCode &Host, Report &Into) const;

  std::string Folder, Keep;
  /// A little early, as the times of files are coarse.
  llvm::sys::TimePoint<> Began =
      std::chrono::system_clock::now() - std::chrono::seconds(1);
};

/// For a file that was kept. It uses the others of the same name beside it.
llvm::Expected<Report> explainCoreFile(llvm::StringRef Path);

} // namespace cuplumb::fault

#endif
