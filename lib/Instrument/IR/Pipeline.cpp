// Puts the steps into LLVM's pipelines.

#include "cuplumb/Instrument/IR/FunctionFlow.h"
#include "cuplumb/Instrument/IR/Passes.h"
#include "cuplumb/Instrument/IR/Reporter.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Transforms/Scalar/SROA.h"

using namespace llvm;

namespace cuplumb::instrument {

/// Set once a module has its checks: it may meet the pass again, at link time.
static constexpr StringRef DoneFlag = "cuplumb.instrumented";

/// How many levels of objects that point to objects are promoted.
static constexpr unsigned PromotionRounds = 4;

static bool isWanted(const Module &M, const Options &Chosen) {
  return (Chosen.Host || M.getTargetTriple().isNVPTX()) &&
         !M.getModuleFlag(DoneFlag);
}

static SmallVector<Function *> bodiesOf(Module &M) {
  SmallVector<Function *> Bodies;
  for (Function &F : M)
    if (!F.isDeclaration() && !F.hasFnAttribute(Attribute::Naked))
      Bodies.push_back(&F);
  return Bodies;
}

static StringRef targetOf(Module &M) {
  if (!M.getTargetTriple().isNVPTX())
    return "host";
  for (Function *F : bodiesOf(M))
    if (F->hasFnAttribute("target-cpu"))
      return F->getFnAttribute("target-cpu").getValueAsString();
  return "device";
}

namespace {
struct MarkPass : PassInfoMixin<MarkPass> {
  Options Chosen;

  static bool isRequired() { return true; }
  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    if (!isWanted(M, Chosen))
      return PreservedAnalyses::all();
    if (Chosen.WorstLayout)
      useWorstLayout(M);
    for (Function *F : bodiesOf(M))
      markClaims(*F);
    return PreservedAnalyses::none();
  }
};

struct PrunePass : PassInfoMixin<PrunePass> {
  Options Chosen;
  /// Whether to put the objects that markers have let go of into registers.
  bool Promote = false;

  PreservedAnalyses run(Function &F, FunctionAnalysisManager &Analyses) {
    if (!isWanted(*F.getParent(), Chosen) || none_of(instructions(F), isMarker))
      return PreservedAnalyses::all();
    PreservedAnalyses SameBlocks = PreservedAnalyses::allInSet<CFGAnalyses>();
    bool Pruned = pruneClaims(F, Chosen.Recover);
    if (!Promote)
      return Pruned ? SameBlocks : PreservedAnalyses::all();
    // Promoting one object shows where the pointers that it held lead.
    for (unsigned Round = 0; Round < PromotionRounds; ++Round) {
      Analyses.invalidate(F, SameBlocks);
      if (SROAPass(SROAOptions::PreserveCFG)
              .run(F, Analyses)
              .areAllPreserved() ||
          !pruneClaims(F, Chosen.Recover))
        break;
    }
    return SameBlocks;
  }
};

/// The back end copies a kernel's struct parameter if it is written, and leaves
/// it to ptxas to drop the parts that nothing reads. ptxas does not do that in
/// a kernel that can print. Copying here lets the optimiser do it.
struct CopyParametersPass : PassInfoMixin<CopyParametersPass> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &) {
    PreservedAnalyses Preserved = PreservedAnalyses::all();
    for (Argument &Parameter : F.args()) {
      if (!isKernel(F) || !isCopyable(Parameter) || Parameter.onlyReadsMemory())
        continue;
      IRBuilder<> Builder(&F.front(), F.front().begin());
      Align Declared = Parameter.getParamAlign().valueOrOne();
      AllocaInst *Copy = Builder.CreateAlloca(Parameter.getParamByValType());
      Copy->setAlignment(Declared);
      Parameter.replaceAllUsesWith(Copy);
      Builder.CreateMemCpy(
          Copy, Declared, &Parameter, Declared,
          Parameter.getPassPointeeByValueCopySize(F.getDataLayout()));
      // This describes writes that now go to the copy.
      Parameter.removeAttr(Attribute::Initializes);
      Preserved = PreservedAnalyses::allInSet<CFGAnalyses>();
    }
    return Preserved;
  }
};

struct CheckPass : PassInfoMixin<CheckPass> {
  Options Chosen;

  static bool isRequired() { return true; }
  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    if (!isWanted(M, Chosen))
      return PreservedAnalyses::all();
    inlineLibraryWrappers(M);
    IRReporter Reporter(M);
    Statistics Stats;
    for (Function *F : bodiesOf(M))
      Stats += insertChecks(*F, Reporter, Chosen.Recover);
    Reporter.announceKernels();
    if (Reporter.hasSilentKernel())
      warnOfSilence(M.getSourceFileName());
    M.addModuleFlag(Module::Max, DoneFlag, 1);
    if (Chosen.Stats)
      Stats.print(M.getSourceFileName(), targetOf(M));
    return PreservedAnalyses::none();
  }
};
} // namespace

static bool parsePass(StringRef Name, ModulePassManager &Passes,
                      ArrayRef<PassBuilder::PipelineElement>) {
  if (!PassBuilder::checkParametrizedPassName(Name, "cuplumb"))
    return false;
  Options Chosen;
  for (StringRef Option : split(Name.split('<').second.rtrim('>'), ';'))
    if (!Option.empty() && !Chosen.enable(Option))
      return false;
  Passes.addPass(MarkPass{{}, Chosen});
  Passes.addPass(CheckPass{{}, Chosen});
  return true;
}

void registerPasses(PassBuilder &Builder, Options (*ForPipelines)()) {
  auto Prune = [=](bool Promote) {
    return PrunePass{{}, ForPipelines(), Promote};
  };
  Builder.registerPipelineParsingCallback(parsePass);
  Builder.registerPipelineStartEPCallback(
      [=](ModulePassManager &Passes, OptimizationLevel) {
        Passes.addPass(MarkPass{{}, ForPipelines()});
      });
  Builder.registerPeepholeEPCallback(
      [=](FunctionPassManager &Passes, OptimizationLevel) {
        Passes.addPass(Prune(false));
      });
  // This comes straight after inlining, which brings objects and their markers
  // together.
  Builder.registerCGSCCOptimizerLateEPCallback(
      [=](CGSCCPassManager &Passes, OptimizationLevel Level) {
        if (Level != OptimizationLevel::O0)
          Passes.addPass(createCGSCCToFunctionPassAdaptor(Prune(true)));
      });
  Builder.registerVectorizerStartEPCallback(
      [](FunctionPassManager &Passes, OptimizationLevel) {
        Passes.addPass(CopyParametersPass());
      });
  Builder.registerOptimizerLastEPCallback([=](ModulePassManager &Passes,
                                              OptimizationLevel Level,
                                              ThinOrFullLTOPhase) {
    if (Level != OptimizationLevel::O0)
      Passes.addPass(createModuleToFunctionPassAdaptor(Prune(true)));
    Passes.addPass(CheckPass{{}, ForPipelines()});
  });
}

} // namespace cuplumb::instrument
