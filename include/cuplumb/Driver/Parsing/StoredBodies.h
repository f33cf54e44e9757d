// The tokens of function bodies that have not been parsed. They are written
// into precompiled headers, and read from there one body at a time; Clang's own
// store for delayed templates is read all at once.

#ifndef CUPLUMB_DRIVER_PARSING_STOREDBODIES_H
#define CUPLUMB_DRIVER_PARSING_STOREDBODIES_H

#include "clang/Lex/Token.h"
#include "clang/Serialization/ModuleFileExtension.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/Endian.h"

namespace clang {
class FunctionDecl;
class Preprocessor;
} // namespace clang

namespace cuplumb {

class StoredBodies
    : public llvm::RTTIExtends<StoredBodies, clang::ModuleFileExtension> {
public:
  static char ID;

  void store(const clang::FunctionDecl &F, llvm::ArrayRef<clang::Token> Body);
  /// Appends what was stored for \p F, in this parse or in a header.
  void load(const clang::FunctionDecl &F, clang::Preprocessor &PP,
            llvm::SmallVectorImpl<clang::Token> &Body) const;

  /// Whether isOpenToLibraries() held for a function, here or in a header.
  bool HasOpenTemplates = false;

  clang::ModuleFileExtensionMetadata getExtensionMetadata() const override {
    return {"cuplumb.bodies", 1, 0, ""};
  }
  std::unique_ptr<clang::ModuleFileExtensionWriter>
  createExtensionWriter(clang::ASTWriter &) override;
  std::unique_ptr<clang::ModuleFileExtensionReader>
  createExtensionReader(const clang::ModuleFileExtensionMetadata &,
                        clang::ASTReader &, clang::serialization::ModuleFile &,
                        const llvm::BitstreamCursor &) override;

private:
  class Writer;

  /// A body's tokens lie at Start in the bytes of its table.
  struct Entry {
    /// The encoded location of the function's name, in the parse that met it.
    llvm::support::ulittle32_t Name, Start;
  };
  struct Table {
    const clang::serialization::ModuleFile *Header = nullptr;
    llvm::StringRef Entries, Tokens, Words;
  };

  std::vector<Table> Loaded;
  /// Those of this parse.
  llvm::DenseMap<uint32_t, uint32_t> Starts;
  std::string Tokens, Words;
  llvm::DenseMap<const clang::IdentifierInfo *, uint32_t> WordStarts;
};

} // namespace cuplumb

#endif
