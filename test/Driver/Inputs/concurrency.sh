set -eu
mkdir .git
printf '#pragma once\n#include <stdlib.h>\n#include <utility>\n' >common.h
for n in $(seq 12); do
  echo '#include "common.h"' >"f$n.h"
  printf '#include "f%s.h"\nint load(const char *p) { return *(const int *)p; }\n' "$n" >"f$n.cpp"
done

check() {
  local status=0
  cuplumb check "$@" f*.cpp || status=$?
  [ "$status" = 1 ]
}

check --no-cache -j1 >expected.txt

runs=()
for jobs in 1 3 8; do
  check --cache-dir=shared -j$jobs >"shared$jobs.txt" &
  runs+=($!)
done
for run in "${runs[@]}"; do wait "$run"; done

for delay in 0.02 0.05 0.1 0.15; do
  timeout -s KILL $delay cuplumb check --cache-dir=killed f*.cpp >/dev/null || true
done
check --cache-dir=killed >killed.txt

check --cache-dir=small --cache-size=1 >small.txt
[ "$(cat small/* | wc -c)" -le $((1 << 20)) ]

for output in shared?.txt killed.txt small.txt; do diff expected.txt "$output"; done
