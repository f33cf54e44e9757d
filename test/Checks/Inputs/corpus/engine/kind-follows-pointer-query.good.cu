// Correct: the copy kind follows a run-time query of the pointer, whose body is in another file.
#include <vector>
int deviceOf(const void *p); // cudaPointerGetAttributes; -1 for host memory
inline void fetch(float *to, const float *from, size_t n) {
  if (deviceOf(to) == -1)
    cudaMemcpy(to, from, n * sizeof(float), cudaMemcpyDeviceToHost);
  else
    cudaMemcpy(to, from, n * sizeof(float), cudaMemcpyDeviceToDevice);
}
float firstOf(const float *onDevice, size_t n) {
  std::vector<float> host(n);
  fetch(host.data(), onDevice, n);
  return host[0];
}
