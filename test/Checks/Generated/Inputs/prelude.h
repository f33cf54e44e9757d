// What the generated programs may use. Nothing here has state that the analyzer
// can see, so programs cannot affect each other.

#pragma once

#include <cstdint>
#include <utility>

constexpr int Room = 1 << 16;

struct alignas(16) Wide {
  uint32_t Lanes[4];
};

inline uintptr_t address(const void *Pointer) { return reinterpret_cast<uintptr_t>(Pointer); }
inline bool isAligned(const void *Pointer, unsigned Width) { return address(Pointer) % Width == 0; }
inline unsigned roundUp(unsigned Value, unsigned Grain) { return (Value + Grain - 1) / Grain * Grain; }
inline void advance(char *&Pointer, unsigned Bytes) { Pointer += Bytes; }
template <typename T>
char *after(char *Pointer, unsigned Count) { return Pointer + Count * sizeof(T); }

// Defined in unseen.cpp, which is run but not checked.
namespace unseen {
unsigned number();
char *moved(char *Pointer);
void move(char *&Pointer);
void call(void (*Callback)(void *), void *Context);
void mayThrow();

// These four only remember their argument, for poke to change or call.
void keep(char **Pointer);
void keep(char ***Alias);
void keep(unsigned *Integer);
void subscribe(void (*Callback)(unsigned));
void poke();
} // namespace unseen

template <typename Function>
void callBack(Function Callback) {
  unseen::call([](void *Context) { (*static_cast<Function *>(Context))(); }, &Callback);
}
