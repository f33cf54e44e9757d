add_executable(cuplumb
  AnalysisOptions.cpp
  Check.cpp
  Contracts.cpp
  EarlyOutput.cpp
  Explain.cpp
  ExportDb.cpp
  Instrument.cpp
  Main.cpp
  Modules.cpp
  Path.cpp
  ProjectOptions.cpp
  ReportOptions.cpp
  Run.cpp
  Serve.cpp
)
target_compile_definitions(cuplumb PRIVATE CUPLUMB_VERSION="${PROJECT_VERSION}")
target_link_libraries(cuplumb PRIVATE
  cuplumbChecks
  cuplumbDriver
  cuplumbInstrument
  cuplumbReport
  cuplumbRun
  cuplumbServe
)

# Clang and LLVM are linked statically, into a program with nothing to relocate:
# loading their shared libraries takes longer than a whole run from the cache.
# The archives are named by path, as LLVM's targets would bring in Z3.
file(GLOB archives ${LLVM_LIBRARY_DIR}/libclang[A-Z]*.a ${LLVM_LIBRARY_DIR}/libLLVM*.a)
list(FILTER archives EXCLUDE REGEX "Tidy|Daemon|LLVMBOLT|Exegesis|TableGen")
list(APPEND archives ${CLANG_TIDY_LIBRARY})
target_link_libraries(cuplumb PRIVATE "$<LINK_GROUP:RESCAN,${archives}>" -l:libz.a -l:libzstd.a
                      dl pthread rt)
target_link_options(cuplumb PRIVATE -no-pie -static-libstdc++ -static-libgcc LINKER:--gc-sections)
# The cache tells one build from another by this ID.
target_link_options(cuplumb PRIVATE LINKER:--build-id)
