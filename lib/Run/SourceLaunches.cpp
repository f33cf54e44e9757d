// nvcc -lineinfo gives lines to device code only. The source often has just one
// launch of a kernel, though, and that can stand in for the host's line table.

#include "cuplumb/Run/HostCode.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;
namespace tok = clang::tok;

namespace cuplumb::fault {

/// "scale" for "ops::scale<float>".
static std::string lastName(StringRef Symbol) {
  std::string Name = instrument::displayName(Symbol);
  StringRef Qualified = StringRef(Name).split('<').first;
  return Qualified.substr(Qualified.rfind(':') + 1).str();
}

Chain findLaunchesInSource(StringRef File, StringRef Kernel) {
  if (!sys::fs::is_regular_file(File))
    return {};
  auto Text = MemoryBuffer::getFile(File);
  if (!Text)
    return {};
  clang::SourceManagerForFile Manager("source", (*Text)->getBuffer());
  clang::SourceManager &Sources = Manager.get();
  clang::LangOptions Language;
  Language.CUDA = Language.CPlusPlus = Language.CPlusPlus11 = true;
  Language.LineComment = Language.RawStringLiterals = true;
  clang::FileID Main = Sources.getMainFileID();
  clang::Lexer Lexer(Main, Sources.getBufferOrFake(Main), Sources, Language);

  std::string Name = lastName(Kernel);
  Chain Launches;
  // Where the name last stood, while only template arguments have followed it.
  clang::SourceLocation Named;
  bool InArguments = false;
  for (clang::Token T; !Lexer.LexFromRawLexer(T);) {
    if (Named.isValid() && T.is(tok::lesslessless))
      Launches.push_back({"", File, Sources.getSpellingLineNumber(Named)});
    if (T.is(tok::raw_identifier) && T.getRawIdentifier() == Name) {
      Named = T.getLocation();
      InArguments = false;
    } else if (T.is(tok::less)) {
      InArguments = true;
    } else if (!InArguments ||
               T.isOneOf(tok::lesslessless, tok::semi, tok::l_brace)) {
      Named = {};
    }
  }
  return Launches;
}

} // namespace cuplumb::fault
