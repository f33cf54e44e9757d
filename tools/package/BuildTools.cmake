# Read before project() when pip builds the wheel. Whoever ran pip may never
# have seen the sources, so this names all that is missing at once.

if(NOT DEFINED LLVM_ROOT)
  set(LLVM_ROOT "$ENV{LLVM_ROOT}")
endif()
if(NOT LLVM_ROOT)
  set(LLVM_ROOT /usr/lib/llvm-22)
endif()

set(missing "")
macro(need file package)
  if(NOT EXISTS "${file}")
    list(APPEND missing ${package})
  endif()
endmacro()
need("${LLVM_ROOT}/bin/clang++" clang-22)
need("${LLVM_ROOT}/bin/ld.lld" lld-22)
need("${LLVM_ROOT}/lib/libLLVMSupport.a" llvm-22-dev)
need("${LLVM_ROOT}/lib/libclangTidy.a" libclang-22-dev)
find_file(zlib_header zlib.h PATHS /usr/include "${LLVM_ROOT}/include" NO_CACHE)
need("${zlib_header}" zlib1g-dev)
find_file(zstd_header zstd.h PATHS /usr/include "${LLVM_ROOT}/include" NO_CACHE)
need("${zstd_header}" libzstd-dev)

if(missing)
  list(JOIN missing " " missing)
  message(FATAL_ERROR
    "Building cuplumb needs LLVM and Clang 22 with their headers and static "
    "libraries, which were looked for in ${LLVM_ROOT} (set LLVM_ROOT for another "
    "place). A built wheel needs none of this. On Debian:\n"
    "  apt-get install ${missing}\n")
endif()

set(CMAKE_C_COMPILER "${LLVM_ROOT}/bin/clang")
set(CMAKE_CXX_COMPILER "${LLVM_ROOT}/bin/clang++")
set(CMAKE_EXE_LINKER_FLAGS_INIT -fuse-ld=lld)
set(CMAKE_MODULE_LINKER_FLAGS_INIT -fuse-ld=lld)
