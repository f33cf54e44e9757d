// Notes allocations. One that is freed keeps its slot for as long as can be, so
// that a use after the free is recognised.

#include "Recorder.h"

namespace cuplumb::recorder {

/// The live allocations are chained by the hash of their addresses. A link is
/// the index of a slot plus one.
static uint32_t Heads[AllocationSlots], Next[AllocationSlots];
static size_t Live, Cursor;

void forgetAllocations() {
  std::memset(Heads, 0, sizeof(Heads));
  Live = Cursor = 0;
}

static uint32_t &headOf(Word Address) {
  return Heads[mix(0, Address) % AllocationSlots];
}

/// Returns the size of the allocation that began at Address, or 0.
static Word end(File &Journal, Word Address, Stack Where) {
  for (uint32_t *Link = &headOf(Address); *Link; Link = &Next[*Link - 1]) {
    Allocation &A = Journal.Allocations[*Link - 1];
    if (A.Address != Address)
      continue;
    A.Freed = Where;
    A.Died = tick(Journal);
    *Link = Next[*Link - 1];
    --Live;
    return A.Size;
  }
  return 0;
}

static void begin(Word Address, Word Size, Allocation::Kind Is) {
  File *Journal = openJournal();
  if (!Journal || !Size)
    return;
  Lock Held;
  // Memory also goes with its context, unseen.
  end(*Journal, Address, {});
  if (Live == AllocationSlots) {
    ++Journal->Head.LostAllocations;
    return;
  }
  Allocation *Slots = Journal->Allocations;
  while (Slots[Cursor].Born && !Slots[Cursor].Died)
    Cursor = (Cursor + 1) % AllocationSlots;
  Slots[Cursor] = {Address, Size, tick(*Journal), 0, currentStack(*Journal, 0),
                   {},      Is};
  Next[Cursor] = headOf(Address);
  headOf(Address) = Cursor + 1;
  Cursor = (Cursor + 1) % AllocationSlots;
  ++Live;
}

Status onAllocate(const Call &C, Allocation::Kind Is) {
  Status Result = C.forward();
  if (Result == Success && C[0])
    begin(*as<Word>(C[0]), C[1], Is);
  return Result;
}

Status onAllocatePitch(const Call &C) {
  Status Result = C.forward();
  if (Result == Success)
    begin(*as<Word>(C[0]), *as<Word>(C[1]) * C[3], Allocation::Device);
  return Result;
}

Status onMap(const Call &C, Allocation::Kind Is) {
  Status Result = C.forward();
  if (Result == Success)
    begin(C[0], C[1], Is);
  return Result;
}

/// It is noted first: afterwards, another thread may get the same address.
Status onFree(const Call &C, int Size) {
  if (File *Journal = C[0] ? openJournal() : nullptr) {
    Lock Held;
    Stack Where = currentStack(*Journal, 0);
    // One range may cover several mappings.
    Word Done = 0, Freed = 0;
    do
      Done += Freed = end(*Journal, C[0] + Done, Where);
    while (Freed && Size != None && Done < C[Size]);
  }
  return C.forward();
}

} // namespace cuplumb::recorder
