#include "cuplumb/IR/Packed.h"
#include "llvm/Support/Compression.h"
#include "llvm/Support/Error.h"

using namespace llvm;
namespace zstd = compression::zstd;

namespace cuplumb::ir {

/// Fewer are not worth the time that a recheck would spend on them.
constexpr size_t MinCompressedBytes = 256 << 10;

void Packed::compress(Arena &Storage) {
  if (Size < MinCompressedBytes)
    return;
  SmallVector<uint8_t, 0> Fewer;
  zstd::compress(arrayRefFromStringRef(Stored), Fewer,
                 zstd::BestSpeedCompression);
  if (Fewer.size() < Size)
    Stored = Storage.keepText(toStringRef(Fewer));
}

StringRef Packed::unpack(Arena &Storage) const {
  if (Stored.size() == Size)
    return Stored;
  MutableArrayRef<uint8_t> Plain = Storage.makeArray<uint8_t>(Size);
  size_t Made = Size;
  // The cache has checked the bytes.
  cantFail(zstd::decompress(arrayRefFromStringRef(Stored), Plain.data(), Made));
  return toStringRef(Plain);
}

} // namespace cuplumb::ir
