// `cuplumb explain`: the list of checks, or the page of one.

#include "Commands.h"
#include "cuplumb/Checks/Checks.h"
#include "cuplumb/Report/Pages.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cuplumb {

static constexpr StringLiteral Help = R"(usage: cuplumb explain [CHECK]

Prints what a check reports, why that is bad, and what to write instead.
Without a name, lists the checks.

Examples:
  cuplumb explain
  cuplumb explain cuplumb-byte-cast
  cuplumb explain memcpy-reversed
)";

static void listChecks() {
  std::vector<CheckInfo> Checks = allChecks();
  sort(Checks,
       [](const CheckInfo &A, const CheckInfo &B) { return A.Name < B.Name; });
  for (const CheckInfo &Check : Checks)
    outs() << formatv("{0,-29}{1}{2}\n", Check.Name, Check.Summary,
                      Check.OnByDefault ? "" : " (off by default)");
}

Outcome runExplain(Arguments Words) {
  if (Words.size() == 1) {
    listChecks();
    return ExitClean;
  }
  // A name copied from a warning may bring its brackets along.
  StringRef Word = StringRef(Words[1]).trim("[]");
  if (Word == "--help" || Word == "-h") {
    outs() << Help;
    return ExitClean;
  }
  if (Word.starts_with("-"))
    return createStringError("unknown option '" + Word + "'");
  if (Words.size() > 2)
    return createStringError("name one check; see 'cuplumb explain --help'");

  Word.consume_front("cuplumb-");
  std::string Name = "cuplumb-" + Word.str();
  if (Error Unknown = CheckSet().apply(Name))
    return Unknown;
  StringRef Page = pageOf(Name);
  if (Page.empty())
    return createStringError("no page is named '" + Name +
                             "'; 'cuplumb explain' lists the checks");
  outs() << Page;
  return ExitClean;
}

} // namespace cuplumb
