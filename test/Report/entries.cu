// The casts of one pointer are one finding, at the place where it enters.
// RUN: rm -rf %t && mkdir %t && cd %t && grep -v '^ *//' %s > input.cu
// RUN: not cuplumb check input.cu -- 2>&1 | FileCheck %s --implicit-check-not=warning:

// What the notes advise settles it, and so does a NOLINT at the entry.
// RUN: cp input.cu kept.cu && sed -i 's/^void parse(char \*packet) {/& assert((uintptr_t)packet %% 8 == 0);/; /int offset\|^long both/d' input.cu
// RUN: echo 'members: [{name: net::Buffer::bytes, alignment: 16}]' > .cuplumb.yaml
// RUN: echo 'allocators: [{function: borrow, alignment: 8, space: managed}, {function: Arena::at, alignment: 4, space: managed}]' >> .cuplumb.yaml
// RUN: cuplumb check input.cu --
// RUN: rm .cuplumb.yaml && sed -i '/char \*bytes;/s,$, // NOLINT,; /^char \*borrow\|char \*at/s,$, // NOLINT,' input.cu
// RUN: cuplumb check input.cu -- 2>&1 | grep 'NOLINT hid 6 findings'

// A baseline holds each cast, so a new one is reported by itself.
// RUN: cuplumb check --write-baseline=known.json kept.cu --
// RUN: echo 'short third(net::Buffer b) { return *(short *)b.bytes; }' >> kept.cu
// RUN: not cuplumb check --baseline=known.json kept.cu -- 2>&1 | FileCheck %s --check-prefix=NEW --implicit-check-not=warning:
// NEW: warning: 'char *' from 'bytes' known to be aligned to 1 byte is read as 'short'

#include <cassert>
#include <cstdint>

namespace net {
struct Buffer {
  char *bytes;
  // CHECK: input.cu:{{.*}}:9: warning: member 'net::Buffer::bytes' has no known alignment, but 2 casts from bytes require up to 16 [cuplumb-byte-cast]
  // CHECK: note: if member 'net::Buffer::bytes' is always a multiple of 16, add '{name: net::Buffer::bytes, alignment: 16}' to 'members' in .cuplumb.yaml
  // CHECK: note: 'char *' from 'bytes' known to be aligned to 1 byte is read as 'int', which requires 4
  // CHECK: note: 'char *' from 'bytes' known to be aligned to 1 byte is read as 'int4', which requires 16
};
} // namespace net
__global__ void first(net::Buffer b, int *out) { *out = *(int *)b.bytes; }
__global__ void second(net::Buffer b, int4 *out) { *out = ((int4 *)b.bytes)[1]; }
// An offset from elsewhere is a doubt of its own.
__global__ void shifted(net::Buffer b, int offset, int *out) { *out = *(int *)(b.bytes + offset); }
// CHECK: warning: 'char *' from 'bytes' known to be aligned to 1 byte is read as 'int'

char *borrow(int bytes);
// CHECK: warning: the result of 'borrow' has no known alignment, but 2 casts from bytes require up to 8
// CHECK: note: {{.*}} add '{function: borrow, alignment: 8}' to 'allocators' in .cuplumb.yaml
void fillInts() { *(int *)borrow(4) = 0; }
void fillLongs() { *(long *)borrow(8) = 0; }

size_t nextOffset();
struct Arena {
  alignas(64) char all[4096];
  char *at() { return all + nextOffset(); }
  // CHECK: warning: the result of 'Arena::at' has no known alignment, but 2 casts from bytes require up to 4
};
void takeInt(Arena &arena) { *(int *)arena.at() = 0; }
void takeShort(Arena &arena) { ((short *)arena.at())[1] = 0; }

static int header(char *p) { return *(int *)p; }
static long body(char *p) { return *(long *)(p + 8); }
void parse(char *packet) {
  // CHECK: warning: parameter 'packet' has no known alignment, but 2 casts from bytes require up to 8
  // CHECK: note: {{.*}} begin with 'assert((uintptr_t)packet % 8 == 0)'
  packet[16] = header(packet) + body(packet);
}

// The casts of one function stay at the first, with advice for the widest.
long both(char *two) { return *(short *)two + *(long *)(two + 8); }
// CHECK: warning: 'char *' from 'two' known to be aligned to 1 byte is read as 'short'
// CHECK: note: if parameter 'two' is always a multiple of 8
