#include "cuplumb/Instrument/PTX/Rewriter.h"
#include "cuplumb/Instrument/PTX/FunctionFlow.h"
#include "cuplumb/Instrument/PTX/Reporter.h"
#include "cuplumb/Instrument/PTX/Snippets.h"
#include "cuplumb/Instrument/Plan.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cuplumb::instrument::ptx {

namespace {
/// Carries out the plan for one function.
class Emitter {
public:
  Emitter(const Module &M, const Function &F, const FunctionFlow &Body,
          Reporter &Reports, bool Recover, bool IsSilent)
      : M(M), F(F), Body(Body), Reports(Reports), Recover(Recover),
        IsSilent(IsSilent) {}

  void emit(const Plan &P, Edits &Changes);

private:
  void addChecks(ArrayRef<Check> Checks, Edits &Changes);
  std::string test(const Check &C, unsigned From);
  std::string testRoots(const RootTest &Test, unsigned At) const;
  std::string slowCopy(ArrayRef<Check> Checks, Edits &Changes);
  void split(unsigned At, Edits &Changes) const;

  const Module &M;
  const Function &F;
  const FunctionFlow &Body;
  Reporter &Reports;
  bool Recover;
  bool IsSilent;
  /// The reports, which go after the body and out of its way.
  std::string Cold;
  unsigned Labels = 0;
};
} // namespace

/// The point of the slow copy ahead of the statement with the given index.
static std::string slowLabel(unsigned At) {
  return "$L__cuplumb_slow" + std::to_string(At);
}

/// Checks a site from a point ahead of statement From.
std::string Emitter::test(const Check &C, unsigned From) {
  auto [At, A] = Body.Accesses[C.Site];
  const Statement &S = M.Statements[At];
  unsigned Bits = M.Names.registerBits(A.Operand.Base, At);
  std::string Base = A.Operand.Base.str();
  std::string Early = Bits ? computeEarly(M, From, At, Base) : "";
  A.Operand.Base = Base;
  // An offset that keeps the remainder is left to the report.
  uint64_t Offset = integerOf(A.Operand.Offset).value_or(1);
  if (Offset % A.Need.Alignment == 0)
    A.Operand.Offset = {};
  else
    Offset = 0;

  unsigned Label = Labels++;
  bool GoOn = Recover && A.Need.Splittable;
  std::string Report;
  if (Offset != 0)
    Report = formatv("\tadd.s64 {0}, {0}, {1};\n", OperandRegister,
                     static_cast<int64_t>(Offset));
  if (Bits == 32)
    Report += formatv("\tand.b64 {0}, {0}, 0xffffffff;\n", OperandRegister);
  Report += Reports.report(F, At, A.Need, reactionOf(GoOn, IsSilent));

  std::string Text =
      "{\n\t.reg .b32 cuplumb_low; .reg .pred cuplumb_fails;\n" + Early +
      probe(S, A, OperandRegister,
            [&](StringRef Name) {
              return Name == Base ? Bits : M.Names.registerBits(Name, At);
            }) +
      formatv("\tcvt.u32.u64 cuplumb_low, {0};\n", OperandRegister).str() +
      remainder("cuplumb_low", "cuplumb_low", A.Need.Alignment) +
      "\tsetp.ne.u32 cuplumb_fails, cuplumb_low, 0;\n";
  if (GoOn)
    return Text + formatv("\t@!cuplumb_fails bra $L__cuplumb{0};\n{1}"
                          "$L__cuplumb{0}:\n\t}\n\t",
                          Label, Report)
                      .str();
  Cold += formatv("$L__cuplumb{0}:\n{1}", Label, Report);
  return Text +
         formatv("\t@cuplumb_fails bra $L__cuplumb{0};\n\t}\n\t", Label).str();
}

void Emitter::split(unsigned At, Edits &Changes) const {
  const Statement &S = M.Statements[At];
  Changes.replace(S.Text, splitIfMisaligned(S, [&](StringRef Name) {
                    return M.Names.registerBits(Name, At);
                  }));
}

void Emitter::addChecks(ArrayRef<Check> Checks, Edits &Changes) {
  DenseSet<unsigned> Split;
  for (const Check &C : Checks) {
    const auto &Block = Body.Blocks.Extents[Body.Graph.Sites[C.Site].Block];
    unsigned From = C.BeforeLoop ? Block.Begin : Body.Accesses[C.At].first;
    Changes.insertBefore(M.Statements[C.BeforeLoop ? Block.WayIn : From].Text,
                         test(C, From));
    auto [At, A] = Body.Accesses[C.Site];
    if (Recover && A.Need.Splittable && Split.insert(At).second)
      split(At, Changes);
  }
}

std::string Emitter::testRoots(const RootTest &Test, unsigned At) const {
  std::string Text;
  raw_string_ostream OS(Text);
  OS << "{\n\t.reg .b32 cuplumb_low, cuplumb_any; .reg .pred cuplumb_fails;\n"
        "\tmov.b32 cuplumb_any, 0;\n";
  for (auto [Node, Bits] : Test) {
    const Root &R = Body.Roots.at(Node);
    if (R.Bits != 0)
      OS << formatv("\tld.param.u{0} cuplumb_low, [{1}+{2}];\n", R.Bits, R.Name,
                    R.Offset);
    else if (R.Name.starts_with("%ntid"))
      OS << formatv("\tmov.u32 cuplumb_low, {0};\n", R.Name);
    else
      OS << formatv("\tmov.u64 {0}, {1};\n\tcvt.u32.u64 cuplumb_low, {0};\n",
                    OperandRegister, R.Name);
    OS << remainder("cuplumb_low", "cuplumb_low", 1U << Bits)
       << "\tor.b32 cuplumb_any, cuplumb_any, cuplumb_low;\n";
  }
  OS << "\tsetp.ne.u32 cuplumb_fails, cuplumb_any, 0;\n"
     << "\t@cuplumb_fails bra " << slowLabel(At) << ";\n\t}\n\t";
  return Text;
}

static bool declaresNames(const Statement &S) {
  return S.Is == Statement::Directive &&
         !is_contained({".loc", ".pragma", ".callprototype", ".calltargets"},
                       S.Name);
}

/// The copy has labels of its own, and shares the registers and variables.
std::string Emitter::slowCopy(ArrayRef<Check> Checks, Edits &Changes) {
  addChecks(Checks, Changes);
  for (unsigned At : F.body()) {
    const Statement &S = M.Statements[At];
    bool NamesLabels = S.Is == Statement::Label || S.is("bra") || S.is("brx") ||
                       S.is("call") || S.Name == ".branchtargets";
    if (NamesLabels) {
      for (StringRef Token : tokensOf(S.Text))
        if (auto D = M.Names.lookup(Token, At);
            D && D->Is == Declaration::Label)
          Changes.insertAfter(Token, "_slow");
    } else if (M.Names.depthOf(At) == 1 && declaresNames(S)) {
      Changes.replace(S.Text, "");
    }
  }
  const char *Begin = M.Statements[F.Header + 1].Text.end();
  StringRef Inside(Begin, M.Statements[F.End].Text.begin() - Begin);
  return Changes.applyTo(Inside);
}

void Emitter::emit(const Plan &P, Edits &Changes) {
  Changes.insertAfter(M.Statements[F.Header + 1].Text,
                      ("\n\t.reg .b64 " + OperandRegister + ";").str());
  std::string Return = Body.Blocks.FallsOffEnd ? "\tret;\n" : "";
  std::string Tail = Return;
  if (P.Test.empty()) {
    addChecks(P.Checks, Changes);
  } else {
    unsigned Entry = P.EntrySite ? Body.Accesses[*P.EntrySite].first
                                 : Body.Blocks.Extents.front().WayOut;
    // No branch can lead into inline assembly's braces.
    if (M.Names.depthOf(Entry) != 1)
      Entry = Body.Blocks.Start;
    std::map<unsigned, RootTest> ByPlace;
    for (auto [Root, Bits] : P.Test) {
      const Node &N = Body.Graph.Nodes[Root];
      ByPlace[N.AtEntry ? Entry : Body.Blocks.Extents[N.Block].WayOut][Root] =
          Bits;
    }
    Edits Slow;
    for (const auto &[At, Test] : ByPlace) {
      Changes.insertBefore(M.Statements[At].Text, testRoots(Test, At));
      Slow.insertBefore(M.Statements[At].Text, slowLabel(At) + ":\n\t");
    }
    addChecks(P.FastChecks, Changes);
    Tail += slowCopy(P.Checks, Slow) + Return;
  }
  Changes.insertBefore(M.Statements[F.End].Text, Tail + Cold);
}

bool isInstrumented(StringRef Text) { return Text.contains("__cuplumb_"); }

Expected<Rewritten> rewrite(StringRef Text, bool Recover, bool WholeProgram) {
  Expected<Module> M = Module::parse(Text);
  if (!M)
    return M.takeError();
  Rewritten Result{Text.str(), M->Target.str()};
  if (isInstrumented(Text))
    return Result;

  std::vector<std::tuple<const Function &, FunctionFlow, Plan>> Planned;
  StringSet<> Checked;
  for (const Function &F : M->Functions) {
    if (!F.hasBody())
      continue;
    Expected<FunctionFlow> Body = FunctionFlow::of(*M, F);
    if (!Body)
      return Body.takeError();
    Plan P = makePlan(Body->Graph, Recover);
    Result.Stats += P.Stats;
    if (!P.Checks.empty())
      Checked.insert(F.Name);
    Planned.emplace_back(F, std::move(*Body), std::move(P));
  }

  Edits Changes;
  Reporter Reports(*M);
  Reports.passCallers(Checked, WholeProgram, Changes);
  for (bool Kernels : {false, true}) {
    for (const auto &[F, Body, P] : Planned) {
      if (F.IsKernel != Kernels)
        continue;
      if (F.IsKernel && Reports.mustAnnounce(F))
        Changes.insertBefore(M->Statements[Body.Blocks.Start].Text,
                             Reports.announce(F));
      if (P.Checks.empty())
        continue;
      bool IsSilent = !Recover && Reports.mustBeSilent(F);
      Result.HasSilentKernel |= IsSilent;
      Emitter(*M, F, Body, Reports, Recover, IsSilent).emit(P, Changes);
    }
  }
  Reports.finish(Changes);
  Result.Text = Changes.applyTo(Text);
  return Result;
}

} // namespace cuplumb::instrument::ptx
