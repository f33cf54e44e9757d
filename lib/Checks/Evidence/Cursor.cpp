#include "Cursor.h"

using namespace llvm;

namespace cuplumb::analysis {

constexpr unsigned Trials = 48;
constexpr int64_t RoundSize = 4096;

std::optional<Cursor::Answer>
Cursor::call(int64_t Used, int64_t Size, const Term *Parameter, int64_t Asked) {
  constexpr int64_t Start = int64_t(1) << 32, Capacity = 1 << 24;
  int64_t Origin = Moved.Before->IsAddress ? Start : 0;
  // Which pointer is the end and which flag is set is found by trying.
  for (unsigned Attempt = 0; Attempt < 12; ++Attempt) {
    auto Choose = [&](const Term *Leaf, Sample &) -> Number {
      if (Leaf == Moved.Before)
        return {Origin + Used};
      if (Leaf == Parameter)
        return {Asked};
      if (Leaf->IsAddress)
        return {Start + (Attempt == 0 || Random.below(2) ? Capacity : 0)};
      if (any_of(Seen.Arguments, [&](Value V) { return V.Number == Leaf; }))
        return {Size};
      return {Attempt == 0 || Random.below(2) ? Capacity : 0};
    };
    Sample S(Make, Choose);
    Answer A{S[Result].Value, S[Moved.After].Value - Origin};
    if (S.isValid() && A.Next > Used && A.Next < Used + Capacity / 2 &&
        (A.Result != 0 || !Result->IsAddress))
      return A;
  }
  return std::nullopt;
}

bool Cursor::roundsTo(const Term *Parameter) {
  bool PadsCursor = true, PadsSize = true, PadsResult = true;
  for (unsigned Trial = 0; Trial < 12; ++Trial) {
    int64_t Asked = 4 << Random.below(5), Odd = 1 + 2 * Random.below(40);
    std::optional<Answer> FromAnywhere = call(Odd, RoundSize, Parameter, Asked);
    std::optional<Answer> OfAnySize = call(0, Odd, Parameter, Asked);
    std::optional<Answer> Both = call(Odd, Odd, Parameter, Asked);
    if (!FromAnywhere || !OfAnySize || FromAnywhere->Next < Odd + RoundSize ||
        OfAnySize->Next < Odd)
      return false;
    PadsCursor &= FromAnywhere->Next % Asked == 0;
    PadsResult &=
        FromAnywhere->Result % Asked == 0 && Both && Both->Result % Asked == 0;
    PadsSize &= OfAnySize->Next % Asked == 0 && OfAnySize->Next < Odd + Asked;
  }
  return PadsCursor || PadsSize || PadsResult;
}

unsigned Cursor::grain() {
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

std::optional<unsigned> Cursor::findOff(const Term *Parameter,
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

} // namespace cuplumb::analysis
