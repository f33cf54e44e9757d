# Writes Pages.inc in the current folder, from the Markdown files in PAGES.
set(cases "")
foreach(page IN LISTS PAGES)
  cmake_path(GET page STEM name)
  file(READ ${page} text)
  string(APPEND cases ".Case(\"cuplumb-${name}\", R\"page(${text})page\")\n")
endforeach()
file(WRITE Pages.inc "${cases}")
