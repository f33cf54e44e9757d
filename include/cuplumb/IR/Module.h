// What one parse leaves for the link: the bodies of its functions, and an index
// of them that is quick to read on its own.

#ifndef CUPLUMB_IR_MODULE_H
#define CUPLUMB_IR_MODULE_H

#include "cuplumb/IR/Node.h"
#include "cuplumb/IR/Packed.h"

namespace cuplumb::ir {

struct Body {
  const Function *Of = nullptr;
  const Node *Code = nullptr;
  unsigned Variables = 0;
  bool UsesAlignof = false;

  void fields(auto &Archive) { Archive(Of, Code, Variables, UsesAlignof); }
};

struct Module {
  llvm::ArrayRef<Body> Bodies;

  void fields(auto &Archive) { Archive(Bodies); }
};

/// Who else can name a function or variable.
enum class Linkage : uint8_t {
  /// Only the other side of the same file.
  Internal,
  /// Each file that uses it may have its own copy.
  Inline,
  External,
};

struct Reference {
  /// A body of the module, or else a name for the link.
  int Index = Function::Undefined;
  Hash Symbol = 0;
  /// How often it is called; 0 if only its address is taken.
  unsigned Calls = 0;
  bool IsOnDevice = false;
  /// A library's function that the project declares itself.
  bool IsModelled = false;
  /// With its scopes, if it is not defined here.
  llvm::StringRef Name;

  void fields(auto &Archive) {
    Archive(Index, Symbol, Calls, IsOnDevice, IsModelled, Name);
  }
};

struct IndexedFunction {
  Hash Symbol = 0;
  /// Equal for the copies of one definition.
  Hash Id = 0;
  /// Tells apart copies that were compiled with other macros.
  Hash Digest = 0;
  Hash Slot = 0;
  Side Runs = Side::Host;
  Linkage Links = Linkage::Internal;
  /// The header that declares it to other files, or 0.
  Hash Header = 0;
  /// With its scopes, if its linkage is external.
  llvm::StringRef Name;
  unsigned Size = 0;
  bool IsInHeader = false;
  /// It is declared before it is defined, or for C, as if for other files.
  bool IsAnnounced = false;
  bool IsLibrary = false, IsMain = false, IsKernel = false, IsLambda = false;
  /// It is to be analysed even if nothing calls it.
  bool IsOwn = false;
  /// Of a static variable.
  bool IsInitializer = false;
  /// A parameter points to a function, which no summary can stand for.
  bool TakesFunction = false;
  /// A member of a class template that the program never instantiates.
  bool IsUninstantiated = false;
  /// By its signature, it could be an allocator.
  bool MayAllocate = false;
  /// It has a mask, shift, division or remainder; it stores outside its own
  /// variables; it casts pointers and returns one.
  bool Rounds = false, Stores = false, Casts = false;
  llvm::ArrayRef<Reference> References;

  void fields(auto &Archive) {
    Archive(Symbol, Id, Digest, Slot, Runs, Links, Header, Name, Size,
            IsInHeader, IsAnnounced, Casts, IsLibrary, IsMain, IsKernel,
            IsLambda, IsOwn, IsInitializer, TakesFunction, IsUninstantiated,
            MayAllocate, Rounds, Stores, References);
  }
};

/// A field or static variable, and who can store to it.
struct IndexedField {
  /// Key is 0 for a variable that is defined elsewhere, and Symbol for all that
  /// the link cannot name.
  Hash Key = 0, Symbol = 0;
  /// The header through which other files see it, or 0 if they do not.
  Hash Header = 0;
  llvm::StringRef Name;
  bool IsPrivate = false, HasFriends = false;
  /// If it is private, the methods that can store to it and have no body here.
  llvm::ArrayRef<Hash> Writers;

  void fields(auto &Archive) {
    Archive(Key, Symbol, Header, Name, IsPrivate, HasFriends, Writers);
  }
};

struct Index {
  Hash Module = 0;
  /// Of the bodies, so that a link need not read those that it does not use.
  Hash CodeDigest = 0;
  /// Which code it holds, and for which side it was parsed.
  bool HasHostCode = false, HasDeviceCode = false;
  Side ParsedFor = Side::Host;
  llvm::ArrayRef<IndexedFunction> Functions;
  llvm::ArrayRef<IndexedField> Fields;
  /// The user's files that hold any of it.
  llvm::ArrayRef<const SourceFile *> Files;

  void fields(auto &Archive) {
    Archive(Module, CodeDigest, HasHostCode, HasDeviceCode, ParsedFor,
            Functions, Fields, Files);
  }
};

/// A module and its index, as they are stored.
struct Image {
  llvm::StringRef Index;
  Packed Code;

  void fields(auto &Archive) { Archive(Index, Code); }
};

void dump(const Body &B, llvm::raw_ostream &OS);

} // namespace cuplumb::ir

#endif
