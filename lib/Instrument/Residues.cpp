#include "cuplumb/Instrument/Residues.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace cuplumb::instrument {

// Past these limits a value stands for itself, which costs a check at most.
static constexpr unsigned MaxDepth = 200;
static constexpr unsigned MaxTerms = 8;
static constexpr unsigned MaxDemandSteps = 300;

static uint32_t lowMask(unsigned Bits) { return (1U << Bits) - 1; }
static Residue itself(NodeId Value) { return {0, {{Value, 1}}}; }

Residues::Residues(const std::vector<Node> &Nodes)
    : Nodes(Nodes), Known(Nodes.size()) {
  solveKnownBits();
}

std::optional<KnownBits> Residues::transfer(const Node &N) const {
  if (N.Op == Node::Merge) {
    std::optional<KnownBits> Common;
    for (NodeId Operand : N.Operands)
      if (const auto &Bits = Known[Operand])
        Common = Common ? Common->intersectWith(*Bits) : *Bits;
    return Common;
  }
  if (any_of(N.Operands, [&](NodeId Operand) { return !Known[Operand]; }))
    return std::nullopt;

  auto Operand = [&](unsigned Index) { return *Known[N.Operands[Index]]; };
  KnownBits Result(ModelledBits);
  switch (N.Op) {
  case Node::Opaque:
    Result.Zero.setLowBits(
        std::min<unsigned>(countr_zero(N.Immediate), ModelledBits));
    return Result;
  case Node::Constant:
    return KnownBits::makeConstant(
        APInt(ModelledBits, N.Immediate & lowMask(ModelledBits)));
  case Node::Add:
    return KnownBits::add(Operand(0), Operand(1));
  case Node::Sub:
    return KnownBits::sub(Operand(0), Operand(1));
  case Node::Mul:
    return KnownBits::mul(Operand(0), Operand(1));
  case Node::ShiftLeft:
    Result.Zero.setLowBits(Operand(0).countMinTrailingZeros());
    return Result;
  case Node::ShiftRight:
    Result = Operand(0);
    Result >>= std::min<uint64_t>(N.Immediate, ModelledBits);
    return Result;
  case Node::And:
    return Operand(0) & Operand(1);
  case Node::Or:
    return Operand(0) | Operand(1);
  case Node::Xor:
    return Operand(0) ^ Operand(1);
  case Node::Copy:
  case Node::Merge:
    return Operand(0);
  }
  llvm_unreachable("unknown kind of node");
}

/// Starts from the optimistic end, so that a loop keeps what its step keeps.
void Residues::solveKnownBits() {
  std::vector<SmallVector<NodeId, 2>> Users(Nodes.size());
  SetVector<NodeId> Work;
  for (auto [Id, N] : enumerate(Nodes)) {
    for (NodeId Operand : N.Operands)
      Users[Operand].push_back(Id);
    if (N.Operands.empty())
      Work.insert(Id);
  }
  while (!Work.empty()) {
    NodeId Id = Work.pop_back_val();
    std::optional<KnownBits> Bits = transfer(Nodes[Id]);
    if (Bits && Known[Id])
      Bits = Bits->intersectWith(*Known[Id]);
    if (Bits == Known[Id])
      continue;
    Known[Id] = Bits;
    Work.insert_range(Users[Id]);
  }
  for (std::optional<KnownBits> &Bits : Known)
    if (!Bits)
      Bits.emplace(ModelledBits);
}

std::optional<uint32_t> Residues::knownLow(NodeId Value, unsigned Bits) const {
  const KnownBits &K = *Known[Value];
  if ((K.Zero | K.One).countr_one() < Bits)
    return std::nullopt;
  return K.One.getZExtValue() & lowMask(Bits);
}

void Residues::addScaled(Residue &Sum, NodeId Value, uint32_t Factor,
                         unsigned Bits) {
  uint32_t Mask = lowMask(Bits);
  if ((Factor & Mask) == 0)
    return;
  Residue Part = of(Value, Bits - countr_zero(Factor));
  Sum.Constant = (Sum.Constant + Part.Constant * Factor) & Mask;
  for (auto [Term, Coefficient] : Part.Terms) {
    auto *At = lower_bound(Sum.Terms, std::pair(Term, 0U));
    if (At == Sum.Terms.end() || At->first != Term)
      At = Sum.Terms.insert(At, {Term, 0});
    At->second = (At->second + Coefficient * Factor) & Mask;
    if (At->second == 0)
      Sum.Terms.erase(At);
  }
}

Residue Residues::of(NodeId Value, unsigned Bits) {
  if (std::optional<uint32_t> Low = knownLow(Value, Bits))
    return {*Low};
  if (Depth == MaxDepth)
    return itself(Value);
  SaveAndRestore Deeper(Depth, Depth + 1);

  Residue Result;
  if (auto Entry = Cache.find({Value, Bits}); Entry == Cache.end()) {
    // Every cycle holds a merge, which stands for itself until it is solved.
    if (Nodes[Value].Op == Node::Merge)
      Cache[{Value, Bits}] = itself(Value);
    Result = compute(Value, Bits);
    if (Result.Terms.size() > MaxTerms)
      Result = itself(Value);
  } else {
    Residue Earlier = std::exchange(Entry->second, itself(Value));
    if (Earlier == itself(Value))
      return Earlier;
    // Merges among its terms may have been solved since.
    Result.Constant = Earlier.Constant;
    for (auto [Term, Coefficient] : Earlier.Terms)
      addScaled(Result, Term, Coefficient, Bits);
  }
  return Cache[{Value, Bits}] = Result;
}

Residue Residues::compute(NodeId Value, unsigned Bits) {
  const Node &N = Nodes[Value];
  Residue Sum;
  switch (N.Op) {
  case Node::Copy:
    return of(N.Operands[0], Bits);
  case Node::Add:
  case Node::Sub:
    addScaled(Sum, N.Operands[0], 1, Bits);
    addScaled(Sum, N.Operands[1], N.Op == Node::Add ? 1 : ~0U, Bits);
    return Sum;
  case Node::Mul:
    for (unsigned Side : {0, 1})
      if (std::optional<uint32_t> Factor = knownLow(N.Operands[Side], Bits)) {
        addScaled(Sum, N.Operands[1 - Side], *Factor, Bits);
        return Sum;
      }
    return itself(Value);
  case Node::And:
  case Node::Or:
  case Node::Xor:
    return ofBitwise(Value, Bits);
  case Node::Merge:
    return ofMerge(Value, Bits);
  default:
    return itself(Value);
  }
}

Residue Residues::ofBitwise(NodeId Value, unsigned Bits) {
  const Node &N = Nodes[Value];
  if (N.Op == Node::And) {
    for (unsigned Side : {0, 1})
      if (knownLow(N.Operands[Side], Bits) == lowMask(Bits))
        return of(N.Operands[1 - Side], Bits);
    return itself(Value);
  }
  // Without a bit in common, these are additions.
  APInt ZeroInEither = Known[N.Operands[0]]->Zero | Known[N.Operands[1]]->Zero;
  if (ZeroInEither.countr_one() < Bits)
    return itself(Value);
  Residue Sum;
  for (NodeId Operand : N.Operands)
    addScaled(Sum, Operand, 1, Bits);
  return Sum;
}

/// A pointer that moves in whole steps keeps the residue that it starts with.
Residue Residues::ofMerge(NodeId Value, unsigned Bits) {
  std::optional<Residue> Common;
  for (NodeId Operand : Nodes[Value].Operands) {
    Residue Incoming = of(Operand, Bits);
    if (Incoming == itself(Value))
      continue;
    if (Common && *Common != Incoming)
      return itself(Value);
    Common = Incoming;
  }
  return Common.value_or(itself(Value));
}

struct Residues::Demand {
  RootTest Test;
  /// Merges taken to have this many zero bits, which closes loops by induction.
  std::map<NodeId, unsigned> Assumed;
  function_ref<bool(const Node &)> IsRoot;
  unsigned *Steps;
};

bool Residues::demand(NodeId Value, unsigned Bits, Demand &State) {
  Residue Sum = of(Value, Bits);
  return Sum.Constant == 0 && all_of(Sum.Terms, [&](auto Term) {
           return demandTerm(Term.first, Bits - countr_zero(Term.second),
                             State);
         });
}

bool Residues::demandTerm(NodeId Value, unsigned Bits, Demand &State) {
  const Node &N = Nodes[Value];
  if (++*State.Steps > MaxDemandSteps ||
      Known[Value]->countMaxTrailingZeros() < Bits)
    return false;
  if (State.IsRoot(N)) {
    State.Test[Value] = std::max(State.Test[Value], Bits);
    return true;
  }
  auto Demanded = [&](NodeId Operand) { return demand(Operand, Bits, State); };
  switch (N.Op) {
  case Node::Merge:
    if (State.Assumed[Value] >= Bits)
      return true;
    State.Assumed[Value] = Bits;
    return all_of(N.Operands, Demanded);
  case Node::ShiftLeft:
  case Node::Or:
  case Node::Xor:
    return all_of(N.Operands, Demanded);
  case Node::Mul:
  case Node::And:
    // Either operand will do. A stride is usually written last.
    for (unsigned Side : {1, 0}) {
      unsigned Given =
          N.Op == Node::Mul
              ? Known[N.Operands[1 - Side]]->countMinTrailingZeros()
              : 0;
      Demand Attempt = State;
      if (demand(N.Operands[Side], Bits - std::min(Given, Bits), Attempt)) {
        State = std::move(Attempt);
        return true;
      }
    }
    return false;
  default:
    return false;
  }
}

std::optional<RootTest>
Residues::rootTestFor(NodeId Value, unsigned Bits,
                      function_ref<bool(const Node &)> IsRoot) {
  unsigned Steps = 0;
  Demand State{.IsRoot = IsRoot, .Steps = &Steps};
  if (!demand(Value, Bits, State))
    return std::nullopt;
  return std::move(State.Test);
}

} // namespace cuplumb::instrument
