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
  if (D.OwnCause)
    Add(*D.OwnCause);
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

} // namespace cuplumb
