// Puts the wrappers on each of the three ways to the driver: its exported
// names, dlsym, and cuGetProcAddress.

#include "Recorder.h"
#include <atomic>
#include <cstdio>
#include <dlfcn.h>

#define EXPORT extern "C" __attribute__((visibility("default")))

using namespace cuplumb::recorder;

using Dlsym = void *(void *, const char *) noexcept;

/// Other preloaded libraries call dlsym before any constructor has run.
static Dlsym *realDlsym() {
  static std::atomic<Dlsym *> Real;
  if (!Real)
    Real = reinterpret_cast<Dlsym *>(dlvsym(RTLD_NEXT, "dlsym", "GLIBC_2.2.5"));
  return Real;
}

/// A failure must not show in the program's next call of dlerror.
static void *findQuietly(void *Handle, const char *Name) {
  void *Found = realDlsym()(Handle, Name);
  if (!Found)
    dlerror();
  return Found;
}

template <typename Function> static Function *findNext(const char *Name) {
  return reinterpret_cast<Function *>(findQuietly(RTLD_NEXT, Name));
}

void *cuplumb::recorder::findGlobal(const char *Name) {
  return findQuietly(RTLD_DEFAULT, Name);
}

void *cuplumb::recorder::findInDriver(const char *Name) {
  // The handle is kept, so that the driver stays where the wrappers call it.
  static std::atomic<void *> Driver;
  if (!Driver)
    Driver = dlopen("libcuda.so.1", RTLD_LAZY | RTLD_NOLOAD);
  if (void *Next = findNext<void>(Name))
    return Next;
  return Driver ? findQuietly(Driver, Name) : nullptr;
}

namespace {
struct Hook {
  Call::Function *real() {
    if (!Real.load(std::memory_order_relaxed))
      Real = reinterpret_cast<Call::Function *>(findInDriver(Name));
    return Real.load(std::memory_order_relaxed);
  }

  const char *Name;
  Call::Function *Wrapper;
  std::atomic<Call::Function *> Real;
};
} // namespace

static Status onLookUp(const Call &C);

static constexpr Status NotInitialized = 3;

// The table holds a wrapper's private name: the public one may be taken by a
// library that was preloaded earlier.
#define HOOK(Name, PerThread, Action)                                          \
  extern "C" Call::Function wrap_##Name;                                       \
  static Hook Name##Hook = {#Name, wrap_##Name};                               \
  Status wrap_##Name(Word W0, Word W1, Word W2, Word W3, Word W4, Word W5,     \
                     Word W6, Word W7, Word W8, Word W9, Word W10) {           \
    Call C = {Name##Hook.real(),                                               \
              PerThread,                                                       \
              {W0, W1, W2, W3, W4, W5, W6, W7, W8, W9, W10}};                  \
    return C.Real ? (Action) : NotInitialized;                                 \
  }                                                                            \
  EXPORT __attribute__((alias("wrap_" #Name))) Call::Function Name;
#include "Hooks.def"

static Hook *const Hooks[] = {
#define HOOK(Name, PerThread, Action) &Name##Hook,
#include "Hooks.def"
};

Status Call::forward() const {
  const Word *W = Words;
  Status Result =
      Real(W[0], W[1], W[2], W[3], W[4], W[5], W[6], W[7], W[8], W[9], W[10]);
  if (Result != Success)
    noteFault(Result);
  return Result;
}

/// Goes by the address and not by the name, which stands for another function
/// in each version of the interface. One that is unknown thus stays as it is.
static void *wrap(void *Function) {
  for (Hook *H : Hooks)
    if (Function && reinterpret_cast<void *>(H->real()) == Function)
      return reinterpret_cast<void *>(H->Wrapper);
  return Function;
}

static bool beginsAHook(const char *Name) {
  // A sanitizer that is starting up cannot take a call of libc yet.
  if (!Name || Name[0] != 'c' || Name[1] != 'u')
    return false;
  for (Hook *H : Hooks)
    if (std::strncmp(H->Name, Name, std::strlen(Name)) == 0)
      return true;
  return false;
}

static Status onLookUp(const Call &C) {
  Status Result = C.forward();
  if (Result == Success && beginsAHook(as<const char>(C[0])))
    *as<void *>(C[1]) = wrap(*as<void *>(C[1]));
  return Result;
}

EXPORT void *dlsym(void *Handle, const char *Name) noexcept {
  if (Handle != RTLD_NEXT && beginsAHook(Name)) {
    void *Found = findQuietly(Handle, Name);
    for (Hook *H : Hooks) {
      // Without a driver, the program must not take a wrapper for it. A search
      // past this library fails, and sets dlerror, as its own would have.
      if (Found == reinterpret_cast<void *>(H->Wrapper) && !H->real()) {
        realDlsym()(RTLD_NEXT, Name);
        return nullptr;
      }
    }
    if (Found)
      return wrap(Found);
  }
  // What the special handles mean depends on the return address.
  [[clang::musttail]] return realDlsym()(Handle, Name);
}

EXPORT int dlclose(void *Handle) noexcept {
  int Result = findNext<int(void *)>("dlclose")(Handle);
  endEpoch();
  return Result;
}

static void (*RealAbort)();

/// Ahead of time, as a program may abort while the loader is locked.
__attribute__((constructor)) static void findAbort() {
  RealAbort = findNext<void()>("abort");
}

/// The driver ends a process once it has written the core file. What the
/// program had printed until then would be lost.
EXPORT void abort() noexcept {
  Module Caller = moduleAt(reinterpret_cast<Word>(__builtin_return_address(0)));
  if (Caller.Name && std::strstr(Caller.Name, "/libcuda")) {
    if (ftrylockfile(stdout) == 0)
      std::fflush(stdout);
    noteFault(DriverAborted);
  }
  if (!RealAbort)
    findAbort();
  RealAbort();
  __builtin_unreachable();
}
