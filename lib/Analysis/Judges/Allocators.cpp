// An allocator is known by what it computes: it moves a cursor on by a size,
// rounds it, and returns something that depends on it. Its formulas are tried
// on numbers.

#include "cuplumb/Analysis/Judges/Judges.h"
#include "cuplumb/Analysis/Symbolic/Sample.h"
#include "clang/AST/Attr.h"

using namespace clang;

namespace cuplumb::analysis {

constexpr unsigned Trials = 48;
constexpr int64_t RoundSize = 4096;

namespace {
class Allocator {
public:
  Allocator(const Run &R, Update Cursor) : R(R), Cursor(Cursor) {}

  /// Whether \p Parameter is what the cursor or the size is rounded to.
  bool roundsTo(const Term *Parameter);
  /// What the cursor is always rounded to.
  unsigned grain();
  /// The remainder of a result that is off, on a second call after a first with
  /// another size, or after any multiple of \p Step bytes.
  std::optional<unsigned> findOff(const Term *Parameter, unsigned Alignment,
                                  unsigned Step);

  /// What other instantiations may leave the cursor a multiple of: \p Grain if
  /// that is a fixed number, but anything if it is this type's alignment.
  unsigned smallestStep(unsigned Grain) const {
    return R.Code.scan(R.Seen.Entry).UsesAlignof ? 1 : Grain;
  }

private:
  struct Answer {
    int64_t Result, Next;
  };
  /// \p Used bytes are gone; the other parameters are all \p Size.
  std::optional<Answer> call(int64_t Used, int64_t Size, const Term *Parameter,
                             int64_t Asked);

  const Run &R;
  Update Cursor;
  Dice Random;
};
} // namespace

std::optional<Allocator::Answer> Allocator::call(int64_t Used, int64_t Size,
                                                 const Term *Parameter,
                                                 int64_t Asked) {
  constexpr int64_t Start = int64_t(1) << 32, Capacity = 1 << 24;
  int64_t Origin = Cursor.Before->IsAddress ? Start : 0;
  // Which pointer is the end and which flag is set is found by trying.
  for (unsigned Attempt = 0; Attempt < 12; ++Attempt) {
    auto Choose = [&](const Term *Leaf, Sample &) -> Number {
      if (Leaf == Cursor.Before)
        return {Origin + Used};
      if (Leaf == Parameter)
        return {Asked};
      if (Leaf->IsAddress)
        return {Start + (Attempt == 0 || Random.below(2) ? Capacity : 0)};
      if (any_of(R.Seen.Arguments, [&](Value V) { return V.Number == Leaf; }))
        return {Size};
      return {Attempt == 0 || Random.below(2) ? Capacity : 0};
    };
    Sample S(R.Make, Choose);
    Answer A{S[R.Seen.Result.Number].Value, S[Cursor.After].Value - Origin};
    if (S.isValid() && A.Next > Used && A.Next < Used + Capacity / 2 &&
        (A.Result != 0 || !R.Seen.Result.Number->IsAddress))
      return A;
  }
  return std::nullopt;
}

bool Allocator::roundsTo(const Term *Parameter) {
  bool PadsCursor = true, PadsSize = true, PadsResult = true;
  for (unsigned Trial = 0; Trial < 12; ++Trial) {
    int64_t Asked = 4 << Random.below(5), Odd = 1 + 2 * Random.below(40);
    std::optional<Answer> FromAnywhere = call(Odd, RoundSize, Parameter, Asked);
    std::optional<Answer> OfAnySize = call(0, Odd, Parameter, Asked);
    if (!FromAnywhere || !OfAnySize || FromAnywhere->Next < Odd + RoundSize ||
        OfAnySize->Next < Odd)
      return false;
    PadsCursor &= FromAnywhere->Next % Asked == 0;
    PadsResult &= FromAnywhere->Result % Asked == 0;
    PadsSize &= OfAnySize->Next % Asked == 0 && OfAnySize->Next < Odd + Asked;
  }
  return PadsCursor || PadsSize || PadsResult;
}

unsigned Allocator::grain() {
  int64_t NextBits = RoundSize, ResultBits = RoundSize;
  for (int64_t Used = 1; Used < 600; Used += 1 + Used / 3) {
    std::optional<Answer> A = call(Used, RoundSize, nullptr, 0);
    if (!A)
      return 1;
    NextBits |= A->Next;
    ResultBits |= A->Result;
  }
  return 1U << std::max(trailingZeros(NextBits), trailingZeros(ResultBits));
}

std::optional<unsigned> Allocator::findOff(const Term *Parameter,
                                           unsigned Alignment, unsigned Step) {
  std::optional<unsigned> Off;
  bool IsSometimesAligned = false;
  for (unsigned Trial = 0; Trial < Trials; ++Trial) {
    std::optional<Answer> First =
        call(0, 1 + Trial, Parameter, 1 << Random.below(3));
    if (!First)
      continue;
    std::optional<Answer> Second =
        call(Step ? Step * Trial : First->Next, 1 + Random.below(9), Parameter,
             Alignment);
    if (Second && Second->Result % Alignment == 0)
      IsSometimesAligned = true;
    else if (Second && !Off)
      Off = uint64_t(Second->Result) % Alignment;
  }
  // A result that is off by a constant lies behind a header, by design.
  return IsSometimesAligned || Parameter ? Off : std::nullopt;
}

static Spot spotOfResult(const Run &R) {
  const FunctionDecl *F = R.Seen.Entry;
  const Step *Chosen = R.Seen.Result.last(Step::Assigned);
  // Without a cursor, what was assigned first is only the raw block.
  if (!Chosen || (R.Seen.Result.root() && R.Seen.Result.root()->IsNew))
    Chosen = R.Seen.Result.last(Step::Returned);

  bool IsDevice = F->hasAttr<CUDADeviceAttr>();
  return {Chosen ? Chosen->Site : F->getLocation(),
          {},
          F,
          !IsDevice || F->hasAttr<CUDAHostAttr>(),
          IsDevice};
}

static std::optional<AllocatorFact> judge(const Run &R, Update Cursor) {
  constexpr unsigned Example = 16;
  const FunctionDecl *F = R.Seen.Entry;
  Allocator Formulas(R, Cursor);
  const auto *Promise = F->getAttr<AllocAlignAttr>();
  for (auto [Index, Argument] : llvm::enumerate(R.Seen.Arguments)) {
    const Term *Parameter = Argument.Number;
    bool IsPromised =
        Promise && Promise->getParamIndex().getASTIndex() == Index;
    if (!Parameter || !Parameter->is(Symbol::Unknown) ||
        !(IsPromised || Formulas.roundsTo(Parameter)))
      continue;
    if (std::optional<unsigned> Off = Formulas.findOff(Parameter, Example, 0))
      return AllocatorFact{spotOfResult(R),
                           F->getParamDecl(Index)->getNameAsString(), "",
                           Example, *Off};
    return std::nullopt;
  }

  QualType Result = F->getReturnType();
  unsigned Grain = Formulas.grain();
  if (!Result->isPointerType() || Grain == 1)
    return std::nullopt;
  // A template is called for other types too, and leaves the cursor anywhere.
  unsigned Needed = R.Code.alignmentOf(Result->getPointeeType());
  bool IsTyped = Needed > 1;
  unsigned Step =
      IsTyped && F->getPrimaryTemplate() ? Formulas.smallestStep(Grain) : 0;
  std::optional<unsigned> Off =
      Formulas.findOff(nullptr, IsTyped ? Needed : Grain, Step);
  if (!Off)
    return std::nullopt;
  return AllocatorFact{spotOfResult(R),
                       "",
                       IsTyped ? R.Code.quote(Result->getPointeeType()) : "",
                       IsTyped ? Needed : Grain,
                       *Off,
                       Grain};
}

/// An allocator without a cursor rounds a fresh block to a parameter; it is
/// wrong if something fixed, such as a header, is added afterwards.
static std::optional<AllocatorFact> judgeRoundedBlock(const Run &R) {
  const Term *Result = R.Seen.Result.Number;
  if (!Result->Root || Result->Root->Is != Object::Allocation)
    return std::nullopt;
  constexpr int64_t Asked = 256;
  for (auto [Index, Argument] : llvm::enumerate(R.Seen.Arguments)) {
    llvm::SmallSetVector<int64_t, 2> Remainders;
    for (int64_t Block = 1; Block < 24 && Remainders.size() < 2; ++Block) {
      auto Choose = [&, Parameter = Argument.Number](const Term *Leaf,
                                                     Sample &) -> Number {
        return {Leaf == Parameter ? Asked
                : Leaf->IsAddress ? (Block << 20) + (Block << Leaf->Zeros)
                                  : RoundSize};
      };
      Remainders.insert(Sample(R.Make, Choose)[Result].Value % Asked);
    }
    if (Remainders.size() == 1 && Remainders[0] > 0 && Argument &&
        contains(Result, Argument.Number) &&
        Result->Root->Address.Number->Zeros < 8)
      return AllocatorFact{spotOfResult(R),
                           R.Seen.Entry->getParamDecl(Index)->getNameAsString(),
                           "", Asked, unsigned(Remainders[0])};
  }
  return std::nullopt;
}

std::optional<AllocatorFact> judgeAllocator(const Run &R) {
  const Term *Result = R.Seen.Result.Number;
  if (!Result)
    return std::nullopt;
  for (Update Cursor : R.Seen.Updates)
    if (contains(Cursor.After, Cursor.Before) &&
        contains(Result, Cursor.Before))
      if (std::optional<AllocatorFact> Fact = judge(R, Cursor))
        return Fact;
  return judgeRoundedBlock(R);
}

} // namespace cuplumb::analysis
