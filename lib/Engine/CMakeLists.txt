cuplumb_library(cuplumbEngine
  Accesses.cpp
  Arithmetic.cpp
  Execution.cpp
  State.cpp
  Tensor.cpp
  Trace.cpp
  Evaluator/Calls.cpp
  Evaluator/Entry.cpp
  Evaluator/Expressions.cpp
  Evaluator/Launches.cpp
  Evaluator/Loops.cpp
  Evaluator/Recursion.cpp
  Evaluator/Statements.cpp
  Evaluator/Unrolling.cpp
  Evaluator/UnseenCalls.cpp
  Library/Allocation.cpp
  Library/Assembly.cpp
  Library/Containers.cpp
  Library/Copies.cpp
  Library/Intrinsics.cpp
  Library/Invocations.cpp
  Library/Tensors.cpp
  Memory/Forgetting.cpp
  Memory/Joins.cpp
  Memory/Loads.cpp
  Memory/Objects.cpp
  Memory/Stores.cpp
  DEPENDS cuplumbIR cuplumbSymbolic
  PRECOMPILE
    <llvm/ADT/DenseMap.h> <llvm/ADT/SetVector.h> <llvm/ADT/SmallPtrSet.h> <llvm/ADT/StringExtras.h>
    <llvm/Support/FormatVariadic.h> <llvm/Support/KnownBits.h> <deque> <map> <numeric> <variant>
)
