add_library(cuplumb-pass MODULE Plugin.cpp)
set_target_properties(cuplumb-pass PROPERTIES PREFIX "")
target_compile_definitions(cuplumb-pass PRIVATE CUPLUMB_VERSION="${PROJECT_VERSION}")
target_link_libraries(cuplumb-pass PRIVATE cuplumbInstrumentIR)

# This is a module of its own because opt cannot load code that refers to Clang.
add_library(cuplumb-casts MODULE Casts.cpp)
set_target_properties(cuplumb-casts PROPERTIES PREFIX "")
add_dependencies(cuplumb-pass cuplumb-casts)
