int onHost(const char *bytes) { return *reinterpret_cast<const int *>(bytes); }
__device__ int onDevice(const char *bytes) { return *reinterpret_cast<const int *>(bytes); }
__host__ __device__ int onBoth(const char *bytes) { return *reinterpret_cast<const int *>(bytes); }

__host__ __device__ int split(const char *bytes) {
#if __CUDA_ARCH__ >= 900
  return *reinterpret_cast<const long *>(bytes);
#elif defined(__CUDA_ARCH__)
  return *reinterpret_cast<const int *>(bytes);
#else
  return *reinterpret_cast<const short *>(bytes);
#endif
}
