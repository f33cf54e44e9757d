#include "Explain.h"
#include "cuplumb/Run/Report.h"

using namespace llvm;

std::string cuplumb::fault::explainBytes(StringRef Core) {
  Expected<Fault> F = readCore(Core);
  if (!F)
    return toString(F.takeError());
  BumpPtrAllocator Arena;
  StringSaver Saver(Arena);
  HostCode Host(Saver);
  return explainFault(*F, {nullptr, Host, Saver}).text();
}
