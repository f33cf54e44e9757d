// What the generated programs may use.

#include <cstdint>
#include <utility>

// Far more than a program can walk; untouched pages cost nothing.
constexpr int Room = 1 << 22;

struct alignas(16) Wide {
  uint32_t Lanes[4];
};

struct Cursor {
  char *At;
  void skip(unsigned Bytes) { At += Bytes; }
};

alignas(64) inline char Buffer[Room];
inline bool Reached;

inline uintptr_t address(const void *Pointer) { return reinterpret_cast<uintptr_t>(Pointer); }
inline bool isAligned(const void *Pointer, unsigned Width) { return address(Pointer) % Width == 0; }
inline unsigned roundUp(unsigned Value, unsigned Grain) { return (Value + Grain - 1) / Grain * Grain; }
inline void advance(char *&Pointer, unsigned Bytes) { Pointer += Bytes; }
template <typename T>
char *after(char *Pointer, unsigned Count) { return Pointer + Count * sizeof(T); }
