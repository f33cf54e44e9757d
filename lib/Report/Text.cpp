// The text format, drawn by Clang's own renderer.

#include "cuplumb/Report/Formats.h"
#include "clang/Basic/DiagnosticOptions.h"
#include "clang/Basic/LangOptions.h"
#include "clang/Frontend/TextDiagnostic.h"

using namespace llvm;
using clang::CharSourceRange;
using clang::DiagnosticsEngine;

namespace cuplumb {
namespace {

class TextPrinter {
public:
  TextPrinter(raw_ostream &OS, Sources &Files) : OS(OS), Files(Files) {
    Options.ShowColors = OS.colors_enabled();
    Options.SnippetLineLimit = 4;
  }

  void print(DiagnosticsEngine::Level Level, const Place &Where,
             StringRef Message, const Span &Range, ArrayRef<Edit> Fix);

private:
  CharSourceRange locate(const Span &S) {
    return CharSourceRange::getCharRange(Files.locate(S.Begin),
                                         Files.locate(S.End));
  }

  raw_ostream &OS;
  Sources &Files;
  clang::LangOptions Language;
  clang::DiagnosticOptions Options;
};

} // namespace

void TextPrinter::print(DiagnosticsEngine::Level Level, const Place &Where,
                        StringRef Message, const Span &Range,
                        ArrayRef<Edit> Fix) {
  clang::FullSourceLoc Location(Files.locate(Where), Files.manager());
  // A file that is gone, or was only ever in memory, is still worth naming.
  if (Location.isInvalid() && !Where.File.empty())
    OS << Files.displayName(Where.File) << ':' << Where.Line << ':'
       << Where.Column << ": ";

  SmallVector<CharSourceRange, 1> Underlined;
  if (locate(Range).isValid())
    Underlined.push_back(locate(Range));
  SmallVector<clang::FixItHint> Hints;
  for (const Edit &E : Fix)
    if (locate(E.Replaced).isValid())
      Hints.push_back(
          clang::FixItHint::CreateReplacement(locate(E.Replaced), E.Text));

  clang::TextDiagnostic(OS, Language, Options)
      .emitDiagnostic(Location, Level, escapeControls(Message), Underlined,
                      Hints);
}

void printText(raw_ostream &OS, ArrayRef<Diagnostic> Diagnostics,
               Sources &Files) {
  TextPrinter Printer(OS, Files);
  for (const Diagnostic &D : Diagnostics) {
    Printer.print(DiagnosticsEngine::Warning, D.Where,
                  D.Message + " [" + D.Check + "]", D.Range, {});
    for (const DiagnosticNote &Note : D.Notes)
      Printer.print(DiagnosticsEngine::Note, Note.Where, Note.Message, {},
                    Note.Fix);
  }
}

} // namespace cuplumb
