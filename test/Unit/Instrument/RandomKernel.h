// Makes up kernels of pointer arithmetic, branches and loops.

#ifndef CUPLUMB_TEST_UNIT_INSTRUMENT_RANDOMKERNEL_H
#define CUPLUMB_TEST_UNIT_INSTRUMENT_RANDOMKERNEL_H

#include <random>
#include <string>

namespace cuplumb::instrument {

inline constexpr unsigned ParameterCount = 4;

/// A module for `execute`. Most of its accesses are aligned if the parameters
/// are.
std::string randomKernel(std::mt19937 &Random);

} // namespace cuplumb::instrument

#endif
