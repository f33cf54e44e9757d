// Finds the module of an address. glibc's own function for this is from 2.35.

#include "Recorder.h"
#include <link.h>

namespace cuplumb::recorder {

Module moduleAt(Word Address) {
  struct Search {
    Word Address;
    Module Found;
  } State = {Address};
  auto Visit = [](dl_phdr_info *Info, size_t, void *Data) {
    Module Each = {Info->dlpi_name, Info->dlpi_addr, ~Word(0), 0};
    for (size_t I = 0; I < Info->dlpi_phnum; ++I) {
      const ElfW(Phdr) &Segment = Info->dlpi_phdr[I];
      if (Segment.p_type != PT_LOAD)
        continue;
      // They come in the order of their addresses.
      if (!Each.End)
        Each.Begin = Each.Bias + Segment.p_vaddr;
      Each.End = Each.Bias + Segment.p_vaddr + Segment.p_memsz;
    }
    Search &Wanted = *static_cast<Search *>(Data);
    if (!Each.holds(Wanted.Address))
      return 0;
    Wanted.Found = Each;
    return 1;
  };
  dl_iterate_phdr(Visit, &State);
  return State.Found;
}

} // namespace cuplumb::recorder
