// What follows a wait for another thread is checked.
// RUN: not cuplumb check %s -- | FileCheck %s --implicit-check-not=warning:
// RUN: not cuplumb check --inline-limit=0 %s -- | FileCheck %s --implicit-check-not=warning:

#include <condition_variable>
#include <mutex>

struct Worker {
  void run() {
    isBusy = true;
    std::unique_lock<std::mutex> held(lock);
    while (isBusy)
      done.wait(held);
  }
  std::mutex lock;
  std::condition_variable done;
  bool isBusy;
};

void onAMember(Worker &worker) {
  float *device;
  cudaMalloc(&device, 64);
  worker.run();
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuplumb-memory-space]
  *device = 0;
}

int pending;
void onAGlobal() {
  float *device;
  cudaMalloc(&device, 64);
  pending = 1;
  for (;;)
    if (pending == 0)
      break;
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}} [cuplumb-memory-space]
  *device = 0;
}

struct Job {
  char *bytes;
};
void endlessLoopKeepsWhatItKnows(Job *job) {
  job->bytes = (char *)malloc(64);
  for (;;)
    ++*(int *)job->bytes;
}
