# The install tree. Everything in it finds the rest by a relative path, so it
# can be moved; the wheel holds the same tree.

install(TARGETS cuplumb RUNTIME DESTINATION bin)
install(TARGETS cuplumb-casts cuplumb-pass cuplumb-plugin cuplumb-recorder cuplumb-tidy
        LIBRARY DESTINATION lib/cuplumb)

# Debian reaches Clang's own headers through a link.
file(REAL_PATH ${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}/include clang_headers)
install(DIRECTORY ${clang_headers}/ DESTINATION lib/cuplumb/clang/include MESSAGE_NEVER)

install(FILES ${PROJECT_SOURCE_DIR}/LICENSE ${PROJECT_SOURCE_DIR}/NOTICE DESTINATION share/cuplumb)

# Editors link each finding to its check's page.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/cuplumb)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/docs/checks ${PROJECT_BINARY_DIR}/share/cuplumb/checks SYMBOLIC)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/checks DESTINATION share/cuplumb)

include(CMakePackageConfigHelpers)
set(package ${PROJECT_BINARY_DIR}/lib/cmake/cuplumb)
configure_file(cuplumbConfig.cmake ${package}/cuplumbConfig.cmake COPYONLY)
write_basic_package_version_file(${package}/cuplumbConfigVersion.cmake
                                 COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
install(DIRECTORY ${package} DESTINATION lib/cmake)
