# Apart from the rest, since the modules read the configuration too.
cuplumb_library(cuplumbConfig
  Architecture.cpp
  Config.cpp
  Files.cpp
  DEPENDS cuplumbChecks
)

# The dialect's headers are built into the program, so they cannot get lost.
file(GLOB_RECURSE dialect CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/Dialect Dialect/*.h)
set(rows "")
foreach(name IN LISTS dialect)
  file(READ Dialect/${name} text)
  string(APPEND rows "{\"${name}\", R\"header(${text})header\"},\n")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS Dialect/${name})
endforeach()
file(CONFIGURE OUTPUT DialectHeaders.inc CONTENT "@rows@" @ONLY)

cuplumb_library(cuplumbProject
  Cache.cpp
  ClangCommand.cpp
  CompileFlags.cpp
  Database.cpp
  Dependencies.cpp
  Dialect.cpp
  Directives.cpp
  IncludeGraph.cpp
  JobPool.cpp
  LooseMode.cpp
  NvccLeniency.cpp
  NvccOptions.cpp
  Parse.cpp
  Preambles.cpp
  PrecompiledHeader.cpp
  Prefix.cpp
  Runner.cpp
  Selector.cpp
  Session.cpp
  Toolkit.cpp
  Workspace.cpp
  DEPENDS cuplumbConfig cuplumbReport
  PRECOMPILE <clang/Basic/Diagnostic.h> <llvm/Support/FileSystem.h> <llvm/Support/FormatVariadic.h>
             <llvm/Support/JSON.h> <llvm/Support/VirtualFileSystem.h>
)
target_include_directories(cuplumbProject PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(cuplumbProject PRIVATE
  CUPLUMB_CLANG_RESOURCE_DIR="${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}")
