#include "cuplumb/Instrument/IR/Assembly.h"
#include "cuplumb/Instrument/PTX/Edits.h"
#include "cuplumb/Instrument/PTX/Snippets.h"
#include "cuplumb/Target/Intrinsics.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cuplumb::instrument {

static unsigned bitsOfClass(char Class) {
  switch (Class) {
  case 'b':
    return 1;
  case 'c':
  case 'h':
    return 16;
  case 'r':
  case 'f':
    return 32;
  case 'q':
    return 128;
  default:
    return 64;
  }
}

/// Replaces each "$N", "${N}" and "${N:modifier}".
static std::string replaceOperands(StringRef Text,
                                   function_ref<std::string(unsigned)> With) {
  std::string Result;
  while (!Text.empty()) {
    StringRef Rest = Text;
    bool Braced = Rest.consume_front("${");
    unsigned Number = 0;
    if ((Braced || Rest.consume_front("$")) &&
        !Rest.consumeInteger(10, Number)) {
      Result += With(Number);
      Text = Braced ? Rest.split('}').second : Rest;
      continue;
    }
    size_t Length = Text.starts_with("$$") ? 2 : 1;
    Result += Text.take_front(Length);
    Text = Text.drop_front(Length);
  }
  return Result;
}

std::string Assembly::withLiterals(StringRef Template,
                                   const CallInst &Call) const {
  return replaceOperands(Template, [&](unsigned Number) {
    if (Number >= Operands.size() || !Operands[Number].IsLiteral)
      return "$" + std::to_string(Number);
    Value *Literal = Call.getArgOperand(*Operands[Number].Argument);
    return toString(cast<ConstantInt>(Literal)->getValue(), 10, true);
  });
}

std::string instructionFor(const CallInst &Call) {
  if (Call.getIntrinsicID() == Intrinsic::not_intrinsic || Call.arg_empty() ||
      !Call.getArgOperand(0)->getType()->isPointerTy())
    return "";
  Type *Result = Call.getType();
  unsigned Bits =
      Result->isSized()
          ? Call.getDataLayout().getTypeSizeInBits(Result).getKnownMinValue()
          : 0;
  return spellIntrinsic(Intrinsic::getBaseName(Call.getIntrinsicID()),
                        Call.arg_size(), Bits);
}

Expected<std::shared_ptr<Assembly>> Assembly::of(const CallInst &Call) {
  auto *Asm = dyn_cast<InlineAsm>(Call.getCalledOperand());
  std::string Template = Asm ? Asm->getAsmString().str() : instructionFor(Call);
  if (Template.empty())
    return nullptr;

  auto Result = std::make_shared<Assembly>();
  SmallVector<Operand> &Operands = Result->Operands;
  if (Asm) {
    unsigned NextArgument = 0;
    for (const InlineAsm::ConstraintInfo &Info : Asm->ParseConstraints()) {
      if (Info.Type == InlineAsm::isClobber || Info.Codes.empty())
        continue;
      Operand Op{Info.Codes.front().front()};
      if (Info.hasArg())
        Op.Argument = NextArgument++;
      Op.IsLiteral = Op.Argument && is_contained({'n', 'i'}, Op.Class) &&
                     isa<ConstantInt>(Call.getArgOperand(*Op.Argument));
      // "+r" is an output, and an input whose constraint is the output's
      // number.
      if (unsigned Tied = 0; to_integer(Info.Codes.front(), Tied, 10))
        Operands[Tied].Argument = std::exchange(Op.Argument, std::nullopt);
      Operands.push_back(Op);
    }
  } else {
    for (auto [Index, Argument] : enumerate(Call.args())) {
      TypeSize Bits =
          Call.getDataLayout().getTypeSizeInBits(Argument->getType());
      Operands.push_back(
          {Bits == 32 ? 'r' : 'l', static_cast<unsigned>(Index)});
    }
  }

  Result->Text = Result->withLiterals(Template, Call);
  if (Error E = parseStatements(Result->Text).moveInto(Result->Statements))
    return E;
  Result->Names.emplace(Result->Statements);
  return Result;
}

const Assembly::Operand *Assembly::operandFor(StringRef Name) const {
  unsigned Number = 0;
  if (!Name.consume_front("$") || !to_integer(Name, Number, 10) ||
      Number >= Operands.size())
    return nullptr;
  return &Operands[Number];
}

unsigned Assembly::widthOf(StringRef Name, unsigned At) const {
  if (const Operand *Op = operandFor(Name))
    return bitsOfClass(Op->Class);
  return Names->registerBits(Name, At);
}

std::optional<unsigned> Assembly::argumentFor(StringRef Name,
                                              unsigned At) const {
  const Operand *Op = operandFor(Name);
  if (!Op || any_of(statements().take_front(At), [&](const Statement &S) {
        return is_contained(S.destinations(), Name);
      }))
    return std::nullopt;
  return Op->Argument;
}

std::optional<std::string> Assembly::prelude(unsigned At,
                                             const Access &A) const {
  // What an instruction writes is unknown, unless the instruction is repeated.
  StringSet<> Unknown;
  auto IsKnown = [&](StringRef Text, unsigned Index) {
    return all_of(tokensOf(Text), [&](StringRef Token) {
      return !isName(Token) ||
             (!Unknown.contains(Token) && widthOf(Token, Index) > 0);
    });
  };
  std::string Repeated;
  for (auto [Index, S] : enumerate(statements().take_front(At))) {
    if (S.branches())
      return std::nullopt;
    bool Repeat = S.Is == Statement::Open || S.Name.starts_with(".reg") ||
                  (S.Is == Statement::Close && Names->depthOf(Index) > 0) ||
                  (S.isPure() && IsKnown(S.Guard, Index) &&
                   IsKnown(join(S.Operands, " "), Index));
    if (Repeat)
      Repeated.append(S.Text).append("\n\t");
    else
      Unknown.insert_range(S.destinations());
  }
  for (StringRef Input :
       {A.Operand.Base, A.Operand.Offset, A.SourceSize, Statements[At].Guard})
    if (!IsKnown(Input, At))
      return std::nullopt;
  return Repeated;
}

bool Assembly::canProbe(unsigned At, const Access &A) const {
  return prelude(At, A).has_value();
}

Value *Assembly::probe(IRBuilderBase &Builder, CallInst &Call, unsigned At,
                       const Access &A) const {
  std::string Body =
      *prelude(At, A) +
      ptx::probe(Statements[At], A, "cuplumb_result",
                 [&](StringRef Name) { return widthOf(Name, At); }) +
      std::string(Names->depthOf(At), '}');

  // The probe works on copies, since its statements may write to operands.
  std::string Copies, Constraints = "=l";
  SmallVector<Value *> Arguments;
  SmallVector<Type *> Types;
  SmallDenseSet<unsigned> Copied;
  Body = replaceOperands(Body, [&](unsigned Number) {
    std::string Name = "cuplumb_operand" + std::to_string(Number);
    if (Number >= Operands.size() || !Copied.insert(Number).second)
      return Name;
    const Operand &Op = Operands[Number];
    unsigned Bits = bitsOfClass(Op.Class);
    std::string Type = Bits == 1 ? "pred" : "b" + std::to_string(Bits);
    Copies += formatv("\t.reg .{0} {1};\n", Type, Name);
    if (Op.Argument) {
      Arguments.push_back(Call.getArgOperand(*Op.Argument));
      Types.push_back(Arguments.back()->getType());
      Constraints += {',', Op.Class};
      Copies += formatv("\tmov.{0} {1}, ${2};\n", Type, Name, Arguments.size());
    }
    return Name;
  });
  return Builder.CreateCall(
      InlineAsm::get(FunctionType::get(Builder.getInt64Ty(), Types, false),
                     "{\n\t.reg .b64 cuplumb_result;\n" + Copies + "\t" + Body +
                         "\n\tmov.u64 $0, cuplumb_result;\n\t}",
                     Constraints, /*hasSideEffects=*/false),
      Arguments);
}

void Assembly::splitIfMisaligned(CallInst &Call) const {
  ptx::Edits Splits;
  for (auto [Index, S] : enumerate(Statements)) {
    SmallVector<Access, 2> Accesses = accessesOf(S);
    if (Accesses.empty() || !Accesses.front().Need.Splittable ||
        !all_of(Accesses, [&](const Access &A) { return canProbe(Index, A); }))
      continue;
    auto Width = [&](StringRef Name) { return widthOf(Name, Index); };
    Splits.replace(S.Text, ptx::splitIfMisaligned(S, Width));
  }
  std::string Rewritten = Splits.applyTo(Text);

  if (auto *Asm = dyn_cast<InlineAsm>(Call.getCalledOperand())) {
    Call.setCalledOperand(InlineAsm::get(Asm->getFunctionType(), Rewritten,
                                         Asm->getConstraintString(),
                                         Asm->hasSideEffects()));
    return;
  }
  // Of the intrinsics only cp.async is splittable, and it is spelled in full.
  std::string Constraints;
  for (const Operand &Op : Operands)
    Constraints += {Op.Class, ','};
  Call.setAttributes({});
  Call.setCalledOperand(InlineAsm::get(Call.getFunctionType(), Rewritten,
                                       Constraints + "~{memory}",
                                       /*hasSideEffects=*/true));
}

bool Assembly::declaresOutwards() const {
  for (auto [Index, S] : enumerate(Statements)) {
    bool Declares = S.Is == Statement::Label || S.Is == Statement::Directive;
    if (Declares && S.Name != ".pragma" &&
        (Names->depthOf(Index) == 0 || S.Name.starts_with(".shared")))
      return true;
  }
  return false;
}

bool Assembly::mayNotReturn() const {
  return any_of(Statements, std::mem_fn(&Statement::mayLeave));
}

} // namespace cuplumb::instrument
