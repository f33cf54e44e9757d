// Nodes that give a value or a place.

#include "cuplumb/Engine/Evaluator.h"
#include "cuplumb/Engine/Library.h"

using cuplumb::ir::Op;

namespace cuplumb::analysis {

LValue Evaluator::locateMember(const Node &N) {
  LValue Base = locate(N[0]);
  const Decl &Field = *N.Named;
  Value Address = Run.addressOf(Base);
  Address.Number = Make.add(Run.numberOf(Address), Field.Offset);
  bool IsPacked =
      Field.Alignment < Field.Ty->Alignment && Field.Ty->Is != Type::Reference;
  return {Mem.withStep(Address,
                       {.Is = Step::Member,
                        .Widens = IsPacked && !Mem.In->isLibrary(),
                        .At = N.At,
                        .Named = &Field,
                        .Ty = Field.Ty,
                        .Start = Address.Number,
                        .Size = Field.Ty->Size ? Make.constant(Field.Ty->Size)
                                               : nullptr}),
          Base.Claimed, Base.ClaimedType};
}

LValue Evaluator::locateStatic(const Node &N) {
  const Decl &D = *N.Named;
  Object *O = Mem.staticVariable(D);
  Run.Impurities += !D.IsFixed;
  // No other file can have written to it before main.
  if (Run.Out.Entry->IsMain && !D.IsExternal &&
      D.Space == MemorySpace::Pageable)
    O->Initially = D.Initially;
  if (Contents C = Mem.Now.contentsOf(O); N.Callee && C.Cells.empty() &&
                                          !C.Version &&
                                          Run.Code.resolve(*N.Callee)) {
    Call Initializer{.Callee = N.Callee};
    invoke(Initializer);
  }
  return {O->Address};
}

LValue Evaluator::locate(const Node *N) {
  if (!N || !Run.spend())
    return {{Make.constant(0)}};
  switch (N->Is) {
  case Op::Variable: {
    LValue &Known = Top->Variables[N->Number];
    // A jump may have passed over its declaration.
    if (Known.Variable ? Known.Variable->IsDead : !Known.Address)
      Known = {.Variable = newVariable(nullptr, N->Ty, nullptr)};
    return Known;
  }
  case Op::Static:
    return locateStatic(*N);
  case Op::Dereference:
    return Run.pointee(evaluate((*N)[0]), N->Ty);
  case Op::Object:
    return {evaluate((*N)[0])};
  case Op::Member:
    return locateMember(*N);
  case Op::Element: {
    // An array keeps the claim of what holds it, which may be packed.
    LValue Array = locate((*N)[0]);
    Value Start = Run.addressOf(Array);
    return {Run.offsetBy(Start, Run.numberOf(evaluate((*N)[1])), N->Ty, N->At),
            Array.Claimed, Array.ClaimedType};
  }
  case Op::Base: {
    LValue Whole = locate((*N)[0]);
    Value Start = Run.addressOf(Whole);
    return {{Make.add(Run.numberOf(Start), N->Number), Start.Trail},
            Whole.Claimed,
            Whole.ClaimedType};
  }
  case Op::After:
    execute((*N)[0]);
    return locate((*N)[1]);
  default:
    llvm_unreachable("the node is no place");
  }
}

Value Evaluator::evaluateChoice(const Node &N) {
  const Term *Test = evaluateTest(N[0]);
  State Other = Run.fork(Test, N.At);
  Value Then = evaluate(N[1]);
  std::swap(Other, Mem.Now);
  Value Else = evaluate(N[2]);
  Value Result = !Other.IsReachable   ? Else
                 : !Run.isReachable() ? Then
                                      : Mem.choose(Test, Then, Else);
  std::swap(Other, Mem.Now);
  Mem.join(std::move(Other));
  return Result;
}

Value Evaluator::assign(const Node &N) {
  Value V = evaluate(N[1]);
  LValue Target = locate(N[0]);
  if (N.Number) {
    Run.noteAccess(Event::Write, Target, N.Ty, N.At);
    return Run.unknown(N.Ty, N.At);
  }
  // An allocator's finding stands where it chose the address.
  if (Run.For == Purpose::Probe && V && N.Ty->Is == Type::Pointer && !N.Named)
    V = Mem.withStep(V, {.Is = Step::Assigned, .At = N.At});
  Run.write(Target, N.Ty, V, N.At, N.Holds);
  return V;
}

Value Evaluator::update(const Node &N) {
  Value Right = evaluate(N[1]);
  LValue Target = locate(N[0]);
  Value Old = Run.read(Target, N.Ty, N.At);
  Value New = N[1] ? Run.arithmetic(N.Computes, Old, N.Other, Right, N[1]->Ty,
                                    N.Other, N.At)
                   : Value();
  if (New && N.Ty->isTracked())
    New.Number = Run.convert(New.Number, N.Ty);
  if (Run.For == Purpose::Probe && New && N.Ty->Is == Type::Pointer)
    New = Mem.withStep(New, {.Is = Step::Assigned, .At = N.At});
  Run.write(Target, N.Ty, New, N.At);
  return N.Number ? Old : New;
}

Value Evaluator::allocate(const Node &N) {
  return Library(*this).allocate(MemorySpace::Pageable,
                                 std::max(N.Other->Alignment, 16U),
                                 evaluate(N[0]), N.Holds, N.Other, N.At);
}

Value Evaluator::evaluate(const Node *Given) {
  if (!Given || !Run.spend())
    return {};
  const Node &N = *Given;
  switch (N.Is) {
  case Op::Constant:
    return Run.constant(N.Number);
  case Op::SizeOf:
    return Mem.withStep(Run.constant(N.Number),
                        {.Is = Step::Sizeof, .At = N.At, .Ty = N.Other});
  case Op::Unknown:
    for (const Node *Operand : N.Operands)
      evaluate(Operand);
    return Mem.unknown(
        N.Ty, N.At,
        {.Varies = N.Number && Run.On == Side::Device, .In = Mem.InLoop});
  case Op::Load:
    if (!N.Number)
      return Run.read(locate(N[0]), N.Ty, N.At);
    ++Run.Impurities;
    Run.noteAccess(Event::Read, locate(N[0]), N.Ty, N.At);
    return Run.unknown(N.Ty, N.At);
  case Op::AddressOf:
    return Run.addressOf(locate(N[0]));
  case Op::Binary: {
    Value Left = evaluate(N[0]);
    return Run.arithmetic(N.Computes, Left, N[0]->Ty, evaluate(N[1]), N[1]->Ty,
                          N.Ty, N.At);
  }
  case Op::Convert: {
    Value V = evaluate(N[0]);
    if (!V)
      return Run.unknown(N.Ty, N.At);
    if (N.Ty->Is == Type::Boolean)
      return {Make.truth(V.Number)};
    bool Widens = N[0]->Ty->Size < N.Ty->Size || N.Ty->Size >= 4;
    return {Widens && !V.Number->constant() ? V.Number
                                            : Run.convert(V.Number, N.Ty),
            V.Trail};
  }
  case Op::Retype:
    return Run.retype(evaluate(N[0]), N.Other, N.Ty->Element, N.At);
  case Op::ToInteger: {
    Value V = evaluate(N[0]);
    if (!V)
      return Run.unknown(N.Ty, N.At);
    Run.noteInteger(V);
    V = Run.retype(V, N.Other, &ir::VoidType, N.At);
    return {Run.convert(V.Number, N.Ty), V.Trail};
  }
  case Op::Rebase: {
    Value V = evaluate(N[0]);
    return {V ? Make.add(V.Number, N.Number) : nullptr, V.Trail};
  }
  case Op::Choice:
    return evaluateChoice(N);
  case Op::Sequence:
    for (const Node *Statement : N.Operands.drop_back())
      execute(Statement);
    return evaluate(N.Operands.back());
  case Op::Assign:
    return assign(N);
  case Op::Update:
    return update(N);
  case Op::Call:
    return evaluateCall(N);
  case Op::FunctionAddress:
    return Mem.addressOf(*N.Callee);
  case Op::This:
    return Top->Invocation->This.V ? Top->Invocation->This.V
                                   : Run.unknown(N.Ty, N.At);
  case Op::ResultSlot:
    return Top->Invocation->Slot;
  case Op::Text:
    return Mem.addressOf(
        Mem.create({.Is = Object::Temporary,
                    .Space = Run.On == Side::Host ? MemorySpace::Pageable
                                                  : MemorySpace::Unknown,
                    .Initially = Content::Data,
                    .At = N.At,
                    .Ty = N.Other}));
  case Op::Allocate:
    return allocate(N);
  case Op::Observe: {
    constexpr unsigned PageSize = 4096;
    Value V = evaluate(N[0]);
    Run.require(Event::Contract, V, PageSize, "question", N.At);
    return V;
  }
  default:
    assert(N.Is >= Op::Declare && "a place has no value");
    executeReachable(N);
    return {};
  }
}

} // namespace cuplumb::analysis
