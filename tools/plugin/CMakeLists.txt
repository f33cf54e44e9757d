cuplumb_clang_module(cuplumb-plugin Ledger.cpp Plugin.cpp)
target_link_libraries(cuplumb-plugin PRIVATE cuplumbReport)
