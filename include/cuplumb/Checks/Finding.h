// What checks say about one trace: findings, and a verdict on each obligation.

#ifndef CUPLUMB_CHECKS_FINDING_H
#define CUPLUMB_CHECKS_FINDING_H

#include "cuplumb/IR/Entities.h"

namespace cuplumb {

/// Replaces the text of a site, or inserts at a site without any.
struct Replacement {
  const ir::Site *At = nullptr;
  std::string Text;
  bool Inserts = false;

  void fields(auto &Archive) { Archive(At, Text, Inserts); }
};

struct Note {
  /// A note without one is not shown.
  const ir::Site *At = nullptr;
  std::string Message;
  /// Edits that belong together.
  std::vector<Replacement> Fix;
  /// Whether the edits may be applied without a person reading them.
  bool FixIsSafe = false;
  /// What to change there, which is said only of the project's own code.
  std::string Advice;
  /// A call on the way is no cause; a repeat is another place with the defect.
  enum Kind : uint8_t { Cause, Call, Repeat } Is = Cause;

  void fields(auto &Archive) {
    Archive(At, Message, Fix, FixIsSafe, Advice, Is);
  }
};

/// A place in the user's code.
struct Spot {
  const ir::Site *At = nullptr;
  /// The function that holds it, by its qualified name and its pattern.
  llvm::StringRef Function;
  ir::Hash Pattern = 0;
  /// Both hold for a `__host__ __device__` function without a caller.
  bool OnHost = false, OnDevice = false;

  void fields(auto &Archive) {
    Archive(At, Function, Pattern, OnHost, OnDevice);
  }
};

/// Where a pointer of unknown alignment enters the project.
struct Entry {
  Spot Where;
  /// Such as "parameter 'bytes'".
  std::string Subject;
  /// The most that the finding's cast requires of it.
  unsigned Alignment = 1;

  void fields(auto &Archive) { Archive(Where, Subject, Alignment); }
};

/// One place may have a defect of each kind.
enum class Defect : uint8_t { Alignment, Direction, Size };

struct Finding {
  Defect Kind = Defect::Alignment;
  Spot Where;
  std::string Message;
  std::vector<Note> Notes;

  // How it merges with others.
  /// A later finding with the same cause becomes the note Again on this one.
  ir::Hash Cause = 0;
  llvm::StringRef Again;
  bool IsOncePerLine = false;
  /// The variable that is accessed, if it is one. Each is a defect of its own.
  const ir::Site *Variable = nullptr;
  /// It explains a defect of this kind at its place too.
  std::optional<Defect> Explains;
  /// The fix of its cause. One line may need several, and each is made once.
  std::optional<Note> Suggestion;
  /// Of a check's findings, the higher ones are reported first.
  unsigned Priority = 0;
  /// The patterns of the functions that its pointer or result came from, whose
  /// findings explain it. Then Consequence becomes a note on those.
  std::vector<ir::Hash> Sources;
  std::string Consequence;
  /// It is about what Where's function returns.
  bool IsAboutResult = false;

  /// The findings with one entry are shown as one. The last cause among the
  /// notes says what would settle it.
  std::optional<Entry> EntersAt;
  /// What it is about, for a check that joins its findings.
  std::string Subject;

  /// It rests on what a caller outside the project can pass.
  bool NeedsOutsideCaller = false;
  /// Its place in allChecks().
  unsigned Check = 0;
  /// Its pointers rest on no input and on no unseen code.
  bool IsLocal = false;

  void fields(auto &Archive) {
    Archive(Kind, Where, Message, Notes, Cause, Again, IsOncePerLine, Variable,
            Explains, Suggestion, Priority, Sources, Consequence, IsAboutResult,
            EntersAt, Subject, NeedsOutsideCaller, Check, IsLocal);
  }
};

/// Of one place's verdicts in several contexts, the last in this order holds.
enum class Verdict : uint8_t { Proved, Required, Unknown, Refuted };

/// A wide access, a stated alignment, or a call that copies, fills or releases.
struct Obligation {
  const ir::Site *At = nullptr;
  Verdict Ends = Verdict::Proved;
  bool OnDevice = false;
  /// Such as "alignment to 16" or "cudaMemcpy".
  std::string Subject;
  /// Why it is not known.
  llvm::StringRef Reason;

  void fields(auto &Archive) { Archive(At, Ends, OnDevice, Subject, Reason); }
};

/// Keeps one of each place and subject, with its worst verdict.
void mergeObligations(std::vector<Obligation> &All);

/// Keeps one finding for each defect: that of the most specific check.
/// \p Results are the findings about results in all files.
std::vector<Finding> mergeFindings(std::vector<Finding> All,
                                   llvm::ArrayRef<Finding> Results);

} // namespace cuplumb

#endif
