// What the server asks of a `cuplumb check` that it starts, and what that
// answers. Both are one program, so these travel as archives.

#ifndef CUPLUMB_SERVE_MESSAGES_H
#define CUPLUMB_SERVE_MESSAGES_H

#include "cuplumb/IR/Archive.h"

namespace cuplumb::serve {

/// As in the protocol, lines and UTF-16 units count from 0.
struct Region {
  /// A real path.
  std::string File;
  int FirstLine = 0, FirstUnit = 0, LastLine = 0, LastUnit = 0;

  bool operator==(const Region &) const = default;
  void fields(auto &Archive) {
    Archive(File, FirstLine, FirstUnit, LastLine, LastUnit);
  }
};

/// A message about a region, or its new text.
struct Remark {
  Region Where;
  std::string Text;

  void fields(auto &Archive) { Archive(Where, Text); }
};

struct Action {
  std::string Title;
  std::vector<Remark> Edits;
  bool IsPreferred = false;

  void fields(auto &Archive) { Archive(Title, Edits, IsPreferred); }
};

struct Marker {
  /// Empty for a problem of the run, and for the description of a pointer.
  std::string Check;
  Remark Main;
  std::vector<Remark> Notes;
  std::vector<Action> Actions;
  /// The same while the code around it changes.
  ir::Hash Identity = 0;

  void fields(auto &Archive) { Archive(Check, Main, Notes, Actions, Identity); }
};

struct Buffer {
  std::string File, Text;

  void fields(auto &Archive) { Archive(File, Text); }
};

struct Request {
  std::vector<Buffer> Buffers;
  /// A place in the name of a pointer to describe, instead of any findings.
  std::optional<Region> Pointer;
  /// A check of the project follows.
  bool IsFirstOfTwo = false;

  void fields(auto &Archive) { Archive(Buffers, Pointer, IsFirstOfTwo); }
};

struct Answer {
  std::vector<Marker> Markers;
  /// About the files that were not analysed in full.
  std::vector<std::string> Problems;

  void fields(auto &Archive) { Archive(Markers, Problems); }
};

} // namespace cuplumb::serve

#endif
