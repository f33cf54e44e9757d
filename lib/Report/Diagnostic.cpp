#include "cuplumb/Report/Diagnostic.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;

namespace cuplumb {

std::string identityOf(const Diagnostic &D) {
  std::string Identity = D.Check;
  auto Add = [&](const Place &P) {
    raw_string_ostream(Identity)
        << '\0' << P.File << ':' << P.Line << ':' << P.Column;
  };
  Add(D.Where);
  // Two objects that reach one helper are two defects.
  for (const DiagnosticNote &Note : D.Notes)
    if (!Note.Fix.empty())
      Add(Note.Where);
  return Identity;
}

void sortAndMerge(std::vector<Diagnostic> &Diagnostics) {
  sort(Diagnostics, [](const Diagnostic &A, const Diagnostic &B) {
    return std::tie(A.Where, A) < std::tie(B.Where, B);
  });
  StringSet<> Seen;
  erase_if(Diagnostics, [&](const Diagnostic &D) {
    return !Seen.insert(identityOf(D)).second;
  });
}

// A JSON string holds only UTF-8, so paths and source text, which may be in any
// encoding, are stored in hexadecimal.
static bool mapBytes(json::ObjectMapper &Mapper, StringLiteral Key,
                     std::string &Bytes) {
  std::string Hex;
  return Mapper.map(Key, Hex) && tryGetFromHex(Hex, Bytes);
}

static json::Value toJSON(const Place &P) {
  return json::Object{
      {"file", toHex(P.File)}, {"line", P.Line}, {"column", P.Column}};
}

static bool fromJSON(const json::Value &Value, Place &P, json::Path Path) {
  json::ObjectMapper Mapper(Value, Path);
  return Mapper && mapBytes(Mapper, "file", P.File) &&
         Mapper.map("line", P.Line) && Mapper.map("column", P.Column);
}

static json::Value toJSON(const Span &S) {
  return json::Object{{"begin", S.Begin}, {"end", S.End}};
}

static bool fromJSON(const json::Value &Value, Span &S, json::Path Path) {
  json::ObjectMapper Mapper(Value, Path);
  return Mapper && Mapper.map("begin", S.Begin) && Mapper.map("end", S.End);
}

static json::Value toJSON(const Edit &E) {
  return json::Object{
      {"replaced", E.Replaced}, {"text", toHex(E.Text)}, {"hash", E.FileHash}};
}

static bool fromJSON(const json::Value &Value, Edit &E, json::Path Path) {
  json::ObjectMapper Mapper(Value, Path);
  return Mapper && Mapper.map("replaced", E.Replaced) &&
         mapBytes(Mapper, "text", E.Text) && Mapper.map("hash", E.FileHash);
}

static json::Value toJSON(const DiagnosticNote &Note) {
  return json::Object{{"where", Note.Where},
                      {"message", Note.Message},
                      {"fix", Note.Fix},
                      {"safe", Note.FixIsSafe}};
}

static bool fromJSON(const json::Value &Value, DiagnosticNote &Note,
                     json::Path Path) {
  json::ObjectMapper Mapper(Value, Path);
  return Mapper && Mapper.map("where", Note.Where) &&
         Mapper.map("message", Note.Message) && Mapper.map("fix", Note.Fix) &&
         Mapper.map("safe", Note.FixIsSafe);
}

json::Value toJSON(const Diagnostic &D) {
  return json::Object{{"check", D.Check},     {"where", D.Where},
                      {"message", D.Message}, {"notes", D.Notes},
                      {"range", D.Range},     {"function", D.Function}};
}

bool fromJSON(const json::Value &Value, Diagnostic &D, json::Path Path) {
  json::ObjectMapper Mapper(Value, Path);
  return Mapper && Mapper.map("check", D.Check) &&
         Mapper.map("where", D.Where) && Mapper.map("message", D.Message) &&
         Mapper.map("notes", D.Notes) && Mapper.map("range", D.Range) &&
         Mapper.map("function", D.Function);
}

} // namespace cuplumb
