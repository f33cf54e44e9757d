// What an access requires of one of its operands.

#ifndef CUPLUMB_TARGET_REQUIREMENT_H
#define CUPLUMB_TARGET_REQUIREMENT_H

#include <cstdint>

namespace cuplumb::target {

enum class Direction : uint8_t { Read, Write, Update };

enum class Space : uint8_t {
  Global,
  Shared,
  Local,
  Constant,
  /// One of the above. The report finds out which from the address.
  Generic,
  /// The same, where there is no address to go by.
  Device,
  Host,
};

enum class Subject : uint8_t { Address, Size, Stride };

/// Casts between address spaces keep at least this much of an address.
inline constexpr unsigned MaxAlignment = 256;

struct Requirement {
  /// A power of two that the operand must be a multiple of.
  unsigned Alignment = 1;
  Direction Way = Direction::Read;
  Space Memory = Space::Generic;
  Subject What = Subject::Address;
  /// Whether the access means the same when it is done a byte at a time.
  bool Splittable = false;
};

} // namespace cuplumb::target

#endif
