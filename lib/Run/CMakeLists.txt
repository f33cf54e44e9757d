cuplumb_library(cuplumbRun
  Access.cpp
  Core.cpp
  DeviceCode.cpp
  Explain.cpp
  HostCode.cpp
  Journal.cpp
  LineTables.cpp
  Listing.cpp
  Pointers.cpp
  Registers.cpp
  Report.cpp
  SourceLaunches.cpp
  Supervisor.cpp
  Watcher.cpp
  DEPENDS cuplumbDriver cuplumbInstrument cuplumbReport
  PRECOMPILE <llvm/ADT/StringExtras.h> <llvm/Object/ELF.h> <llvm/Support/FormatVariadic.h>
             <llvm/Support/JSON.h>
)
