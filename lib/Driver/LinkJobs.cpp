#include "cuplumb/Driver/LinkJobs.h"
#include "cuplumb/Driver/Jobs/JobPool.h"
#include "cuplumb/Driver/Selection/Mentions.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cuplumb {

void LinkJobs::run(ArrayRef<Job> Jobs) {
  auto Start = std::chrono::steady_clock::now();
  JobPool Pool(Options.Jobs);
  for (const Job &Each : Jobs) {
    auto Done = [&](JobOutcome Outcome) {
      JobSeconds += Outcome.Seconds;
      PeakBytes = std::max(PeakBytes, Outcome.PeakBytes);
      if (Outcome.End == JobOutcome::Finished)
        Each.Done(std::move(Outcome.Text), "");
      else
        Each.Done(std::nullopt, Outcome.Text);
    };
    Pool.submit({Each.Work, Done, SaturatingMultiply(Timeout, Each.Units)});
  }
  Pool.run();
  WaitedSeconds += secondsSince(Start);
}

static std::string entryFor(ir::Hash Key) { return "link-" + utohexstr(Key); }

std::optional<std::string> LinkJobs::read(ir::Hash Key) {
  return Options.Store ? Options.Store->read(entryFor(Key)) : std::nullopt;
}

void LinkJobs::write(ir::Hash Key, StringRef Bytes) {
  // The answer to one question must not displace what every check needs.
  if (Options.Store && Options.Observed.File.empty())
    Options.Store->write(entryFor(Key), Bytes);
}

bool LinkJobs::seesAllUses(StringRef Header, StringRef Name) {
  if (!Selected.isProject() || (!Header.empty() && !Selected.covers(Header)))
    return false;
  for (const Unit *U : std::exchange(Unseen, {})) {
    UnseenHeaders.insert_range(
        Files.includes().reach(U->File, U->Flags).Files.keys());
    addIdentifiers(expectedToOptional(readTextFile(U->File)).value_or(""),
                   UnseenNames);
  }
  // To use it, a file has to declare it and to spell its name.
  return (!Header.empty() && !UnseenHeaders.contains(Header)) ||
         !UnseenNames.contains(Name.substr(Name.rfind(':') + 1));
}

} // namespace cuplumb
