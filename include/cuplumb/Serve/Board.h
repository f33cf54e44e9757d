// The markers that an editor is to show.
//
// A changed file is checked alone first, which is quick, and then within its
// project. Between the two, what the project last added to the results of
// single files is still shown, and what it explained away stays hidden.

#ifndef CUPLUMB_SERVE_BOARD_H
#define CUPLUMB_SERVE_BOARD_H

#include "cuplumb/Serve/Messages.h"
#include "llvm/ADT/DenseSet.h"
#include <map>

namespace cuplumb::serve {

class Board {
public:
  /// \p Root is that of the file's project, or empty.
  void setAlone(const std::string &Root, const std::string &File,
                std::vector<Marker> Found);
  /// The files' own results must be current.
  void setProject(const std::string &Root, std::vector<Marker> Found);
  /// It stands until its file is checked again.
  void addProblem(const std::string &Root, Marker Problem);
  void close(const std::string &Root, const std::string &File);

  /// Moves what lies below the changed lines, and drops what lies in them.
  void noteEdit(llvm::StringRef File, llvm::StringRef Before,
                llvm::StringRef After);

  /// By the file that they lie in.
  std::map<std::string, std::vector<const Marker *>> shown() const;

private:
  struct Project {
    std::map<std::string, std::vector<Marker>> Alone;
    std::vector<Marker> Whole;
    /// Whether Whole is newer than all of Alone.
    bool IsCurrent = false;
    llvm::DenseSet<ir::Hash> Added, Explained;
  };

  std::map<std::string, Project> Projects;
};

} // namespace cuplumb::serve

#endif
