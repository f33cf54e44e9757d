#include "cuplumb/Serve/Documents.h"
#include "cuplumb/Driver/Files.h"
#include "cuplumb/Driver/Jobs/JobPool.h"
#include "cuplumb/Driver/Parsing/Prefix.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cuplumb::serve {

static constexpr double QuickSeconds = 2;

Documents::Documents(Settings Given, std::mutex &Lock,
                     std::function<void()> OnMarkers)
    : Given(std::move(Given)), OnMarkers(std::move(OnMarkers)),
      FileChecks(Lock, [this] { return nextFile(); }),
      ProjectChecks(Lock, [this] { return nextProject(); }),
      Questions(Lock,
                [this] { return std::exchange(Question, std::nullopt); }) {}

void Documents::outdate(const std::string &File) {
  ++Revision;
  erase(StaleFiles, File);
  StaleFiles.push_back(File);
  if (StringRef Root = Open.at(File).Root; !Root.empty())
    StaleProjects.emplace(Root);
  if (!IsFirstParse)
    FileChecks.stopJob();
  ProjectChecks.stopJob();
  Questions.stopJob();
  FileChecks.wake();
}

void Documents::update(const std::string &File, std::string Text) {
  auto [Entry, IsNew] = Open.try_emplace(File);
  Document &Own = Entry->second;
  if (IsNew)
    Own.Root = findProjectRoot(sys::path::parent_path(File))
                   .value_or(Given.NamesDatabase ? "/" : "");
  else
    Markers.noteEdit(File, Own.Text, Text);
  Own.Text = std::move(Text);
  if (isHeader(File))
    recheckAll();
  outdate(File);
}

void Documents::close(const std::string &File) {
  auto Closed = Open.extract(File);
  if (!Closed)
    return;
  ++Revision;
  erase(StaleFiles, File);
  Markers.close(Closed.mapped().Root, File);
  // The disk may hold something else.
  recheckAll();
  OnMarkers();
}

void Documents::recheckAll() {
  for (const auto &[File, Own] : Open)
    outdate(File);
}

Job Documents::jobFor(ArrayRef<std::string> Files, bool InProject) const {
  const std::string &Root = Open.at(Files.front()).Root;
  Job New{{Given.Program, "check", "--for-server", "--cuda-only"}};
  if (InProject)
    New.Command.push_back(Given.NamesDatabase ? "--project"
                                              : "--project=" + Root);
  if (std::string Baseline = pathFrom(Root, ".cuplumb-baseline.json");
      !Given.NamesBaseline && !Root.empty() && sys::fs::exists(Baseline))
    New.Command.push_back("--baseline=" + Baseline);
  append_range(New.Command, Files);
  append_range(New.Command, Given.Arguments);
  for (const auto &[File, Own] : Open)
    New.Input.Buffers.push_back({File, Own.Text});
  return New;
}

/// Code that goes unchecked must not look clean.
static Marker problemIn(const std::string &File, StringRef Text) {
  return {.Main = {{File, 0, 0, 0, 1}, json::fixUTF8(Text)},
          .Identity = ir::hashOf(Text)};
}

std::optional<Job> Documents::nextFile() {
  if (StaleFiles.empty())
    return std::nullopt;
  std::string File = StaleFiles.back();
  const Document &Own = Open.at(File);
  std::vector<std::string> Steps = PrefixScanner().scan(File, Own.Text).Steps;
  IsFirstParse = Own.Precompiled != Steps;
  Job New = jobFor(File, /*InProject=*/false);
  New.Input.IsFirstOfTwo = !Own.Root.empty();
  New.Done = [this, File, Steps, Asked = Revision](Expected<Answer> Result) {
    if (auto Still = Open.find(File); Result && Still != Open.end())
      Still->second.Precompiled = Steps;
    if (Asked != Revision)
      return consumeError(Result.takeError());
    Answer Found;
    if (Error E = std::move(Result).moveInto(Found))
      Found.Problems = {"not analysed: " + toString(std::move(E))};
    for (StringRef Problem : Found.Problems)
      Found.Markers.push_back(problemIn(File, Problem));
    erase(StaleFiles, File);
    Markers.setAlone(Open.at(File).Root, File, std::move(Found.Markers));
    OnMarkers();
    ProjectChecks.wake();
  };
  return New;
}

std::optional<Job> Documents::nextProject() {
  std::vector<std::string> Files;
  while (Files.empty()) {
    if (!StaleFiles.empty() || StaleProjects.empty())
      return std::nullopt;
    for (const auto &[File, Own] : Open)
      if (Own.Root == *StaleProjects.begin())
        Files.push_back(File);
    if (Files.empty())
      StaleProjects.erase(StaleProjects.begin());
  }
  Job New = jobFor(Files, /*InProject=*/true);
  New.Yields = true;
  New.Done = [this, Root = *StaleProjects.begin(), File = Files.front(),
              Asked = Revision, Start = std::chrono::steady_clock::now()](
                 Expected<Answer> Found) {
    if (Asked != Revision)
      return consumeError(Found.takeError());
    StaleProjects.erase(Root);
    QuickProjects.erase(Root);
    if (Found && secondsSince(Start) < QuickSeconds)
      QuickProjects.insert(Root);
    if (Found)
      Markers.setProject(Root, std::move(Found->Markers));
    else
      Markers.addProblem(
          Root, problemIn(File, "checked without the rest of the project: " +
                                    toString(Found.takeError())));
    OnMarkers();
  };
  return New;
}

void Documents::describe(Region Pointer,
                         unique_function<void(Expected<Answer>)> Done) {
  if (!Open.contains(Pointer.File))
    return Done(Answer());
  if (Question)
    Question->Done(createStringError("a later question took its place"));
  Question =
      jobFor(Pointer.File, QuickProjects.contains(Open.at(Pointer.File).Root));
  Question->Input.Pointer = std::move(Pointer);
  Question->Done = std::move(Done);
  Questions.stopJob();
  Questions.wake();
}

} // namespace cuplumb::serve
