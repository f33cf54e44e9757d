// The host reads a smart pointer's control block, and not what it owns.
// RUN: cuplumb check %s --

#include <memory>

struct Slot {
  std::weak_ptr<void> block;
};

std::shared_ptr<void> refill(Slot *slots, int device, size_t bytes) {
  std::shared_ptr<void> owner = slots[device].block.lock();
  if (!owner) {
    void *block;
    cudaMalloc(&block, bytes);
    owner.reset(block, [](void *old) { cudaFree(old); });
    slots[device] = Slot{owner};
  }
  return owner;
}
