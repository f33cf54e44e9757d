add_subdirectory(cuplumb)
