// Faults in the way that its argument names. A comment "CASE: ROLE" marks a
// line that the report must give in that role.

#include <cassert>
#include <cstdio>
#include <cublas_v2.h>
#include <cuda_pipeline.h>
#include <map>
#include <string>
#include <thread>

template <typename T>
static T *allocate(size_t Count) {
  T *Data = nullptr;
  cudaMalloc(&Data, Count * sizeof(T)); // allocate: allocated
  cudaMemset(Data, 0, Count * sizeof(T));
  return Data;
}

__device__ float4 load4(const float *From) {
  return *reinterpret_cast<const float4 *>(From);
}

__global__ void copy4(float4 *To, const float *From) {
  To[threadIdx.x] = load4(From + 4 * threadIdx.x); // copy4: fault
}

struct View {
  int Count;
  float *Rows[2];
};

__global__ void clearRows(int Row, View V) {
  reinterpret_cast<float2 *>(V.Rows[Row])[threadIdx.x] = {}; // struct: fault
}

__global__ void storeAt(int *To, size_t Index) {
  To[threadIdx.x == 5 ? Index : 0] = 1; // storeAt: fault
}

__global__ void require(int Limit) {
  assert(threadIdx.x < Limit); // assert: fault
}

__global__ void giveUp(int Thread) {
  if (threadIdx.x == Thread)
    __trap(); // trap: fault
}

__device__ __noinline__ void count(char *Counter) {
  atomicAdd(reinterpret_cast<int *>(Counter), 1); // call: fault
}

__global__ void countAll(char *Counters) {
  count(Counters + threadIdx.x);
  Counters[64] = 0;
}

__global__ void stage(float *Data, int Shift) {
  __shared__ float Tile[256];
  __pipeline_memcpy_async(Tile + 4 * threadIdx.x, Data + Shift, 16);
  __pipeline_commit();
  __pipeline_wait_prior(0);
  Data[threadIdx.x] = Tile[threadIdx.x];
}

__global__ void pastShared(int *To, int Index) {
  __shared__ int Tile[32];
  Tile[threadIdx.x] = 1;
  __syncthreads();
  *To = Tile[Index]; // shared: fault
}

__device__ float Table[64];

__global__ void readTable(float4 *To, int Index) {
  *To = load4(Table + Index);
}

/// Its launches differ in nothing but what they find in memory.
__global__ void advance(int *Step, float4 *To) {
  *To = load4(reinterpret_cast<float *>(To) + (++*Step == 100));
}

static void launchMany() {
  float4 *To = allocate<float4>(32);
  float *From = allocate<float>(256);
  for (int Launch = 1; Launch < 150; Launch += 2) {
    copy4<<<1, 32>>>(To, From);
    copy4<<<1, 32>>>(To, From + (Launch == 99)); // many: launch
  }
}

static void launchAlike() {
  int *Step = allocate<int>(1);
  float4 *To = allocate<float4>(2);
  for (int Launch = 1; Launch < 150; Launch += 2) {
    advance<<<1, 1>>>(Step, To);
    advance<<<1, 1>>>(Step, To); // alike: launch
  }
}

static void launchGraph(cudaGraph_t Graph) {
  cudaGraphExec_t Executable = nullptr;
  cudaGraphInstantiate(&Executable, Graph);
  cudaGraphLaunch(Executable, nullptr); // launchGraph: replay
}

static void captureGraph() {
  float4 *To = allocate<float4>(32);
  float *From = allocate<float>(256);
  cudaStream_t Stream = nullptr;
  cudaStreamCreate(&Stream);
  cudaStreamBeginCapture(Stream, cudaStreamCaptureModeGlobal);
  copy4<<<1, 32, 0, Stream>>>(To, From);
  copy4<<<1, 32, 0, Stream>>>(To, From + 1); // capture: launch
  copy4<<<1, 32, 0, Stream>>>(To, From + 4);
  cudaGraph_t Graph = nullptr;
  cudaStreamEndCapture(Stream, &Graph);
  launchGraph(Graph);
}

static void buildGraph() {
  float4 *To = allocate<float4>(32);
  float *From = allocate<float>(256) + 2;
  void *Arguments[] = {&To, &From};
  cudaKernelNodeParams Kernel = {reinterpret_cast<void *>(copy4), 1, 32, 0,
                                 Arguments};
  cudaGraph_t Graph = nullptr;
  cudaGraphCreate(&Graph, 0);
  cudaGraphNode_t Node = nullptr;
  cudaGraphAddKernelNode(&Node, Graph, nullptr, 0, &Kernel); // node: launch
  launchGraph(Graph);
}

static void callLibrary() {
  cublasHandle_t Blas = nullptr;
  cublasCreate(&Blas);
  auto *X = reinterpret_cast<cuDoubleComplex *>(allocate<double>(8008) + 1001);
  auto *Y = allocate<cuDoubleComplex>(1000);
  cuDoubleComplex Alpha = {1, 0};
  cublasZaxpy(Blas, 1000, &Alpha, X, 1, Y, 1); // cublas: launch
}

static void launchInThread() {
  float4 *To = allocate<float4>(32);
  float *From = allocate<float>(256) + 1;
  std::thread([=] {
    copy4<<<1, 32, 0, cudaStreamPerThread>>>(To, From); // thread: launch
    cudaStreamSynchronize(cudaStreamPerThread);
  }).join();
}

static void useAfterFree() {
  int *Data = allocate<int>(1 << 24);
  // Loading the kernel later could map the memory again.
  storeAt<<<1, 32>>>(Data, 0);
  cudaFree(Data);                          // freed: freed
  storeAt<<<1, 32>>>(Data + (1 << 23), 0); // freed: launch
}

int main(int Argc, char **Argv) {
  std::string Case = Argc > 1 ? Argv[1] : "";
  std::printf("running %s\n", Case.c_str());
  const std::map<std::string, void (*)()> Functions = {
      {"many", launchMany}, {"alike", launchAlike}, {"capture", captureGraph}, {"node", buildGraph}, {"cublas", callLibrary}, {"thread", launchInThread}, {"freed", useAfterFree}};
  float *Data = allocate<float>(256);
  int *Words = reinterpret_cast<int *>(Data);
  if (Functions.count(Case))
    Functions.at(Case)();
  if (Case == "struct")
    clearRows<<<1, 32>>>(1, {2, {Data, Data + 65}}); // struct: launch
  if (Case == "beyond")
    storeAt<<<1, 32>>>(Words, 1 << 28); // beyond: launch
  if (Case == "null")
    storeAt<<<1, 32>>>(nullptr, 3); // null: launch
  if (Case == "assert")
    require<<<2, 64>>>(40); // assert: launch
  if (Case == "trap")
    giveUp<<<1, 64>>>(37); // trap: launch
  if (Case == "call")
    countAll<<<1, 32>>>(reinterpret_cast<char *>(Data)); // call: launch
  if (Case == "async")
    stage<<<1, 32>>>(Data, 1); // async: launch
  if (Case == "shared")
    pastShared<<<1, 32>>>(Words, 1 << 20); // shared: launch
  if (Case == "variable")
    readTable<<<1, 1>>>(allocate<float4>(1), 3); // variable: launch
  cudaError_t Status = cudaDeviceSynchronize();
  std::printf("%s\n", cudaGetErrorName(Status));
  return Status != cudaSuccess;
}
