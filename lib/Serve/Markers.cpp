#include "cuplumb/Serve/Markers.h"
#include "cuplumb/Report/Baseline.h"
#include "cuplumb/Report/Findings.h"
#include "clang/Basic/CharInfo.h"
#include "llvm/Support/ConvertUTF.h"

using namespace llvm;

namespace cuplumb::serve {

static int unitsIn(StringRef Text) {
  SmallVector<UTF16, 128> Units;
  convertUTF8ToUTF16String(json::fixUTF8(Text), Units);
  return int(Units.size());
}

static bool isInName(char C) {
  return clang::isAsciiIdentifierContinue(C) || !isASCII(C);
}

static Region regionOf(const Span &Text, Sources &Files) {
  auto UnitOf = [&](const Place &P) {
    return unitsIn(Files.line(P.File, P.Line).take_front(P.Column - 1));
  };
  return {Text.Begin.File, int(Text.Begin.Line) - 1, UnitOf(Text.Begin),
          int(Text.End.Line) - 1, UnitOf(Text.End)};
}

/// The word or the character there.
static Region regionAt(const Place &P, Sources &Files) {
  StringRef Rest = Files.line(P.File, P.Line).substr(P.Column - 1);
  Place End = P;
  End.Column += std::max<size_t>(1, Rest.take_while(isInName).size());
  return regionOf({P, End}, Files);
}

static Action suppressionOf(const Diagnostic &D, Sources &Files) {
  StringRef Line = Files.line(D.Where.File, D.Where.Line).rtrim();
  // A line comment would swallow the next line.
  bool IsContinued = Line.consume_back("\\");
  Place End{D.Where.File, D.Where.Line, unsigned(Line.size()) + 1};
  std::string Comment = "NOLINT(" + D.Check + ")";
  return {"Suppress with " + Comment,
          {{regionOf({End, End}, Files),
            IsContinued ? "/* " + Comment + " */ " : " // " + Comment}}};
}

Marker markerOf(const Diagnostic &D, Sources &Files) {
  bool HasRange = D.Range.Begin.File == D.Where.File &&
                  D.Range.Begin <= D.Where && D.Where < D.Range.End;
  Signature Own = signatureOf(D, "/", Files);
  Marker New{
      .Check = D.Check,
      .Main = {HasRange ? regionOf(D.Range, Files) : regionAt(D.Where, Files),
               D.Message},
      .Identity = ir::hashOf(Own.File, Own.Function, Own.Check, Own.Code)};
  for (const DiagnosticNote &Note : D.Notes) {
    New.Notes.push_back({regionAt(Note.Where, Files), Note.Message});
    if (Note.Fix.empty())
      continue;
    Action &Fix = New.Actions.emplace_back(
        Action{.Title = "Fix: " + Note.Message, .IsPreferred = Note.FixIsSafe});
    for (const Edit &Each : Note.Fix)
      Fix.Edits.push_back({regionOf(Each.Replaced, Files), Each.Text});
  }
  New.Actions.push_back(suppressionOf(D, Files));
  return New;
}

std::vector<Marker> markersOf(ArrayRef<Finding> Descriptions, Sources &Files) {
  auto Sorted = to_vector(make_pointer_range(Descriptions));
  sort(Sorted, [](const Finding *A, const Finding *B) {
    return std::pair(B->Priority, A) < std::pair(A->Priority, B);
  });
  std::vector<Marker> Markers;
  for (const Finding *Each : Sorted) {
    if (!Each->Where.At || any_of(Markers, [&](const Marker &Known) {
          return Known.Main.Text == Each->Message;
        }))
      continue;
    Marker &New = Markers.emplace_back();
    New.Main = {regionAt(placeOf(Each->Where.At), Files), Each->Message};
    for (const Note &Step : Each->Notes)
      New.Notes.push_back(
          {regionAt(placeOf(Step.At), Files), json::fixUTF8(Step.Message)});
  }
  return Markers;
}

Place startOfName(const Region &Inside, Sources &Files) {
  unsigned Number = Inside.FirstLine + 1;
  StringRef Line = Files.line(Inside.File, Number);
  size_t Offset = 0;
  for (int Units = 0; Units < Inside.FirstUnit && Offset < Line.size();) {
    unsigned Bytes = getNumBytesForUTF8(Line[Offset]);
    Offset += Bytes;
    Units += Bytes < 4 ? 1 : 2;
  }
  for (Offset = std::min(Offset, Line.size());
       Offset > 0 && isInName(Line[Offset - 1]);)
    --Offset;
  return {Inside.File, Number, unsigned(Offset) + 1};
}

} // namespace cuplumb::serve
