#include "cuplumb/Driver/Config/Vendored.h"
#include "cuplumb/Driver/Files.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cuplumb {

static bool hasVendorsName(StringRef Folder) {
  std::string Name = sys::path::filename(Folder).lower();
  erase_if(Name, [](char C) { return C == '_' || C == '-'; });
  static constexpr StringRef Names[] = {
      "thirdparty",   "3rdparty",   "vendor",       "vendored",
      "extern",       "external",   "externals",    "deps",
      "dependencies", "submodules", "sitepackages", "distpackages"};
  return is_contained(Names, Name);
}

static bool isRepository(StringRef Folder) {
  return sys::fs::exists(Folder + "/.git");
}

bool VendoredCode::isOthersFolder(StringRef Folder, StringRef MainFile) const {
  if (any_of(Named, [&](StringRef Path) {
        return Path == Folder || isWithin(Path, Folder);
      }))
    return false;
  // A main file there was reached from a folder above, or by a database.
  StringRef Root = findProjectRoot(Named.front()).value_or(Named.front());
  if (isWithin(MainFile, Folder))
    return isWithin(Folder, Root) &&
           (hasVendorsName(Folder) ||
            (isRepository(Folder) && isRepository(Root)));
  return hasVendorsName(Folder) ||
         (isRepository(Folder) &&
          any_of(selfAndAncestors(sys::path::parent_path(MainFile)),
                 isRepository));
}

bool VendoredCode::contains(StringRef File, StringRef MainFile) {
  StringRef Folder = sys::path::parent_path(File);
  auto [Entry, IsNew] = Known.try_emplace(
      (Folder + Twine('\0') + sys::path::parent_path(MainFile)).str());
  if (IsNew)
    Entry->second = any_of(selfAndAncestors(Folder), [&](StringRef Each) {
      return isOthersFolder(Each, MainFile);
    });
  return Entry->second;
}

} // namespace cuplumb
