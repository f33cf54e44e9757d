// Inline PTX.

#include "cuplumb/Engine/Library.h"
#include "cuplumb/Models/InlinePTX.h"

using namespace llvm;

namespace cuplumb::analysis {

Value Library::runAssembly(StringRef Text, ArrayRef<Value> Operands,
                           size_t Outputs, const Site *At) {
  auto Operand = [&](unsigned I) {
    return I < Operands.size() ? Operands[I] : Value();
  };
  ++Run.Impurities;
  const model::AsmMeaning &Meaning = Caller.meaningOf(Text);
  State Skipped = Meaning.Enabler
                      ? Run.fork(Run.numberOf(Operand(*Meaning.Enabler)), At)
                      : State();
  bool IsTraced = !Meaning.Accesses.empty() || Meaning.ConvertsAddress;
  for (const model::AsmAccess &A : Meaning.Accesses) {
    Value Address = A.Operand ? Operand(*A.Operand) : Value();
    IsTraced &= bool(Address);
    if (!Address)
      Address = {Mem.fresh(0, Loss::Assembly)};
    Address.Number = Make.add(Address.Number, A.Offset);
    unsigned Alignment =
        A.AlignmentOperand
            ? Run.numberOf(Operand(*A.AlignmentOperand))->constant().value_or(1)
            : A.Alignment;
    Run.require(A.Writes ? Event::Write : Event::Read, Address, Alignment,
                A.Instruction, At, Meaning.IsPredicated && !Meaning.Enabler);
    if (A.Writes)
      Mem.forget(Address);
  }
  Mem.join(std::move(Skipped));

  if (!IsTraced) {
    for (Value V : Operands) {
      if (V.isAddress()) {
        Mem.Lost.push_back(V);
        Mem.forget(V);
      }
    }
  }
  if (Meaning.Synchronizes)
    synchronize();
  if (Meaning.Traps)
    Run.stop();
  if (Outputs == 1 && Meaning.ConvertsAddress && Meaning.Accesses.empty())
    return Operand(1);
  return Outputs == 1 && Meaning.ReadsLaneIndex ? laneIndex() : Value();
}

} // namespace cuplumb::analysis
