// Bytes that are stored compressed if they are many.

#ifndef CUPLUMB_IR_PACKED_H
#define CUPLUMB_IR_PACKED_H

#include "cuplumb/IR/Archive.h"

namespace cuplumb::ir {

class Packed {
public:
  Packed() = default;
  explicit Packed(llvm::StringRef Plain) : Stored(Plain), Size(Plain.size()) {}

  /// Not for the modules, whose host may lack zstd.
  void compress(Arena &Storage);
  llvm::StringRef unpack(Arena &Storage) const;
  size_t size() const { return Size; }

  void fields(auto &Archive) { Archive(Stored, Size); }

private:
  llvm::StringRef Stored;
  size_t Size = 0;
};

} // namespace cuplumb::ir

#endif
