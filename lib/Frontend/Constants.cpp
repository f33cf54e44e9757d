// Constants that functions compute. Clang has their values already, and the
// engine would not follow the loops that make them.

#include "Lowering.h"

using namespace clang;
using namespace cuplumb::ir;

namespace cuplumb::frontend {

static bool hasCall(const Stmt *S) {
  return S && !isa<UnaryExprOrTypeTraitExpr>(S) &&
         (isa<CallExpr>(S) || any_of(S->children(), hasCall));
}

static const APValue *computedBy(const VarDecl *D) {
  return D && D->isConstexpr() && hasCall(D->getInit()) ? D->evaluateValue()
                                                        : nullptr;
}

const FunctionDecl *functionIn(const APValue &Known) {
  return Known.isLValue()
             ? dyn_cast_or_null<FunctionDecl>(
                   Known.getLValueBase().dyn_cast<const ValueDecl *>())
             : nullptr;
}

const Node *Lowering::constant(const APValue &Known, QualType Type) {
  if (Known.isInt())
    return constant(Known.getInt(), Type);
  if (Known.isLValue() && Known.isNullPointer())
    return constant(0, Module.plainType(Type));
  const FunctionDecl *Chosen = functionIn(Known);
  return Chosen ? make({.Is = Op::FunctionAddress,
                        .Ty = Module.plainType(Type),
                        .Callee = Module.function(Chosen)})
                : nullptr;
}

const Node *Lowering::computedValue(const VarDecl *D) {
  const APValue *Known = computedBy(D);
  return Known ? constant(*Known, D->getType()) : nullptr;
}

bool Lowering::storeParts(const Node *Place, QualType Type,
                          const APValue &Known, Nodes &Out) {
  auto At = [&](int64_t Offset) {
    return make({.Is = Op::Base, .Number = Offset}, {Place});
  };
  if (Known.isArray()) {
    QualType Element = Context.getAsArrayType(Type)->getElementType();
    return Known.getArraySize() <= MaxListLength &&
           all_of(llvm::seq(Known.getArraySize()), [&](unsigned I) {
             return storeParts(At(I * Module.sizeOf(Element)), Element,
                               I < Known.getArrayInitializedElts()
                                   ? Known.getArrayInitializedElt(I)
                                   : Known.getArrayFiller(),
                               Out);
           });
  }
  if (Known.isStruct()) {
    const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
    for (auto [I, Base] : llvm::enumerate(Class->bases()))
      if (!storeParts(At(Module.offsetOfBase(Type, Base.getType())),
                      Base.getType(), Known.getStructBase(I), Out))
        return false;
    return all_of(Class->fields(), [&](const FieldDecl *Field) {
      return !Field->isBitField() &&
             storeParts(member(Place, Field, nullptr), Field->getType(),
                        Known.getStructField(Field->getFieldIndex()), Out);
    });
  }
  const Node *Value = Type->isReferenceType() ? nullptr : constant(Known, Type);
  if (Value)
    Out.push_back(make({.Is = Op::Initialize, .Ty = Module.plainType(Type)},
                       {Place, Value}));
  return Value || Known.isFloat();
}

bool Lowering::storeComputed(const Node *Place, const VarDecl *D, Nodes &Out) {
  const APValue *Known = computedBy(D);
  return Known && storeParts(Place, D->getType(), *Known, Out);
}

} // namespace cuplumb::frontend
