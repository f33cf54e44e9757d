// libFuzzer's entry into the PTX reader and the rewriter.

#include "cuplumb/Instrument/PTX/Rewriter.h"

using namespace cuplumb::instrument;
using namespace llvm;

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer names it.
extern "C" int LLVMFuzzerTestOneInput(const char *Data, size_t Size) {
  StringRef Text(Data, Size);
  Expected<ptx::Rewritten> Result =
      ptx::rewrite(Text, /*Recover=*/Size % 2 == 1, /*WholeProgram=*/true);
  if (!Result)
    consumeError(Result.takeError());
  else if (Result->Stats.Checked == 0 && !Text.contains("call") &&
           Result->Text != Text)
    report_fatal_error("a module that needs no check was changed");
  return 0;
}
