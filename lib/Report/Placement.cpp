#include "cuplumb/Report/Placement.h"
#include "llvm/Support/FormatVariadic.h"
#include <map>

using namespace llvm;

namespace cuplumb {

static void leaveVendoredCode(Diagnostic &D) {
  D.Notes.insert(D.Notes.begin(), {D.Where, "in vendored code, here"});
  D.Where = *std::exchange(D.OwnCause, std::nullopt);
  D.Range = {};
}

static Diagnostic joinAtEntry(ArrayRef<Diagnostic> Casts) {
  const Diagnostic &Widest =
      *max_element(Casts, [](const Diagnostic &A, const Diagnostic &B) {
        return A.Entry->Alignment < B.Entry->Alignment;
      });
  const DiagnosticEntry &From = *Widest.Entry;
  Diagnostic Whole{
      .Check = Widest.Check, .Where = From.Where, .Function = From.Function};
  if (From.IsVendored)
    std::tie(Whole.Where, Whole.Function) =
        std::tie(Casts[0].Where, Casts[0].Function);
  for (const Diagnostic &Cast : Casts) {
    Whole.Notes.push_back({Cast.Where, Cast.Message});
    copy_if(Cast.Notes, std::back_inserter(Whole.Notes),
            [](const DiagnosticNote &N) { return N.IsRepeat; });
  }
  Whole.Message = formatv(
      "{0} has no known alignment, but {1} casts from bytes require up to {2}",
      From.Subject, Whole.Notes.size(), From.Alignment);
  auto Remedy = find_if(reverse(Widest.Notes), [&](const DiagnosticNote &N) {
    return N.Where == From.Where;
  });
  Whole.Notes.insert(Whole.Notes.begin(), *Remedy);
  return Whole;
}

void moveToCauses(std::vector<Diagnostic> &Diagnostics) {
  std::map<std::pair<Place, std::string>, std::vector<Diagnostic>> ByEntry;
  std::vector<Diagnostic> Moved;
  for (Diagnostic &D : Diagnostics) {
    if (D.OwnCause)
      leaveVendoredCode(D);
    (D.Entry ? ByEntry[{D.Entry->Where, D.Entry->Subject}] : Moved)
        .push_back(std::move(D));
  }
  // The casts of one function keep their places, where the pointer's way is
  // shown.
  for (auto &[Entry, Casts] : ByEntry) {
    if (all_equal(map_range(
            Casts, [](const Diagnostic &D) { return StringRef(D.Function); })))
      append_range(Moved, Casts);
    else
      Moved.push_back(joinAtEntry(Casts));
  }
  sortAndMerge(Moved);
  Diagnostics = std::move(Moved);
}

} // namespace cuplumb
