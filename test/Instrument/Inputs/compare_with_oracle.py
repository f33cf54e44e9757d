"""Runs random pointer programs under the pass, and beside a version that tests
each address by hand. The two must name the same lines and addresses.

usage: compare_with_oracle.py SCRATCH_PREFIX SEED
"""

import random
import re
import subprocess
import sys
from pathlib import Path

FUNCTIONS = 60
PRELUDE = """\
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>
struct alignas(16) Quad { uint32_t x, y, z, w; };
static uint64_t sum;
static char *table[16];
#ifdef ORACLE
template <class T> T get(char *p, int line) {
  if ((uintptr_t)p % alignof(T)) dprintf(2, "x:%d:0: error:\\n  address %p\\n", line, p);
  T v; memcpy(&v, p, sizeof v); return v;
}
#define GET(T, p) get<T>(p, __LINE__)
#define PUT(T, p, v) { T t = v; get<T>(p, __LINE__); memcpy(p, &t, sizeof t); }
#else
#define GET(T, p) ({ T t = *(T *)(p); t; })
#define PUT(T, p, v) *(T *)(p) = v
#endif
"""
MAIN = """\
int main() {
  char *memory = (char *)mmap((void *)0x10000000, 1 << 24, 3, 0x32, -1, 0) + (1 << 23);
  unsigned seed = 1;
  auto off = [&] { seed = seed * 1103515245 + 12345; return (seed >> 16) % 64 * 16 + ((seed >> 24) % 5 ? 0 : (seed >> 27) % 8 * 2); };
  for (auto f : functions)
    for (int run = 0; run < 4; ++run) {
      for (char *&entry : table) entry = memory + off();
      char *a = memory + off(), *b = memory + off();
      long i = off(), j = off();
      dprintf(2, "run\\n");
      if (fork() == 0) { f(a, b, i, j); dprintf(2, "sum %lu\\n", sum); _exit(0); }
      wait(nullptr);
    }
}
"""


def statements(rng, depth):
    for _ in range(rng.randint(1, 3 if depth else 7)):
        p, q, n = rng.choice("ab"), rng.choice("ab"), rng.choice("ij")
        step = rng.choice([0, 16, 16, 32, -16, 48, 8, 4])
        at = rng.choice([f"{p} + {step}", f"{p} + {n}", f"{p} + {n} * 4 + {step}"])
        kind = rng.randrange(9 if depth < 2 else 7)
        if kind < 2:
            yield rng.choice(
                [
                    f"{p} = {q} + {step};",
                    f"{p} += {n};",
                    f"{n} = ({n} + {step}) & 1023;",
                    f"{n} = (i * j) & 1020;",
                    f"{p} = {n} & 64 ? a : b;",
                    f"{p} = table[{n} >> 4 & 15];",
                ]
            )
        elif kind < 7:
            yield rng.choice(
                [
                    f"sum = sum * 3 + GET(uint32_t, {at});",
                    f"sum = sum * 3 + GET(Quad, {at}).y;",
                    f"(void)GET(uint64_t, {at});",
                    f"PUT(uint64_t, {at}, sum + {step + 99});",
                    f"PUT(Quad, {at}, (Quad{{1, 2, 3, 4}}));",
                ]
            )
        else:
            loop = f"for (int k = 0; k < ({n} >> 5 & 3); ++k) {{"
            yield f"if ({n} & 32) {{" if kind == 7 else loop
            yield from statements(rng, depth + 1)
            yield "}"


def program(rng):
    lines = [PRELUDE]
    for index in range(FUNCTIONS):
        lines.append(f"void f{index}(char *a, char *b, long i, long j) {{")
        lines += [*statements(rng, 0), "}"]
    names = ", ".join(f"f{index}" for index in range(FUNCTIONS))
    lines.append(
        f"void (*volatile functions[])(char *, char *, long, long) = {{{names}}};"
    )
    return "\n".join([*lines, MAIN])


def runs(source, *compiler):
    """For each run, its (line, address) reports and its sum."""
    binary = source.with_suffix(".exe")
    flags = ["-w", "-fno-strict-aliasing", source, "-o", binary]
    subprocess.run([*compiler, *flags], check=True)
    output = subprocess.run([binary], capture_output=True, text=True, check=True).stderr
    report = r":(\d+):\d+: error:.*\n  address (\w+)"
    return [
        (re.findall(report, text), re.findall(r"sum \d+", text))
        for text in output.split("run\n")[1:]
    ]


def first_of_each_line(reports):
    return sorted(dict(reversed(reports)).items())


def main():
    source = Path(sys.argv[1] + ".cpp")
    source.write_text(program(random.Random(int(sys.argv[2]))))
    expected = runs(source, "clang++", "-DORACLE")
    faulty = sum(bool(reports) for reports, _ in expected)
    assert len(expected) / 5 < faulty < len(expected) * 4 / 5, faulty

    launcher = ["cuplumb", "instrument", "--host"]
    actual = runs(source, *launcher, "clang++", "-O0")
    for (reports, total), got in zip(expected, actual, strict=True):
        assert got == (reports[:1], [] if reports else total), (got, reports)

    # The optimiser may narrow a load, and move it ahead of other accesses.
    actual = runs(source, *launcher, "clang++", "-O2")
    for (reports, total), (got, got_total) in zip(expected, actual, strict=True):
        if reports:
            assert len(got) == 1 and got[0][0] in dict(reports), (got, reports)
        else:
            assert (got, got_total) == ([], total), got

    actual = runs(source, *launcher, "--recover", "clang++", "-O3")
    for (reports, total), (got, got_total) in zip(expected, actual, strict=True):
        assert (sorted(got), got_total) == (first_of_each_line(reports), total), got


if __name__ == "__main__":
    main()
