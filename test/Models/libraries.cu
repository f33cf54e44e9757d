// RUN: not cuplumb check --side=host %s -- -isystem %S/Inputs 2>&1 | FileCheck %s --implicit-check-not=warning:

#include <cublasLt.h>
#include <cublas_v2.h>
#include <cuda.h>
#include <cudnn_cnn.h>
#include <cufft.h>
#include <cusparse.h>
#include <vector>

static char *deviceBytes() {
  char *bytes;
  cudaMalloc(&bytes, 1 << 20);
  return bytes;
}

void hostOperand(cublasHandle_t blas, float *y) {
  std::vector<float> x(8);
  float alpha = 1, norm;
  cublasSaxpy(blas, 8, &alpha, x.data(), 1, y, 1);
  // CHECK: :[[@LINE-1]]:3: warning: 'cublasSaxpy' requires device memory for 'x', but is given pageable host memory [cuplumb-memory-space]
  // Scalars may be on the host, and the device reaches pinned memory.
  float *pinned;
  cudaMallocHost(&pinned, 32);
  cublasSnrm2(blas, 8, pinned, 1, &norm);
}

void batchOfPointers(cublasHandle_t blas, float *a, float **onDevice) {
  float *onHost[] = {a}, one = 1;
  cublasSgemmBatched(blas, CUBLAS_OP_N, CUBLAS_OP_N, 2, 2, 2, &one, onDevice, 2, onHost, 2, &one, onDevice, 2, 1);
  // CHECK: :[[@LINE-1]]:3: warning: 'cublasSgemmBatched' requires device memory for 'Barray', but is given host stack memory
}

static void product(cublasHandle_t blas, void *a, cudaDataType type, cublasComputeType_t compute) {
  int one = 1;
  cublasGemmEx(blas, CUBLAS_OP_T, CUBLAS_OP_N, 4, 4, 4, &one, a, type, 4, deviceBytes(), type, 4, &one, deviceBytes(),
               CUDA_R_32F, 4, compute, CUBLAS_GEMM_DEFAULT);
  // CHECK: :[[@LINE-2]]:3: warning: address in 'bytes' is read by 'cublasGemmEx', which requires 4, but is 1 byte past a multiple of 4
}
void untypedOperands(cublasHandle_t blas) {
  product(blas, deviceBytes() + 2, CUDA_R_16F, CUBLAS_COMPUTE_32F);
  product(blas, deviceBytes() + 1, CUDA_R_8I, CUBLAS_COMPUTE_32F);
  product(blas, deviceBytes() + 1, CUDA_R_8I, CUBLAS_COMPUTE_32I);
}

void workspaces(cublasHandle_t blas, cublasLtHandle_t lt, cublasLtMatrixLayout_t layout, void *a) {
  cublasSetWorkspace(blas, deviceBytes() + 512, 1024);
  cublasLtMatmul(lt, nullptr, a, a, layout, a, layout, a, a, layout, a, layout, nullptr, deviceBytes() + 128, 1024, 0);
  // CHECK: :[[@LINE-1]]:3: warning: address in 'bytes' is used by 'cublasLtMatmul', which requires 256, but is 128 bytes past a multiple of 256
  cudnnReduce(deviceBytes() + 2);
  cudnnReduce(malloc(64));
  // CHECK: :[[@LINE-1]]:3: warning: 'cudnnReduce' requires device memory for 'workSpace', but is given pageable host memory
}

void realTransform(cufftHandle plan, cufftComplex *out) {
  float *samples = (float *)deviceBytes();
  cufftExecR2C(plan, samples + 2, out);
  cufftExecR2C(plan, samples + 1, out);
  // CHECK: :[[@LINE-1]]:3: warning: address in 'bytes' is used by 'cufftExecR2C', which requires 8, but is 4 bytes past a multiple of 8
}

void sparseSections(cusparseSpMatDescr_t *matrix) {
  char *all = deviceBytes();
  cusparseCreateCsr(matrix, 2, 2, 2, all, all + 12, all + 20, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_BASE_ZERO, CUDA_R_32F);
  cusparseCreateCsr(matrix, 2, 2, 2, all, all + 12, all + 20, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_BASE_ZERO, CUDA_R_64F);
  // CHECK: :[[@LINE-1]]:3: warning: address in 'bytes' is used by 'cusparseCreateCsr', which requires 8, but is 4 bytes past a multiple of 8
}

#define ENCODE(Encoder, Address, Stride, Columns)                                                            \
  {                                                                                                          \
    cuuint64_t sizes[] = {8, 8}, strides[] = {Stride};                                                       \
    cuuint32_t box[] = {Columns, 8}, steps[] = {1, 1};                                                       \
    Encoder(map, CU_TENSOR_MAP_DATA_TYPE_FLOAT32, 2, Address, sizes, strides, box, steps,                    \
            CU_TENSOR_MAP_INTERLEAVE_NONE, CU_TENSOR_MAP_SWIZZLE_NONE, CU_TENSOR_MAP_L2_PROMOTION_NONE, {}); \
  }
void tensorMaps(CUtensorMap *map, decltype(&cuTensorMapEncodeTiled) entryPoint) {
  ENCODE(cuTensorMapEncodeTiled, deviceBytes() + 16, 48, 4)
  ENCODE(cuTensorMapEncodeTiled, deviceBytes() + 8, 48, 4)
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: address in 'bytes' is used by 'cuTensorMapEncodeTiled', which requires 16
  ENCODE(entryPoint, deviceBytes(), 40, 4)
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: size is used by 'cuTensorMapEncodeTiled', which requires 16, but is 8 bytes past
  ENCODE(cuTensorMapEncodeTiled, deviceBytes(), 48, 3)
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: size is used by 'cuTensorMapEncodeTiled', which requires 16, but is 12 bytes past
}

// A project's own function of a library's name.
struct Pool;
void free(void *block, Pool *pool);
void ownOverload(Pool *pool) { free(deviceBytes(), pool); }
