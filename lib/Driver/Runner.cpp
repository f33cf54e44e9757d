#include "cuplumb/Driver/Runner.h"
#include "cuplumb/Driver/Parsing/Dialect.h"
#include "cuplumb/Driver/Parsing/LooseMode.h"
#include "cuplumb/Driver/Parsing/Preambles.h"
#include "cuplumb/Driver/Parsing/Prefix.h"
#include "cuplumb/Driver/Parsing/Sharing.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Object/BuildID.h"
#include "llvm/Object/ObjectFile.h"
#include <set>

using namespace llvm;

namespace cuplumb {

/// The cache is pruned after this many new layers, and at the end of a run.
static constexpr unsigned LayersBetweenPrunings = 8;

namespace {

struct SourceText {
  std::string Text;
  Prefix Start;
};

/// One side of one unit.
struct Task {
  SideResult Result;
  const SourceText *Source = nullptr;
  const Invocation *Command = nullptr;
  /// Its unit's.
  size_t Position = 0;
  std::string Key;
  /// It has no other side to rely on for that side's code.
  bool StandsAlone = true;
  /// Its libraries' layers may be made without the project's own flags.
  bool MayShare = true;
  /// That of a second try.
  std::string Standard;
  /// Leaving bodies out has failed.
  bool IsInFull = false;
  ir::Hash Module = 0;
  /// What the first try gave, during a second one.
  std::optional<ParseResult> Earlier;
};

class Runner {
public:
  Runner(const RunOptions &Options, UnitCallback OnParsed);

  Expected<RunResults> run(ArrayRef<Unit> Units);

private:
  Error addTasks(const Unit &U);
  Expected<const Invocation *>
  invocationFor(ArrayRef<std::string> DriverOptions, EagerBodies Bodies);
  std::string resultKey(const Task &T) const;
  bool findInCache(Task &T);
  Recipe recipeFor(const Task &T);
  void schedule(Task &T);
  void scheduleUnshared(Task &T);
  void submit(Task &T, const Layer *Preamble,
              unique_function<void(std::optional<ParseResult>)> Then);
  void parseWithPreamble(Task &T, const Layer &Preamble);
  void parseWithoutPreamble(Task &T);
  void conclude(Task &T, ParseResult Parsed);
  void finish(Task &T);

  Place observedIn(const Unit &U) const {
    StringRef File = Options.Observed.File;
    return !File.empty() &&
                   (realPath(U.File) == File || is_contained(U.Headers, File))
               ? Options.Observed
               : Place();
  }
  bool skipsHeaders(const Unit &U) const {
    return Options.SkipsHeaders && U.Headers.empty();
  }
  unsigned timeout(const Task &T) const {
    return Options.Timeout.value_or(
        T.Result.Source->Settings->Timeout.value_or(DefaultTimeoutSeconds));
  }

  const RunOptions &Options;
  UnitCallback OnParsed;
  CommandBuilder Commands{BuiltInDialectDirectory};
  PrefixScanner Prefixes;
  JobPool Pool;
  std::optional<DependencyChecker> Checker;
  std::optional<Preambles> Layers;
  StringMap<Invocation> Invocations;
  StringMap<SourceText> Sources;
  std::deque<Task> Tasks;
  std::set<std::pair<const SourceText *, const Invocation *>> Planned;
  /// For each unit, its sides, and how many of them are unfinished.
  std::vector<std::pair<SmallVector<const SideResult *, 2>, size_t>> ByUnit;
  size_t Finished = 0;
  RunResults Results;
};

} // namespace

Runner::Runner(const RunOptions &Options, UnitCallback OnParsed)
    : Options(Options), OnParsed(OnParsed), Pool(Options.Jobs) {
  if (!Options.Store)
    return;
  Checker.emplace(*Options.Store);
  Layers.emplace(*Options.Store, *Checker, Pool);
  Layers->OnBuilt = [this](const JobOutcome &Outcome) {
    Results.PreambleSeconds += Outcome.Seconds;
    Results.PreamblePeakBytes =
        std::max(Results.PreamblePeakBytes, Outcome.PeakBytes);
    if (++Results.PreamblesBuilt % LayersBetweenPrunings == 0)
      this->Options.Store->prune();
  };
}

/// Differs between any two builds of the program, and outlives a
/// reinstallation.
static std::string programIdentity() {
  auto Program = cantFail(object::ObjectFile::createObjectFile(programPath()));
  return toHex(object::getBuildID(Program.getBinary())) +
         utostr(Program.getBinary()->getData().size());
}

Expected<const Invocation *>
Runner::invocationFor(ArrayRef<std::string> DriverOptions, EagerBodies Bodies) {
  static const std::string Program = programIdentity();
  StringRef Separator("\0", 1);
  Invocation &Command =
      Invocations[join(DriverOptions, Separator) + char(Bodies)];
  if (Command.Digest.empty()) {
    if (Error E = frontendArguments(DriverOptions).moveInto(Command.Arguments))
      return E;
    Command.Bodies = Bodies;
    Command.Digest = digest({Program, utostr(unsigned(Bodies)),
                             join(Command.Arguments, Separator)});
  }
  return &Command;
}

Error Runner::addTasks(const Unit &U) {
  std::string Failure = U.Failure;
  SourceText &Source = Sources[U.File];
  if (Error E = readTextFile(U.File).moveInto(Source.Text))
    Failure = toString(std::move(E));
  if (Options.Store)
    Source.Start = Prefixes.scan(U.File, Source.Text);

  for (Side S : Options.Sides) {
    if (S == Side::Device && U.Lang != Language::Cuda)
      continue;
    Task &T = Tasks.emplace_back(Task{{&U, S, Failure}, &Source});
    T.StandsAlone = U.Lang != Language::Cuda || Options.Sides.size() == 1;
    if (!Failure.empty())
      continue;
    Expected<std::vector<std::string>> DriverOptions =
        Commands.driverOptions(U, S);
    if (!DriverOptions)
      return DriverOptions.takeError();
    EagerBodies Bodies = Options.ParsesInFull ? EagerBodies::All
                         : S == Side::Host && !T.StandsAlone
                             ? EagerBodies::UsersHostCode
                             : EagerBodies::Users;
    if (Error E = invocationFor(*DriverOptions, Bodies).moveInto(T.Command))
      T.Result.Failure = toString(std::move(E));
    // Several targets may compile a file with flags that come to the same.
    else if (U.Headers.empty() && !Planned.emplace(&Source, T.Command).second)
      Tasks.pop_back();
    else
      T.Module = ir::hashOf(U.File, T.Command->Digest, join(U.Headers, "\n"),
                            T.StandsAlone, skipsHeaders(U));
  }
  return Error::success();
}

std::string Runner::resultKey(const Task &T) const {
  const Unit &U = *T.Result.Source;
  // The steps say which includes were found beside their includers, which the
  // records of a preamble do not.
  return "result-" +
         digest({T.Command->Digest, U.File, T.Source->Text,
                 join(T.Source->Start.Steps, ""), join(U.Headers, "\n"),
                 U.Settings->Text, projectRootOf(U.File), utostr(T.StandsAlone),
                 utostr(U.StandardIsGuessed), utostr(observedIn(U).Line),
                 utostr(observedIn(U).Column), observedIn(U).File});
}

static ParseResult deserialize(StringRef Bytes, std::shared_ptr<void> Storage) {
  ir::Arena Unused;
  auto Result = ir::Reader(Bytes, Unused).read<ParseResult>();
  Result.Storage = std::move(Storage);
  return Result;
}

bool Runner::findInCache(Task &T) {
  T.Key = resultKey(T);
  std::optional<Cache::Mapped> Entry = Options.Store->map(T.Key);
  if (!Entry)
    return false;
  ParseResult Stored = deserialize(Entry->Data, Entry->File);
  if (!Checker->areCurrent(Stored.Inputs))
    return false;
  T.Result.Parsed = std::move(Stored);
  T.Result.Origin = SideResult::Cached;
  return true;
}

void Runner::submit(Task &T, const Layer *Preamble,
                    unique_function<void(std::optional<ParseResult>)> Then) {
  const Unit &U = *T.Result.Source;
  ParseInput Input = {T.Command->Arguments, U.File, T.Source->Text,
                      Options.Store};
  Input.Bodies = T.IsInFull ? EagerBodies::All : T.Command->Bodies;
  Input.SkipsHeaders = skipsHeaders(U);
  if (Preamble) {
    Input.Chain = Preamble->Chain;
    Input.Skip = T.Source->Start.Size;
  }
  auto Work = [&T, &U, Input, Observed = observedIn(U)] {
    StringRef Root = projectRootOf(U.File);
    auto IsOwn = [&](StringRef Path) {
      return (!Input.SkipsHeaders && isWithin(Path, Root) &&
              !U.Settings->excludes(Path)) ||
             is_contained(U.Headers, Path);
    };
    return ir::Writer::write(parseAndLower(
        Input,
        {.Module = T.Module,
         .HostCode = T.StandsAlone || T.Result.Which == Side::Host,
         .DeviceCode = (T.StandsAlone && U.Lang == Language::Cuda) ||
                       T.Result.Which == Side::Device,
         .IsOwnHeader = IsOwn,
         .Models = U.Settings->Models,
         .ObservedFile = Observed.File,
         .ObservedAt = {Observed.Line, Observed.Column},
         .Compresses = true},
        U.Headers));
  };
  auto Done = [this, &T,
               Then = std::move(Then)](const JobOutcome &Outcome) mutable {
    T.Result.Seconds += Outcome.Seconds;
    T.Result.PeakBytes = std::max(T.Result.PeakBytes, Outcome.PeakBytes);
    std::optional<ParseResult> Parsed;
    if (Outcome.End == JobOutcome::Finished) {
      auto Bytes = std::make_shared<std::string>(Outcome.Text);
      Parsed = deserialize(*Bytes, Bytes);
      T.Result.AnalysisSeconds += double(Parsed->LoweringMicroseconds) / 1e6;
    }
    T.Result.Failure = Parsed ? "" : Outcome.Text;
    if (Outcome.End == JobOutcome::TimedOut)
      finish(T);
    else
      Then(std::move(Parsed));
  };
  Pool.submit({Work, std::move(Done), timeout(T), T.Position});
}

/// A preamble moves directives. Whenever that might show, as an error or a
/// crash, the plain parse decides.
void Runner::parseWithPreamble(Task &T, const Layer &Preamble) {
  submit(
      T, &Preamble, [this, &T, &Preamble](std::optional<ParseResult> Parsed) {
        if (Parsed && Parsed->HidesLibraryHeader)
          return scheduleUnshared(T);
        if (!Parsed ||
            (Parsed->ErrorCount > 0 && !(Parsed->NeedsLooseMode && !T.Earlier)))
          return parseWithoutPreamble(T);
        append_range(Parsed->Inputs, Preamble.Inputs);
        T.Result.Origin = SideResult::Preamble;
        conclude(T, std::move(*Parsed));
      });
}

/// A body that is parsed late sees the declarations after it. If that might be
/// the cause of an error, the full parse decides.
void Runner::parseWithoutPreamble(Task &T) {
  submit(T, nullptr, [this, &T](std::optional<ParseResult> Parsed) {
    T.Result.Origin = SideResult::NoPreamble;
    bool IsSuspect =
        !Parsed || (Parsed->HasErrorInLibrary && !Parsed->LacksHeader &&
                    !(Parsed->NeedsLooseMode && !T.Earlier));
    if (IsSuspect && !Options.ParsesInFull && !std::exchange(T.IsInFull, true))
      parseWithoutPreamble(T);
    else if (Parsed)
      conclude(T, std::move(*Parsed));
    else
      finish(T);
  });
}

/// A newer standard is a second try, not the default, because its library
/// parses much more slowly and it rejects some older code.
void Runner::conclude(Task &T, ParseResult Parsed) {
  Unit Newer = *T.Result.Source;
  if (!T.Earlier && Parsed.ErrorCount > 0 && !Parsed.LacksHeader &&
      (Parsed.NeedsLooseMode || Newer.StandardIsGuessed)) {
    Newer.Flags.Standard = T.Standard =
        Parsed.NeedsLooseMode ? LooseStandard : "c++20";
    T.Command = cantFail(
        invocationFor(cantFail(Commands.driverOptions(Newer, T.Result.Which)),
                      T.Command->Bodies));
    T.Earlier = std::move(Parsed);
    T.IsInFull = false;
    schedule(T);
    if (Layers)
      Layers->start();
    return;
  }
  if (T.Earlier) {
    append_range(Parsed.Inputs, T.Earlier->Inputs);
    T.Earlier->Inputs = Parsed.Inputs;
    if (T.Earlier->ErrorCount + T.Earlier->NeedsLooseMode <= Parsed.ErrorCount)
      Parsed = std::move(*T.Earlier);
  }
  T.Result.Parsed = std::move(Parsed);
  finish(T);
}

void Runner::finish(Task &T) {
  if (!T.Result.Failure.empty() && T.Earlier)
    T.Result.Parsed = std::move(*T.Earlier);
  if (Options.Store && T.Result.Failure.empty() &&
      T.Result.Origin != SideResult::Cached && !skipsHeaders(*T.Result.Source))
    Options.Store->write(T.Key, ir::Writer::write(T.Result.Parsed));
  auto &[Sides, Left] = ByUnit[T.Position];
  if (--Left > 0)
    return;
  if (Options.OnProgress)
    Options.OnProgress(++Finished, ByUnit.size(), *T.Result.Source);
  if (OnParsed)
    OnParsed(T.Position, Sides, Pool);
}

Recipe Runner::recipeFor(const Task &T) {
  Recipe Own{T.Command, T.Source->Start.Steps};
  Unit Reduced = *T.Result.Source;
  std::optional<SharedStart> Start =
      T.MayShare ? shareLibraries(Reduced, Own.Steps) : std::nullopt;
  if (!Start)
    return Own;
  Reduced.Flags = std::move(Start->Flags);
  if (!T.Standard.empty())
    Reduced.Flags.Standard = T.Standard;
  auto Words =
      expectedToOptional(Commands.driverOptions(Reduced, T.Result.Which));
  auto Shared =
      Words ? expectedToOptional(invocationFor(*Words, T.Command->Bodies))
            : std::nullopt;
  if (!Shared)
    return Own;
  return {T.Command, std::move(Start->Steps), *Shared, Start->LibrarySteps};
}

void Runner::schedule(Task &T) {
  if (!Layers)
    return parseWithoutPreamble(T);
  Recipe Wanted = recipeFor(T);
  bool IsReduced = Wanted.Shared && Wanted.Shared != Wanted.Command;
  Layers->request(std::move(Wanted), timeout(T), T.Position,
                  [this, &T, IsReduced](const Layer &Preamble) {
                    if (Preamble.isUsable())
                      return parseWithPreamble(T, Preamble);
                    if (Preamble.IsShared && IsReduced)
                      return scheduleUnshared(T);
                    if (!Preamble.Timeout)
                      return parseWithoutPreamble(T);
                    T.Result.Failure = Preamble.Timeout->Text;
                    finish(T);
                  });
}

void Runner::scheduleUnshared(Task &T) {
  T.MayShare = false;
  schedule(T);
  Layers->start();
}

Expected<RunResults> Runner::run(ArrayRef<Unit> Units) {
  for (const Unit &U : Units) {
    size_t First = Tasks.size();
    if (Error E = addTasks(U))
      return E;
    if (First == Tasks.size())
      continue;
    auto &[Sides, Left] = ByUnit.emplace_back();
    for (Task &T : drop_begin(Tasks, First)) {
      T.Position = ByUnit.size() - 1;
      Sides.push_back(&T.Result);
      ++Left;
    }
  }
  for (Task &T : Tasks) {
    if (!T.Result.Failure.empty() || (Options.Store && findInCache(T)))
      finish(T);
    else
      schedule(T);
  }
  if (Layers)
    Layers->start();
  Pool.run();

  for (Task &T : Tasks)
    Results.Sides.push_back(std::move(T.Result));
  if (Options.Store && any_of(Results.Sides, [](const SideResult &R) {
        return R.Origin != SideResult::Cached;
      }))
    Options.Store->prune();
  return std::move(Results);
}

Expected<RunResults> runUnits(ArrayRef<Unit> Units, const RunOptions &Options,
                              UnitCallback OnParsed) {
  return Runner(Options, OnParsed).run(Units);
}

} // namespace cuplumb
