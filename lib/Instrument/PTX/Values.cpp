#include "cuplumb/Instrument/PTX/Values.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace cuplumb::instrument::ptx {

static constexpr unsigned Unreachable = ~0U;

Values::Values(const Module &M, const Function &F, const Body &Blocks,
               Flow &Graph)
    : M(M), F(F), Blocks(Blocks), Graph(Graph), Tree(Blocks.Blocks),
      BlockOf(F.End + 1 - F.Header, Unreachable) {
  for (auto [Index, Extent] : enumerate(Blocks.Extents))
    for (unsigned At : seq(Extent.Begin, Extent.End))
      BlockOf[At - F.Header] = Index;
  for (unsigned At : F.body())
    if (blockOf(At) != Unreachable)
      for (StringRef Name : M.Statements[At].destinations())
        if (std::optional<Declaration> D = M.Names.lookup(Name, At))
          Writes[{D->Scope, Name}].push_back(At);
}

NodeId Values::nodeFor(Version V) {
  auto [Entry, IsNew] =
      Versions.try_emplace({V.Of, V.Place, V.OnEntry}, Graph.Nodes.size());
  if (IsNew)
    Undescribed.emplace_back(Graph.add({}), V);
  return Entry->second;
}

NodeId Values::nodeFor(Root R, uint64_t Alignment) {
  auto [Entry, IsNew] = Roots.try_emplace(R, Graph.Nodes.size());
  if (IsNew)
    Graph.add({.Immediate = Alignment, .AtEntry = true});
  return Entry->second;
}

NodeId Values::reaching(Register R, unsigned Block, unsigned At) {
  auto Found = Writes.find(R);
  if (Found == Writes.end())
    return nodeFor(Version{R, 0, true});
  ArrayRef<unsigned> Places = Found->second;
  // Most registers are written once.
  if (unsigned Home = blockOf(Places.front());
      Places.size() == 1 && Home != Block && Tree.dominates(Home, Block))
    return nodeFor(Version{R, Places.front(), false});
  while (true) {
    const unsigned *Later = lower_bound(Places, At);
    if (Later != Places.begin() && Later[-1] >= Blocks.Extents[Block].Begin)
      return nodeFor(Version{R, Later[-1], false});
    if (Blocks.Blocks[Block].Predecessors.size() != 1)
      return nodeFor(Version{R, Block, true});
    Block = Blocks.Blocks[Block].Predecessors.front();
    At = Blocks.Extents[Block].End;
  }
}

NodeId Values::read(StringRef Operand, unsigned At) {
  if (std::optional<uint64_t> Literal = integerOf(Operand))
    return Graph.constant(*Literal);
  if (is_contained({"%ntid.x", "%ntid.y", "%ntid.z"}, Operand))
    return nodeFor(Root{Operand}, 1);
  std::optional<Declaration> D = M.Names.lookup(Operand, At);
  if (D && D->Is == Declaration::Register && D->Bits >= ModelledBits)
    return reaching({D->Scope, Operand}, blockOf(At), At);
  if (D && D->Is == Declaration::Variable && D->Statement < Blocks.Start)
    return nodeFor(Root{Operand}, D->Alignment);
  bool IsObject = D && D->Is != Declaration::Register;
  return Graph.add(
      {.Immediate = IsObject ? D->Alignment : 1, .Block = blockOf(At)});
}

/// Recognises a load from one of the function's own parameters.
std::optional<Root> Values::parameterRead(Register R, unsigned At) const {
  const Statement &S = M.Statements[At];
  bool IsLoad = S.is("ld") && (S.has("param") || S.has("param::entry")) &&
                S.Operands.size() == 2;
  std::optional<Address> From = addressOf(IsLoad ? S.Operands[1] : "");
  if (!From)
    return std::nullopt;

  // The fields of a struct are read through a register that holds its address.
  std::optional<Declaration> D = M.Names.lookup(From->Base, At);
  auto Found = D ? Writes.find({D->Scope, From->Base}) : Writes.end();
  if (Found != Writes.end() && Found->second.size() == 1) {
    const Statement &Move = M.Statements[Found->second.front()];
    if (!Move.is("mov") || Move.Operands.size() != 2 || !F.IsKernel)
      return std::nullopt;
    From->Base = Move.Operands[1];
    D = M.Names.lookup(From->Base, Found->second.front());
  }

  std::optional<uint64_t> Offset =
      From->Offset.empty() ? 0 : integerOf(From->Offset);
  unsigned Bits = elementBits(S);
  if (!D || D->Is != Declaration::Parameter || D->Statement != F.Header ||
      !Offset || Bits < ModelledBits)
    return std::nullopt;
  SmallVector<StringRef, 8> Tokens = tokensOf(S.Operands[0]);
  size_t Element = std::count(Tokens.begin(), find(Tokens, R.second), ",");
  return Root{From->Base, *Offset + Element * Bits / 8, std::min(Bits, 32U)};
}

bool Values::isLoadedPointer(Register R, unsigned At) const {
  const Statement &S = M.Statements[At];
  return S.is("ld") && elementBits(S) == 64 && S.Guard.empty() &&
         Writes.at(R).size() == 1 && M.Names.depthOf(At) == 1 &&
         M.Names.depthOf(Blocks.Extents[blockOf(At)].End - 1) == 1;
}

/// Whether the low bits of the result follow from those of the operands.
static bool isPlainInteger(const Statement &S) {
  return S.isPure() && S.Operands.size() >= 2 && isName(S.Operands.front()) &&
         !S.has("sat") && !S.has("hi") && !S.has("relu") && !S.has("pack") &&
         all_of(S.Modifiers, [](StringRef Word) {
           unsigned Bits = bitsOfType(Word);
           return Bits == 0 || (Bits >= ModelledBits && Word.size() == 3 &&
                                Word.front() != 'f');
         });
}

Node Values::describeArithmetic(unsigned At) {
  const Statement &S = M.Statements[At];
  if (!isPlainInteger(S))
    return {};
  size_t Count = S.Operands.size() - 1;
  auto Source = [&](unsigned Index) { return read(S.Operands[Index], At); };
  auto Make = [&](Node::Kind Op, NodeId A, NodeId B) {
    return Graph.add({Op, {A, B}, 1, blockOf(At)});
  };
  auto Literal = [&](unsigned Index) -> std::optional<uint64_t> {
    std::optional<uint64_t> Value = integerOf(S.Operands[Index]);
    return Value ? std::min<uint64_t>(*Value, ModelledBits) : Value;
  };

  if (Count == 1 && is_contained({"mov", "cvt", "cvta"}, S.Name))
    return {Node::Copy, {Source(1)}};
  if (Count == 1 && (S.Name == "neg" || S.Name == "not"))
    return {Node::Sub, {Graph.constant(S.Name == "neg" ? 0 : -1), Source(1)}};
  Node::Kind Binary = StringSwitch<Node::Kind>(S.Name)
                          .Case("add", Node::Add)
                          .Case("sub", Node::Sub)
                          .Case("mul", Node::Mul)
                          .Case("and", Node::And)
                          .Case("or", Node::Or)
                          .Case("xor", Node::Xor)
                          .Cases({"min", "max", "selp"}, Node::Merge)
                          .Default(Node::Opaque);
  if (Binary != Node::Opaque && Count == (S.Name == "selp" ? 3 : 2))
    return {Binary, {Source(1), Source(2)}};
  if (S.Name == "mad" && Count == 3)
    return {Node::Add, {Make(Node::Mul, Source(1), Source(2)), Source(3)}};
  if (S.Name == "shl" && Count == 2 && !Literal(2))
    return {Node::ShiftLeft, {Source(1)}};
  if (S.Name == "shl" && Count == 2)
    return {Node::Mul, {Source(1), Graph.constant(1ULL << *Literal(2))}};
  if (S.Name == "shr" && Count == 2 && Literal(2))
    return {Node::ShiftRight, {Source(1)}, *Literal(2)};
  if (S.Name == "bfi" && Count == 4 && Literal(3) && Literal(4)) {
    uint64_t Field = ((1ULL << *Literal(4)) - 1) << *Literal(3);
    NodeId Shifted =
        Make(Node::Mul, Source(1), Graph.constant(1ULL << *Literal(3)));
    return {Node::Or,
            {Make(Node::And, Shifted, Graph.constant(Field)),
             Make(Node::And, Source(2), Graph.constant(~Field))}};
  }
  return {};
}

Node Values::describe(Version V) {
  if (V.OnEntry) {
    Node N{.Op = V.Place == 0 ? Node::Opaque : Node::Merge, .Block = V.Place};
    for (unsigned From : Blocks.Blocks[V.Place].Predecessors)
      N.Operands.push_back(reaching(V.Of, From, Blocks.Extents[From].End));
    return N;
  }
  std::optional<Root> Parameter = parameterRead(V.Of, V.Place);
  Node N = Parameter ? Node{Node::Copy, {nodeFor(*Parameter, 1)}}
                     : describeArithmetic(V.Place);
  N.Block = blockOf(V.Place);
  N.IsLoadedPointer = !Parameter && isLoadedPointer(V.Of, V.Place);
  if (M.Statements[V.Place].Guard.empty())
    return N;
  return {Node::Merge,
          {Graph.add(N), reaching(V.Of, N.Block, V.Place)},
          1,
          N.Block};
}

std::map<NodeId, Root> Values::finish() {
  std::map<NodeId, Root> ByNode;
  while (!Undescribed.empty()) {
    auto [Id, V] = Undescribed.back();
    Undescribed.pop_back();
    Node N = describe(V);
    if (N.IsLoadedPointer)
      ByNode[Id] = {V.Of.second};
    Graph.Nodes[Id] = std::move(N);
  }
  for (auto [R, Id] : Roots)
    ByNode[Id] = R;
  return ByNode;
}

} // namespace cuplumb::instrument::ptx
