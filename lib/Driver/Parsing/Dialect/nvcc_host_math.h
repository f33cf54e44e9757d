// Functions that nvcc offers on both sides, and Clang only on the device.

#pragma once
#pragma clang system_header

#define __CUPLUMB_EXTREMES(Min, Max, Result, Left, Right)                      \
  static inline Result Min(Left __a, Right __b) {                              \
    return (Result)__a < (Result)__b ? (Result)__a : (Result)__b;              \
  }                                                                            \
  static inline Result Max(Left __a, Right __b) {                              \
    return (Result)__a > (Result)__b ? (Result)__a : (Result)__b;              \
  }

// Of two types that differ, the second is that of the result.
#define __CUPLUMB_MIN_MAX(First, Second)                                       \
  __CUPLUMB_EXTREMES(min, max, First, First, First)                            \
  __CUPLUMB_EXTREMES(min, max, Second, First, Second)                          \
  __CUPLUMB_EXTREMES(min, max, Second, Second, First)                          \
  __CUPLUMB_EXTREMES(min, max, Second, Second, Second)

__CUPLUMB_MIN_MAX(int, unsigned)
__CUPLUMB_MIN_MAX(long, unsigned long)
__CUPLUMB_MIN_MAX(long long, unsigned long long)
__CUPLUMB_MIN_MAX(float, double)
__CUPLUMB_EXTREMES(umin, umax, unsigned, unsigned, unsigned)
__CUPLUMB_EXTREMES(llmin, llmax, long long, long long, long long)
__CUPLUMB_EXTREMES(ullmin, ullmax, unsigned long long, unsigned long long,
                   unsigned long long)

#undef __CUPLUMB_MIN_MAX
#undef __CUPLUMB_EXTREMES
