// Workflow commands: "::warning KEY=VALUE,...::MESSAGE", one a line.

#include "cuplumb/Report/Formats.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cuplumb {

static std::string escape(StringRef Text, StringRef Reserved) {
  std::string Escaped;
  for (char C : json::fixUTF8(Text))
    if (Reserved.contains(C))
      Escaped += "%" + toHex(StringRef(&C, 1));
    else
      Escaped += C;
  return Escaped;
}

// The runner decodes exactly these characters, and no others.
static std::string escapeMessage(StringRef Text) {
  return escape(Text, "%\r\n");
}
static std::string escapeProperty(StringRef Text) {
  return escape(Text, "%\r\n:,");
}

static std::string describe(const Place &P, Sources &Files) {
  if (P.File.empty())
    return "";
  return Files.displayName(P.File) + ":" + utostr(P.Line) + ": ";
}

void printGitHub(raw_ostream &OS, ArrayRef<Diagnostic> Diagnostics,
                 ArrayRef<FileProblem> Problems, Sources &Files) {
  for (const Diagnostic &D : Diagnostics) {
    // The job's log shows only the message, so that names the place as well.
    std::string Message = describe(D.Where, Files) + escapeControls(D.Message) +
                          " [" + D.Check + "]";
    for (const DiagnosticNote &Note : D.Notes)
      Message += "\n" + describe(Note.Where, Files) +
                 "note: " + escapeControls(Note.Message);
    OS << "::warning file="
       << escapeProperty(shortPath(D.Where.File, Files.base()))
       << ",line=" << D.Where.Line << ",col=" << Files.characterColumn(D.Where)
       << ",title=" << D.Check << "::" << escapeMessage(Message) << '\n';
  }
  for (const FileProblem &Problem : Problems)
    OS << "::notice file="
       << escapeProperty(shortPath(Problem.File, Files.base()))
       << ",title=cuplumb::" << escapeMessage(escapeControls(Problem.Message))
       << '\n';
}

} // namespace cuplumb
