struct Key {
  int low, high;
};

__device__ bool same(const char *a, const char *b) {
  return *reinterpret_cast<const unsigned long long *>(a) == *reinterpret_cast<const unsigned long long *>(b);
}

struct Table {
  int size;
  Key empty;
};

__global__ void probe(Table table, bool *out) {
  alignas(8) Key wanted = {1, 2};
  *out = same(reinterpret_cast<const char *>(&table.empty), reinterpret_cast<const char *>(&wanted));
}
