allocators:
  - {function: gpu::allocate, space: device, size: 0}
  - {function: gpu::Staging::reserve, space: pinned, size: 0, result: 1, alignment: 16}
copies:
  - {function: gpu::upload, size: 2, kind: host-to-device}
  - {function: gpu::transfer, destination: 1, source: 0, kind-argument: 2}
