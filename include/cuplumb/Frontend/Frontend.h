// Turns an AST into a module. This is all of the analysis that knows Clang.

#ifndef CUPLUMB_FRONTEND_FRONTEND_H
#define CUPLUMB_FRONTEND_FRONTEND_H

#include "cuplumb/IR/Site.h"
#include "cuplumb/Models/UserModels.h"
#include "llvm/ADT/DenseSet.h"
#include <functional>

namespace clang {
class ASTContext;
class FunctionDecl;
class Sema;
} // namespace clang

namespace cuplumb {

/// An `annotate` attribute with this text marks a `__managed__` variable, which
/// Clang's CUDA mode has no attribute for.
inline constexpr char ManagedAnnotation[] = "cuplumb.managed";

/// The directives at the top of a file may have been parsed under a name that
/// starts with this.
inline constexpr char StepsFilePrefix[] = "/cuplumb-built-in/steps/";

struct FrontendOptions {
  /// Differs between the modules of one link.
  ir::Hash Module = 0;
  /// Each side's AST holds host and device functions alike, but has the right
  /// `__CUDA_ARCH__` only for its own. Where both sides are parsed, each gives
  /// its own code alone.
  bool HostCode = true, DeviceCode = true;
  /// Whether a header is the project's own, so that its functions are analysed
  /// even when nothing calls them.
  std::function<bool(llvm::StringRef Path)> IsOwnHeader;
  /// From instantiateUnusedMembers().
  llvm::DenseSet<const clang::FunctionDecl *> Uninstantiated;
  UserModels Models;
  /// Where the name of a pointer begins that is to be described.
  llvm::StringRef ObservedFile;
  ir::Position ObservedAt;
  /// The module is to be stored.
  bool Compresses = false;
  /// Gives a library's function its body, where the parse has left that out.
  std::function<void(const clang::FunctionDecl *)> Complete;
};

/// The bytes of an ir::Image. The translation unit may hold errors.
std::string lowerToModule(clang::ASTContext &Context,
                          const FrontendOptions &Options);

/// Whether a library's function is entered however long it is.
bool isLoweredWithLoops(const clang::FunctionDecl *F);

/// Such as a template that computes a tile's size, which is instantiated for
/// its value alone.
bool computesConstant(const clang::FunctionDecl *F);

/// Whether \p F, if such a function is the first to name it, counts only once
/// other code or a variable leads to it.
bool mayBeCandidateOfConstant(const clang::FunctionDecl *F);

/// The user's functions of the wanted sides that are used, but that an error
/// has made invalid.
std::vector<const clang::FunctionDecl *>
findBrokenFunctions(clang::ASTContext &Context, const FrontendOptions &Options);

/// Instantiates the members of the user's class templates that the program
/// makes objects of but never calls, and notes them in \p Options. It changes
/// the AST, and the errors that it causes are not the user's.
void instantiateUnusedMembers(clang::Sema &Semantics, FrontendOptions &Options);

} // namespace cuplumb

#endif
