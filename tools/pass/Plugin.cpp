// The entry point for `clang++ -fpass-plugin` and `opt -load-pass-plugin`.

#include "cuplumb/Instrument/IR/Passes.h"
#include "llvm/Plugins/PassPlugin.h"
#include "llvm/Support/CommandLine.h"

using namespace cuplumb::instrument;
using namespace llvm;

static cl::opt<bool> Host("cuplumb-host", cl::desc("Instrument host code too"));
static cl::opt<bool> Stats("cuplumb-stats",
                           cl::desc("Print how many sites needed a check"));
static cl::opt<bool>
    WorstLayout("cuplumb-worst-layout",
                cl::desc("Give objects the least alignment that they declare"));
static cl::opt<bool>
    Recover("cuplumb-recover",
            cl::desc("Report each site once, split the access and go on"));

static Options fromCommandLine() { return {Host, Stats, WorstLayout, Recover}; }

extern "C" PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {
      LLVM_PLUGIN_API_VERSION, "cuplumb", CUPLUMB_VERSION,
      [](PassBuilder &Builder) { registerPasses(Builder, fromCommandLine); }};
}
