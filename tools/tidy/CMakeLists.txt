cuplumb_clang_module(cuplumb-tidy Tidy.cpp)

# The archive without its dependencies: libclangTidy.a would give the module a
# registry of its own, where clang-tidy never looks.
target_link_libraries(cuplumb-tidy PRIVATE $<TARGET_FILE:cuplumbReport>)
add_dependencies(cuplumb-tidy cuplumbReport)
