#include "cuplumb/Driver/Preview.h"
#include "cuplumb/IR/Module.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cuplumb {

/// The link does this work again, so costly functions and files are left to it.
constexpr unsigned PreviewBudget = 100'000;
constexpr size_t MaxPreviewBytes = 2 << 20;

static std::string findAlone(const LinkUnit &Alone,
                             const LinkOptions &Options) {
  LinkServices InProcess;
  LinkResults Linked = link(Alone, Options, InProcess);
  std::vector<Finding> &Findings = Linked.Units.front().Findings;
  erase_if(Findings, [](const Finding &F) {
    return !F.IsLocal || allChecks()[F.Check].IsFallback;
  });
  return ir::Writer::write(Findings, /*WithLayouts=*/false);
}

void preview(LinkUnit Alone, const RunOptions &Options, JobPool &Pool,
             size_t Rank,
             std::function<void(ArrayRef<Finding>, double Seconds)> Then) {
  if (any_of(Alone.Modules, [](StringRef Bytes) {
        ir::Arena Unused;
        return ir::Reader(Bytes, Unused).read<ir::Image>().Code.size() >
               MaxPreviewBytes;
      }))
    return Then({}, 0);
  Alone.Budget = std::min(Alone.Budget, PreviewBudget);
  std::string Settings =
      utostr(Alone.Budget) + ' ' + utostr(Options.InlineLimit);
  for (const CheckInfo &Check : allChecks())
    Settings += Alone.Checks.contains(Check.Name) ? '+' : '-';
  SmallVector<StringRef, 2> Parts = Alone.Modules;
  Parts.push_back(Settings);
  std::string Key = "preview-" + digest(Parts);

  auto Deliver = [Then = std::move(Then)](StringRef Bytes, double Seconds) {
    ir::Arena Storage;
    Then(Bytes.empty()
             ? std::vector<Finding>()
             : ir::Reader(Bytes, Storage).read<std::vector<Finding>>(),
         Seconds);
  };
  const Cache *Store = Options.Store;
  if (std::optional<std::string> Known =
          Store ? Store->read(Key) : std::nullopt)
    return Deliver(*Known, 0);
  auto Done = [=](const JobOutcome &Outcome) {
    if (Outcome.End != JobOutcome::Finished)
      return Deliver("", Outcome.Seconds);
    if (Store)
      Store->write(Key, Outcome.Text);
    Deliver(Outcome.Text, Outcome.Seconds);
  };
  Pool.submit({[=, How = Options.forLink()] { return findAlone(Alone, How); },
               Done, Options.Timeout.value_or(DefaultTimeoutSeconds), Rank});
}

} // namespace cuplumb
