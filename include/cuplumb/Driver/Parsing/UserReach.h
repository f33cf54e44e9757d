// Tells the library code that may lead to the user's from that which cannot.

#ifndef CUPLUMB_DRIVER_PARSING_USERREACH_H
#define CUPLUMB_DRIVER_PARSING_USERREACH_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"

namespace clang {
class Decl;
class FunctionDecl;
class QualType;
class SourceManager;
class TemplateArgument;
} // namespace clang

namespace cuplumb {

class UserReach {
public:
  explicit UserReach(const clang::SourceManager &Sources) : Sources(Sources) {}

  bool isLibrary(const clang::Decl *D) const;

  /// Whether \p D is the user's, or is instantiated with something that is.
  /// Only then can it call a functor or instantiate a template of the user's,
  /// but for the templates below.
  bool involvesUser(const clang::Decl *D);

  /// Whether \p D is or holds a template of the user's that a library may
  /// instantiate with library types alone: an overload that its calls can find,
  /// or part of a specialization of its templates.
  bool holdsOpenTemplate(const clang::Decl *D);

private:
  bool isOpenToLibraries(const clang::FunctionDecl *F);
  bool involvesUser(clang::QualType T);
  bool involvesUser(llvm::ArrayRef<clang::TemplateArgument> Arguments);

  const clang::SourceManager &Sources;
  llvm::DenseMap<const clang::Decl *, bool> Known;
};

} // namespace cuplumb

#endif
