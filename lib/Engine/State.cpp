#include "cuplumb/Engine/State.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

namespace cuplumb::analysis {

Contents State::contentsOf(Object *O) const {
  const Page *P = O->Level < Levels.size() ? Levels[O->Level].get() : nullptr;
  unsigned Slot = O->Slot;
  for (; P && Slot >= Page::Width; Slot = (Slot - Page::Width) / Page::Fan)
    P = P->Children[(Slot - Page::Width) % Page::Fan].get();
  // The slot of a dead object may have been given to another.
  const Contents *C = P ? P->Slots[Slot] : nullptr;
  Contents Found = C && C->Owner == O ? *C : Contents{O};
  if (O->isImmutable())
    return Found;
  Epoch Last = O->isOnHeap() ? HeapSince : Epoch();
  if (O->ExposedSince && Since.Number > std::max(*O->ExposedSince, Last.Number))
    Last = Since;
  return Last.Number > Found.Stamp
             ? Contents{.Owner = O, .Version = Last.Version}
             : Found;
}

void State::set(const Contents *C) {
  assert(!C->Owner->IsDead && "a dead object has no slot");
  if (C->Owner->Level >= Levels.size())
    Levels.resize(C->Owner->Level + 1);
  IntrusiveRefCntPtr<Page> *P = &Levels[C->Owner->Level];
  for (unsigned Slot = C->Owner->Slot;;
       Slot = (Slot - Page::Width) / Page::Fan) {
    if (!*P)
      *P = makeIntrusiveRefCnt<Page>();
    else if (P->useCount() > 1)
      *P = makeIntrusiveRefCnt<Page>(**P);
    if (Slot < Page::Width) {
      (*P)->Slots[Slot] = C;
      return;
    }
    P = &(*P)->Children[(Slot - Page::Width) % Page::Fan];
  }
}

void State::compare(const Page *A, const Page *B,
                    SmallVectorImpl<Object *> &Found) {
  if (A == B)
    return;
  for (unsigned Slot = 0; Slot < Page::Width; ++Slot) {
    const Contents *Mine = A ? A->Slots[Slot] : nullptr;
    const Contents *Theirs = B ? B->Slots[Slot] : nullptr;
    if (Mine == Theirs)
      continue;
    if (Mine && !Mine->Owner->IsDead)
      Found.push_back(Mine->Owner);
    else if (Theirs && !Theirs->Owner->IsDead)
      Found.push_back(Theirs->Owner);
  }
  for (unsigned Child = 0; Child < Page::Fan; ++Child)
    compare(A ? A->Children[Child].get() : nullptr,
            B ? B->Children[Child].get() : nullptr, Found);
}

SmallVector<Object *, 8> State::differences(const State &Other) const {
  SmallVector<Object *, 8> Found;
  for (size_t I = 0; I < std::max(Levels.size(), Other.Levels.size()); ++I)
    compare(I < Levels.size() ? Levels[I].get() : nullptr,
            I < Other.Levels.size() ? Other.Levels[I].get() : nullptr, Found);
  return Found;
}

void State::dump(raw_ostream &OS) const {
  for (Object *O : differences(State())) {
    for (const Cell &C : contentsOf(O).Cells) {
      OS << (O->Named ? O->Named->Name : "object") << '[' << C.Offset << "] = ";
      (C.isHole() ? OS << "forgotten" : OS << *C.Held.Number) << '\n';
    }
  }
}

} // namespace cuplumb::analysis
