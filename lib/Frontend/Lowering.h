// Lowers the body of one function. The methods are spread over files by what
// they lower.

#ifndef CUPLUMB_LIB_FRONTEND_LOWERING_H
#define CUPLUMB_LIB_FRONTEND_LOWERING_H

#include "Entities.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"

namespace cuplumb::frontend {

/// Longer lists are tables of data, not of pointers or offsets.
inline constexpr size_t MaxListLength = 64;

class Lowering {
public:
  Lowering(Entities &Module, const ir::Function &Lowered);

  ir::Body lowerFunction(const clang::FunctionDecl *F);
  ir::Body lowerInitializer(const clang::VarDecl *D);

  /// Whether what was lowered holds code that Clang rejected.
  bool HasErrors = false;

private:
  using Expr = clang::Expr;
  using Node = ir::Node;
  using Op = ir::Op;
  using QualType = clang::QualType;
  using Stmt = clang::Stmt;
  using Nodes = llvm::SmallVector<const Node *, 8>;

  // Lowering.cpp
  Node *make(Node Sketch, llvm::ArrayRef<const Node *> Operands = {});
  const ir::Site *siteOf(const Expr *E);
  const ir::Site *siteAt(clang::SourceLocation Location);
  const Node *constant(int64_t Value, const ir::Type *Ty);
  const Node *constant(const llvm::APSInt &Value, QualType Type);
  /// Any value of that type, after \p Effects.
  const Node *unknown(QualType Type, llvm::ArrayRef<const Node *> Effects = {},
                      const Expr *At = nullptr);
  /// The statements, and then the value of \p Last.
  const Node *sequence(llvm::ArrayRef<const Node *> Statements,
                       const Node *Last = nullptr);
  const Node *addressOf(const Node *Place,
                        const ir::Type *Ty = &ir::VoidPointer);
  const Node *objectAt(const Node *Address, int64_t Offset = 0);
  const Node *dereference(const Node *Pointer, QualType Type);
  const Node *load(const Node *Place, const ir::Type *Ty,
                   const ir::Site *At = nullptr);
  const Node *newVariable(const ir::Type *Ty);
  /// A variable that names \p Place, which is then evaluated only once.
  const Node *bind(const Node *Place, Nodes &Out);
  void bindCaptures(const clang::CXXMethodDecl *Operator);
  const Node *forwardToLambda(const clang::CXXMethodDecl *Invoker);

  // Expressions.cpp
  /// The value of a scalar, or the address of an aggregate or glvalue.
  const Node *value(const Expr *E);
  const Node *scalar(const Expr *E);
  /// Never null, and of the expression's type.
  const Node *operand(const Expr *E);
  const Node *effects(const Expr *E);
  const Node *test(const Expr *E);
  const Node *folded(const Expr *E);
  const Node *lowerCast(const clang::CastExpr *E);
  const Node *lowerLoad(const clang::CastExpr *E);
  const Node *lowerUnary(const clang::UnaryOperator *E);
  const Node *lowerBinary(const clang::BinaryOperator *E);
  /// An assignment, increment or decrement of \p Target, the unobserved place
  /// of its operand.
  const Node *lowerUpdate(const Expr *E, const Node *Target);
  const Node *lowerChoice(const clang::AbstractConditionalOperator *E,
                          llvm::function_ref<const Node *(const Expr *)> Arm);
  const Node *lowerSizeof(const clang::UnaryExprOrTypeTraitExpr *E);
  int64_t offsetOfBase(const clang::CastExpr *E);

  // Places.cpp
  const Node *place(const Expr *E);
  const Node *unobservedPlace(const Expr *E);
  const Node *placeOfName(const clang::DeclRefExpr *E);
  const Node *placeOfStatic(const clang::VarDecl *D);
  const Node *placeOfCast(const clang::CastExpr *E);
  const Node *placeOfElement(const clang::ArraySubscriptExpr *E);
  const Node *member(const Node *Whole, const clang::FieldDecl *Field,
                     const Expr *At);

  // Observation.cpp
  /// Whether the user asked about this pointer or array.
  bool isObserved(clang::SourceLocation Name, QualType Type);
  const Node *observe(const Node *Pointer, clang::SourceLocation Name);
  /// Observes the pointer that \p Place holds, or the address of an array.
  const Node *observe(const Node *Place, QualType Type,
                      clang::SourceLocation Name);
  /// \p Place, which \p E names, with the observation that is due.
  const Node *observed(const Node *Place, const Expr *E);
  /// Null if no observation is due.
  const Node *observeDeclared(const clang::VarDecl *D);

  // Constants.cpp
  /// Null unless it is a number, a null pointer or a function.
  const Node *constant(const clang::APValue &Known, QualType Type);
  /// What Clang has computed for \p D by calls, or null.
  const Node *computedValue(const clang::VarDecl *D);
  /// The same for an object. These fail if a part is of another kind.
  bool storeComputed(const Node *Place, const clang::VarDecl *D, Nodes &Out);
  bool storeParts(const Node *Place, QualType Type, const clang::APValue &Known,
                  Nodes &Out);

  // Initializers.cpp
  /// A place here has no effects, so it may be used more than once.
  const Node *initialize(const Node *Place, QualType Type, const Expr *Init,
                         const clang::VarDecl *D = nullptr);
  /// Lowers a statement or a conditional operand. The path ends after it if the
  /// destructor of one of its temporaries never returns.
  const Node *endingIfFatal(llvm::function_ref<const Node *()> Lower);
  const Node *build(const Node *Place, const Expr *E);
  const Node *buildFromList(const Node *Place, QualType Type,
                            llvm::ArrayRef<Expr *> Inits, const Expr *Filler,
                            const clang::FieldDecl *UnionField);
  const Node *construct(const Node *Place, const clang::CXXConstructExpr *E);
  const Node *copyObject(const Node *To, const Node *From, QualType Type,
                         const Expr *At);
  /// The address of a new object, which \p D declares if it is a parameter.
  const Node *temporary(QualType Type, const Expr *Init,
                        const ir::Decl *D = nullptr);
  const Node *runInitializers(const clang::CXXConstructorDecl *Constructor);
  const Node *destroy(const Node *Place, QualType Type, const Expr *At,
                      bool MayBeDerived = false);
  const Node *lowerNew(const clang::CXXNewExpr *E);
  const Node *lowerDelete(const clang::CXXDeleteExpr *E);

  // Calls.cpp
  const Node *lowerCall(const clang::CallExpr *E, const Node *Slot = nullptr);
  const Node *call(ir::CallSite Written, const ir::Function *Callee,
                   llvm::ArrayRef<ir::Argument> Arguments, QualType Result,
                   const Expr *At, const ir::Type *Container = nullptr);
  llvm::SmallVector<ir::Argument, 6>
  arguments(const clang::FunctionDecl *Callee,
            llvm::ArrayRef<const Expr *> Sources);
  void describeForModel(const model::Call &Model,
                        llvm::ArrayRef<const Expr *> Sources,
                        llvm::MutableArrayRef<ir::Argument> Arguments);
  /// Nothing unless the callee is a library's function of floating-point
  /// values.
  std::optional<const Node *>
  lowerArithmetic(const clang::FunctionDecl *Callee, const Expr *Object,
                  llvm::ArrayRef<const Expr *> Sources);
  const Node *lowerOpaque(const Expr *E);

  // Statements.cpp
  const Node *statement(const Stmt *S);
  const Node *scoped(llvm::function_ref<void(Nodes &)> Fill);
  void lowerBlock(llvm::ArrayRef<Stmt *> Statements, Nodes &Out);
  const Node *declare(const clang::VarDecl *D);
  const Node *lowerIf(const clang::IfStmt *S);
  const Node *lowerReturn(const clang::ReturnStmt *S);
  const Node *lowerAssembly(const clang::GCCAsmStmt *S);
  const Node *cleanUp(size_t Depth);

  // Jumps.cpp
  struct Label {
    Node *Placed = nullptr;
    llvm::SmallVector<Node *, 2> Jumps;
    /// The loop that each jump is in.
    llvm::SmallVector<unsigned, 2> From;
    bool IsOpen = false;
  };
  /// Where `break`, `continue` or a goto to a label above leads.
  struct Target {
    int64_t Label = 0;
    size_t Cleanups = 0;
  };
  struct LoopParts {
    const Stmt *Head;
    const Expr *Test;
    const Stmt *Element, *Body;
    const Expr *Step;
    bool TestsLast = false;
  };
  int64_t newLabel();
  int64_t labelOf(const void *Key);
  const Node *placeLabel(int64_t Number);
  const Node *jumpTo(Target To);
  const Node *lowerGoto(const clang::GotoStmt *S);
  const Node *lowerLoop(const Stmt *S);
  const Node *lowerLoop(const LoopParts &Parts);
  const Node *makeLoop(Node Sketch, llvm::function_ref<void(Nodes &)> Fill);
  /// Lowers the first statements as a loop if gotos among them lead back to the
  /// first, and returns how many they are.
  size_t lowerGotoLoop(llvm::ArrayRef<Stmt *> Statements, Nodes &Out);
  const Node *lowerSwitch(const clang::SwitchStmt *S);
  void openLabels();

  Entities &Module;
  clang::ASTContext &Context;
  ir::Body Made;
  /// Device code needs no record of sizeof, nor of reads of its own numbers.
  bool IsForDevice;
  const Node *This = nullptr;
  /// The places of variables, captures and opaque values.
  llvm::DenseMap<const void *, const Node *> Places;
  const clang::VarDecl *Initialized = nullptr;
  /// The destructors that are due, oldest first.
  std::vector<const Node *> Cleanups;

  std::vector<Label> Labels{1};
  llvm::DenseMap<const void *, int64_t> NamedLabels;
  llvm::DenseMap<const clang::LabelDecl *, Target> Repeats;
  Target Break, Continue;
  bool HasFatalTemporary = false;
  bool HasIndirectGoto = false;
  /// What a pragma says of the next loop.
  std::optional<uint16_t> NextUnrolledTurns;
  /// For each loop so far, the one around it. Loop 0 is the function.
  std::vector<unsigned> OuterLoops = {0};
  unsigned InLoop = 0;
  /// The variables that were assigned by name, in order.
  std::vector<const Node *> Assigned;
};

} // namespace cuplumb::frontend

#endif
