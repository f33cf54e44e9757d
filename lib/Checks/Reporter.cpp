#include "cuplumb/Checks/Reporter.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cuplumb {

SourceLocation Reporter::lineOf(SourceLocation Location) const {
  const SourceManager &Sources = Context.getSourceManager();
  Location = Sources.getExpansionLoc(Location);
  return Location.getLocWithOffset(
      1 - int(Sources.getExpansionColumnNumber(Location)));
}

bool Reporter::isKnown(Defect Kind, const Spot &Where) {
  auto [Entry, IsNew] =
      ByPlace.try_emplace({unsigned(Kind), Where.Location}, NoFinding);
  if (Entry->second != NoFinding) {
    Findings[Entry->second].OnHost |= Where.OnHost;
    Findings[Entry->second].OnDevice |= Where.OnDevice;
  }
  return !IsNew;
}

Finding *Reporter::onLine(SourceLocation Line) {
  auto Found = ByLine.find({Check, Line});
  return Found == ByLine.end() ? nullptr : &Findings[Found->second];
}

void Reporter::claim(Defect Kind, const Spot &Where) { isKnown(Kind, Where); }

Finding *Reporter::report(Defect Kind, const Spot &Where, std::string Message,
                          ArrayRef<Remark> Trail) {
  const SourceManager &Sources = Context.getSourceManager();
  if (Sources.isInSystemHeader(Where.Location) || isKnown(Kind, Where))
    return nullptr;
  ByPlace[{unsigned(Kind), Where.Location}] = Findings.size();
  ByLine.try_emplace({Check, lineOf(Where.Location)}, Findings.size());
  FirstOnLine.try_emplace(lineOf(Where.Location), Check);
  Finding &New = Findings.emplace_back(Finding{.Check = Check,
                                               .Location = Where.Location,
                                               .Range = Where.Range,
                                               .Message = std::move(Message),
                                               .Function = Where.Function,
                                               .OnHost = Where.OnHost,
                                               .OnDevice = Where.OnDevice});
  for (const Remark &Step : Trail)
    if (Step.Location.isValid())
      New.Notes.push_back({Step.Location, Step.Text});
  return &New;
}

Finding *Reporter::reportOnce(Defect Kind, const Spot &Where,
                              SourceLocation Cause, std::string Message,
                              StringRef Again, ArrayRef<Remark> Trail,
                              bool InAnyFunction) {
  // Instantiations of a template share its location, and so count as one.
  std::tuple Key(
      Check, InAnyFunction ? SourceLocation() : Where.Function->getLocation(),
      Cause);
  auto First = ByCause.find(Key);
  if (Cause.isValid() && First != ByCause.end()) {
    if (!isKnown(Kind, Where) &&
        lineOf(Where.Location) != lineOf(Findings[First->second].Location))
      Findings[First->second].Notes.push_back({Where.Location, Again.str()});
    return nullptr;
  }
  Finding *New = report(Kind, Where, std::move(Message), Trail);
  if (New)
    ByCause[Key] = Findings.size() - 1;
  return New;
}

} // namespace cuplumb
