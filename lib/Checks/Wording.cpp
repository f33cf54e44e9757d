#include "cuplumb/Checks/Wording.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Expr.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace cuplumb {

std::string bytes(int64_t Count) {
  return llvm::formatv("{0} byte{1}", Count, Count == 1 ? "" : "s");
}

std::string describeUse(const AccessFact &Access) {
  if (Access.Use == AccessFact::Stated)
    return llvm::formatv("reaches an {0} that requires {1}", Access.Operation,
                         Access.Required);
  StringRef Verb = Access.Use == AccessFact::Read      ? "read"
                   : Access.Use == AccessFact::Written ? "written"
                                                       : "used";
  return llvm::formatv("is {0} {1}, which requires {2}", Verb,
                       Access.To.empty() ? "by '" + Access.Operation + "'"
                                         : "as " + Access.To,
                       Access.Required);
}

std::string describeMisplacement(const AccessFact &Access) {
  return llvm::formatv("{0} past a multiple of {1}{2}{3}",
                       bytes(Access.Off->Remainder), Access.Required,
                       Access.Off->When.empty() ? "" : " when ",
                       Access.Off->When);
}

void reportUnprovedCasts(const Facts &Found, AccessFact::CastKind Kind,
                         Reporter &Out) {
  for (const AccessFact &Access : Found.Accesses) {
    if (Access.Cast != Kind ||
        Out.hasOtherCheck(Out.lineOf(Access.Where.Location)))
      continue;
    Finding *New = Out.reportOnce(
        Defect::Alignment, Access.Where, Access.Root,
        llvm::formatv("{0} known to be aligned to {1} {2}",
                      Access.From.empty() ? "pointer" : Access.From,
                      bytes(Access.Proved), describeUse(Access)),
        "the same pointer is also cast here", Access.Trail);
    if (New)
      New->Notes.push_back(
          {Access.Where.Location,
           llvm::formatv(
               "if the address is always a multiple of {0}, say so once with "
               "'assert' or '__builtin_assume_aligned'; otherwise use 'memcpy'",
               Access.Required)});
  }
}

std::vector<Remark> describeOperands(const CopyFact &Copy) {
  std::vector<Remark> Remarks;
  for (const OperandFact *Operand : {&Copy.To, &Copy.From}) {
    if (Operand->LastWrite.isValid() && !Operand->IsUnwritten &&
        !Operand->IsDefaultFilled)
      Remarks.push_back(
          {Operand->LastWrite,
           llvm::formatv("the {0} is last written {1}",
                         Operand == &Copy.To ? "destination" : "source",
                         Operand->WrittenByKernel ? "by this launch"
                                                  : "here")});
    llvm::append_range(Remarks, Operand->Trail);
  }
  return Remarks;
}

std::optional<CharSourceRange> spellingOf(const Expr *E, ASTContext &Context) {
  if (!E)
    return std::nullopt;
  CharSourceRange Range = Lexer::makeFileCharRange(
      CharSourceRange::getTokenRange(E->getSourceRange()),
      Context.getSourceManager(), Context.getLangOpts());
  return Range.isValid() ? std::optional(Range) : std::nullopt;
}

std::optional<Note> swapOperands(const CopyFact &Copy, ASTContext &Context) {
  std::optional<CharSourceRange> To = spellingOf(Copy.ToArgument, Context);
  std::optional<CharSourceRange> From = spellingOf(Copy.FromArgument, Context);
  if (!To || !From)
    return std::nullopt;
  QualType Source = Copy.FromArgument->IgnoreParenImpCasts()->getType();
  if (Source->isIntegerType() || Copy.ToArgument->getType()->isIntegerType() ||
      (Source->isPointerType() ? Source->getPointeeType() : Source)
          .isConstant(Context))
    return std::nullopt;
  auto TextOf = [&](CharSourceRange Range) {
    return Lexer::getSourceText(Range, Context.getSourceManager(),
                                Context.getLangOpts());
  };
  return Note{Copy.Where.Location,
              "swap the operands",
              {FixItHint::CreateReplacement(*To, TextOf(*From)),
               FixItHint::CreateReplacement(*From, TextOf(*To))},
              !Copy.Where.Function->isTemplateInstantiation()};
}

} // namespace cuplumb
