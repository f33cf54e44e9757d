# Apart from the rest, since the modules read the configuration too.
cuplumb_library(cuplumbConfig
  Files.cpp
  Config/Architecture.cpp
  Config/Config.cpp
  Config/ShellWords.cpp
  Config/Vendored.cpp
  DEPENDS cuplumbChecks cuplumbSupport
)

# The dialect's headers are built into the program, so they cannot get lost.
set(folder ${CMAKE_CURRENT_SOURCE_DIR}/Parsing/Dialect)
file(GLOB_RECURSE dialect CONFIGURE_DEPENDS RELATIVE ${folder} ${folder}/*.h)
set(rows "")
foreach(name IN LISTS dialect)
  file(READ ${folder}/${name} text)
  string(APPEND rows "{\"${name}\", R\"header(${text})header\"},\n")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${folder}/${name})
endforeach()
file(CONFIGURE OUTPUT DialectHeaders.inc CONTENT "@rows@" @ONLY)

cuplumb_library(cuplumbDriver
  LinkJobs.cpp
  Preview.cpp
  Runner.cpp
  Session.cpp
  Statistics.cpp
  Cache/Cache.cpp
  Cache/Dependencies.cpp
  Commands/ClangCommand.cpp
  Commands/CompileFlags.cpp
  Commands/Database.cpp
  Commands/IncludeGraph.cpp
  Commands/IncludeGuesser.cpp
  Commands/MissingHeader.cpp
  Commands/NvccOptions.cpp
  Commands/Outline.cpp
  Commands/ProjectTree.cpp
  Commands/Python.cpp
  Commands/SetupScript.cpp
  Commands/SystemHeaders.cpp
  Commands/Toolkit.cpp
  Commands/Torch.cpp
  Commands/Workspace.cpp
  Jobs/JobPool.cpp
  Parsing/Continuity.cpp
  Parsing/DeclarationRepair.cpp
  Parsing/Dialect.cpp
  Parsing/Directives.cpp
  Parsing/ExecutionSpaces.cpp
  Parsing/HiddenDeclarations.cpp
  Parsing/LazyBodies.cpp
  Parsing/LooseMode.cpp
  Parsing/LostCalls.cpp
  Parsing/NvccIdentity.cpp
  Parsing/NvccLeniency.cpp
  Parsing/Parse.cpp
  Parsing/Preambles.cpp
  Parsing/PrecompiledHeader.cpp
  Parsing/Prefix.cpp
  Parsing/Sharing.cpp
  Parsing/StoredBodies.cpp
  Parsing/TokenRepair.cpp
  Parsing/UserReach.cpp
  Selection/Mentions.cpp
  Selection/PassedOver.cpp
  Selection/Selector.cpp
  DEPENDS cuplumbConfig cuplumbFrontend cuplumbReport
  PRECOMPILE <clang/Basic/Diagnostic.h> <llvm/Support/FileSystem.h> <llvm/Support/FormatVariadic.h>
             <llvm/Support/JSON.h> <llvm/Support/VirtualFileSystem.h>
)
target_include_directories(cuplumbDriver PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(cuplumbDriver PRIVATE
  CUPLUMB_CLANG_RESOURCE_DIR="${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}")
