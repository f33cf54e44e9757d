// All three front ends read suppression comments alike.
// DEFINE: %{verify} = FileCheck %s --implicit-check-not=warning:
// RUN: not cuplumb check %s | %{verify} --check-prefixes=CHECK,NOTE
// RUN: clang++ -fsyntax-only %{plugin} %s 2>&1 | %{verify} --check-prefixes=CHECK,NOTE
// RUN: not %{tidy} %{default-checks} %s -- | %{verify}

#define WORD(p) *(const int *)(p)
#define EXCUSED(p) *(const int *)(p) // NOLINT

int bare(const char *p) { return *(const int *)p; }  // NOLINT
int named(const char *p) { return *(const int *)p; } // NOLINT(google-*, cuplumb-byte-cast): a reason
// NOLINTNEXTLINE(cuplumb-*)
int below(const char *p) { return *(const int *)p; }
int atUse(const char *p) { return WORD(p); } // NOLINT
int atDefinition(const char *p) { return EXCUSED(p); }

// NOLINTBEGIN(cuplumb-byte-cast)
int inBlock(const char *p) { return *(const int *)p; }
// NOLINTEND(cuplumb-byte-cast)

int otherCheck(const char *p) { return *(const int *)p; } // NOLINT(cuplumb-memcpy-size)
// CHECK: suppression.cpp:[[@LINE-1]]:{{[0-9]+}}: warning:

// NOLINTNEXTLINE

int tooFar(const char *p) { return *(const int *)p; }
// CHECK: suppression.cpp:[[@LINE-1]]:{{[0-9]+}}: warning:

// NOLINTBEGIN
int neverClosed(const char *p) { return *(const int *)p; }
// CHECK: suppression.cpp:[[@LINE-1]]:{{[0-9]+}}: warning:
// NOTE: suppression.cpp:[[@LINE-3]]:4: note: unmatched
