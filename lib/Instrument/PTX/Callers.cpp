// The part of the reporter that hands the user's line down to library
// functions.

#include "cuplumb/Instrument/PTX/Reporter.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cuplumb::instrument::ptx {

/// The compiler's own helpers have no lines at all.
static bool isInLibrary(const Module &M, const Function &F) {
  return all_of(F.body(), [&](unsigned At) {
    if (M.Statements[At].Is != Statement::Instruction)
      return true;
    Frame Outermost = M.chainOf(F, At).back();
    return Outermost.InLibrary || Outermost.Line == 0;
  });
}

/// The library functions whose callers are all direct calls in this module.
static StringSet<> changeableFunctions(const Module &M, bool WholeProgram) {
  StringSet<> Names;
  DenseSet<unsigned> Headers;
  for (const Function &F : M.Functions) {
    Headers.insert(F.Header);
    bool IsPrivate = WholeProgram || M.Statements[F.Header].Name == ".func";
    if (F.hasBody() && !F.IsKernel && IsPrivate && isInLibrary(M, F))
      Names.insert(F.Name);
  }
  for (auto [At, S] : enumerate(M.Statements))
    if (!Headers.contains(At) && !S.is("call") && S.Name != ".section")
      for (StringRef Token : tokensOf(S.Text))
        Names.erase(Token);
  return Names;
}

/// Adds Item to a list in parentheses, which is empty if there is none yet. It
/// would then go after Anchor.
static void appendToList(StringRef List, StringRef Anchor, StringRef Separator,
                         StringRef Item, Edits &Changes) {
  if (List.empty())
    Changes.insertAfter(Anchor, (Separator + "(" + Item + ")").str());
  else
    Changes.insertBefore(
        List.take_back(),
        (Twine(tokensOf(List).size() > 2 ? ", " : "") + Item).str());
}

void Reporter::addCallerParameter(const Function &F, Edits &Changes) const {
  StringRef Rest(F.Name.end(),
                 M.Statements[F.Header].Text.end() - F.Name.end());
  StringRef List;
  if (Lexer(Rest).next() == "(")
    List = Rest.take_front(Rest.find(')') + 1);
  appendToList(List, F.Name, "", ".param .b64 __cuplumb_caller", Changes);
}

void Reporter::addCallerArgument(const Function &In, unsigned At,
                                 Edits &Changes) {
  const Statement &Call = M.Statements[At];
  const StringRef *Callee = calleeOf(Call);
  Changes.insertBefore(
      Call.Text, formatv("{{ .reg .b64 cuplumb_caller; {0};\n\t",
                         TakesCaller.contains(In.Name)
                             ? "ld.param.u64 cuplumb_caller, [__cuplumb_caller]"
                             : "cvta.global.u64 cuplumb_caller, " +
                                   data(encodeCaller(M.chainOf(In, At)))));
  appendToList(Callee + 1 == Call.Operands.end() ? "" : Callee[1], *Callee,
               ", ", "cuplumb_caller", Changes);
  Changes.insertAfter(Call.Text, " }");
}

void Reporter::passCallers(const StringSet<> &Checked, bool WholeProgram,
                           Edits &Changes) {
  if (!M.IsDebug)
    return;
  StringMap<SmallVector<std::pair<const Function *, unsigned>>> Calls;
  for (const Function &F : M.Functions)
    for (unsigned At : F.body())
      if (const StringRef *Callee = calleeOf(M.Statements[At]))
        Calls[*Callee].emplace_back(&F, At);

  StringSet<> Changeable = changeableFunctions(M, WholeProgram);
  SmallVector<StringRef> Work(Checked.keys());
  while (!Work.empty()) {
    StringRef Name = Work.pop_back_val();
    if (Changeable.contains(Name) && TakesCaller.insert(Name).second)
      for (const Function *Caller : make_first_range(Calls[Name]))
        Work.push_back(Caller->Name);
  }

  for (const Function &F : M.Functions) {
    if (!TakesCaller.contains(F.Name))
      continue;
    addCallerParameter(F, Changes);
    for (auto [Caller, At] : std::exchange(Calls[F.Name], {}))
      addCallerArgument(*Caller, At, Changes);
  }
}

} // namespace cuplumb::instrument::ptx
