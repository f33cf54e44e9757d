#include "cuplumb/Run/HostCode.h"
#include "cuplumb/Support/Output.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/FileSystem.h"
#include <gmock/gmock.h>

using namespace cuplumb;
using namespace cuplumb::fault;
using namespace llvm;

TEST(SourceLaunches, AreFoundByTheKernelsLastName) {
  std::string Folder = cantFail(createTemporaryFolder());
  std::string File = Folder + "/app.cu";
  cantFail(writeFile(File, R"cu(// scale<<<1, 1>>>()
template <class T> __global__ void scale(T *);
void run(float *Data) {
  puts("scale<<<");
  rescale<<<1, 1>>>(Data);
  ops::scale<<<1, 1>>>(Data);
  scale<Pair<float, int>>
      <<<1, 1>>>(Data);
  if (scale < 2) { other<<<1, 1>>>(Data); }
  prepare(scale); other<<<1, 1>>>(Data);
}
)cu"));
  EXPECT_THAT(map_to_vector(findLaunchesInSource(File, "_ZN3ops5scaleIfEEvPT_"),
                            [](const Frame &F) { return F.Line; }),
              testing::ElementsAre(6, 7));
  EXPECT_TRUE(findLaunchesInSource(Folder, "scale").empty());
  EXPECT_FALSE(sys::fs::remove_directories(Folder));
}
