#include "cuplumb/Analysis/Interpreter/State.h"

using namespace llvm;

namespace cuplumb::analysis {

void State::set(const Contents *C) {
  unsigned Index = C->Owner->Slot / PageSize;
  if (Index >= Pages.size())
    Pages.resize(Index + 1);
  IntrusiveRefCntPtr<Page> &P = Pages[Index];
  if (!P)
    P = makeIntrusiveRefCnt<Page>();
  else if (P.useCount() > 1)
    P = makeIntrusiveRefCnt<Page>(*P);
  P->Slots[C->Owner->Slot % PageSize] = C;
}

SmallVector<Object *, 8> State::differences(const State &Other) const {
  SmallVector<Object *, 8> Objects;
  size_t Common = std::min(Pages.size(), Other.Pages.size());
  for (size_t I = 0; I < std::max(Pages.size(), Other.Pages.size()); ++I) {
    if (I < Common && Pages[I] == Other.Pages[I])
      continue;
    for (unsigned Slot = I * PageSize; Slot < (I + 1) * PageSize; ++Slot) {
      const Contents *Mine = at(Slot), *Theirs = Other.at(Slot);
      if (Mine == Theirs)
        continue;
      // The slot of a dead object may have been given to another.
      if (Mine && !Mine->Owner->IsDead)
        Objects.push_back(Mine->Owner);
      else if (Theirs && !Theirs->Owner->IsDead)
        Objects.push_back(Theirs->Owner);
    }
  }
  return Objects;
}

} // namespace cuplumb::analysis
