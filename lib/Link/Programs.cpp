// Which definition a name leads to, where a project holds several programs.

#include "CallGraph.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cuplumb::analysis {

static size_t sharedFolders(StringRef A, StringRef B) {
  return A.take_front(mismatch(A, B).first - A.begin()).count('/');
}

/// No program has two mains, and the files of one lie near each other.
std::optional<size_t> CallGraph::choose(unsigned Unit,
                                        ArrayRef<unsigned> Candidates) const {
  std::optional<size_t> Best;
  size_t Nearest = 0;
  bool IsTied = false;
  for (auto [Index, Other] : enumerate(Candidates)) {
    if (Other == Unit)
      return Index;
    if (Facts[Unit].HasMain && Facts[Other].HasMain)
      continue;
    size_t Nearness = sharedFolders(Units[Unit].File, Units[Other].File);
    if (!Best || Nearness > Nearest)
      std::tie(Best, Nearest, IsTied) = std::tuple(Index, Nearness, false);
    else if (Nearness == Nearest &&
             Units[Other].File != Units[Candidates[*Best]].File)
      IsTied = true;
  }
  return IsTied ? std::nullopt : Best;
}

void CallGraph::resolveFunctions() {
  DenseMap<Hash, SmallVector<NodeId, 1>> Definitions;
  for (const Node &Each : Nodes)
    for (const ir::Reference &R : Each.Entry->References)
      if (R.Index == Function::Undefined)
        Definitions.try_emplace(R.Symbol);
  for (auto [N, Each] : enumerate(Nodes)) {
    if (auto Wanted = Definitions.find(Each.Entry->Symbol);
        Wanted != Definitions.end())
      Wanted->second.push_back(N);
    if (Each.Entry->Links == ir::Linkage::External)
      Defined.insert(Each.Entry->Symbol);
  }

  for (const Node &Each : Nodes) {
    Module &From = Modules[Each.Module];
    for (const ir::Reference &R : Each.Entry->References) {
      if (R.Index != Function::Undefined ||
          !From.Imports.try_emplace(R.Symbol, Nowhere).second)
        continue;
      bool WantsDevice = R.IsOnDevice || !From.Listing.HasHostCode;
      SmallVector<NodeId> Candidates;
      SmallVector<unsigned> Owners;
      for (NodeId N : Definitions[R.Symbol]) {
        const Module &To = Modules[Nodes[N].Module];
        if ((WantsDevice ? To.Listing.HasDeviceCode : To.Listing.HasHostCode) &&
            (To.Unit == From.Unit ||
             Nodes[N].Entry->Links != ir::Linkage::Internal)) {
          Candidates.push_back(N);
          Owners.push_back(To.Unit);
        }
      }
      std::optional<size_t> Chosen = choose(From.Unit, Owners);
      // The copies of an inline definition are all the same.
      if (!Chosen && !Candidates.empty() &&
          Nodes[Candidates[0]].Entry->Links == ir::Linkage::Inline &&
          all_of(Candidates, [&](NodeId N) {
            return Nodes[N].Entry->Id == Nodes[Candidates[0]].Entry->Id;
          }))
        Chosen = 0;
      Facts[From.Unit].LacksDefinition |= !Chosen && !R.IsModelled;
      if (Chosen) {
        From.Imports[R.Symbol] = Candidates[*Chosen];
        Facts[From.Unit].Uses.insert(Owners[*Chosen]);
        continue;
      }
      for (NodeId N : Candidates)
        Nodes[N].IsAmbiguous |=
            !Facts[From.Unit].HasMain || !Facts[unitOf(N)].HasMain;
    }
  }
}

void CallGraph::resolveVariables() {
  DenseMap<Hash, std::pair<SmallVector<unsigned, 1>, SmallVector<Hash, 1>>>
      Definitions;
  for (const Module &Each : Modules) {
    for (const ir::IndexedField &Field : Each.Listing.Fields) {
      if (Field.Symbol && Field.Key) {
        Definitions[Field.Symbol].first.push_back(Each.Unit);
        Definitions[Field.Symbol].second.push_back(Field.Key);
      }
    }
  }
  for (Module &Each : Modules) {
    for (const ir::IndexedField &Field : Each.Listing.Fields) {
      if (Field.Key)
        continue;
      const auto &[Owners, Keys] = Definitions[Field.Symbol];
      std::optional<size_t> Chosen = choose(Each.Unit, Owners);
      Facts[Each.Unit].LacksDefinition |= !Chosen;
      if (!Chosen)
        continue;
      Each.Variables[Field.Symbol] = Keys[*Chosen];
      Each.Digest = ir::combine(Each.Digest, Keys[*Chosen]);
      Facts[Each.Unit].Uses.insert(Owners[*Chosen]);
    }
  }
}

void CallGraph::findPrograms() {
  for (unsigned Main = 0; Main < Facts.size(); ++Main) {
    if (!Facts[Main].HasMain)
      continue;
    SmallSetVector<unsigned, 8> Members;
    Members.insert(Main);
    bool IsWhole = true;
    for (size_t I = 0; I < Members.size(); ++I) {
      UnitFacts &Member = Facts[Members[I]];
      Member.Programs.push_back(Main);
      IsWhole &= !Member.LacksDefinition && !Units[Members[I]].HasErrors;
      for (unsigned Used : Member.Uses)
        if (!Facts[Used].HasMain)
          Members.insert(Used);
    }
    Facts[Main].IsWholeProgram = IsWhole;
  }
}

bool CallGraph::belongTogether(unsigned A, unsigned B) const {
  ArrayRef<unsigned> Mine = Facts[A].Programs, Theirs = Facts[B].Programs;
  if (Mine.size() > Theirs.size())
    std::swap(Mine, Theirs);
  return Mine.empty() || any_of(Mine, [&](unsigned Main) {
           return binary_search(Theirs, Main);
         });
}

Hash CallGraph::programsOf(unsigned Unit) const {
  Hash Result = 0;
  for (unsigned Main : Facts[Unit].Programs)
    Result = ir::combine(Result, Main);
  return Result;
}

bool CallGraph::isInWholeProgram(unsigned Unit) const {
  return any_of(Facts[Unit].Programs,
                [&](unsigned Main) { return Facts[Main].IsWholeProgram; });
}

} // namespace cuplumb::analysis
