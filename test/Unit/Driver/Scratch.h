// A folder that lives as long as a test.

#ifndef CUPLUMB_TEST_UNIT_DRIVER_SCRATCH_H
#define CUPLUMB_TEST_UNIT_DRIVER_SCRATCH_H

#include "cuplumb/Driver/Files.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <fstream>
#include <gmock/gmock.h>

namespace cuplumb {

class ScratchTest : public testing::Test {
protected:
  void SetUp() override {
    llvm::SmallString<128> Path;
    ASSERT_FALSE(llvm::sys::fs::createUniqueDirectory("cuplumb-test", Path));
    Root = realPath(Path);
  }
  void TearDown() override {
    EXPECT_FALSE(llvm::sys::fs::remove_directories(Root));
  }

  std::string write(llvm::StringRef Name, const std::string &Text) {
    std::string Path = pathFrom(Root, Name);
    EXPECT_FALSE(
        llvm::sys::fs::create_directories(llvm::sys::path::parent_path(Path)));
    std::ofstream(Path, std::ios::binary) << Text;
    return Path;
  }

  std::string Root;
};

} // namespace cuplumb

#endif
