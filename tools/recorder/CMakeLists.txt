# The library that `cuplumb run` preloads. It enters programs of any age, so it
# needs nothing but libc: the unwinder is linked in, and hidden.
add_library(cuplumb-recorder MODULE
  Allocations.cpp
  Interpose.cpp
  Journal.cpp
  Launches.cpp
  Modules.cpp
  NativeStack.cpp
  PythonStack.cpp
)
set_target_properties(cuplumb-recorder PROPERTIES PREFIX "" CXX_VISIBILITY_PRESET hidden)
# Wrappers must leave by a jump, which takes the optimiser.
target_compile_options(cuplumb-recorder PRIVATE -O2 -fno-exceptions -fno-rtti -fno-sanitize=all)
target_link_options(cuplumb-recorder PRIVATE -nostdlib++ -static-libgcc -fno-sanitize=all
                    LINKER:--as-needed,--no-undefined,--exclude-libs,ALL)
# Before glibc 2.34 these are libraries of their own.
target_link_libraries(cuplumb-recorder PRIVATE dl pthread)
add_dependencies(cuplumb cuplumb-recorder)
