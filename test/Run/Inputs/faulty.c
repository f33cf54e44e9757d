#include "launch.h"
#include <stdio.h>

int main(void) {
  puts("before the fault");
  LAUNCH(Area);
  cuCtxSynchronize();
  LAUNCH(BadStride);
  printf("status %d\n", fault());
}
