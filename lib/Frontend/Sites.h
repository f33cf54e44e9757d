// Source locations as sites.

#ifndef CUPLUMB_LIB_FRONTEND_SITES_H
#define CUPLUMB_LIB_FRONTEND_SITES_H

#include "cuplumb/IR/Site.h"
#include "clang/AST/ASTContext.h"

namespace cuplumb::frontend {

class Sites {
public:
  Sites(const clang::ASTContext &Context, ir::Arena &Storage)
      : SM(Context.getSourceManager()), Language(Context.getLangOpts()),
        Storage(Storage) {}

  /// Null in a system header. \p Range is of tokens.
  const ir::Site *at(clang::SourceLocation Location,
                     clang::SourceRange Range = {});
  /// The text that an edit of \p Range would replace, also inside the argument
  /// of a macro; null if there is no such text.
  std::pair<const ir::Site *, llvm::StringRef>
  editable(clang::SourceRange Range);
  /// The same in every parse of the code, also in a system header.
  ir::Hash idOf(clang::SourceLocation Location);

  /// The file that holds the location or its macro call; null if none does.
  const ir::SourceFile *fileOf(clang::SourceLocation Location);
  bool isInMainFile(clang::SourceLocation Location) const {
    return SM.getFileID(SM.getExpansionLoc(Location)) == SM.getMainFileID();
  }
  llvm::ArrayRef<const ir::SourceFile *> files() const { return AllFiles; }

private:
  /// Leads from a precompiled directive back to the main file.
  clang::SourceLocation unmoved(clang::SourceLocation InFile);
  ir::Position positionOf(clang::SourceLocation InFile);
  const ir::Site *spelledAt(clang::SourceLocation Location);

  const clang::SourceManager &SM;
  const clang::LangOptions &Language;
  ir::Arena &Storage;
  llvm::DenseMap<std::pair<clang::SourceLocation, clang::SourceRange>,
                 const ir::Site *>
      Known;
  llvm::DenseMap<clang::SourceLocation, ir::Hash> Ids;
  llvm::DenseMap<clang::FileID, const ir::SourceFile *> Files;
  llvm::DenseMap<clang::FileID, ir::Hash> FileIds;
  std::vector<const ir::SourceFile *> AllFiles;
};

} // namespace cuplumb::frontend

#endif
