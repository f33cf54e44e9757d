add_subdirectory(Checks)
