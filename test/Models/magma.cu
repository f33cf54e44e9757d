// RUN: not cuplumb check %s -- | FileCheck %s --implicit-check-not=warning:

extern "C" {
int magma_malloc(void **, size_t);
int magma_malloc_cpu(void **, size_t);
int magma_malloc_pinned(void **, size_t);
int magma_free_cpu(void *);
int magma_free_internal(void *, const char *, const char *, int);
int magma_free_pinned_internal(void *, const char *, const char *, int);
}

void eachByItsOwn() {
  void *device, *pinned, *plain;
  magma_malloc(&device, 8);
  magma_malloc_pinned(&pinned, 8);
  magma_malloc_cpu(&plain, 8);
  magma_free_internal(device, "", "", 0);
  magma_free_pinned_internal(pinned, "", "", 0);
  magma_free_cpu(plain);
}

void pinnedAsDevice() {
  void *pinned;
  magma_malloc_pinned(&pinned, 8);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: 'magma_free_internal' releases pinned host memory
  magma_free_internal(pinned, "", "", 0);
}
