// RUN: for level in -O0 -O2; do \
// RUN:   cuplumb instrument --host --worst-layout --recover clang++ $level %s -o %t && \
// RUN:   %t 2>&1 | FileCheck %s --implicit-check-not=misaligned || exit; done

extern "C" int printf(const char *, ...);

struct alignas(16) Quad {
  float X, Y, Z, W;
};

[[gnu::noinline]] void clear(float *At) { *(Quad *)At = Quad(); }

float direct() {
  struct {
    float X, Y, Z, W;
  } Loose = {1, 2, 3, 4};
  // CHECK: worst-layout.cpp:[[#@LINE+1]]:{{.*}} misaligned read
  return ((Quad *)&Loose)->X;
}

// Four bytes past a boundary would be the one lucky place for this object.
float atTwelve() {
  struct {
    float Gain[3], Tile[4];
  } Both = {{1, 2, 3}, {4, 5, 6, 7}};
  float *Tile = Both.Tile;
  // CHECK: worst-layout.cpp:[[#@LINE+1]]:{{.*}} misaligned read
  return ((Quad *)Tile)->X + Both.Gain[0];
}

struct Key {
  int Parts[8];
};

[[gnu::noinline]] long byValue(Key K) {
  // CHECK: worst-layout.cpp:[[#@LINE+1]]:{{.*}} misaligned read
  return ((Quad *)&K)->X == 0;
}

float declared() {
  alignas(16) float Tile[4] = {1, 2, 3, 4};
  clear(Tile);
  float Roomy[8] = {};
  clear((float *)(((unsigned long)Roomy + 15) & ~15UL));
  return Tile[3];
}

int main() {
  float Sum = direct();
  Sum += atTwelve();
  Sum += byValue({});
  // CHECK: sum 7
  printf("sum %g\n", Sum + declared());
}
