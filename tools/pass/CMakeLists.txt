add_library(cuplumb-pass MODULE Plugin.cpp)
set_target_properties(cuplumb-pass PROPERTIES PREFIX "")
target_compile_definitions(cuplumb-pass PRIVATE CUPLUMB_VERSION="${PROJECT_VERSION}")
target_link_libraries(cuplumb-pass PRIVATE cuplumbInstrumentIR)
