// A loop counts as waiting for another thread only if it has no exit in view.
// This one can return, so the code after it is taken for unreachable.
// XFAIL: *
// RUN: not cuplumb check %s --

struct Worker {
  bool busy;
};

void clearWhenIdle(Worker &worker) {
  float *device;
  cudaMalloc(&device, 64);
  worker.busy = true;
  while (worker.busy)
    if (clock() > 100)
      return;
  *device = 0;
}
