#!/usr/bin/env python3
"""Shows how the time and memory of `cuplumb check` grow with a project.

    tools/scaling.py [SHAPE...]       each shape at two sizes, ten times apart
    tools/scaling.py --many-files     the peak memory for 10,000 small files

Each project has one misaligned access, behind all its correct ones. Any count
of findings but 1 means that the analyzer skipped work or lost track.
"""

import argparse
import os
import re
import shutil
import tempfile
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from benchmark import ROOT, Bench, parse_and_analysis_seconds, print_header, print_row

# The text of each file. None includes a header, so that parsing is quick.
Project = list[str]

ALLOCATOR = 'extern "C" int cudaMallocHost(char **, unsigned long);\n'
STORE = "*(int *)(p + 4 * n) = n;"
LAST = "void last(char *p, int n)"
LAST_DEFINITION = f"{LAST} {{ {STORE} }}\n"


def signature(number: int) -> str:
    return f"void f{number}(char *p, int n)"


def main_with(statements: Iterable[str]) -> str:
    return (
        f"{ALLOCATOR}int main(int n, char **) {{\n"
        "  char *p;\n  if (cudaMallocHost(&p, 1 << 20)) return 1;\n"
        + "".join(f"  {statement}\n" for statement in statements)
        + "}\n"
    )


def chain(count: int) -> Project:
    """Each function calls the next, so `main` decides the deepest access."""
    links = [
        f"{signature(n + 1)};\n{signature(n)} {{ {STORE} f{n + 1}(p + 4, n); }}\n"
        for n in range(count)
    ]
    end = f"{signature(count)} {{ *(int *)(p + 2) = n; }}\n"
    return [*links, end, f"{signature(0)};\n" + main_with(["f0(p, n);"])]


def fan_out(count: int) -> Project:
    leaves = [f"{signature(n)} {{ {STORE} }}\n" for n in range(count)]
    declarations = "".join(f"{signature(n)};\n" for n in range(count))
    calls = [f"f{n}(p + {4 * n}, n);" for n in range(count)]
    return [*leaves, declarations + main_with([*calls, "f0(p + 2, n);"])]


def fan_in(count: int) -> Project:
    """Every function calls the same one, and only the last caller is wrong."""
    callers = [
        f"{LAST};\n{signature(n)} {{ last(p + {4 * n + 2 * (n == count - 1)}, n); }}\n"
        for n in range(count)
    ]
    declarations = "".join(f"{signature(n)};\n" for n in range(count))
    calls = (f"f{n}(p, n);" for n in range(count))
    return [LAST_DEFINITION, *callers, declarations + main_with(calls)]


def tree(count: int) -> Project:
    """Calls as a large project has them: many, but neither deep nor wide."""
    files = []
    for n in range(count):
        callees = range(4 * n + 1, min(4 * n + 5, count))
        declarations = "".join(f"{signature(callee)};\n" for callee in callees)
        calls = " ".join(f"f{callee}(own(p, n), n);" for callee in callees)
        wrong = "*(int *)(p + 2) = n;" * (n == count - 1)
        files.append(
            f"{declarations}static char *own(char *p, int n) {{ return p + 8 * n; }}\n"
            f"{signature(n)} {{ {STORE} {calls} {wrong} }}\n"
        )
    return [*files, f"{signature(0)};\n" + main_with(["f0(p, n);"])]


def in_one_file(generate: Callable[[int], Project]) -> Callable[[int], Project]:
    return lambda count: ["".join(generate(count))]


def calls(count: int) -> Project:
    good = [f"last(p + {4 * n}, n);" for n in range(count)]
    return [LAST_DEFINITION + main_with([*good, "last(p + 2, n);"])]


def checked_allocations(count: int) -> Project:
    steps = [
        f"char *p{n}; if (cudaMalloc(&p{n}, 4 * n + 4)) return 1; last(p{n}, n);"
        for n in range(count)
    ]
    # Stands for a kernel: the host may not touch what cudaMalloc gives.
    use = f"{LAST} {{ __builtin_assume_aligned(p + 4 * n, 4); }}\n"
    declaration = 'extern "C" int cudaMalloc(char **, unsigned long);\n'
    return [declaration + use + main_with([*steps, "last(p + 2, n);"])]


SHAPES: dict[str, tuple[Callable[[int], Project], int]] = {
    "files-chain": (chain, 40),
    "files-fan-out": (fan_out, 100),
    "files-fan-in": (fan_in, 100),
    "files-tree": (tree, 100),
    "functions-chain": (in_one_file(chain), 40),
    "functions-fan-out": (in_one_file(fan_out), 1000),
    "calls": (calls, 1000),
    "allocations": (checked_allocations, 200),
}


@dataclass
class Cost:
    seconds: float
    megabytes: float
    findings: str


def measure(bench: Bench, project: Project) -> Cost:
    folder = bench.scratch / "project"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    # The files are named, since a folder's C++ files count only if they use CUDA.
    files = [folder / f"{number}.cpp" for number in range(len(project))]
    for file, text in zip(files, project):
        file.write_text(text)
    runs = [
        bench.check("--no-cache", *files, "--", may_be_partial=True)
        for _ in range(bench.repeats)
    ]
    [findings] = re.findall(r"^cuplumb: (\w+) finding", runs[0].errors, re.MULTILINE)
    return Cost(
        min(parse_and_analysis_seconds(each)[1] for each in runs),
        min(each.peak_megabytes for each in runs),
        findings + " (in part)" * ("not analysed in full" in runs[0].errors),
    )


def print_ratios(bench: Bench, shapes: Iterable[str], factor: int) -> None:
    print_header(
        "Shape", "Size", "Analysis, ms", "Ratio", "Peak, MB", "Ratio", "Findings"
    )
    for name in shapes:
        generate, size = SHAPES[name]
        size *= factor
        small, large = (measure(bench, generate(n)) for n in (size, 10 * size))
        print_row(
            name,
            f"{size}, {10 * size}",
            f"{1000 * small.seconds:.1f}, {1000 * large.seconds:.1f}",
            f"{large.seconds / max(small.seconds, 1e-4):.1f}",
            f"{small.megabytes:.0f}, {large.megabytes:.0f}",
            f"{large.megabytes / small.megabytes:.1f}",
            f"{small.findings}, {large.findings}",
        )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("shapes", nargs="*", help=", ".join(SHAPES))
    parser.add_argument("--cuplumb", type=Path, default=ROOT / "build/bin/cuplumb")
    parser.add_argument("-j", "--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--factor", type=int, default=1, help="multiplies each size")
    parser.add_argument("--many-files", type=int, nargs="?", const=10_000, metavar="N")
    args = parser.parse_args()
    if unknown := set(args.shapes) - SHAPES.keys():
        parser.error(f"unknown shapes: {', '.join(sorted(unknown))}")

    with tempfile.TemporaryDirectory() as scratch:
        repeats = 1 if args.many_files else args.repeats
        bench = Bench(args.cuplumb, "", args.jobs, repeats, Path(scratch))
        if not args.many_files:
            return print_ratios(bench, args.shapes or SHAPES, args.factor)
        cost = measure(bench, tree(args.many_files))
        print_header("Files", "Analysis, s", "Peak, MB", "Findings")
        figures = f"{cost.seconds:.2f}", f"{cost.megabytes:.0f}"
        print_row(args.many_files, *figures, cost.findings)


if __name__ == "__main__":
    main()
