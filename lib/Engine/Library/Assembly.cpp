// Inline PTX. A branch or a predicate narrows the test under which the steps
// run; one that is not followed leaves their accesses uncertain.

#include "cuplumb/Engine/Library.h"
#include "llvm/ADT/SmallBitVector.h"

using namespace llvm;
using cuplumb::model::AsmOperand;
using cuplumb::model::AsmStep;

namespace cuplumb::analysis {
namespace {

class AsmRunner {
public:
  AsmRunner(Execution &Run, const model::AsmProgram &Program,
            ArrayRef<Value> Operands, const Site *At)
      : Run(Run), Make(Run.Make), Program(Program), At(At), Registers(Operands),
        Followed(Program.Registers), Active(Make.constant(1)) {
    Registers.resize(Program.Registers);
  }

  void run(MutableArrayRef<Value> Operands);

private:
  Value valueOf(AsmOperand Operand);
  Value compute(const AsmStep &S);
  void access(const model::AsmAccess &A, const Term *Runs);
  void perform(const AsmStep &S);
  void lose(Value V);
  /// These take and give null for a test that is not known.
  const Term *negation(const Term *A) { return A ? Make.isZero(A) : nullptr; }
  const Term *both(const Term *A, const Term *B);
  const Term *either(const Term *A, const Term *B) {
    return negation(both(negation(A), negation(B)));
  }

  Execution &Run;
  Terms &Make;
  const model::AsmProgram &Program;
  const Site *At;
  SmallVector<Value, 16> Registers;
  SmallBitVector Followed;
  bool HasUnknownAddress = false;
  /// When the next step is reached, and when each label ahead is jumped to.
  const Term *Active;
  SmallDenseMap<unsigned, const Term *, 2> Pending;
};

} // namespace

const Term *AsmRunner::both(const Term *A, const Term *B) {
  const Term *Never = Make.constant(0);
  if (A == Never || B == Never)
    return Never;
  return A && B ? Make.select(A, B, Never) : nullptr;
}

Value AsmRunner::valueOf(AsmOperand Operand) {
  switch (Operand.Is) {
  case AsmOperand::Constant:
    return Run.constant(Operand.Number);
  case AsmOperand::Register:
    Followed.set(Operand.Number);
    return Registers[Operand.Number];
  case AsmOperand::LaneIndex:
    return {Run.laneIndex()};
  default:
    return {};
  }
}

void AsmRunner::lose(Value V) {
  if (!V.isAddress())
    return;
  Run.Mem.Lost.push_back(V);
  Run.Mem.forget(V);
}

Value AsmRunner::compute(const AsmStep &S) {
  using enum ir::Operator;
  static constexpr ir::Operator Operators[] = {
      Add,   Subtract, Multiply, ShiftLeft, ShiftRight,  And,           Or, Xor,
      Equal, NotEqual, Less,     Greater,   LessOrEqual, GreaterOrEqual};
  static_assert(std::size(Operators) == AsmStep::Select - AsmStep::Add);
  SmallVector<Value, 3> In;
  for (AsmOperand Each : S.Inputs)
    In.push_back(valueOf(Each));
  if (S.Is == AsmStep::Move)
    return In[0];
  if (S.Is == AsmStep::Other || is_contained(In, Value())) {
    for (Value Each : In)
      lose(Each);
    return {};
  }
  if (S.Is == AsmStep::Select)
    return Run.Mem.choose(Make.truth(In[2].Number), In[0], In[1]);
  const Type Ty{
      .Is = Type::Integer, .Size = S.IsWide ? 8 : 4, .IsSigned = S.IsSigned};
  for (Value &Each : In)
    Each.Number = Run.convert(Each.Number, &Ty);
  return Run.arithmetic(Operators[S.Is - AsmStep::Add], In[0], &Ty, In[1], &Ty,
                        &Ty, At);
}

void AsmRunner::access(const model::AsmAccess &A, const Term *Runs) {
  Value Subject = valueOf(A.Subject);
  HasUnknownAddress |= A.IsAddress && !Subject;
  if (!Subject)
    Subject = {Run.Mem.fresh(0, Loss::Assembly)};
  const Term *Counts = Runs ? Runs : Make.constant(1);
  if (A.Lanes < ThreadsInAWarp)
    Counts = both(Counts, Make.less(Run.laneIndex(), Make.constant(A.Lanes)));
  // The test ends with the access, and leaves nothing on the path.
  State Before = Run.Mem.Now;
  Run.fork(Counts, At);
  Run.require(!A.IsAddress ? Event::Length
              : A.Writes   ? Event::Write
                           : Event::Read,
              A.IsAddress ? Subject : Value{Subject.Number},
              Run.numberOf(valueOf(A.Alignment))->constant().value_or(1),
              A.Instruction, At, /*IsUncertain=*/!Runs);
  Run.Mem.Now = std::move(Before);
  if (A.IsAddress && A.Writes)
    Run.Mem.forget(Subject);
}

void AsmRunner::perform(const AsmStep &S) {
  const Term *Guard = Make.constant(1);
  if (S.Guard) {
    Value Predicate = valueOf(*S.Guard);
    Guard = Predicate ? Make.truth(Predicate.Number) : nullptr;
    Guard = S.GuardIsNegated ? negation(Guard) : Guard;
  }
  const Term *Runs = both(Active, Guard);
  switch (S.Is) {
  case AsmStep::LoopHead:
    for (const AsmStep &Each : Program.Steps)
      for (unsigned Written : Each.Results)
        lose(std::exchange(Registers[Written], {}));
    [[fallthrough]];
  case AsmStep::Label:
    Active = either(Active, Pending.lookup_or(*S.Target, Make.constant(0)));
    return;
  case AsmStep::Branch:
    if (S.Target)
      Pending[*S.Target] =
          either(Runs, Pending.lookup_or(*S.Target, Make.constant(0)));
    Active = both(Active, negation(Guard));
    return;
  case AsmStep::Trap:
    if (Runs) {
      State Passes = Run.fork(Runs, At);
      Run.stop();
      Run.Mem.Now = std::move(Passes);
    }
    return;
  default:
    break;
  }
  for (const model::AsmAccess &A : S.Accesses)
    access(A, Runs);
  if (S.Synchronizes)
    Run.synchronize();
  Value Result = compute(S);
  for (unsigned Written : S.Results) {
    Value &Held = Registers[Written];
    if (Runs && Runs->equals(1))
      Held = Result;
    else
      Held =
          Runs && Result && Held ? Run.Mem.choose(Runs, Result, Held) : Value();
  }
}

void AsmRunner::run(MutableArrayRef<Value> Operands) {
  for (const AsmStep &S : Program.Steps)
    perform(S);
  for (auto [Index, Operand] : enumerate(Operands)) {
    bool IsUnused = !Followed[Index] && Operand == Registers[Index];
    if (IsUnused || HasUnknownAddress)
      lose(Operand);
    // Text that names no operand may be a part of a longer sequence.
    Operand = IsUnused ? Value() : Registers[Index];
  }
}

void Library::runAssembly(StringRef Text, MutableArrayRef<Value> Operands,
                          const Site *At) {
  ++Run.Impurities;
  AsmRunner(Run, Caller.meaningOf(Text, Operands.size()), Operands, At)
      .run(Operands);
}

} // namespace cuplumb::analysis
