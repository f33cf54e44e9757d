// SARIF 2.1.0. Clang's own writer has no fixes, no notifications and no
// relative paths, so the log is built as plain JSON.

#include "cuplumb/Checks/Checks.h"
#include "cuplumb/Report/Baseline.h"
#include "cuplumb/Report/Formats.h"
#include "cuplumb/Report/Pages.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using json::Array;
using json::Object;

namespace cuplumb {

static constexpr StringLiteral RootName = "SRCROOT";

static std::string encodePath(StringRef Path) {
  std::string URI;
  for (char C : Path)
    if (isAlnum(C) || StringRef("/-._~").contains(C))
      URI += C;
    else
      URI += "%" + toHex(StringRef(&C, 1));
  return URI;
}

/// In a message, braces mark a placeholder and "[a](b)" is a link.
static std::string escapeMessage(StringRef Text) {
  bool LooksLikeLink = Text.contains("](");
  std::string Escaped;
  for (char C : json::fixUTF8(Text)) {
    if (C == '{' || C == '}')
      Escaped += C;
    else if (LooksLikeLink && StringRef("[]\\").contains(C))
      Escaped += '\\';
    Escaped += C;
  }
  return Escaped;
}

static Object message(StringRef Text) {
  return Object{{"text", escapeMessage(Text)}};
}

static Object rule(const CheckInfo &Check) {
  Object Help = message("Run 'cuplumb explain " + Check.Name.str() + "'.");
  if (StringRef Page = pageOf(Check.Name); !Page.empty())
    Help["markdown"] = Page;
  return Object{{"id", Check.Name},
                {"shortDescription", message(Check.Summary)},
                {"fullDescription", message(Check.Summary)},
                {"help", std::move(Help)},
                {"defaultConfiguration",
                 Object{{"enabled", Check.OnByDefault}, {"level", "warning"}}}};
}

namespace {

class SarifBuilder {
public:
  explicit SarifBuilder(Sources &Files) : Files(Files) {}

  Object result(const Diagnostic &D);
  Object notification(const FileProblem &Problem, StringRef Level);

private:
  Object artifact(StringRef File);
  Object region(const Span &S);
  Object location(const Span &S);
  Object location(const Place &P, StringRef Message);
  Object codeFlow(const Diagnostic &D);
  Object fix(const DiagnosticNote &Note);
  std::string fingerprint(const Diagnostic &D);

  Sources &Files;
  std::map<uint64_t, unsigned> Occurrences;
};

} // namespace

Object SarifBuilder::artifact(StringRef File) {
  std::string Path = shortPath(File, Files.base());
  if (sys::path::is_absolute(Path))
    return Object{{"uri", "file://" + encodePath(Path)}};
  return Object{{"uri", encodePath(Path)}, {"uriBaseId", RootName}};
}

Object SarifBuilder::region(const Span &S) {
  return Object{{"startLine", S.Begin.Line},
                {"startColumn", Files.characterColumn(S.Begin)},
                {"endLine", S.End.Line},
                {"endColumn", Files.characterColumn(S.End)}};
}

Object SarifBuilder::location(const Span &S) {
  if (S.Begin.File.empty())
    return {};
  return Object{
      {"physicalLocation", Object{{"artifactLocation", artifact(S.Begin.File)},
                                  {"region", region(S)}}}};
}

static Span characterAt(const Place &P) {
  return {P, {P.File, P.Line, P.Column + 1}};
}

Object SarifBuilder::location(const Place &P, StringRef Message) {
  Object Location = location(characterAt(P));
  Location["message"] = message(Message);
  return Location;
}

/// Notes lead from the finding back to its cause; a flow runs the other way.
Object SarifBuilder::codeFlow(const Diagnostic &D) {
  Array Steps;
  for (const DiagnosticNote &Note : reverse(D.Notes))
    if (!Note.Where.File.empty())
      Steps.push_back(Object{{"location", location(Note.Where, Note.Message)}});
  Steps.push_back(Object{{"location", location(D.Where, D.Message)},
                         {"importance", "essential"}});
  return Object{
      {"threadFlows", Array{Object{{"locations", std::move(Steps)}}}}};
}

Object SarifBuilder::fix(const DiagnosticNote &Note) {
  std::map<StringRef, Array> ByFile;
  for (const Edit &E : Note.Fix)
    ByFile[E.Replaced.Begin.File].push_back(
        Object{{"deletedRegion", region(E.Replaced)},
               {"insertedContent", Object{{"text", json::fixUTF8(E.Text)}}}});
  Array Changes;
  for (auto &[File, Replacements] : ByFile)
    Changes.push_back(Object{{"artifactLocation", artifact(File)},
                             {"replacements", std::move(Replacements)}});
  return Object{{"description", message(Note.Message)},
                {"artifactChanges", std::move(Changes)},
                {"properties", Object{{"safe", Note.FixIsSafe}}}};
}

std::string SarifBuilder::fingerprint(const Diagnostic &D) {
  Signature S = signatureOf(D, Files.base(), Files);
  uint64_t Hash =
      xxh3_64bits(join_items('\n', S.File, S.Function, S.Check, S.Code));
  return formatv("{0:x-16}:{1}", Hash, ++Occurrences[Hash]);
}

Object SarifBuilder::result(const Diagnostic &D) {
  // Viewers place a result at the start of its region, which must therefore be
  // the place that the other formats name.
  Object Location = location(D.Where < D.Range.End ? Span{D.Where, D.Range.End}
                                                   : characterAt(D.Where));
  if (!D.Function.empty())
    Location["logicalLocations"] =
        Array{Object{{"fullyQualifiedName", D.Function}, {"kind", "function"}}};

  Array Related, Fixes;
  for (auto [Index, Note] : enumerate(D.Notes)) {
    Object NoteLocation = location(Note.Where, Note.Message);
    NoteLocation["id"] = Index + 1;
    Related.push_back(std::move(NoteLocation));
    if (!Note.Fix.empty() && !is_contained(Fixes, json::Value(fix(Note))))
      Fixes.push_back(fix(Note));
  }

  Object Result{
      {"ruleId", D.Check},
      {"level", "warning"},
      {"message", message(D.Message)},
      {"locations", Array{std::move(Location)}},
      {"partialFingerprints", Object{{"cuplumb/v1", fingerprint(D)}}}};
  for (auto [Index, Check] : enumerate(allChecks()))
    if (Check.Name == D.Check)
      Result["ruleIndex"] = Index;
  // What no check has found is a fault that did happen.
  if (!Result.get("ruleIndex"))
    Result["level"] = "error";
  if (!Related.empty()) {
    Result["relatedLocations"] = std::move(Related);
    Result["codeFlows"] = Array{codeFlow(D)};
  }
  if (!Fixes.empty())
    Result["fixes"] = std::move(Fixes);
  return Result;
}

Object SarifBuilder::notification(const FileProblem &Problem, StringRef Level) {
  Object File{{"artifactLocation", artifact(Problem.File)}};
  return Object{
      {"level", Level},
      {"message", message(Problem.Message)},
      {"locations", Array{Object{{"physicalLocation", std::move(File)}}}}};
}

static Object tool(StringRef Version) {
  Array Rules;
  for (const CheckInfo &Check : allChecks())
    Rules.push_back(rule(Check));
  return Object{{"driver", Object{{"name", "cuplumb"},
                                  {"semanticVersion", Version},
                                  {"rules", std::move(Rules)}}}};
}

void printSarif(raw_ostream &OS, ArrayRef<Diagnostic> Diagnostics,
                ArrayRef<FileProblem> Problems, Sources &Files,
                StringRef ToolVersion, bool IsSuccess) {
  SarifBuilder Builder(Files);
  // As values the entries take far more room than their text, so each
  // is printed before the next is made.
  json::OStream Log(OS, /*IndentSize=*/2);
  auto PrintInvocation = [&] {
    Log.attribute("executionSuccessful", IsSuccess);
    Log.attributeArray("toolExecutionNotifications", [&] {
      for (const FileProblem &Problem : Problems)
        Log.value(
            Builder.notification(Problem, IsSuccess ? "warning" : "error"));
    });
  };
  auto PrintRun = [&] {
    Object Root{{"uri", "file://" + encodePath(Files.base().rtrim('/')) + "/"}};
    Log.attribute("tool", tool(ToolVersion));
    Log.attributeArray("invocations", [&] { Log.object(PrintInvocation); });
    Log.attribute("originalUriBaseIds", Object{{RootName, std::move(Root)}});
    Log.attribute("columnKind", "unicodeCodePoints");
    Log.attributeArray("results", [&] {
      for (const Diagnostic &D : Diagnostics)
        Log.value(Builder.result(D));
    });
  };
  Log.object([&] {
    Log.attribute("$schema", "https://docs.oasis-open.org/sarif/sarif/v2.1.0/"
                             "errata01/os/schemas/sarif-schema-2.1.0.json");
    Log.attribute("version", "2.1.0");
    Log.attributeArray("runs", [&] { Log.object(PrintRun); });
  });
  OS << '\n';
}

} // namespace cuplumb
