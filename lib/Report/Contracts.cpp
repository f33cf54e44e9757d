#include "cuplumb/Report/Contracts.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cuplumb {

namespace {
struct Wording {
  /// {0} is the input, and {1} the multiple.
  const char *Text;
  StringRef Kind, Space;
};
} // namespace

static constexpr Wording Wordings[] = {
    {"'{0}' is aligned to {1}", "alignment"},
    {"'{0}' is a multiple of {1}", "divisibility"},
    {"the device can reach '{0}'", "space", "device-accessible"},
    {"the host can reach '{0}'", "space", "host-accessible"},
    {"'{0}' is device memory", "space", "device"},
    {"'{0}' is pinned memory", "space", "pinned"},
    {"unknown: an address is aligned to {1}", "unknown"}};
static_assert(std::size(Wordings) == Requirement::Unknown + 1);

static StringRef kindOf(const Contract &C) {
  return C.IsKernel ? "kernel" : "function";
}

void printContractsAsText(raw_ostream &OS, ArrayRef<Contract> Contracts,
                          Sources &Files) {
  auto PlaceOf = [&](const ir::Site *At) {
    return formatv("{0}:{1}", Files.displayName(At->File->Path), At->At.Line)
        .str();
  };
  auto Print = [&](const std::string &Line) {
    OS << escapeControls(Line) << '\n';
  };
  for (const Contract &C : Contracts) {
    if (C.Requires.empty() && C.IsComplete)
      continue;
    Print(formatv("{0}: {1} '{2}' requires that", PlaceOf(C.At), kindOf(C),
                  C.Function));
    for (const Requirement &R : C.Requires)
      Print(formatv("  {0}{1}, for {2} at {3}",
                    formatv(false, Wordings[R.Is].Text, R.Input, R.Multiple),
                    R.IsConditional ? " in some calls" : "", R.For,
                    PlaceOf(R.At)));
    if (!C.IsComplete)
      Print("  unknown: a limit was reached, so it may require more");
  }
}

void printContractsAsJSON(raw_ostream &OS, ArrayRef<Contract> Contracts,
                          Sources &Files) {
  auto ObjectAt = [&](const ir::Site *At) {
    return json::Object{
        {"file", json::fixUTF8(Files.displayName(At->File->Path))},
        {"line", At->At.Line}};
  };
  json::Array Functions;
  for (const Contract &C : Contracts) {
    json::Array Requires;
    for (const Requirement &R : C.Requires) {
      json::Object Each = ObjectAt(R.At);
      Each["kind"] = Wordings[R.Is].Kind;
      Each["conditional"] = R.IsConditional;
      Each["for"] = json::fixUTF8(StringRef(R.For).trim('\''));
      if (!R.Input.empty())
        Each["input"] = json::fixUTF8(R.Input);
      if (R.Multiple)
        Each["multiple"] = R.Multiple;
      else
        Each["space"] = Wordings[R.Is].Space;
      Requires.push_back(std::move(Each));
    }
    json::Object Function = ObjectAt(C.At);
    Function["name"] = json::fixUTF8(C.Function);
    Function["kind"] = kindOf(C);
    Function["complete"] = C.IsComplete;
    Function["requires"] = std::move(Requires);
    Functions.push_back(std::move(Function));
  }
  OS << formatv("{0:2}\n",
                json::Value(json::Object{{"cuplumb-contracts", 1},
                                         {"functions", std::move(Functions)}}));
}

} // namespace cuplumb
