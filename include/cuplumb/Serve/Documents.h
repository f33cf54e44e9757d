// The open documents, and the checks that keep their markers current.

#ifndef CUPLUMB_SERVE_DOCUMENTS_H
#define CUPLUMB_SERVE_DOCUMENTS_H

#include "cuplumb/Serve/Board.h"
#include "cuplumb/Serve/Lane.h"
#include <functional>
#include <set>

namespace cuplumb::serve {

struct Settings {
  std::string Program;
  /// For each `cuplumb check`, with the compiler's flags last.
  std::vector<std::string> Arguments;
  bool NamesDatabase = false, NamesBaseline = false;
};

/// All methods need the lock held, which it holds when it calls back. Files are
/// named by their real paths.
class Documents {
public:
  Documents(Settings Given, std::mutex &Lock, std::function<void()> OnMarkers);

  /// Opens or changes one.
  void update(const std::string &File, std::string Text);
  void close(const std::string &File);
  /// After a change to something that is not open.
  void recheckAll();
  /// It fails if an edit or another question comes first.
  void describe(Region Pointer,
                llvm::unique_function<void(llvm::Expected<Answer>)> Done);

  const Board &markers() const { return Markers; }

private:
  struct Document {
    std::string Text;
    /// That of its project, or empty.
    std::string Root;
    /// Its leading directives, as of the last check that ran to its end.
    std::optional<std::vector<std::string>> Precompiled;
  };

  Job jobFor(llvm::ArrayRef<std::string> Files, bool InProject) const;
  std::optional<Job> nextFile();
  std::optional<Job> nextProject();
  void outdate(const std::string &File);

  Settings Given;
  std::function<void()> OnMarkers;
  std::map<std::string, Document> Open;
  Board Markers;
  /// Counts the changes. An answer to an earlier state is dropped.
  unsigned Revision = 0;
  /// The most urgent is last.
  std::vector<std::string> StaleFiles;
  std::set<std::string> StaleProjects;
  /// The projects whose last check was fast enough to wait for.
  std::set<std::string> QuickProjects;
  /// The running check may be precompiling, which every later one needs.
  bool IsFirstParse = false;
  std::optional<Job> Question;
  Lane FileChecks, ProjectChecks, Questions;
};

} // namespace cuplumb::serve

#endif
