cuplumb_unit_test(RunTests
  AccessTest.cpp
  CoreTest.cpp
  Explain.cpp
  SourceLaunchesTest.cpp
  DEPENDS cuplumbRun
  PRECOMPILE <gmock/gmock.h> <llvm/Support/JSON.h>
)
target_compile_definitions(RunTests PRIVATE CORES="${PROJECT_SOURCE_DIR}/test/Run/Inputs/cores")

# Built only on request: it compiles the readers again, with the sanitizers.
set(sources Core.cpp DeviceCode.cpp Explain.cpp LineTables.cpp Pointers.cpp Report.cpp)
list(TRANSFORM sources PREPEND ${PROJECT_SOURCE_DIR}/lib/Run/)
add_executable(core-fuzzer EXCLUDE_FROM_ALL Explain.cpp Fuzzer.cpp ${sources}
               ${PROJECT_SOURCE_DIR}/lib/Instrument/Message.cpp)
target_compile_options(core-fuzzer PRIVATE -O1 -UNDEBUG -fsanitize=fuzzer,address,undefined
                       -fno-sanitize-recover=all)
target_link_options(core-fuzzer PRIVATE -fsanitize=fuzzer,address,undefined)
target_link_libraries(core-fuzzer PRIVATE cuplumbRun ${CLANG_CPP_LIBRARY} LLVM)
