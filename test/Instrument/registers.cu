// Recovery needs registers of its own, which a block of 1024 threads lacks.
// RUN: nvcc -arch=sm_90 -lineinfo -ptx %s -o %t.ptx
// RUN: ptxas -arch=sm_90 -v %t.ptx -o /dev/null 2>&1 | FileCheck %s --check-prefix=FITS
// RUN: cuplumb instrument --recover %t.ptx -o %t.uncapped.ptx
// RUN: ptxas -arch=sm_90 -v %t.uncapped.ptx -o /dev/null 2>&1 | not FileCheck %s --check-prefix=FITS

// RUN: cuplumb instrument --recover nvcc -arch=sm_90 -cubin -Xptxas -v %s -o %t.cubin 2>&1 | FileCheck %s --check-prefix=FITS
// RUN: cuplumb instrument --recover %{clang-cuda} -O2 --cuda-device-only -c -Xcuda-ptxas -v %s -o %t.cubin 2>&1 | FileCheck %s --check-prefix=FITS
// FITS: Used {{[1-5][0-9]|6[0-4]}} registers

// RUN: cuplumb instrument --recover nvcc -arch=sm_90 -cubin -Xptxas -v -maxrregcount=36 %s -o %t.cubin 2>&1 | FileCheck %s --check-prefix=OWN
// OWN: Used {{2[0-9]|3[0-6]}} registers

__global__ void crowded(const float *const *Rows, float *Out) {
  constexpr int Count = 48;
  float Kept[Count];
#pragma unroll
  for (int I = 0; I < Count; ++I)
    Kept[I] = *(const volatile float *)(Rows[I % 4] + I);
  __syncthreads();
#pragma unroll
  for (int I = 0; I < Count; ++I)
    *(volatile float *)Out = Kept[Count - 1 - I];
}
