// Joins the modules of all files into one project, and analyses it.
//
// Large functions are summarised, callees first. Then the roots are checked:
// the functions that may run with arguments which are not in view. What their
// stores say of each field is gathered, and the roots that asked are checked
// again.

#ifndef CUPLUMB_LINK_LINK_H
#define CUPLUMB_LINK_LINK_H

#include "cuplumb/Checks/Checks.h"
#include "cuplumb/Checks/Contracts.h"
#include "cuplumb/Checks/Finding.h"
#include "cuplumb/Engine/Trace.h"
#include <functional>

namespace cuplumb {

inline constexpr unsigned DefaultBudget = 5'000'000;
/// In nodes, with those of the callees that are evaluated in place too.
inline constexpr unsigned DefaultInlineLimit = 600;

/// A file with one set of flags.
struct LinkUnit {
  llvm::StringRef File;
  /// The bytes of an ir::Image for each side that was parsed.
  llvm::SmallVector<llvm::StringRef, 2> Modules;
  /// Steps of evaluation for one function.
  unsigned Budget = DefaultBudget;
  /// For what is found from its roots.
  CheckSet Checks = CheckSet::defaults();
  bool HasErrors = false;
  /// It does not use CUDA, and is there for its callers, callees and stores.
  bool IsContext = false;
};

/// What the link needs from the process around it.
class LinkServices {
public:
  virtual ~LinkServices() = default;

  struct Job {
    std::function<std::string()> Work;
    /// Takes what Work returned, or else why it did not.
    std::function<void(std::optional<std::string>, llvm::StringRef Failure)>
        Done;
    unsigned Units = 1;
  };
  /// Jobs may run at once, each in a copy of this process.
  virtual void run(llvm::ArrayRef<Job> Jobs) {
    for (const Job &Each : Jobs)
      Each.Done(Each.Work(), "");
  }
  virtual unsigned width() const { return 1; }

  /// A cache, which may lose anything.
  virtual std::optional<std::string> read(ir::Hash Key) { return std::nullopt; }
  virtual void write(ir::Hash Key, llvm::StringRef Bytes) {}

  /// Whether the user asked for a header to be checked.
  virtual bool isAskedFor(llvm::StringRef Header) { return false; }
  /// Whether all code that can use a function or field is in the link. The
  /// header that declares it may be empty.
  virtual bool seesAllUses(llvm::StringRef Header, llvm::StringRef Name) {
    return false;
  }
};

struct LinkOptions {
  unsigned InlineLimit = DefaultInlineLimit;
  bool ReportsHost = true, ReportsDevice = true;
  bool WantsObligations = false, WantsContracts = false;
  /// Tells apart the cache entries of runs that see a file in other company.
  ir::Hash View = 0;
};

/// A function at which a limit was reached.
struct Shortfall {
  const ir::Site *At;
  llvm::StringRef Function;
  analysis::Limit Reached;
};

struct UnitReport {
  std::vector<Finding> Findings;
  /// Those of checks that are off because the build has no -G.
  std::vector<Finding> OnlyUnderDebug;
  std::vector<Shortfall> Shortfalls;
  /// How a job for one of its functions ended, if not well.
  std::string Failure;
};

struct LinkResults {
  /// In the order of the units.
  std::vector<UnitReport> Units;
  std::vector<Obligation> Obligations;
  /// Of the kernels and exported functions.
  std::vector<Contract> Contracts;
  /// Of the pointer that the modules observe, in each context.
  std::vector<Finding> Descriptions;
  size_t Summaries = 0, Roots = 0, Reused = 0;
  /// Functions that may be allocators, but are too large to be tried as such.
  size_t Unprobed = 0;
  /// What the above point into.
  std::shared_ptr<void> Storage;
};

/// The results also point into the units' modules.
LinkResults link(llvm::ArrayRef<LinkUnit> Units, const LinkOptions &Options,
                 LinkServices &Services);

/// Qualified names that tie some units to the rest of a project.
struct Boundary {
  std::vector<std::string> Undefined, Exported;
};
Boundary boundaryOf(llvm::ArrayRef<LinkUnit> Units);

/// Prints the bodies of the user's functions, the summaries, and the roots'
/// events.
void dump(llvm::ArrayRef<LinkUnit> Units, unsigned InlineLimit,
          llvm::raw_ostream &OS);

} // namespace cuplumb

#endif
