#include "cuplumb/Driver/LinkJobs.h"
#include "cuplumb/Driver/Jobs/JobPool.h"
#include "cuplumb/Driver/Selection/Mentions.h"
#include "cuplumb/IR/Packed.h"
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
    auto Work = [&] {
      growHeapInHugePages();
      return Each.Work();
    };
    Pool.submit({Work, Done, SaturatingMultiply(Timeout, Each.Units)});
  }
  Pool.run();
  WaitedSeconds += secondsSince(Start);
}

static std::string entryFor(ir::Hash Key) { return "link-" + utohexstr(Key); }

std::optional<std::string> LinkJobs::read(ir::Hash Key) {
  std::optional<Cache::Mapped> Entry =
      Options.Store ? Options.Store->map(entryFor(Key)) : std::nullopt;
  if (!Entry)
    return std::nullopt;
  ir::Arena Storage;
  return ir::Reader(Entry->Data, Storage)
      .read<ir::Packed>()
      .unpack(Storage)
      .str();
}

void LinkJobs::write(ir::Hash Key, StringRef Bytes) {
  // The answer to one question must not displace what every check needs.
  if (!Options.Store || !Options.Observed.File.empty())
    return;
  ir::Arena Storage;
  ir::Packed Entry(Bytes);
  Entry.compress(Storage);
  Options.Store->write(entryFor(Key), ir::Writer::write(Entry));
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
