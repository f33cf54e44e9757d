cuplumb_unit_test(SymbolicTests
  ArithmeticTest.cpp
  IdiomsTest.cpp
  ProverTest.cpp
  World.cpp
  DEPENDS cuplumbSymbolic
  PRECOMPILE <cuplumb/Analysis/Symbolic/Prover.h>
)
