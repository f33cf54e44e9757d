#include "cuplumb/Instrument/Options.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cuplumb::instrument {

static constexpr std::pair<StringRef, bool Options::*> Flags[] = {
    {"host", &Options::Host},
    {"stats", &Options::Stats},
    {"worst-layout", &Options::WorstLayout},
    {"recover", &Options::Recover},
};

bool Options::enable(StringRef Name) {
  for (auto [Spelling, Flag] : Flags)
    if (Spelling == Name)
      return this->*Flag = true;
  return false;
}

SmallVector<StringRef> Options::names() const {
  SmallVector<StringRef> Names;
  for (auto [Spelling, Flag] : Flags)
    if (this->*Flag)
      Names.push_back(Spelling);
  return Names;
}

Statistics &Statistics::operator+=(const Statistics &Other) {
  Proved += Other.Proved;
  Merged += Other.Merged;
  Checked += Other.Checked;
  BeforeLoop += Other.BeforeLoop;
  OffFastPath += Other.OffFastPath;
  return *this;
}

// Each line is one write, so that the lines of a parallel build stay whole.

void Statistics::print(StringRef File, StringRef Target) const {
  errs() << formatv("cuplumb: {0} ({1}): {2} sites seen, {3} proved, {4} "
                    "merged, {5} checked ({6} before a loop, {7} off the fast "
                    "path)\n",
                    File, Target, Proved + Merged + Checked, Proved, Merged,
                    Checked, BeforeLoop, OffFastPath)
                .str();
}

void warn(const Twine &Message) {
  errs() << ("cuplumb: warning: " + Message + "\n").str();
}

} // namespace cuplumb::instrument
