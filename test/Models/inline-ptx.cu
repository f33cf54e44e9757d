// RUN: not cuplumb check --arch=sm_90 %s -- 2>&1 | FileCheck %s --implicit-check-not=warning:

__device__ unsigned sharedAddress(const void *p) { return __cvta_generic_to_shared(p); }

__device__ void vectorLoad(const float4 *p, float2 &v) {
  asm("ld.global.v2.f32 {%0, %1}, [%2];" : "=f"(v.x), "=f"(v.y) : "l"(&p->z));
  asm("ld.global.nc.v2.f32 {%0, %1}, [%2];" : "=f"(v.x), "=f"(v.y) : "l"(&p->y));
  // CHECK: :[[@LINE-1]]:3: warning: address in 'y' is read by 'ld', which requires 8, but is 4 bytes past a multiple of 8 [cuplumb-misaligned-access]
}

__device__ void offsetInTheText(int4 *p) {
  asm volatile("st.global.u64 [%0+8], 0;" ::"l"(p));
  asm volatile("st.global.u64 [%0 + 4], 0;" ::"l"(p));
  // CHECK: :[[@LINE-1]]:3: warning: address in 'p' is written by 'st', which requires 8, but is 4 bytes past a multiple of 8 [cuplumb-misaligned-access]
}

__device__ void pairedHalves(int *p, unsigned v) {
  asm volatile("red.global.add.noftz.f16x2 [%0], %1;" ::"l"(p), "r"(v));
  asm volatile("red.global.add.noftz.f16x2 [%0], %1;" ::"l"((short *)p + 1), "r"(v));
  // CHECK: :[[@LINE-1]]:3: warning: address in 'p' is written by 'red', which requires 4, but is 2 bytes past a multiple of 4 [cuplumb-misaligned-access]
}

__device__ void atomic(int4 *p, long &old) {
  asm volatile("atom.global.exch.b64 %0, [%1], 0;" : "=l"(old) : "l"(&p->w));
  // CHECK: :[[@LINE-1]]:3: warning: address in 'w' is written by 'atom', which requires 8, but is 4 bytes past a multiple of 8 [cuplumb-misaligned-access]
}

__global__ void asyncCopy(const float4 *in) {
  __shared__ float4 tile[32];
  asm volatile("cp.async.ca.shared.global [%0], [%1], 8;" ::"r"(sharedAddress(tile)), "l"(&in->z));
  asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(sharedAddress(tile)), "l"(&in->z));
  // CHECK: :[[@LINE-1]]:3: warning: address in 'z' is read by 'cp.async', which requires 16, but is 8 bytes past a multiple of 16 [cuplumb-misaligned-access]
  asm volatile("cp.async.ca.shared.global [%0], [%1], %2;" ::"r"(sharedAddress(&tile->y)), "l"(in), "n"(8));
  // CHECK: :[[@LINE-1]]:3: warning: address in 'y' is written by 'cp.async', which requires 8, but is 4 bytes past a multiple of 8 [cuplumb-misaligned-access]
}

__global__ void bulkCopy(float4 *out) {
  __shared__ float4 tile[32];
  asm volatile("cp.async.bulk.global.shared::cta.bulk_group [%0], [%1], 64;" ::"l"(&out->z), "r"(sharedAddress(tile)));
  // CHECK: :[[@LINE-1]]:3: warning: address in 'z' is written by 'cp.async.bulk', which requires 16, but is 8 bytes past a multiple of 16 [cuplumb-misaligned-access]
}

__global__ void matrixRows(unsigned *out) {
  __shared__ __align__(16) short good[8][24], bad[8][20];
  asm("ldmatrix.sync.aligned.m8n8.x1.shared.b16 {%0}, [%1];" : "=r"(out[0]) : "r"(sharedAddress(good[threadIdx.x % 8])));
  asm("ldmatrix.sync.aligned.m8n8.x1.shared.b16 {%0}, [%1];" : "=r"(out[1]) : "r"(sharedAddress(bad[threadIdx.x % 8])));
  // CHECK: :[[@LINE-1]]:3: warning: address in 'bad' is read by 'ldmatrix', which requires 16, but is 8 bytes past a multiple of 16 when {{.*}} [cuplumb-misaligned-access]
}

__global__ void addressConvertedInPTX() {
  __shared__ int4 slot;
  unsigned address;
  asm("{ .reg .u64 a; cvta.to.shared.u64 a, %1; cvt.u32.u64 %0, a; }" : "=r"(address) : "l"(&slot.y));
  asm volatile("mbarrier.init.shared.b64 [%0], 1;" ::"r"(address));
  // CHECK: :[[@LINE-1]]:3: warning: address in 'y' is written by 'mbarrier', which requires 8, but is 4 bytes past a multiple of 8 [cuplumb-misaligned-access]
}

__device__ void laneIndex(int4 *p) {
  unsigned lane;
  asm("mov.u32 %0, %%laneid;" : "=r"(lane));
  *(int2 *)((int *)p + lane) = int2{};
  // CHECK: :[[@LINE-1]]:4: warning: address in 'p' is written as 'int2', which requires 8, but is 4 bytes past a multiple of 8 when {{.*}} [cuplumb-misaligned-access]
}

// Correct code.

__device__ void trapGuards(char *p) {
  if ((size_t)p % 4)
    asm volatile("trap;");
  *(int *)p = 0;
}

__device__ void predicateMayGuard(int4 *p) {
  asm volatile("{ .reg .pred p; setp.eq.u32 p, %1, 0; @p st.global.u64 [%0], 0; }" ::"l"((int *)p + threadIdx.x), "r"(threadIdx.x % 2));
}

__device__ void noAccess(char *p) { asm volatile("prefetch.global.L2 [%0];" ::"l"(p + 1)); }

#define STORE_IF "{ .reg .pred p; setp.ne.b32 p, %1, 0; @p st.global.u64 [%0], 0; }"
__device__ void enabledByAnOperand(int4 *p, int n) {
  asm volatile(STORE_IF ::"l"((int *)p + threadIdx.x), "r"(int(threadIdx.x % 2 == 0)));
  asm volatile(STORE_IF ::"l"((int *)p + threadIdx.x), "r"(int(threadIdx.x < n)));
  // CHECK: :[[@LINE-1]]:3: warning: address in 'p' is written by 'st', which requires 8, but is 4 bytes past a multiple of 8 when 'threadIdx.x' is 1 [cuplumb-misaligned-access]
}

__device__ void computedInTheText(int4 *p, unsigned n) {
#define INDEXED(Scale) "{ .reg .u64 a; mad.wide.u32 a, %1, " #Scale ", %0; st.global.u64 [a], 0; }"
  asm volatile(INDEXED(8)::"l"(p), "r"(threadIdx.x));
  asm volatile(INDEXED(12)::"l"(p), "r"(threadIdx.x));
  // CHECK: :[[@LINE-1]]:3: warning: address in 'p' is written by 'st', which requires 8, but is 4 bytes past a multiple of 8 when 'threadIdx.x' is 1
#define SKIPPED_IF(Test) "{ .reg .pred p; .reg .u32 t; and.b32 t, %1, 1; setp." Test ".u32 p, t, 0; @p bra L; st.global.u64 [%0], 0; L: }"
  asm volatile(SKIPPED_IF("ne")::"l"((int *)p + threadIdx.x), "r"(threadIdx.x));
  asm volatile(SKIPPED_IF("eq")::"l"((int *)p + threadIdx.x), "r"(threadIdx.x));
  // CHECK: :[[@LINE-1]]:3: warning: address in 'p' is written by 'st', which requires 8, but is 4 bytes past a multiple of 8 when 'threadIdx.x' is 1
}

__device__ void notFollowed(int4 *p, float x) {
  asm volatile("{ .reg .pred p; setp.lt.f32 p, %1, 0.0; @p st.global.u64 [%0], 0; }" ::"l"((int *)p + threadIdx.x), "f"(x));
  int *moved = (int *)p + 1;
  asm volatile("{ .reg .pred p; L: add.u64 %0, %0, 4; st.global.u64 [%0], 0; @p bra L; }" : "+l"(moved));
}

__device__ void multicast(float4 *p) {
  asm volatile("multimem.st.relaxed.sys.global.v2.f32 [%0], {%1, %1};" ::"l"(&p->z), "f"(0.f));
  asm volatile("multimem.red.relaxed.sys.global.add.v4.f32 [%0], {%1, %1, %1, %1};" ::"l"(&p->z), "f"(0.f));
  // CHECK: :[[@LINE-1]]:3: warning: address in {{.*}} is written by 'multimem.red', which requires 16, but is 8 bytes past a multiple of 16
}
