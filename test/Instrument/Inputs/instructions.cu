// One kernel for each kind of access, for sm_90. With no argument all of them
// run on aligned addresses. Given a kernel's name, that one runs misaligned.
//
// A mark gives the kernel, the space in its report, and whether --recover can
// split the access. The kernels that can be split copy 512 bytes.

#include <cstdint>
#include <cstdio>
#include <cstring>
#include <cuda_fp16.h>
#include <mma.h>

constexpr int Bytes = 512;

__device__ unsigned sharedAddress(const void *Pointer) {
  return __cvta_generic_to_shared(Pointer);
}

__device__ void copyBytes(char *To, const char *From) {
  __syncthreads();
  for (int I = threadIdx.x; I < Bytes; I += blockDim.x)
    To[I] = From[I];
  __syncthreads();
}

__global__ void globalLoad(const char *In, char *Out, int Off) {
  ((float4 *)Out)[threadIdx.x] = ((const float4 *)(In + Off))[threadIdx.x]; // CASE globalLoad global splits
}

__global__ void signedHalves(const char *In, char *Out, int Off) {
  for (int I = threadIdx.x; I < Bytes / 2; I += blockDim.x) {
    int Wide = ((const short *)(In + Off))[I]; // CASE signedHalves global splits
    Out[2 * I] = Wide;
    Out[2 * I + 1] = Wide < 0 ? 0x80 | (Wide >> 8) : 0x7f & (Wide >> 8);
  }
}

__global__ void sharedStore(const char *In, char *Out, int Off) {
  __shared__ __align__(16) char Tile[Bytes + 16];
  double2 Value;
  memcpy(&Value, In + Off + 16 * threadIdx.x, 16);
  ((double2 *)(Tile + Off))[threadIdx.x] = Value; // CASE sharedStore shared splits
  copyBytes(Out, Tile + Off);
}

__global__ void localLoad(const char *In, char *Out, int Off) {
  alignas(16) char Own[Bytes + 16];
  for (int I = 0; I < Bytes + 16; ++I)
    Own[I] = In[I];
  ((uint4 *)Out)[threadIdx.x] = ((const uint4 *)(Own + Off))[threadIdx.x]; // CASE localLoad local splits
}

__device__ __noinline__ uint4 fetch(const char *From) {
  return ((const uint4 *)From)[threadIdx.x]; // CASE genericLoad shared splits
}

__global__ void genericLoad(const char *In, char *Out, int Off) {
  __shared__ __align__(16) char Tile[Bytes + 16];
  copyBytes(Tile + Off, In + Off);
  ((uint4 *)Out)[threadIdx.x] = fetch(Off < 16 ? Tile + Off : In);
}

// A second caller, so that only the running program knows the kernel.
__global__ void otherCaller(const char *In, char *Out, int Off) {
  ((uint4 *)Out)[threadIdx.x] = fetch(In);
}

__global__ void readOnlyLoad(const char *In, char *Out, int Off) {
  int4 Value = __ldg((const int4 *)(In + Off) + threadIdx.x); // CASE readOnlyLoad global splits
  ((int4 *)Out)[threadIdx.x] = Value;
}

__global__ void guardedAssembly(const char *In, char *Out, int Off) {
  uint4 V = {};
  // The first load is misaligned, and never happens.
  for (int On = 0; On < 2; ++On)
    asm volatile("{ .reg .pred p; setp.ne.b32 p, %5, 0; @p ld.global.v4.u32 {%0, %1, %2, %3}, [%4+16]; }" : "+r"(V.x), "+r"(V.y), "+r"(V.z), "+r"(V.w) : "l"(In + (On ? Off : 3) + 16 * threadIdx.x - 16), "r"(On)); // CASE guardedAssembly global splits
  ((uint4 *)Out)[threadIdx.x] = V;
}

__global__ void asyncCopy(const char *In, char *Out, int Off) {
  __shared__ __align__(16) char Tile[Bytes];
  int At = 16 * threadIdx.x;
  asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;" ::"r"(sharedAddress(Tile + At)), "l"(In + Off + At), "r"(Off < 16 ? 16 : 0)); // CASE asyncCopy global splits
  asm volatile("cp.async.wait_all;" ::: "memory");
  copyBytes(Out, Tile);
}

__global__ void atomic(const char *In, char *Out, int Off) {
  atomicAdd((float *)(Out + Off), 1.0f); // CASE atomic global stops
}

__global__ void pairedAtomic(const char *In, char *Out, int Off) {
  atomicAdd((__half2 *)(Out + Off), __floats2half2_rn(1, 2)); // CASE pairedAtomic global stops
}

__global__ void barrier(const char *In, char *Out, int Off) {
  __shared__ __align__(16) char Room[32];
  if (threadIdx.x == 0)
    asm volatile("mbarrier.init.shared.b64 [%0], 1;" ::"r"(sharedAddress(Room + Off))); // CASE barrier shared stops
}

__global__ void bulkSize(const char *In, char *Out, int Off) {
  __shared__ __align__(16) char Tile[Bytes];
  copyBytes(Tile, In);
  asm volatile("fence.proxy.async;" ::: "memory");
  if (threadIdx.x == 0)
    asm volatile("cp.async.bulk.global.shared::cta.bulk_group [%0], [%1], %2;" ::"l"(Out), "r"(sharedAddress(Tile)), "r"(Bytes - Off)); // CASE bulkSize global stops
  asm volatile("cp.async.bulk.commit_group; cp.async.bulk.wait_group 0;" ::: "memory");
}

__global__ void loadMatrix(const char *In, char *Out, int Off) {
  __shared__ __align__(16) char Tile[Bytes];
  copyBytes(Tile, In);
  // Only the first eight lanes supply a row.
  const char *Row = threadIdx.x < 8 ? Tile + 16 * threadIdx.x + Off : Tile + 2;
  unsigned Value;
  asm volatile("ldmatrix.sync.aligned.m8n8.x1.shared.b16 {%0}, [%1];" : "=r"(Value) : "r"(sharedAddress(Row))); // CASE loadMatrix shared stops
  ((unsigned *)Out)[threadIdx.x] = Value;
}

__global__ void fragmentStride(const char *In, char *Out, int Off) {
  using namespace nvcuda::wmma;
  fragment<accumulator, 16, 16, 16, float> Tile;
  load_matrix_sync(Tile, (const float *)In, 16 + Off, mem_row_major); // CASE fragmentStride global|device stops
  store_matrix_sync((float *)Out, Tile, 16, mem_row_major);
}

// Needs nearly all the registers and all the shared memory that a block of 1024
// threads can have.
__global__ void crowded(const float *const *Rows, float *Out) {
  constexpr int Count = 44;
  __shared__ float Tile[12 * 1024];
  float Kept[Count];
#pragma unroll
  for (int I = 0; I < Count; ++I)
    Kept[I] = *(const volatile float *)(Rows[I % 4] + I);
  Tile[threadIdx.x * 12] = Kept[0];
  __syncthreads();
#pragma unroll
  for (int I = 0; I < Count; ++I)
    Kept[0] = Kept[0] * Kept[Count - 1 - I] + Tile[(threadIdx.x ^ I) * 12];
  Out[threadIdx.x] = Kept[0];
}

struct Case {
  const char *Name;
  void (*Kernel)(const char *, char *, int);
  bool Copies;
};

#define CASE(Kernel, Copies) {#Kernel, Kernel, Copies}

static const Case Cases[] = {
    CASE(otherCaller, true), CASE(globalLoad, true), CASE(signedHalves, true),
    CASE(sharedStore, true), CASE(localLoad, true), CASE(genericLoad, true),
    CASE(readOnlyLoad, true), CASE(guardedAssembly, true), CASE(asyncCopy, true),
    CASE(atomic, false), CASE(pairedAtomic, false), CASE(barrier, false),
    CASE(bulkSize, false), CASE(loadMatrix, false), CASE(fragmentStride, false)};

static bool finished(const char *Name) {
  cudaError_t Status = cudaGetLastError();
  if (Status == cudaSuccess)
    Status = cudaDeviceSynchronize();
  if (Status != cudaSuccess)
    std::printf("%s: %s\n", Name, cudaGetErrorString(Status));
  return Status == cudaSuccess;
}

int main(int Argc, char **Argv) {
  char Input[4096], Output[Bytes], *In, *Out;
  for (int I = 0; I < 4096; ++I)
    Input[I] = I * 37 + I / 256;
  cudaMalloc(&In, 4096);
  cudaMalloc(&Out, 4096);
  cudaMemcpy(In, Input, 4096, cudaMemcpyHostToDevice);

  for (const Case &C : Cases) {
    int Off = Argc > 1 && std::strcmp(Argv[1], C.Name) == 0;
    cudaMemset(Out, 0, 4096);
    C.Kernel<<<2, 32>>>(In, Out, Off);
    if (!finished(C.Name))
      return 1;
    cudaMemcpy(Output, Out, Bytes, cudaMemcpyDeviceToHost);
    if (C.Copies && std::memcmp(Output, Input + Off, Bytes) != 0) {
      std::printf("%s: wrong result\n", C.Name);
      return 1;
    }
  }

  const void *Rows[4] = {In, In, In, In};
  cudaMemcpy(In + 2048, Rows, sizeof(Rows), cudaMemcpyHostToDevice);
  crowded<<<1, 1024>>>((const float *const *)(In + 2048), (float *)Out);
  return finished("crowded") ? 0 : 1;
}
