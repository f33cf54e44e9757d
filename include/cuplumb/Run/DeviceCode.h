// The names, the instructions and the lines of the code in a core file.

#ifndef CUPLUMB_RUN_DEVICECODE_H
#define CUPLUMB_RUN_DEVICECODE_H

#include "cuplumb/Instrument/Message.h"

namespace cuplumb::fault {

using instrument::Chain;
using instrument::Frame;

class DeviceCode {
public:
  /// An image that cannot be read is passed over.
  DeviceCode(llvm::ArrayRef<llvm::StringRef> Images, llvm::StringSaver &Saver);

  struct Symbol {
    llvm::StringRef Name;
    uint64_t Address = 0, Size = 0;
  };

  /// Empty if no kernel begins there.
  llvm::StringRef kernelAt(uint64_t Entry) const;
  /// The __device__ variable that holds Address, or null.
  const Symbol *variableAt(uint64_t Address) const;
  /// The code up to Reach bytes on either side of PC, and PC's offset in it.
  std::pair<llvm::StringRef, size_t> codeAround(uint64_t PC,
                                                size_t Reach) const;
  /// Empty outside the code. Without line tables it is one frame with no line.
  Chain framesAt(uint64_t PC) const;
  /// All that the line tables of the module at PC name.
  std::vector<llvm::StringRef> sourcesAt(uint64_t PC) const;

private:
  struct Section {
    uint64_t Address = 0;
    llvm::StringRef Bytes;
    /// The module's .debug_line and .debug_str.
    llvm::StringRef Lines, Strings;
  };

  llvm::Error add(llvm::StringRef Image);
  const Section *sectionAt(uint64_t PC) const;

  llvm::StringSaver &Saver;
  std::vector<Section> Code;
  std::vector<Symbol> Functions, Variables;
};

/// The frames at PC by a module's line tables; none if they do not cover it.
/// The outermost lacks its function. Files gets the paths that the tables name.
Chain readLineTables(llvm::StringRef Lines, llvm::StringRef Strings,
                     uint64_t PC, llvm::StringSaver &Saver,
                     std::vector<llvm::StringRef> *Files = nullptr);

} // namespace cuplumb::fault

#endif
