#include "Scratch.h"
#include "cuplumb/Driver/Cache/Dependencies.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace cuplumb;

namespace {

class CacheTest : public ScratchTest {
protected:
  Cache open(uint64_t MaxBytes = 1 << 20) {
    return llvm::cantFail(Cache::open(Root + "/cache", MaxBytes));
  }
};

TEST_F(CacheTest, AnyDamageReadsAsAbsent) {
  Cache Store = open();
  Store.write("key", "two\nlines");
  ASSERT_EQ(Store.read("key"), "two\nlines");
  const std::string Whole = llvm::cantFail(readTextFile(Store.pathOf("key")));
  for (size_t Place = 0; Place < Whole.size(); ++Place) {
    std::string Flipped = Whole;
    Flipped[Place] ^= 1;
    for (const std::string &Damaged : {Flipped, Whole.substr(0, Place)}) {
      write(Store.pathOf("key"), Damaged);
      EXPECT_EQ(Store.read("key"), std::nullopt) << Damaged;
    }
  }
  write(Store.pathOf("other"), Whole);
  EXPECT_EQ(Store.read("other"), std::nullopt);
}

TEST_F(CacheTest, PruningKeepsTheBoundAndOtherPeoplesFiles) {
  Cache Store = open(/*MaxBytes=*/3500);
  std::string Notes = write("cache/notes.txt", std::string(5000, 'n'));
  const std::vector<std::string> Keys = {"a", "b", "c", "d", "e", "f"};
  for (const std::string &Key : Keys)
    Store.write(Key, std::string(1000, 'x'));
  Store.prune();
  EXPECT_EQ(llvm::count_if(
                Keys, [&](const std::string &Key) { return Store.read(Key); }),
            3);
  EXPECT_TRUE(llvm::sys::fs::exists(Notes));
}

TEST_F(CacheTest, ARecordFollowsContentAndAbsence) {
  Cache Store = open();
  std::string Header = write("a.h", "one");
  auto Disk = llvm::makeIntrusiveRefCnt<RecordingFileSystem>();
  ASSERT_TRUE(Disk->getBufferForFile(Header));
  ASSERT_FALSE(Disk->exists(Root + "/b.h"));
  std::string Record = Disk->save(Store);
  auto IsCurrent = [&] { return DependencyChecker(Store).areCurrent(Record); };

  EXPECT_TRUE(IsCurrent());
  write("a.h", "two");
  EXPECT_FALSE(IsCurrent());
  write("a.h", "one");
  EXPECT_TRUE(IsCurrent());
  write("b.h", "");
  EXPECT_FALSE(IsCurrent());
}

} // namespace
