// Statements other than loops and jumps.

#include "Lowering.h"
#include "clang/AST/Attr.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;
using namespace cuplumb::ir;

namespace cuplumb::frontend {

const Node *Lowering::cleanUp(size_t Depth) {
  return sequence(Nodes(reverse(llvm::drop_begin(Cleanups, Depth))));
}

const Node *Lowering::scoped(llvm::function_ref<void(Nodes &)> Fill) {
  size_t Depth = Cleanups.size();
  Nodes Statements;
  Fill(Statements);
  Statements.push_back(cleanUp(Depth));
  Cleanups.resize(Depth);
  erase(Statements, nullptr);
  return Statements.empty() ? nullptr : make({.Is = Op::Block}, Statements);
}

void Lowering::lowerBlock(ArrayRef<Stmt *> Statements, Nodes &Out) {
  while (!Statements.empty()) {
    size_t Looped = lowerGotoLoop(Statements, Out);
    if (!Looped)
      Out.push_back(statement(Statements.front()));
    Statements = Statements.drop_front(std::max<size_t>(Looped, 1));
  }
}

const Node *Lowering::declare(const VarDecl *D) {
  QualType Type = D->getType();
  const Expr *Init = D->getInit();
  HasErrors |= D->isInvalidDecl();
  if (D->hasAttr<CUDASharedAttr>() || D->hasExternalStorage())
    return observeDeclared(D);
  if (!D->hasLocalStorage()) {
    if (!Init || contentOf(Init) <= Content::Zeros || Module.hasFixedValue(D))
      return nullptr;
    const Node *Variable =
        make({.Is = Op::Static, .Named = Module.declaration(D)});
    return make({.Is = Op::If}, {unknown(Context.BoolTy),
                                 initialize(Variable, Type, Init), nullptr});
  }

  Nodes Steps;
  if (Type->isReferenceType()) {
    const Node *Target =
        dereference(Init ? value(Init) : nullptr, Type.getNonReferenceType());
    Target = bind(Target, Steps);
    Places[D] = Target;
  } else {
    const ir::Type *Ty = Module.withMethods(Type);
    // One that a goto repeats was declared before that loop.
    const Node *Variable = Places.lookup(D);
    if (!Variable) {
      Places[D] = Variable = newVariable(Ty);
      Steps.push_back(make({.Is = Op::Declare,
                            .Holds = contentOf(Init),
                            .Number = Variable->Number,
                            .Ty = Ty,
                            .At = siteAt(D->getLocation()),
                            .Named = Module.declaration(D)}));
    }
    if (Init && isAggregate(Type)) {
      Steps.push_back(initialize(Variable, Type, Init, D));
    } else if (Init && !Ty->isTracked()) {
      Steps.push_back(value(Init));
    } else if (Init) {
      const Node *First = initialize(Variable, Type, Init, D);
      Steps.push_back(make({.Is = Op::Assign,
                            .Holds = contentOf(Init),
                            .Ty = Ty,
                            .At = First->At,
                            .Named = Module.declaration(D)},
                           First->Operands));
    }
    if (const Node *Destructor =
            Init && !D->isNRVOVariable() && !Made.Of->IsLibrary
                ? destroy(Variable, Type, Init)
                : nullptr) {
      Cleanups.push_back(Destructor);
      Steps.push_back(make({.Is = Op::OnUnwind}, {Destructor}));
    }
  }
  if (const auto *Decomposed = dyn_cast<DecompositionDecl>(D))
    for (const BindingDecl *Part : Decomposed->flat_bindings())
      if (const VarDecl *Holding = Part->getHoldingVar())
        Steps.push_back(declare(Holding));
  Steps.push_back(observeDeclared(D));
  return sequence(Steps);
}

const Node *Lowering::lowerIf(const IfStmt *S) {
  if (S->isConsteval())
    return statement(S->isNegatedConsteval() ? S->getThen() : S->getElse());
  auto Branch = [&](Nodes &Out) {
    Out.push_back(statement(S->getInit()));
    Out.push_back(statement(S->getConditionVariableDeclStmt()));
    if (std::optional<const Stmt *> Taken = S->getNondiscardedCase(Context))
      return Out.push_back(statement(*Taken));
    Out.push_back(make({.Is = Op::If, .At = siteAt(S->getCond()->getExprLoc())},
                       {test(S->getCond()), statement(S->getThen()),
                        statement(S->getElse())}));
  };
  return scoped(Branch);
}

const Node *Lowering::lowerReturn(const ReturnStmt *S) {
  const Expr *E = S->getRetValue();
  const Node *Result = nullptr;
  if (E && E->isPRValue() && isAggregate(E->getType()))
    Result = sequence({build(objectAt(make({.Is = Op::ResultSlot})), E)});
  else if (E)
    Result = Made.Of->Result->isTracked() ? value(E) : sequence({value(E)});
  return make({.Is = Op::Return, .At = siteAt(S->getReturnLoc())},
              {Result, cleanUp(0)});
}

const Node *Lowering::lowerAssembly(const GCCAsmStmt *S) {
  Nodes Operands;
  for (unsigned I = 0; I < S->getNumOutputs(); ++I) {
    const Expr *E = S->getOutputExpr(I);
    Operands.push_back(
        make({.Is = S->isOutputPlusConstraint(I) ? Op::Load : Op::AddressOf,
              .Ty = Module.plainType(E->getType()),
              .At = siteOf(E)},
             {place(E)}));
  }
  for (unsigned I = 0; I < S->getNumInputs(); ++I)
    Operands.push_back(value(S->getInputExpr(I)));
  return make({.Is = Op::Assembly,
               .Number = S->getNumOutputs(),
               .At = siteAt(S->getAsmLoc()),
               .Text = Module.Storage.keepText(S->getAsmString())},
              Operands);
}

static std::optional<uint16_t> turnsAllowedBy(const LoopHintAttr *Hint,
                                              ASTContext &Context) {
  if (Hint && Hint->getOption() == LoopHintAttr::Unroll)
    return Hint->getState() == LoopHintAttr::Disable ? 1 : UINT16_MAX;
  if (!Hint || Hint->getOption() != LoopHintAttr::UnrollCount ||
      Hint->getValue()->isValueDependent())
    return std::nullopt;
  auto Count = Hint->getValue()->getIntegerConstantExpr(Context);
  return Count ? Count->getLimitedValue(UINT16_MAX) : 1;
}

const Node *Lowering::statement(const Stmt *S) {
  if (!S)
    return nullptr;
  if (const auto *E = dyn_cast<Expr>(S))
    return endingIfFatal([&] { return effects(E); });
  // In an expression of statements, this one may not run.
  llvm::SaveAndRestore Own(HasFatalTemporary);
  Nodes Parts;
  switch (S->getStmtClass()) {
  case Stmt::CompoundStmtClass: {
    const auto *Block = cast<CompoundStmt>(S);
    return scoped([&](Nodes &Out) {
      lowerBlock({Block->body_begin(), Block->body_end()}, Out);
    });
  }
  case Stmt::DeclStmtClass:
    for (const clang::Decl *D : cast<DeclStmt>(S)->decls())
      if (const auto *Variable = dyn_cast<VarDecl>(D))
        Parts.push_back(declare(Variable));
    return sequence(Parts);
  case Stmt::AttributedStmtClass:
    NextUnrolledTurns = turnsAllowedBy(
        getSpecificAttr<LoopHintAttr>(cast<AttributedStmt>(S)->getAttrs()),
        Context);
    return statement(cast<AttributedStmt>(S)->getSubStmt());
  case Stmt::IfStmtClass:
    return lowerIf(cast<IfStmt>(S));
  case Stmt::SwitchStmtClass:
    return lowerSwitch(cast<SwitchStmt>(S));
  case Stmt::CaseStmtClass:
  case Stmt::DefaultStmtClass:
    for (; isa_and_nonnull<SwitchCase>(S);
         S = cast<SwitchCase>(S)->getSubStmt())
      Parts.push_back(placeLabel(labelOf(S)));
    Parts.push_back(statement(S));
    return sequence(Parts);
  case Stmt::LabelStmtClass:
    if (const LabelDecl *Name = cast<LabelStmt>(S)->getDecl();
        !Repeats.contains(Name))
      Parts.push_back(placeLabel(labelOf(Name)));
    Parts.push_back(statement(cast<LabelStmt>(S)->getSubStmt()));
    return sequence(Parts);
  case Stmt::ForStmtClass:
  case Stmt::WhileStmtClass:
  case Stmt::DoStmtClass:
  case Stmt::CXXForRangeStmtClass:
    return lowerLoop(S);
  case Stmt::BreakStmtClass:
    return jumpTo(Break);
  case Stmt::ContinueStmtClass:
    return jumpTo(Continue);
  case Stmt::GotoStmtClass:
    return lowerGoto(cast<GotoStmt>(S));
  case Stmt::IndirectGotoStmtClass:
    HasIndirectGoto = true;
    return make({.Is = Op::Throw},
                {value(cast<IndirectGotoStmt>(S)->getTarget())});
  case Stmt::ReturnStmtClass:
    return lowerReturn(cast<ReturnStmt>(S));
  case Stmt::CXXTryStmtClass: {
    const auto *Try = cast<CXXTryStmt>(S);
    Parts.push_back(statement(Try->getTryBlock()));
    for (unsigned I = 0; I < Try->getNumHandlers(); ++I)
      Parts.push_back(statement(Try->getHandler(I)->getHandlerBlock()));
    return make({.Is = Op::Try}, Parts);
  }
  case Stmt::GCCAsmStmtClass:
    return lowerAssembly(cast<GCCAsmStmt>(S));
  case Stmt::CapturedStmtClass:
    return statement(cast<CapturedStmt>(S)->getCapturedStmt());
  default:
    for (const Stmt *Child : S->children())
      Parts.push_back(statement(Child));
    return sequence(Parts);
  }
}

} // namespace cuplumb::frontend
