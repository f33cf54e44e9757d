// Gives the link processes, the cache, and what is known of the files that are
// not part of it.

#ifndef CUPLUMB_DRIVER_LINKJOBS_H
#define CUPLUMB_DRIVER_LINKJOBS_H

#include "cuplumb/Driver/Runner.h"
#include "cuplumb/Driver/Selection/Selector.h"
#include "cuplumb/Link/Link.h"

namespace cuplumb {

class LinkJobs : public LinkServices {
public:
  /// \p Unseen are the project's sources that were not linked in full.
  LinkJobs(const RunOptions &Options, Workspace &Files,
           const Selector &Selected, std::vector<const Unit *> Unseen,
           unsigned Timeout)
      : Options(Options), Files(Files), Selected(Selected),
        Unseen(std::move(Unseen)), Timeout(Timeout) {}

  void run(llvm::ArrayRef<Job> Jobs) override;
  unsigned width() const override { return Options.Jobs; }
  std::optional<std::string> read(ir::Hash Key) override;
  void write(ir::Hash Key, llvm::StringRef Bytes) override;
  bool isAskedFor(llvm::StringRef Header) override {
    return Selected.covers(Header);
  }
  bool seesAllUses(llvm::StringRef Header, llvm::StringRef Name) override;

  /// Of all jobs together, while the caller waited; and the most that one took.
  double JobSeconds = 0, WaitedSeconds = 0;
  uint64_t PeakBytes = 0;

private:
  const RunOptions &Options;
  Workspace &Files;
  const Selector &Selected;
  std::vector<const Unit *> Unseen;
  unsigned Timeout;
  /// What the unseen sources include, and the words in them.
  llvm::StringSet<> UnseenHeaders, UnseenNames;
};

} // namespace cuplumb

#endif
