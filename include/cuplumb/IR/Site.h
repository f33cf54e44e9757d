// Places in the user's code, which outlive the parse that saw them.

#ifndef CUPLUMB_IR_SITE_H
#define CUPLUMB_IR_SITE_H

#include "cuplumb/IR/Archive.h"

namespace cuplumb::ir {

struct SourceFile {
  /// Absolute, with symbolic links resolved.
  llvm::StringRef Path;
  Hash Id = 0;
  /// Of the contents that were parsed; no others may be edited.
  uint64_t Contents = 0;

  void fields(auto &Archive) { Archive(Path, Id, Contents); }
};

/// Both count from 1. Columns count bytes, those of a byte order mark aside.
struct Position {
  unsigned Line = 0, Column = 0;

  void fields(auto &Archive) { Archive(Line, Column); }
};

/// Code in a system header has no site: the pointer is null.
struct Site {
  /// Equal for one token of one expansion, in whichever file it is included.
  Hash Id = 0;
  const SourceFile *File = nullptr;
  Position At;
  /// What to underline or replace; zero if that is not in this file.
  Position Begin, End;
  /// The user's macro whose body holds the token, if one does.
  llvm::StringRef Macro;
  /// The token's spelling, then that of each macro call around it.
  llvm::ArrayRef<const Site *> Spellings;

  void fields(auto &Archive) {
    Archive(Id, File, At, Begin, End, Macro, Spellings);
  }
};

inline Hash idOf(const Site *S) { return S ? S->Id : 0; }
inline Hash lineOf(const Site *S) {
  return S ? hashOf(S->File->Id, S->At.Line) : 0;
}

} // namespace cuplumb::ir

#endif
