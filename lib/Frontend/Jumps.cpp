// Loops, switches and gotos, as loops and jumps that go forward. A label that
// can be reached in another way becomes an open one.

#include "Lowering.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;
using namespace cuplumb::ir;

namespace cuplumb::frontend {

int64_t Lowering::newLabel() {
  Labels.emplace_back();
  return int64_t(Labels.size()) - 1;
}

int64_t Lowering::labelOf(const void *Key) {
  auto [Entry, IsNew] = NamedLabels.try_emplace(Key);
  return IsNew ? Entry->second = newLabel() : Entry->second;
}

const Node *Lowering::placeLabel(int64_t Number) {
  Label &L = Labels[Number];
  // A jump may leave loops, but not enter one.
  for (unsigned From : L.From) {
    while (From > InLoop)
      From = OuterLoops[From];
    L.IsOpen |= From != InLoop;
  }
  return L.Placed = make({.Is = Op::Label, .HasLabel = true, .Number = Number});
}

const Node *Lowering::jumpTo(Target To) {
  Label &L = Labels[To.Label];
  L.IsOpen |= L.Placed != nullptr;
  L.From.push_back(InLoop);
  L.Jumps.push_back(make({.Is = Op::Jump, .Number = To.Label}, {nullptr}));
  return sequence({cleanUp(To.Cleanups), L.Jumps.back()});
}

const Node *Lowering::lowerGoto(const GotoStmt *S) {
  auto Repeat = Repeats.find(S->getLabel());
  return jumpTo(Repeat != Repeats.end()
                    ? Repeat->second
                    : Target{labelOf(S->getLabel()), Cleanups.size()});
}

/// An open label assumes nothing, so its jumps need not bring anything.
void Lowering::openLabels() {
  for (Label &L : Labels) {
    if (!L.Placed || !(L.IsOpen || HasIndirectGoto))
      continue;
    L.Placed->Is = Op::OpenLabel;
    for (Node *Jump : L.Jumps)
      Jump->Is = Op::Throw;
  }
}

const Node *Lowering::makeLoop(Node Sketch,
                               llvm::function_ref<void(Nodes &)> Fill) {
  size_t FirstAssigned = Assigned.size();
  unsigned Older = Made.Variables;
  OuterLoops.push_back(InLoop);
  llvm::SaveAndRestore<unsigned> Inside(InLoop, OuterLoops.size() - 1);
  Nodes Parts;
  Fill(Parts);
  Sketch.Is = Op::Loop;
  Sketch.IsInnermost = OuterLoops.size() - 1 == InLoop;
  llvm::SmallPtrSet<const Node *, 8> Listed;
  for (const Node *Variable : llvm::drop_begin(Assigned, FirstAssigned))
    if (Variable->Number < Older && Listed.insert(Variable).second)
      Parts.push_back(Variable);
  return make(Sketch, Parts);
}

/// As nvcc 13 does with a short body.
constexpr uint16_t TurnsUnrolledUnasked = 64;

const Node *Lowering::lowerLoop(const LoopParts &Parts) {
  llvm::SaveAndRestore Leaves(Break, {newLabel(), Cleanups.size()});
  llvm::SaveAndRestore Skips(Continue, {newLabel(), Cleanups.size()});
  auto Body = [&] {
    const Node *Main = scoped([&](Nodes &Out) {
      Out.push_back(statement(Parts.Element));
      Out.push_back(statement(Parts.Body));
    });
    return sequence({Main, Labels[Continue.Label].Jumps.empty()
                               ? nullptr
                               : placeLabel(Continue.Label)});
  };
  bool Repeats = true;
  if (Parts.TestsLast && !Parts.Test->isValueDependent() &&
      Parts.Test->EvaluateAsBooleanCondition(Repeats, Context) && !Repeats) {
    const Node *Once = Body();
    return sequence({Once, Labels[Break.Label].Jumps.empty()
                               ? nullptr
                               : placeLabel(Break.Label)});
  }
  return makeLoop(
      {.TestsLast = Parts.TestsLast,
       .UnrolledTurns = std::exchange(NextUnrolledTurns, std::nullopt)
                            .value_or(TurnsUnrolledUnasked),
       .Number = Break.Label,
       .At = Parts.Test ? siteAt(Parts.Test->getExprLoc()) : nullptr},
      [&](Nodes &Out) {
        Out = {statement(Parts.Head), Parts.Test ? test(Parts.Test) : nullptr,
               Body(), statement(Parts.Step)};
      });
}

const Node *Lowering::lowerLoop(const Stmt *S) {
  return scoped([&](Nodes &Out) {
    if (const auto *For = dyn_cast<ForStmt>(S)) {
      Out.push_back(statement(For->getInit()));
      Out.push_back(
          lowerLoop({For->getConditionVariableDeclStmt(), For->getCond(),
                     nullptr, For->getBody(), For->getInc()}));
    } else if (const auto *While = dyn_cast<WhileStmt>(S)) {
      Out.push_back(
          lowerLoop({While->getConditionVariableDeclStmt(), While->getCond(),
                     nullptr, While->getBody(), nullptr}));
    } else if (const auto *Range = dyn_cast<CXXForRangeStmt>(S)) {
      Out = {statement(Range->getInit()), statement(Range->getRangeStmt()),
             statement(Range->getBeginStmt()), statement(Range->getEndStmt())};
      Out.push_back(
          lowerLoop({nullptr, Range->getCond(), Range->getLoopVarStmt(),
                     Range->getBody(), Range->getInc()}));
    } else {
      const auto *Do = cast<DoStmt>(S);
      Out.push_back(lowerLoop(
          {nullptr, Do->getCond(), nullptr, Do->getBody(), nullptr, true}));
    }
  });
}

static bool jumpsTo(const Stmt *S, const LabelDecl *Label) {
  if (const auto *Goto = dyn_cast_or_null<GotoStmt>(S))
    return Goto->getLabel() == Label;
  return S && !isa<Expr>(S) && any_of(S->children(), [&](const Stmt *Child) {
           return jumpsTo(Child, Label);
         });
}

size_t Lowering::lowerGotoLoop(ArrayRef<Stmt *> Statements, Nodes &Out) {
  const auto *First = dyn_cast<LabelStmt>(Statements.front());
  if (!First || Repeats.contains(First->getDecl()))
    return 0;
  // The loop of a later label that begins inside this one must end there too.
  size_t Count = 0;
  for (size_t Start = 0; Start < std::max<size_t>(Count, 1); ++Start)
    if (const auto *Each = dyn_cast<LabelStmt>(Statements[Start]))
      for (size_t End = Statements.size(); End > std::max(Start, Count); --End)
        if (jumpsTo(Statements[End - 1], Each->getDecl()))
          Count = End;
  if (Count == 0)
    return 0;

  Statements = Statements.take_front(Count);
  // What is declared in the loop is still in scope after it.
  for (const Stmt *S : Statements) {
    while (const auto *Labelled = dyn_cast<LabelStmt>(S))
      S = Labelled->getSubStmt();
    const auto *Declares = dyn_cast<DeclStmt>(S);
    for (const clang::Decl *D :
         Declares ? Declares->decls() : DeclStmt::decl_const_range({}, {})) {
      const auto *Local = dyn_cast<VarDecl>(D);
      if (!Local || !Local->hasLocalStorage() ||
          Local->getType()->isReferenceType() || Places.contains(Local))
        continue;
      const ir::Type *Ty = Module.withMethods(Local->getType());
      const Node *Variable = Places[Local] = newVariable(Ty);
      Out.push_back(make({.Is = Op::Declare,
                          .Number = Variable->Number,
                          .Ty = Ty,
                          .At = siteAt(Local->getLocation()),
                          .Named = Module.declaration(Local)}));
    }
  }
  Out.push_back(placeLabel(labelOf(First->getDecl())));
  Target Again{newLabel(), Cleanups.size()};
  int64_t End = newLabel();
  Repeats[First->getDecl()] = Again;
  Out.push_back(makeLoop({.Number = End}, [&](Nodes &Parts) {
    Nodes Body;
    lowerBlock(Statements, Body);
    Body.push_back(jumpTo({End, Cleanups.size()}));
    Body.push_back(placeLabel(Again.Label));
    Parts = {nullptr, nullptr, sequence(Body), nullptr};
  }));
  Repeats.erase(First->getDecl());
  return Count;
}

const Node *Lowering::lowerSwitch(const SwitchStmt *S) {
  return scoped([&](Nodes &Out) {
    Out = {statement(S->getInit()),
           statement(S->getConditionVariableDeclStmt())};
    const Expr *Cond = S->getCond();
    const ir::Type *Ty = Module.plainType(Cond->getType()),
                   *Boolean = Module.plainType(Context.BoolTy);
    const Node *Held = newVariable(Ty);
    Out.push_back(make({.Is = Op::Declare, .Number = Held->Number, .Ty = Ty}));
    Out.push_back(make({.Is = Op::Assign, .Ty = Ty}, {Held, operand(Cond)}));
    auto Compare = [&](Operator Computes, const Expr *Bound) {
      const Node *Number = folded(Bound);
      return make({.Is = Op::Binary, .Computes = Computes, .Ty = Boolean},
                  {load(Held, Ty), Number ? Number : unknown(Context.LongTy)});
    };

    llvm::SaveAndRestore Leaves(Break, {newLabel(), Cleanups.size()});
    Target Otherwise = Break;
    SmallVector<const SwitchCase *> Cases;
    for (const SwitchCase *Each = S->getSwitchCaseList(); Each;
         Each = Each->getNextSwitchCase())
      Cases.push_back(Each);
    for (const SwitchCase *Each : reverse(Cases)) {
      Target Arm{labelOf(Each), Cleanups.size()};
      const auto *Case = dyn_cast<CaseStmt>(Each);
      if (!Case) {
        Otherwise = Arm;
        continue;
      }
      const Node *Matches =
          Case->getRHS()
              ? make({.Is = Op::Choice, .Ty = Boolean},
                     {Compare(Operator::Less, Case->getLHS()),
                      constant(0, Boolean),
                      Compare(Operator::LessOrEqual, Case->getRHS())})
              : Compare(Operator::Equal, Case->getLHS());
      Out.push_back(make({.Is = Op::If, .At = siteAt(Cond->getExprLoc())},
                         {Matches, jumpTo(Arm), nullptr}));
    }
    Out.push_back(jumpTo(Otherwise));
    Out.push_back(statement(S->getBody()));
    Out.push_back(placeLabel(Break.Label));
  });
}

} // namespace cuplumb::frontend
