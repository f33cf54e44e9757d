add_subdirectory(Checks)
add_subdirectory(Instrument)
add_subdirectory(Project)
add_subdirectory(Report)
