cuplumb_unit_test(InstrumentTests
  Machine.cpp
  RandomKernel.cpp
  RewriterTest.cpp
  SyntaxTest.cpp
  DEPENDS cuplumbInstrument
  PRECOMPILE <gmock/gmock.h> <llvm/Support/FormatVariadic.h>
)

# Built only on request: it compiles the libraries again, with the sanitizers.
get_target_property(sources cuplumbInstrument SOURCES)
list(FILTER sources EXCLUDE REGEX "Launcher")
list(TRANSFORM sources PREPEND ${PROJECT_SOURCE_DIR}/lib/Instrument/)
get_target_property(target_sources cuplumbTarget SOURCES)
list(TRANSFORM target_sources PREPEND ${PROJECT_SOURCE_DIR}/lib/Target/)
add_executable(ptx-fuzzer EXCLUDE_FROM_ALL Fuzzer.cpp ${sources} ${target_sources})
target_compile_options(ptx-fuzzer PRIVATE -O1 -UNDEBUG -fsanitize=fuzzer,address,undefined
                       -fno-sanitize-recover=all)
target_link_options(ptx-fuzzer PRIVATE -fsanitize=fuzzer,address,undefined)
target_link_libraries(ptx-fuzzer PRIVATE LLVM)
