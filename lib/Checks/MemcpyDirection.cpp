// cuplumb-memcpy-direction

#include "cuplumb/Checks/Wording.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Expr.h"

using namespace clang;

namespace cuplumb {

static constexpr StringRef KindNames[] = {
    "cudaMemcpyHostToHost", "cudaMemcpyHostToDevice", "cudaMemcpyDeviceToHost",
    "cudaMemcpyDeviceToDevice"};
static constexpr StringRef Directions[] = {
    "host to host", "host to device", "device to host", "device to device"};

static bool isContradictory(const CopyFact::Case &C) {
  return contradictsDestination(C) || contradictsSource(C);
}

static const CopyFact::Case *findWrongCase(const CopyFact &Copy) {
  for (const CopyFact::Case &C : Copy.Cases) {
    // Callers out of view may keep a flag for the space in step with the kind.
    bool IsCertain =
        Copy.CasesAreIndependent || llvm::all_of(Copy.Cases, [&](auto &Other) {
          return Other.Kind != C.Kind || isContradictory(Other);
        });
    if (isContradictory(C) && IsCertain)
      return &C;
  }
  return nullptr;
}

/// The one kind that fits both operands, if both have a side.
static std::optional<CopyKind> fittingKind(const CopyFact::Case &C) {
  if (mayBeHost(C.To) == mayBeDevice(C.To) ||
      mayBeHost(C.From) == mayBeDevice(C.From))
    return std::nullopt;
  return CopyKind(2 * mayBeDevice(C.From) + mayBeDevice(C.To));
}

static std::optional<Note>
chooseFix(const CopyFact &Copy, const CopyFact::Case &C, ASTContext &Context) {
  auto IsEmpty = [](const OperandFact &O) {
    return O.IsUnwritten || O.IsZeroed;
  };
  if (Copy.Cases.size() > 1)
    return std::nullopt;
  if (IsEmpty(Copy.From) && Copy.To.HasUnreadData &&
      !isContradictory({C.Kind, C.From, C.To}))
    return swapOperands(Copy, Context);

  std::optional<CopyKind> Kind = fittingKind(C);
  std::optional<CharSourceRange> Written =
      spellingOf(Copy.KindArgument, Context);
  if (!Kind || !Written || !Copy.From.HasUnreadData || Copy.To.HasUnreadData ||
      Copy.To.IsUnknown)
    return std::nullopt;
  const auto *Name =
      dyn_cast<DeclRefExpr>(Copy.KindArgument->IgnoreParenImpCasts());
  if (!Name || !isa<EnumConstantDecl>(Name->getDecl()))
    return std::nullopt;
  StringRef Right = KindNames[size_t(*Kind)];
  return Note{Written->getBegin(),
              llvm::formatv("the data is in the source; use '{0}'", Right),
              {FixItHint::CreateReplacement(*Written, Right)},
              !Copy.Where.Function->isTemplateInstantiation()};
}

void checkMemcpyDirection(const Facts &Found, Reporter &Out) {
  for (const CopyFact &Copy : Found.Copies) {
    const CopyFact::Case *C = findWrongCase(Copy);
    if (!C)
      continue;
    std::string Operands;
    if (contradictsSource(*C))
      Operands = ("the source is " + describe(C->From)).str();
    if (contradictsDestination(*C))
      Operands += (Twine(Operands.empty() ? "" : " and ") +
                   "the destination is " + describe(C->To))
                      .str();
    Finding *New =
        Out.report(Defect::Direction, Copy.Where,
                   llvm::formatv("'{0}' copies {1}, but {2}", Copy.Function,
                                 Directions[size_t(C->Kind)], Operands),
                   describeOperands(Copy));
    if (std::optional<Note> Fix =
            New ? chooseFix(Copy, *C, Out.Context) : std::nullopt)
      New->Notes.push_back(*Fix);
  }
}

} // namespace cuplumb
