find_library(Z3_LIBRARY z3 REQUIRED)

cuplumb_unit_test(SymbolicTests
  ArithmeticTest.cpp
  IdiomsTest.cpp
  ProverTest.cpp
  Scene.cpp
  Solver.cpp
  SolverTest.cpp
  World.cpp
  DEPENDS cuplumbSymbolic ${Z3_LIBRARY}
  PRECOMPILE <cuplumb/Symbolic/Prover.h>
)
