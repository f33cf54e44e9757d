struct Key {
  int low, high;
};

__device__ bool same(const char *a, const char *b) {
  return *reinterpret_cast<const unsigned long long *>(a) == *reinterpret_cast<const unsigned long long *>(b);
}

__global__ void probe(bool *out) {
  alignas(8) Key wanted = {1, 2};
  Key empty = {-1, -1};
  *out = same(reinterpret_cast<const char *>(&empty), reinterpret_cast<const char *>(&wanted));
}
