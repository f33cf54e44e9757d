__device__ int first(const char *bytes) {
  return *reinterpret_cast<const int *>(bytes);
}

__device__ long second(const char *bytes) {
  return *reinterpret_cast<const long *>(bytes);
}
