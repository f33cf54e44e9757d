// Builds by hand the modules that the front end would make of a small project.

#ifndef CUPLUMB_TEST_UNIT_ANALYSIS_BUILDER_H
#define CUPLUMB_TEST_UNIT_ANALYSIS_BUILDER_H

#include "cuplumb/IR/Module.h"
#include "cuplumb/Link/Link.h"

namespace cuplumb::test {

/// Where a value is wanted, a place stands for a load from it, as in C.
using Code = const ir::Node *;

/// Each node and declaration gets a line of its own in the current file.
class Builder {
public:
  struct File {
    const ir::SourceFile *Source;
    std::vector<ir::Body> Bodies;
  };

  Builder() { startFile("/project/a.cu"); }
  /// What is built from here on goes into a new module.
  void startFile(llvm::StringRef Path);
  const File &file() const { return Files.back(); }

  // Types.
  static const ir::Type *const Int, *const Float, *const Float4;
  const ir::Type *pointerTo(const ir::Type *Element);
  const ir::Type *arrayOf(const ir::Type *Element, int64_t Count);

  // Places. Parameters, then locals, belong to the next function to be defined.
  Code parameter(llvm::StringRef Name, const ir::Type *Ty);
  Code local(llvm::StringRef Name, const ir::Type *Ty, unsigned Alignment = 0);
  /// A host variable that other files can name.
  Code global(llvm::StringRef Name, const ir::Type *Ty);
  Code dereference(Code Pointer);
  Code element(Code Array, Code Index);

  // Values.
  Code number(int64_t N);
  Code addressOf(Code Place);
  Code binary(ir::Operator Computes, Code Left, Code Right);
  Code add(Code Left, Code Right) {
    return binary(ir::Operator::Add, Left, Right);
  }
  /// `(Pointee *)Pointer`
  Code cast(const ir::Type *Pointee, Code Pointer);
  /// `((size_t)Pointer & (Alignment - 1)) == 0`
  Code isAligned(Code Pointer, unsigned Alignment);
  Code call(const ir::Function *Callee, llvm::ArrayRef<Code> Arguments = {});

  // Statements.
  Code assign(Code Place, Code Value);
  Code when(Code Test, Code Then, Code Else = nullptr);
  Code returns(Code Value);
  /// `(void)*(float4 *)Pointer`, which needs 16 bytes of alignment.
  Code readWide(Code Pointer);
  Code cudaMalloc(Code Variable, int64_t Bytes);
  Code cudaMemcpy(Code To, Code From, int64_t Bytes, CopyKind Kind);

  // Functions, which run on the host and return nothing unless they say so.
  /// A function without a body here. One that has a model is a library's.
  const ir::Function *declare(ir::Function F,
                              llvm::ArrayRef<const ir::Type *> Parameters = {});
  const ir::Function *define(ir::Function F, llvm::ArrayRef<Code> Statements);

  /// Stores each file as a module with its index, and links them.
  LinkResults linkAll(unsigned InlineLimit = DefaultInlineLimit);

private:
  const ir::Site *nextLine();
  Code make(ir::Node N, llvm::ArrayRef<Code> Operands = {});
  Code value(Code C);
  Code variable(ir::Decl D);
  ir::Function *complete(ir::Function F,
                         llvm::ArrayRef<const ir::Decl *> Given);
  ir::IndexedFunction describe(const ir::Body &B);
  llvm::StringRef imageOf(const File &F);

  ir::Arena Storage;
  std::vector<File> Files;
  std::vector<const ir::Decl *> Variables;
  unsigned Line = 0;
};

// What a link found, in forms that are easy to compare.
std::vector<std::string> checksOf(const LinkResults &Results, size_t Unit = 0);
std::vector<Verdict> verdictsOf(const LinkResults &Results);

} // namespace cuplumb::test

#endif
