#include "cuplumb/Report/Changes.h"
#include "cuplumb/Report/Capture.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace cuplumb {

/// Git puts a tab after a name with spaces, and writes one with stranger
/// characters as a C string.
static std::string unquote(StringRef Name) {
  Name.consume_back("\t");
  if (!Name.consume_front("\"") || !Name.consume_back("\""))
    return Name.str();
  std::string Path;
  while (!Name.empty()) {
    bool Escaped = Name.consume_front("\\") && !Name.empty();
    unsigned Octal = 0;
    if (Escaped && !Name.take_front(3).getAsInteger(8, Octal)) {
      Path += static_cast<char>(Octal);
      Name = Name.substr(3);
      continue;
    }
    size_t Letter = StringRef("abtnvfr").find(Name.take_front());
    Path += Escaped && Letter != StringRef::npos
                ? StringRef("\a\b\t\n\v\f\r").substr(Letter, 1)
                : Name.take_front();
    Name = Name.substr(1);
  }
  return Path;
}

Changes Changes::fromDiff(StringRef Diff, StringRef Root) {
  Regex HunkHeader(R"(^@@ -[0-9,]+ \+([0-9]+)(,([0-9]+))? @@)");
  Changes Result;
  std::string File;
  unsigned Next = 0, Left = 0;
  for (StringRef Line : split(Diff, '\n')) {
    SmallVector<StringRef, 4> Groups;
    // Counting a hunk's lines keeps source text from being read as a header.
    if (Left) {
      if (Line.starts_with("-") || Line.starts_with("\\"))
        continue;
      if (Line.starts_with("+"))
        Result.Lines[File].insert(Next);
      ++Next;
      --Left;
    } else if (Line.consume_front("+++ ")) {
      File = (Root + StringRef(unquote(Line)).substr(1)).str();
    } else if (HunkHeader.match(Line, &Groups)) {
      to_integer(Groups[1], Next, 10);
      if (!to_integer(Groups[3], Left, 10))
        Left = 1;
    }
  }
  return Result;
}

Expected<Changes> Changes::since(StringRef Revision) {
  Expected<std::string> Top =
      captureOutput({"git", "rev-parse", "--show-toplevel"});
  if (!Top)
    return Top.takeError();
  StringRef Root = StringRef(*Top).drop_back();

  Expected<std::string> Tree =
      captureOutput({"git", "rev-parse", "--verify", "--end-of-options",
                     (Revision + "^{tree}").str()});
  if (!Tree) {
    consumeError(Tree.takeError());
    return createStringError("'" + Revision +
                             "' is not a revision of this repository");
  }

  // The options override whatever in a user's settings would change the format.
  Expected<std::string> Diff = captureOutput(
      {"git", "diff", "--unified=0", "--find-renames", "--ignore-cr-at-eol",
       "--submodule=diff", "--no-color", "--no-ext-diff", "--no-textconv",
       "--no-relative", "--src-prefix=a/", "--dst-prefix=b/",
       StringRef(*Tree).trim(), "--"});
  if (!Diff)
    return Diff.takeError();
  Expected<std::string> Untracked =
      captureOutput({"git", "ls-files", "--others", "--exclude-standard",
                     "--full-name", "-z", ":/"});
  if (!Untracked)
    return Untracked.takeError();

  Changes Result = fromDiff(*Diff, Root);
  for (StringRef Name : split(*Untracked, '\0'))
    Result.NewFiles.insert((Root + "/" + Name).str());
  return Result;
}

bool Changes::contains(const Place &P) const {
  auto Changed = Lines.find(P.File);
  return NewFiles.contains(P.File) ||
         (Changed != Lines.end() && Changed->second.contains(P.Line));
}

bool Changes::touches(const Diagnostic &D) const {
  // The expression at fault may run over several lines.
  for (Place P = D.Range.Begin; P.Line && P.Line <= D.Range.End.Line; ++P.Line)
    if (contains(P))
      return true;
  return contains(D.Where) || any_of(D.Notes, [&](const DiagnosticNote &Note) {
           return contains(Note.Where);
         });
}

} // namespace cuplumb
