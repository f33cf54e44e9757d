#!/usr/bin/env python3
"""Times `cuplumb check` beside `clang++ -fsyntax-only` on both sides.

    tools/benchmark.py files [FILE...]       cold, edited and unchanged files
    tools/benchmark.py scaling               generated files of growing size
    tools/benchmark.py project BUILD_FOLDER  a sample of a compile database

Each prints a Markdown table. Caches and copies live in a temporary folder.
"""

import argparse
import json
import os
import random
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
CORPUS = ROOT / "test/Checks/Inputs/corpus"
ARCH = "sm_80"
SIDES = ("--cuda-host-only", "--cuda-device-only")
FILE_COUNT = 30

Command = Sequence[str | Path]


@dataclass
class Run:
    seconds: float
    peak_megabytes: float
    status: int
    errors: str


def run(command: Command) -> Run:
    start = time.perf_counter()
    process = subprocess.Popen(
        command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, errors="replace"
    )
    assert process.stderr
    errors = process.stderr.read()
    # The peak is that of the largest process, the command or one of its jobs.
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    seconds = time.perf_counter() - start
    return Run(seconds, usage.ru_maxrss / 1024, process.returncode, errors)


def parse_and_analysis_seconds(checked: Run) -> tuple[float, float]:
    [total] = re.findall(r"^ *(\S+) +(\S+) +\d+ +total$", checked.errors, re.MULTILINE)
    return float(total[0]), float(total[1])


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def print_header(*titles: str) -> None:
    print_row(*titles)
    print_row(*["---"] * len(titles))


@dataclass
class Bench:
    cuplumb: Path
    clang: str
    jobs: int
    repeats: int
    scratch: Path

    def check(self, *words: str | Path, may_be_partial: bool = False) -> Run:
        options = ["--stats", f"-j{self.jobs}", f"--cache-dir={self.scratch}/cache"]
        result = run([self.cuplumb, "check", *options, *words])
        partial = "not analysed in full" in result.errors
        if "total" not in result.errors or (partial and not may_be_partial):
            sys.exit(f"cuplumb failed:\n{result.errors}")
        return result

    def empty_cache(self) -> None:
        shutil.rmtree(self.scratch / "cache", ignore_errors=True)

    def compile_all(self, commands: Sequence[Command]) -> Run:
        start = time.perf_counter()
        full = [[self.clang, "-fsyntax-only", "-w", *words] for words in commands]
        with ThreadPoolExecutor(self.jobs) as pool:
            runs = list(pool.map(run, full))
        return Run(
            time.perf_counter() - start,
            max(each.peak_megabytes for each in runs),
            max(each.status for each in runs),
            "".join(each.errors for each in runs),
        )

    def compile_files(self, files: Sequence[Path]) -> Run:
        """Plain Clang, with nothing of cuplumb's dialect."""
        nvcc = Path(shutil.which("nvcc") or "/usr/local/cuda/bin/nvcc").resolve()
        cuda = os.environ.get("CUDA_HOME", nvcc.parents[1])
        flags = [f"--cuda-path={cuda}", f"--offload-arch={ARCH}"]
        flags += ["-isystem", f"{cuda}/include/cccl"]
        result = self.compile_all([[s, *flags, f] for f in files for s in SIDES])
        if result.status != 0:
            sys.exit(f"Clang failed:\n{result.errors}")
        return result


def print_comparison(case: str, clang: list[Run], cuplumb: list[Run]) -> None:
    theirs, ours = (statistics.median(r.seconds for r in rs) for rs in (clang, cuplumb))
    memory = [max(r.peak_megabytes for r in runs) for runs in (clang, cuplumb)]
    print_row(
        case,
        f"{theirs:.2f} s",
        f"{ours:.3f} s",
        f"{theirs / ours:.2f}",
        f"{memory[1]:.0f} of {memory[0]:.0f} MB",
    )


def time_one_file(bench: Bench, name: str, file: Path) -> None:
    runs: dict[str, list[Run]] = {"empty cache": [], "body edited": [], "unchanged": []}
    clang = []
    for number in range(bench.repeats):
        clang.append(bench.compile_files([file]))
        bench.empty_cache()
        runs["empty cache"].append(bench.check(file, "--"))
        with file.open("a") as text:
            text.write(f"__global__ void added{number}(int *p) {{ *p = 1; }}\n")
        runs["body edited"].append(bench.check(file, "--"))
        runs["unchanged"].append(bench.check(file, "--"))
    for case, ours in runs.items():
        print_comparison(f"{name}, {case}", clang, ours)


def time_files(bench: Bench, args: argparse.Namespace) -> None:
    originals = args.files or [
        file
        for kind in ("alignment", "transfer")
        for file in sorted((CORPUS / kind).glob("*.good.cu"))
    ]
    files = [Path(shutil.copy(file, bench.scratch)) for file in originals[:FILE_COUNT]]
    with_thrust = [file for file in files if b"<thrust/" in file.read_bytes()]
    plain = [file for file in files if file not in with_thrust]
    if not plain or not with_thrust:
        sys.exit("name files with and without Thrust")

    print_header("Case", "Clang", "cuplumb", "Times as fast", "Peak memory")
    time_one_file(bench, "Plain file", plain[0])
    time_one_file(bench, "Thrust file", with_thrust[0])
    bench.empty_cache()
    print_comparison(
        f"{len(files)} files, empty cache",
        [bench.compile_files(files)],
        [bench.check(*files, "--")],
    )


def many_kernels(count: int) -> str:
    return "".join(
        f"""__global__ void scale{n}(const char *in, float4 *out, int rows) {{
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < rows; i += {n + 1})
    out[i] = *(const float4 *)(in + 16 * i);
}}
void launch{n}(float4 *host, int rows) {{
  char *in;
  float4 *out;
  cudaMalloc(&in, 16 * rows);
  cudaMalloc(&out, 16 * rows);
  cudaMemcpy(in, host, 16 * rows, cudaMemcpyHostToDevice);
  scale{n}<<<rows, 128>>>(in, out, rows);
  cudaMemcpy(host, out, 16 * rows, cudaMemcpyDeviceToHost);
}}
"""
        for n in range(count)
    )


def call_chain(depth: int) -> str:
    """Each level calls the next twice, so the paths double with each."""
    levels = "".join(
        f"__device__ int f{n + 1}(const char *p, int i) "
        f"{{ return f{n}(p + 4, i) + f{n}(p + 8 * i, i + 1); }}\n"
        for n in range(depth)
    )
    return (
        "__device__ int f0(const char *p, int i) { return *(const int *)p; }\n"
        f"{levels}__global__ void k(int *p) {{ *p = f{depth}((char *)p, *p); }}\n"
    )


def recursion(count: int) -> str:
    """A ring of functions, each of which calls itself and the next."""
    signature = "__device__ int f{}(const char *p, int n)"
    declarations = "".join(signature.format(n) + ";\n" for n in range(count))
    ring = "".join(
        f"{signature.format(n)} {{ return n < 1 ? *(const int *)p : "
        f"f{n}(p + 4, n - 1) + f{(n + 1) % count}(p + 8, n / 2); }}\n"
        for n in range(count)
    )
    kernel = "__global__ void k(int *p) { *p = f0((char *)p, *p); }\n"
    return declarations + ring + kernel


def branches(count: int) -> str:
    steps = "".join(
        f"  if (flags[{n}]) p += {4 * (n + 1)}; else sum += *(const int *)p;\n"
        for n in range(count)
    )
    return (
        "__global__ void k(int *data, const int *flags) {\n"
        f"  const char *p = (const char *)data;\n  int sum = 0;\n{steps}"
        "  *data = sum;\n}\n"
    )


SHAPES: list[tuple[str, Callable[[int], str], int]] = [
    ("Kernels with their launches", many_kernels, 100),
    ("Depth of a call chain", call_chain, 20),
    ("Functions in a recursive ring", recursion, 10),
    ("Branches in a row", branches, 100),
]


def time_scaling(bench: Bench, args: argparse.Namespace) -> None:
    def analysis_seconds(text: str) -> float:
        file = bench.scratch / "generated.cu"
        file.write_text(text)
        runs = [bench.check("--no-cache", file, "--") for _ in range(bench.repeats)]
        return min(parse_and_analysis_seconds(each)[1] for each in runs)

    print_header("Shape", "Size", "Analysis", "At ten times the size", "Ratio")
    for name, generate, size in SHAPES:
        small, large = (analysis_seconds(generate(n)) for n in (size, 10 * size))
        times = (f"{1000 * seconds:.1f} ms" for seconds in (small, large))
        print_row(name, size, *times, f"{large / max(small, 1e-4):.1f}")


def time_project(bench: Bench, args: argparse.Namespace) -> None:
    exported = bench.scratch / "exported"
    command = [bench.cuplumb, "export-db", "-p", args.build, "-o", exported]
    subprocess.run(command, check=True, capture_output=True)
    entries = json.loads((exported / "compile_commands.json").read_text())
    cuda = sorted({e["file"] for e in entries if SIDES[1] in e["arguments"]})
    files = random.Random(args.seed).sample(cuda, min(args.sample, len(cuda)))
    words = ["-p", args.build, *files]

    uncached = bench.check("--no-cache", *words, may_be_partial=True)
    problems = re.findall(r"^cuplumb: error: (.*)", uncached.errors, re.MULTILINE)
    print(*problems, sep="\n", file=sys.stderr)
    parse, analysis = parse_and_analysis_seconds(uncached)
    print_header("CUDA files", "Sampled", "Analysed in full", "Analysis over parse")
    whole = len(files) - len(problems)
    print_row(len(cuda), len(files), whole, f"{analysis / parse:.1%}")
    if args.parse_only:
        return

    # Clang needs the exported commands to parse such a project at all.
    commands = [e["arguments"][1:] for e in entries if e["file"] in files]
    clang = [bench.compile_all(commands)]
    print()
    print_header("Case", "Clang", "cuplumb", "Times as fast", "Peak memory")
    print_comparison("No cache", clang, [uncached])
    for case in "Empty cache", "Unchanged":
        print_comparison(case, clang, [bench.check(*words, may_be_partial=True)])


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--cuplumb", type=Path, default=ROOT / "build/bin/cuplumb")
    parser.add_argument("--clang", default="clang++-22")
    parser.add_argument("-j", "--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--repeats", type=int, default=3)
    commands = parser.add_subparsers(required=True)

    files = commands.add_parser("files")
    files.add_argument("files", type=Path, nargs="*", help="default: the corpus")
    files.set_defaults(measure=time_files)
    commands.add_parser("scaling").set_defaults(measure=time_scaling)
    project = commands.add_parser("project")
    project.add_argument("build", help="the folder of compile_commands.json")
    project.add_argument("--sample", type=int, default=40)
    project.add_argument("--seed", type=int, default=1)
    project.add_argument("--parse-only", action="store_true", help="do not run Clang")
    project.set_defaults(measure=time_project)

    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(args.cuplumb, args.clang, args.jobs, args.repeats, Path(scratch))
        args.measure(bench, args)


if __name__ == "__main__":
    main()
