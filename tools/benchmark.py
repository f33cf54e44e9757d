#!/usr/bin/env python3
"""Times `cuplumb check` beside `clang++ -fsyntax-only` on both sides.

    tools/benchmark.py files [FILE...]       cold, edited and unchanged files
    tools/benchmark.py scaling               generated files of growing size
    tools/benchmark.py torch                 the same for a small PyTorch extension
    tools/benchmark.py project FOLDER        a sample of a database or of sources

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
from functools import partial
from pathlib import Path

from lsp_client import Client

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
    findings: str = ""
    parts: Sequence[float] = ()


def run(command: Command) -> Run:
    start = time.perf_counter()
    with tempfile.TemporaryFile("w+", errors="replace") as output:
        process = subprocess.Popen(
            command, stdout=output, stderr=subprocess.PIPE, errors="replace"
        )
        assert process.stderr
        errors = process.stderr.read()
        # The peak is that of the largest process, the command or one of its jobs.
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        seconds, peak = time.perf_counter() - start, usage.ru_maxrss / 1024
        output.seek(0)
        return Run(seconds, peak, process.returncode, errors, output.read())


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
        in_part = "not analysed in full" in result.errors
        if "total" not in result.errors or (in_part and not may_be_partial):
            sys.exit(f"cuplumb failed:\n{result.errors}")
        return result

    def empty_cache(self) -> None:
        shutil.rmtree(self.scratch / "cache", ignore_errors=True)

    def cache_megabytes(self) -> float:
        return sum(f.stat().st_size for f in (self.scratch / "cache").iterdir()) / 2**20

    def clang_commands(self, *words: str | Path) -> list[tuple[Path, Command]]:
        """Clang needs these to parse real projects at all. Each side has one."""
        exported = self.scratch / "exported"
        command = [self.cuplumb, "export-db", "-o", exported, *words]
        subprocess.run(command, check=True, capture_output=True)
        entries = json.loads((exported / "compile_commands.json").read_text())
        return [(Path(entry["file"]), entry["arguments"][1:]) for entry in entries]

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
            parts=[each.seconds for each in runs],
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


def added_kernel(number: int) -> str:
    return f"__global__ void added{number}(int *p) {{ *p = 1; }}\n"


def time_one_file(
    bench: Bench, name: str, file: Path, compile_file: Callable[[], Run]
) -> None:
    runs: dict[str, list[Run]] = {"empty cache": [], "body edited": [], "unchanged": []}
    clang = []
    for number in range(bench.repeats):
        clang.append(compile_file())
        bench.empty_cache()
        runs["empty cache"].append(bench.check(file, "--"))
        with file.open("a") as text:
            text.write(added_kernel(number))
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
    for name, file in ("Plain file", plain[0]), ("Thrust file", with_thrust[0]):
        time_one_file(bench, name, file, partial(bench.compile_files, [file]))
    bench.empty_cache()
    print_comparison(
        f"{len(files)} files, empty cache",
        [bench.compile_files(files)],
        [bench.check(*files, "--")],
    )


def time_torch(bench: Bench, args: argparse.Namespace) -> None:
    file = bench.scratch / "extension.cu"
    file.write_text(
        "#include <torch/extension.h>\n"
        "__global__ void twice(float *x) { x[threadIdx.x] *= 2; }\n"
        "void run(torch::Tensor x) { twice<<<1, 32>>>(x.data_ptr<float>()); }\n"
    )
    commands = [command for _, command in bench.clang_commands(file)]
    print_header("Case", "Clang", "cuplumb", "Times as fast", "Peak memory")
    time_one_file(bench, "PyTorch file", file, partial(bench.compile_all, commands))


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


def time_typing(bench: Bench, file: Path, options: Command) -> float:
    """From a change to its findings, in a server that has seen the file."""
    own = [f"-j{bench.jobs}", f"--cache-dir={bench.scratch}/cache"]
    editor = Client([bench.cuplumb, "serve", *own, *options], Path.cwd())
    text = file.read_text() + "\n"
    seconds = []
    for number in range(bench.repeats + 1):
        start = time.perf_counter()
        editor.set_text(file, text + added_kernel(number))
        editor.diagnostics(file)
        seconds.append(time.perf_counter() - start)
    editor.leave()
    return statistics.median(seconds[1:])


def time_project(bench: Bench, args: argparse.Namespace) -> None:
    folder = args.folder.resolve()
    has_database = (folder / "compile_commands.json").exists()
    options = ["-p", folder] if has_database else []
    known = bench.clang_commands(*(options or [folder]))
    cuda = sorted({file for file, command in known if SIDES[1] in command})
    files = random.Random(args.seed).sample(cuda, min(args.sample, len(cuda)))
    words = [*options, *files]

    cold = bench.check(*words, may_be_partial=True)
    problems = re.findall(r"^cuplumb: error: (.*)", cold.errors, re.MULTILINE)
    print(*problems, sep="\n", file=sys.stderr)
    parse, analysis = parse_and_analysis_seconds(cold)
    print_header(
        "CUDA files", "Sampled", "Analysed in full", "Analysis over parse", "Cache"
    )
    whole = len(files) - len(problems)
    size = f"{bench.cache_megabytes():.0f} MB"
    print_row(len(cuda), len(files), whole, f"{analysis / parse:.1%}", size)
    if args.parse_only:
        return

    sides = [(file, command) for file, command in known if file in files]
    clang = bench.compile_all([command for _, command in sides])
    print()
    print_header("Case", "Clang", "cuplumb", "Times as fast", "Peak memory")
    print_comparison("Empty cache", [clang], [cold])
    print_comparison("Unchanged", [clang], [bench.check(*words, may_be_partial=True)])

    print()
    print_header("File", "Clang", "In the editor", "Times as fast")
    ratios = []
    for file in files:
        theirs = max(s for s, (own, _) in zip(clang.parts, sides) if own == file)
        ours = time_typing(bench, file, options)
        ratios.append(theirs / ours)
        print_row(file.name, f"{theirs:.2f} s", f"{ours:.3f} s", f"{ratios[-1]:.1f}")
    print_row("Median", "", "", f"{statistics.median(ratios):.1f}")

    full = bench.check("--full-parse", *words, may_be_partial=True)
    if full.findings != cold.findings:
        sys.exit("a full parse gives other findings")
    print(f"\nA full parse gives the same findings, in {full.seconds:.1f} s.")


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
    commands.add_parser("torch").set_defaults(measure=time_torch)
    project = commands.add_parser("project")
    project.add_argument("folder", type=Path)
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
