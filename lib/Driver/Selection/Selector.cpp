#include "cuplumb/Driver/Selection/Selector.h"
#include "cuplumb/Driver/Selection/PassedOver.h"
#include "cuplumb/Support/Unsaved.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using sys::path::parent_path;
using sys::path::stem;

namespace cuplumb {

/// How many of a header's nearest sources are searched for an includer.
static constexpr size_t MaxIncluders = 500;

static bool holdsNoSources(StringRef Folder) {
  return isForeignFolder(Folder) ||
         (sys::fs::exists(Folder + "/CMakeCache.txt") &&
          !sys::fs::exists(Folder + "/CMakeLists.txt"));
}

static void collectFiles(StringRef Folder, StringSet<> &Visited,
                         std::vector<std::string> &Found) {
  if (!Visited.insert(realPath(Folder)).second)
    return;
  for (const std::string &Path : listDirectory(Folder)) {
    if (sys::fs::is_directory(Path)) {
      if (!holdsNoSources(Path))
        collectFiles(Path, Visited, Found);
    } else if (!sys::path::filename(Path).starts_with(".") &&
               (sourceLanguage(Path) || isHeader(Path) ||
                PassedOver::isCandidate(Path))) {
      Found.push_back(inRealDirectory(Path));
    }
  }
}

static std::vector<std::string> filesBelow(StringRef Folder) {
  StringSet<> Visited;
  std::vector<std::string> Found;
  collectFiles(Folder, Visited, Found);
  return Found;
}

void Selector::addFile(const std::string &File) {
  // A header is known by its real path, as Clang's findings are. Of a source's
  // names, the real one is preferred.
  std::string Real = realPath(File);
  std::string &Name = Paths.try_emplace(Real, File).first->second;
  if (File == Real || isHeader(File))
    Name = Real;
}

bool Selector::isWantedAnyway(StringRef File) const {
  return !CudaOnly && Named.contains(realPath(File));
}

Error Selector::addPath(StringRef Path) {
  if (std::error_code Failure =
          sys::fs::access(Path, sys::fs::AccessMode::Exist);
      Failure && !unsavedText(Path))
    return createStringError("cannot read '" + Path +
                             "': " + Failure.message());
  std::string Real = realPath(Path);
  if (!sys::fs::is_directory(Real)) {
    addFile(inRealDirectory(Path));
    Named.insert(Real);
    return Error::success();
  }
  Folders.push_back(Real);
  Files.guesser().addProject(Real);
  for (const std::string &File : filesBelow(Real)) {
    if (PassedOver::isCandidate(File))
      OtherFiles.push_back(File);
    else
      addFile(File);
  }
  // A build may compile files with any extension.
  Expected<const Database *> Commands = Files.databaseFor(Real);
  if (!Commands)
    return Commands.takeError();
  if (*Commands)
    for (const DatabaseEntry &Entry : (*Commands)->entries())
      if (isWithin(Entry.File, Real) && !sourceLanguage(Entry.File))
        addFile(Entry.File);
  return Error::success();
}

void Selector::focusOn(ArrayRef<std::string> Paths) {
  for (const std::string &Path : Paths)
    Focus.push_back(realPath(Path));
}

bool Selector::isInFocus(StringRef File) const {
  std::string Real = Focus.empty() ? "" : realPath(File);
  return Focus.empty() || any_of(Focus, [&](StringRef Path) {
           return Real == Path || isWithin(Real, Path);
         });
}

bool Selector::covers(StringRef Header) const {
  return HasDatabase || Named.contains(Header) ||
         any_of(Folders,
                [&](StringRef Folder) { return isWithin(Header, Folder); });
}

void Selector::addDatabase(const Database &Commands) {
  HasDatabase = true;
  append_range(HipFiles, Commands.hipFiles());
  for (const DatabaseEntry &Entry : Commands.entries())
    if (Entry.Lang == Language::Cuda || sys::fs::exists(Entry.File))
      addFile(Entry.File);
}

Expected<std::vector<std::string>> Selector::notesOnUncheckedCode() {
  PassedOver Unchecked;
  auto Sources = to_vector(make_second_range(Paths));
  for (const std::string &File :
       concat<std::string>(Sources, OtherFiles, HipFiles)) {
    Expected<const Config *> Settings = Files.configFor(parent_path(File));
    if (!Settings)
      return Settings.takeError();
    if ((*Settings)->excludes(File) || !isInFocus(File))
      continue;
    // A file that was named, or is built as CUDA too, is parsed.
    bool IsHip = File.ends_with(".hip") || is_contained(HipFiles, File);
    if (IsHip && !Paths.contains(realPath(File)))
      Unchecked.addHip(File);
    else
      Unchecked.addIfQuotesKernel(File, Files.includes());
  }
  return Unchecked.notes();
}

bool Selector::usesCuda(const Unit &U) {
  return (U.Lang == Language::Cuda && !isHeader(U.File)) ||
         Files.includes().usesCuda(U.File, U.Flags);
}

void Selector::takeHeaders(Unit &U, std::vector<std::string> &Headers) {
  if (Headers.empty() || !U.Failure.empty())
    return;
  IncludeGraph::Reach Reached = Files.includes().reach(U.File, U.Flags);
  auto IsReached = [&](StringRef Header) {
    return Reached.Files.contains(Header);
  };
  copy_if(Headers, std::back_inserter(U.Headers), IsReached);
  erase_if(Headers, IsReached);
}

/// CUDA sources before others; then the namesake, and the nearest.
Expected<std::vector<std::string>> Selector::likelyIncluders(StringRef Header) {
  StringRef Here = parent_path(Header);
  Expected<const Database *> Commands = Files.databaseFor(Here);
  if (!Commands)
    return Commands.takeError();
  std::vector<std::pair<std::string, std::optional<Language>>> Sources;
  if (*Commands) {
    for (const DatabaseEntry &Entry : (*Commands)->entries())
      Sources.emplace_back(Entry.File, Entry.Lang);
  } else {
    std::optional<StringRef> Root = findProjectRoot(Here);
    std::vector<std::string> Nearby =
        Root ? filesBelow(*Root) : listDirectory(Here);
    if (!Root)
      for (StringRef Folder : {"..", "../src"})
        append_range(Nearby, listDirectory(realPath(pathFrom(Here, Folder))));
    for (const std::string &Path : Nearby)
      if (std::optional<Language> Lang = sourceLanguage(Path))
        Sources.emplace_back(realPath(Path), Lang);
  }
  auto Rank = [&](const auto &Source) {
    const auto &[File, Lang] = Source;
    return std::tuple(Lang != Language::Cuda, stem(File) != stem(Header),
                      Header.end() - mismatch(Header, File).first,
                      StringRef(File));
  };
  sort(Sources,
       [&](const auto &A, const auto &B) { return Rank(A) < Rank(B); });
  Sources.resize(std::min(Sources.size(), MaxIncluders));
  auto Names = make_first_range(Sources);
  return std::vector<std::string>(Names.begin(), Names.end());
}

Error Selector::addIncluders(std::vector<std::string> &Headers,
                             std::vector<Unit> &Units) {
  // A source takes all the headers that it includes, so one try is enough.
  StringSet<> Tried;
  for (const Unit &U : Units)
    Tried.insert(U.File);
  Tried.insert_range(Headers);
  StringSet<> SearchedFolders;
  for (const std::string &Header : std::vector(Headers)) {
    if (!is_contained(Headers, Header) ||
        SearchedFolders.contains(parent_path(Header)))
      continue;
    std::vector<std::string> Sources;
    if (Error E = likelyIncluders(Header).moveInto(Sources))
      return E;
    for (const std::string &Source : Sources) {
      if (!is_contained(Headers, Header))
        break;
      if (!Tried.insert(Source).second)
        continue;
      Expected<std::vector<Unit>> Candidates = Files.unitsFor(Source);
      if (!Candidates)
        return Candidates.takeError();
      Unit &U = Candidates->front();
      if (U.Settings->excludes(Source) ||
          (!isWantedAnyway(Header) && !usesCuda(U)))
        continue;
      takeHeaders(U, Headers);
      U.OnlyForHeaders = true;
      if (!U.Headers.empty())
        Units.push_back(std::move(U));
    }
    if (is_contained(Headers, Header))
      SearchedFolders.insert(parent_path(Header));
  }
  return Error::success();
}

Expected<std::vector<Unit>>
Selector::includersOf(std::vector<std::string> Sources) {
  std::vector<Unit> Units;
  if (Error E = addIncluders(Sources, Units))
    return E;
  return Units;
}

Expected<std::vector<Unit>>
Selector::unitsAlone(ArrayRef<std::string> Headers) {
  std::multimap<size_t, Unit, std::greater<>> BySize;
  std::vector<std::string> Left;
  for (const std::string &Header : Headers) {
    Expected<std::vector<Unit>> Candidates = Files.unitsFor(Header);
    if (!Candidates)
      return Candidates.takeError();
    Unit &U = Candidates->front();
    if (!isWantedAnyway(Header) && !usesCuda(U))
      continue;
    Left.push_back(Header);
    BySize.emplace(Files.includes().reach(Header, U.Flags).Files.size(), U);
  }

  // An inner header often parses only through the one that includes it.
  std::vector<Unit> Units;
  for (Unit &U : make_second_range(BySize)) {
    if (!is_contained(Left, U.File))
      continue;
    erase(Left, U.File);
    takeHeaders(U, Left);
    Units.push_back(std::move(U));
  }
  return Units;
}

Expected<std::vector<Unit>> Selector::allSourceUnits() {
  std::vector<Unit> Units;
  for (const std::string &Path : make_second_range(Paths)) {
    if (isHeader(Path) && !Named.contains(Path))
      continue;
    Expected<std::vector<Unit>> More = Files.unitsFor(Path);
    if (!More)
      return More.takeError();
    append_range(Units, *More);
  }
  return Units;
}

Expected<std::vector<Unit>> Selector::units() {
  std::vector<Unit> Units;
  std::vector<std::string> Headers;
  for (const std::string &Path : make_second_range(Paths)) {
    Expected<const Config *> Settings = Files.configFor(parent_path(Path));
    if (!Settings)
      return Settings.takeError();
    if ((*Settings)->excludes(Path)) {
      ++Excluded;
    } else if (isHeader(Path) && !errorToBool(readTextFile(Path).takeError())) {
      Headers.push_back(Path);
    } else {
      Expected<std::vector<Unit>> Candidates = Files.unitsFor(Path);
      if (!Candidates)
        return Candidates.takeError();
      for (Unit &U : *Candidates)
        (isWantedAnyway(Path) || usesCuda(U) ? Units : PlainUnits)
            .push_back(std::move(U));
    }
  }

  // A header's functions are judged by their callers, which are most likely in
  // its namesake; and only a CUDA file shows its device code.
  for (Unit &U : Units) {
    std::vector<std::string> Namesakes;
    copy_if(Headers, std::back_inserter(Namesakes),
            [&](StringRef Header) { return stem(Header) == stem(U.File); });
    if (U.Lang == Language::Cuda)
      takeHeaders(U, Namesakes);
    erase_if(Headers, [&](StringRef H) { return is_contained(U.Headers, H); });
  }
  for (bool WantCuda : {true, false})
    for (Unit &U : Units)
      if ((U.Lang == Language::Cuda) == WantCuda)
        takeHeaders(U, Headers);

  if (Error E = addIncluders(Headers, Units))
    return E;
  Expected<std::vector<Unit>> Alone = unitsAlone(Headers);
  if (!Alone)
    return Alone.takeError();
  append_range(Units, *Alone);
  return Units;
}

} // namespace cuplumb
