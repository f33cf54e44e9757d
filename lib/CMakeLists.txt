add_subdirectory(Checks)
add_subdirectory(Report)
