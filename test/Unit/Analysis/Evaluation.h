// Evaluates one function of a module without the link, so that a test decides
// which calls use a summary and can look at the values.

#ifndef CUPLUMB_TEST_UNIT_ANALYSIS_EVALUATION_H
#define CUPLUMB_TEST_UNIT_ANALYSIS_EVALUATION_H

#include "Builder.h"
#include "cuplumb/Checks/Checker.h"
#include "cuplumb/Summary/Summary.h"
#include "llvm/Support/ScopedPrinter.h"

namespace cuplumb::test {

class Evaluation : analysis::Program {
public:
  /// All calls are evaluated in place, but for those that \p Offered fits.
  Evaluation(const Builder &Project, const ir::Function *Entry,
             const analysis::Summary *Offered = nullptr,
             analysis::Purpose For = analysis::Purpose::Root)
      : Bodies(Project.file().Bodies), Offered(Offered),
        Run(*this, Make, For, DefaultBudget), Steps(Run) {
    Steps.evaluateEntry(Bodies[Entry->Index], Entry->Runs);
  }

  const analysis::Term *result() const { return Run.Out.Result.Number; }
  const analysis::Term *argument(size_t Index) const {
    return Run.Out.Arguments[Index].Number;
  }
  /// The wide accesses, as the dump shows them.
  std::vector<std::string> accesses() const {
    std::vector<std::string> Lines;
    for (const analysis::Event &E : Run.Out.Events)
      if (E.isWide())
        Lines.push_back(llvm::to_string(E));
    return Lines;
  }

  /// The summary of \p F, read back from bytes that \p Storage keeps.
  static analysis::Summary
  summarize(const Builder &Project, const ir::Function *F, ir::Arena &Storage) {
    Evaluation Done(Project, F, nullptr, analysis::Purpose::Summary);
    analysis::Checked Verdicts = checkCallee(Done.Run.Out, Done.Make);
    analysis::Extract Part =
        analysis::summarize(Done.Steps, [&](const analysis::Event &E) {
          return !Verdicts.Unsettled.contains(&E);
        });
    return analysis::readSummary(Storage.keepText(Part.Bytes), Storage);
  }

  analysis::Terms Make;
  /// Counts the calls that the offered summary answered.
  unsigned Applied = 0;

private:
  std::optional<Definition> resolve(const ir::Function &F) override {
    if (F.Index == ir::Function::Undefined)
      return std::nullopt;
    return F.Index;
  }
  const ir::Body &bodyOf(Definition D) override { return Bodies[D]; }
  Way applySummary(Definition D, analysis::Evaluator &Caller,
                   const analysis::Call &C, analysis::Value &Result) override {
    if (!Offered || resolve(*Offered->Of) != D)
      return Way::InPlace;
    std::optional<analysis::Value> Given = analysis::apply(*Offered, Caller, C);
    if (!Given)
      return Way::InPlace;
    ++Applied;
    Result = *Given;
    return Way::Applied;
  }
  void noteEntered(Definition) override {}
  void noteOpen(Definition) override {}
  ir::Hash keyOf(const ir::Decl &Field) override { return Field.Key; }
  const analysis::FieldSummary *summaryOf(ir::Hash) override { return nullptr; }

  std::vector<ir::Body> Bodies;
  const analysis::Summary *Offered;
  analysis::Execution Run;
  analysis::Evaluator Steps;
};

} // namespace cuplumb::test

#endif
