// A temporary folder of source files, and diagnostics that point into them.

#ifndef CUPLUMB_TEST_UNIT_REPORT_SCRATCH_H
#define CUPLUMB_TEST_UNIT_REPORT_SCRATCH_H

#include "cuplumb/Report/Sources.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/xxhash.h"
#include <gmock/gmock.h>

namespace cuplumb {

class Scratch : public testing::Test {
protected:
  void SetUp() override {
    llvm::SmallString<128> Made, Real;
    ASSERT_FALSE(llvm::sys::fs::createUniqueDirectory("cuplumb-test", Made));
    ASSERT_FALSE(llvm::sys::fs::real_path(Made, Real));
    Folder = Real.str();
  }

  void TearDown() override {
    EXPECT_FALSE(llvm::sys::fs::remove_directories(Folder));
  }

  std::string path(llvm::StringRef Name) const {
    return Folder + "/" + Name.str();
  }

  void write(llvm::StringRef Name, llvm::StringRef Text) const {
    std::error_code EC;
    llvm::raw_fd_ostream(path(Name), EC) << Text;
    ASSERT_FALSE(EC);
  }

  std::string read(llvm::StringRef Name) const {
    return (*llvm::MemoryBuffer::getFile(path(Name)))->getBuffer().str();
  }

  Diagnostic at(llvm::StringRef Name, unsigned Line, unsigned Column = 1,
                llvm::StringRef Function = "f") const {
    Diagnostic D{"cuplumb-byte-cast", {path(Name), Line, Column}, "wrong"};
    D.Function = Function;
    return D;
  }

  /// A safe note that replaces Length bytes of the file as it is now.
  DiagnosticNote mend(llvm::StringRef Name, unsigned Line, unsigned Column,
                      unsigned Length, llvm::StringRef Text) const {
    Span Replaced{{path(Name), Line, Column},
                  {path(Name), Line, Column + Length}};
    Edit Change{Replaced, Text.str(), llvm::xxh3_64bits(read(Name))};
    return {Replaced.Begin, "mend it", {Change}, /*FixIsSafe=*/true};
  }

  std::string Folder;
};

} // namespace cuplumb

#endif
