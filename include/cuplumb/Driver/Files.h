// Paths, and the files that they name.

#ifndef CUPLUMB_DRIVER_FILES_H
#define CUPLUMB_DRIVER_FILES_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace cuplumb {

enum class Language { C, CXX, Cuda };

/// Path, taken from Directory unless it is absolute. It keeps "..", whose
/// meaning depends on symbolic links.
std::string pathFrom(llvm::StringRef Directory, const llvm::Twine &Path);

/// Absolute and, if it exists, with symbolic links resolved.
std::string realPath(const llvm::Twine &Path);

/// Like realPath, but a link at the very end stays: a compiler looks for a
/// file's includes beside the link.
std::string inRealDirectory(llvm::StringRef Path);

/// Relative to the working directory if it lies below it.
std::string displayPath(llvm::StringRef Path);

bool isWithin(llvm::StringRef Path, llvm::StringRef Directory);

/// Directory, its parent, and so on up to the root.
llvm::SmallVector<llvm::StringRef> selfAndAncestors(llvm::StringRef Directory);

/// The nearest folder, from Directory upward, with a .git or a .cuplumb.yaml.
std::optional<llvm::StringRef> findProjectRoot(llvm::StringRef Directory);
/// That of the file's folder, or else the folder itself.
llvm::StringRef projectRootOf(llvm::StringRef File);

/// The paths of a folder's entries, sorted; none if it cannot be read.
std::vector<std::string> listDirectory(const llvm::Twine &Directory);

/// Where PATH finds Name, unless it is a path already; empty if nowhere.
std::string findProgram(llvm::StringRef Name);

/// The folder of the running program, with symbolic links resolved.
llvm::StringRef programDirectory();
llvm::StringRef programPath();

/// The language that the extension stands for, if it is a source file's.
std::optional<Language> sourceLanguage(llvm::StringRef Path);
bool isHeader(llvm::StringRef Path);

/// Refuses UTF-16 and binary files. The error does not repeat the path.
llvm::Expected<std::string> readTextFile(const llvm::Twine &Path);

llvm::StringRef withoutByteOrderMark(llvm::StringRef Text);

/// Splits Text as a shell would.
std::vector<std::string> splitWords(llvm::StringRef Text);

/// The candidate that Word is most likely a misspelling of.
llvm::StringRef nearestWord(llvm::StringRef Word,
                            llvm::ArrayRef<llvm::StringRef> Candidates);

} // namespace cuplumb

#endif
