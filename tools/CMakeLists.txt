add_subdirectory(common)
add_subdirectory(cuplumb)
add_subdirectory(pass)
add_subdirectory(plugin)
add_subdirectory(recorder)
add_subdirectory(tidy)

add_subdirectory(package)
