#include "ReportOptions.h"
#include "cuplumb/Driver/Files.h"
#include "cuplumb/Report/Fixes.h"
#include "cuplumb/Report/Formats.h"
#include "cuplumb/Report/Placement.h"
#include "cuplumb/Report/Specificity.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Process.h"

using namespace llvm;

namespace cuplumb {

std::string ReportCounts::summary() const {
  std::string Text = Shown ? std::to_string(Shown) : "no";
  Text += Shown == 1 ? " finding" : " findings";
  if (Fixable)
    Text += " (--fix mends " + std::to_string(Fixable) + ")";
  for (auto [Count, Fate] :
       {std::pair(Fixed, " fixed"), std::pair(Baselined, " in the baseline"),
        std::pair(Unchanged, " on unchanged lines")})
    if (Count)
      Text += ", " + std::to_string(Count) + Fate;
  return Text;
}

ReportOptions::ReportOptions(cl::OptionCategory &Category)
    : Format("format", cl::desc("How to print findings"),
             cl::values(
                 clEnumValN(Style::Text, "text", "as Clang does (the default)"),
                 clEnumValN(Style::Sarif, "sarif", "as a SARIF 2.1.0 log"),
                 clEnumValN(Style::GitHub, "github",
                            "as annotations of GitHub Actions")),
             cl::init(Style::Text), cl::cat(Category)),
      Color("color", cl::desc("When to print findings in colour"),
            cl::values(clEnumValN(When::Auto, "auto",
                                  "on a terminal, unless NO_COLOR is set"),
                       clEnumValN(When::Always, "always", "also into a pipe"),
                       clEnumValN(When::Never, "never", "not at all")),
            cl::init(When::Auto), cl::cat(Category)),
      BaselinePath("baseline", cl::value_desc("file"),
                   cl::desc("Leave out the findings recorded in this file"),
                   cl::cat(Category)),
      NewBaselinePath("write-baseline", cl::value_desc("file"),
                      cl::desc("Record all findings in this file, and pass"),
                      cl::cat(Category)),
      Revision("diff", cl::value_desc("revision"),
               cl::desc("Keep only the findings with a line that differs from "
                        "this git revision"),
               cl::cat(Category)),
      Fix("fix", cl::desc("Apply the fixes that are safe"), cl::cat(Category)),
      AllowPartial(
          "allow-partial",
          cl::desc("Only mention files that were not analysed in full"),
          cl::cat(Category)) {}

Error ReportOptions::prepare() {
  // An unset variable in a script must not switch an option off unnoticed.
  for (const auto *Option : {&BaselinePath, &NewBaselinePath, &Revision})
    if (Option->getNumOccurrences() && Option->empty())
      return createStringError("--" + Option->ArgStr + " needs a " +
                               Option->ValueStr);

  if (!NewBaselinePath.empty()) {
    if (Fix || !Revision.empty())
      return createStringError("--write-baseline records every finding, so it "
                               "goes with neither --fix nor --diff");
    return Baseline::checkWritable(NewBaselinePath);
  }
  if (!BaselinePath.empty())
    if (Error E = Baseline::read(BaselinePath).moveInto(Known))
      return E;
  if (!Revision.empty())
    if (Error E = Changes::since(Revision).moveInto(Changed))
      return createStringError("--diff: " + toString(std::move(E)));
  return Error::success();
}

bool ReportOptions::wantsColors(const raw_ostream &OS) const {
  if (Color != When::Auto)
    return Color == When::Always;
  return sys::Process::GetEnv("NO_COLOR").value_or("").empty() &&
         OS.has_colors();
}

void ReportOptions::print(ArrayRef<Diagnostic> Diagnostics,
                          ArrayRef<FileProblem> Problems, Sources &Files,
                          bool IsSuccess) const {
  switch (Format.getValue()) {
  case Style::Text:
    outs().enable_colors(wantsColors(outs()));
    printText(outs(), Diagnostics, Files);
    break;
  case Style::Sarif:
    printSarif(outs(), Diagnostics, Problems, Files, CUPLUMB_VERSION,
               IsSuccess);
    break;
  case Style::GitHub:
    printGitHub(outs(), Diagnostics, Problems, Files);
    break;
  }
  // The summary follows on standard error.
  outs().flush();
}

/// Folder itself, if it is in no repository.
static StringRef repositoryRoot(StringRef Folder) {
  for (StringRef Ancestor : selfAndAncestors(Folder))
    if (sys::fs::exists(Ancestor + "/.git"))
      return Ancestor;
  return Folder;
}

std::optional<Scope>
ReportOptions::scopeToConfirm(std::vector<Diagnostic> Diagnostics) const {
  if (!Known || Known->scope() == Scope())
    return std::nullopt;
  Sources Files(realPath("."));
  sortAndMerge(Diagnostics);
  Known->dropKnown(Diagnostics, Files);
  return Diagnostics.empty() ? std::nullopt : std::optional(Known->scope());
}

bool ReportOptions::canPrintEarly(const Scope &Checked) const {
  return isText() && !Fix && !writesBaseline() &&
         (!Known || Known->scope() == Scope() || Known->scope() == Checked);
}

void ReportOptions::printEarly(size_t Position,
                               std::vector<Diagnostic> Diagnostics) {
  Sources Files(realPath("."));
  sortAndMerge(Diagnostics);
  if (Known)
    Known->dropKnown(Diagnostics, Files);
  if (Changed)
    erase_if(Diagnostics,
             [&](const Diagnostic &D) { return !Changed->touches(D); });
  moveToCauses(Diagnostics);
  Early.add(Position, std::move(Diagnostics), wantsColors(outs()));
}

ReportCounts ReportOptions::filter(std::vector<Diagnostic> &Diagnostics,
                                   Sources &Files) const {
  sortAndMerge(Diagnostics);
  ReportCounts Counts;
  size_t Total = Diagnostics.size();
  if (Known)
    Known->dropKnown(Diagnostics, Files);
  Counts.Baselined = Total - Diagnostics.size();

  if (Changed)
    erase_if(Diagnostics,
             [&](const Diagnostic &D) { return !Changed->touches(D); });
  Counts.Unchanged = Total - Counts.Baselined - Diagnostics.size();

  // After the baseline, which must also hold what a run on fewer files shows.
  dropLessSpecific(Diagnostics);
  moveToCauses(Diagnostics);
  return Counts;
}

Expected<ReportCounts>
ReportOptions::report(std::vector<Diagnostic> Diagnostics,
                      ArrayRef<FileProblem> Problems, const Scope &Checked) {
  std::string Current = realPath(".");
  // People open paths from where they stand, and code hosts from the root.
  Sources Files(Format == Style::Text ? Current
                                      : repositoryRoot(Current).str());

  ReportCounts Counts;
  if (writesBaseline()) {
    sortAndMerge(Diagnostics);
    if (Error E = Baseline::write(NewBaselinePath, Diagnostics, Files, Checked))
      return E;
    Counts.Baselined = std::exchange(Diagnostics, {}).size();
  } else {
    Counts = filter(Diagnostics, Files);
  }

  if (Fix) {
    Expected<std::vector<Diagnostic>> Fixed =
        applySafeFixes(Diagnostics, Files);
    if (!Fixed) {
      print(Diagnostics, Problems, Files, /*IsSuccess=*/false);
      return Fixed.takeError();
    }
    for (const Diagnostic &D : *Fixed)
      errs() << Files.displayName(D.Where.File) << ':' << D.Where.Line << ':'
             << D.Where.Column << ": fixed: " << escapeControls(D.Message)
             << '\n';
    Counts.Fixed = Fixed->size();
  }

  Counts.Shown = Diagnostics.size();
  Counts.Fixable = count_if(Diagnostics, hasSafeFix);
  Early.settle(Diagnostics);
  print(Diagnostics, Problems, Files, accepts(Problems));
  return Counts;
}

} // namespace cuplumb
