// The texts that an editor holds, which this process reads in place of the
// files on the disk.

#ifndef CUPLUMB_SUPPORT_UNSAVED_H
#define CUPLUMB_SUPPORT_UNSAVED_H

#include "llvm/Support/VirtualFileSystem.h"

namespace cuplumb {

/// The file need not exist.
void addUnsavedFile(llvm::StringRef RealPath, std::string Text);

/// Under any name that leads to the file. The text is followed by a NUL.
std::optional<llvm::StringRef> unsavedText(const llvm::Twine &Path);

/// The disk, with those texts over it.
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> sourceFileSystem();

} // namespace cuplumb

#endif
