// What this program does when a driver starts it as cicc or ptxas.

#include "cuplumb/Instrument/Launcher/Assemble.h"
#include "cuplumb/Instrument/Launcher/Launcher.h"
#include "cuplumb/Instrument/Message.h"
#include "cuplumb/Instrument/PTX/Rewriter.h"
#include "cuplumb/Support/Output.h"
#include "cuplumb/Support/Process.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cuplumb::instrument {

static Expected<std::string> rewrite(StringRef Text, StringRef Source,
                                     const Options &Chosen, bool WholeProgram) {
  Expected<ptx::Rewritten> Result =
      ptx::rewrite(Text, Chosen.Recover, WholeProgram);
  if (!Result)
    return Result.takeError();
  if (Chosen.Stats)
    Result->Stats.print(Source, Result->Target);
  if (Result->HasSilentKernel)
    warnOfSilence(Source);
  return std::move(Result->Text);
}

Error instrumentPTX(StringRef Input, StringRef Output, const Options &Chosen) {
  Expected<std::string> Text = readFile(Input);
  if (!Text)
    return Text.takeError();
  Expected<std::string> Result = rewrite(*Text, Input, Chosen, false);
  if (!Result)
    return createFileError(Input, Result.takeError());
  return writeFile(Output, *Result);
}

static StringRef *valueOf(MutableArrayRef<StringRef> Command,
                          StringRef Option) {
  StringRef *Found = find(Command.drop_back(), Option);
  return Found == &Command.back() ? nullptr : Found + 1;
}

static Expected<int> compile(std::vector<StringRef> Command,
                             const Scratch &Shared, const Options &Chosen) {
  auto Has = [&](StringRef Option) { return is_contained(Command, Option); };
  StringRef *Named = valueOf(Command, "--orig_src_file_name");
  StringRef Source = Named ? *Named : "the input";
  if (Has("-olto") || Has("-lto"))
    warn(Source + ": code for link-time optimisation (-dlto) is not "
                  "instrumented; build without it");
  if (Has("--emit-optix-ir"))
    warn(Source + ": OptiX IR is not instrumented");
  StringRef *OutputWord = valueOf(Command, "-o");
  if (!OutputWord || Has("-lto") || Has("--emit-optix-ir"))
    return run(Command);

  std::string Plain = Shared.plainCopyOf(*OutputWord);
  StringRef Output = std::exchange(*OutputWord, Plain);
  if (!Has("-g") && !Has("-generate-line-info"))
    Command.insert(Command.begin() + 1, "-generate-line-info");
  Expected<int> Status = run(Command);
  if (!Status || *Status != 0 || !sys::fs::exists(Plain))
    return Status;

  Expected<std::string> Text = readFile(Plain);
  if (!Text)
    return Text.takeError();
  // PTX that cannot be read is most likely bad inline assembly, of which ptxas
  // has more to say.
  if (Error E =
          rewrite(*Text, Source, Chosen, !Has("--device-c")).moveInto(*Text))
    warn(Source + ": not instrumented: in its PTX, " + toString(std::move(E)));
  if (Error E = writeFile(Output, *Text))
    return E;
  return 0;
}

bool isStandIn(StringRef Argv0) {
  return is_contained(StandIns, sys::path::filename(Argv0));
}

Expected<int> runStandIn(ArrayRef<const char *> Words) {
  StringRef Self = Words.consume_front();
  Scratch Shared(sys::path::parent_path(Self));
  Expected<Brief> Given = Shared.brief();
  if (!Given)
    return Given.takeError();
  bool IsForNvcc = Given->Ptxas.empty();
  std::vector<StringRef> Command(Words.begin(), Words.end());
  if (!IsForNvcc)
    Command.insert(Command.begin(), Given->Ptxas);
  if (sys::path::filename(Self) == "ptxas")
    return assemble(Command, Shared, IsForNvcc);
  return compile(std::move(Command), Shared, Given->Chosen);
}

} // namespace cuplumb::instrument
