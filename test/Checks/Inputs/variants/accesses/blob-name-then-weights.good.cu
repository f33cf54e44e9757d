// Fixed: a host blob holds a name of any length, then weights.
#include <cuda_runtime.h>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>
#include <vector>
std::vector<char> serialize(const std::string &name, const float *w, int n) {
  std::vector<char> blob(name.size() + 1 + n * sizeof(float));
  char *p = blob.data();
  memcpy(p, name.c_str(), name.size() + 1);
  p += name.size() + 1;
  for (int i = 0; i < n; ++i, p += sizeof(float))
    memcpy(p, w + i, sizeof(float));
  return blob;
}
