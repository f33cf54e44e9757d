// Clang's CUDA wrapper always includes this header of cuRAND, which NVIDIA's
// wheels and conda ship apart from the runtime. This one stands in when the
// real one is absent.
