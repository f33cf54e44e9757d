"""Tests `cuplumb run` on a GPU: check.py SCRATCH [PATTERN of the cases' names].

Cases that need what is not installed are left out. Where there is a cuda-gdb, it
must read the same kernel, line and thread from each core file.
"""

import importlib.util
import os
import re
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[3]
CORPUS = ROOT / "test/Checks/Inputs/corpus/alignment"
SCRATCH = Path(sys.argv[1]).resolve()
NVCC = ["nvcc", "-O3", "-arch=native"]
FAULTS, SCRIPT = HERE / "faults.cu", HERE / "faults.py"
PER_THREAD = ["-g", "-lineinfo", "-cudart=shared", "-default-stream=per-thread"]
HELD_AT_EXIT = ["-g", "-lineinfo", "-Xptxas=--make-errors-visible-at-exit"]
CAUSE = ".*<- likely cause"


@dataclass
class Case:
    name: str
    command: list
    # Patterns for the output, in order. Without any, there must be no fault.
    expected: list = field(default_factory=list)
    # The program's name, and the command that builds it but for its output.
    program: tuple = ()
    launcher: list = field(default_factory=list)


def lines_with(source, mark):
    lines = enumerate(source.read_text().splitlines(), 1)
    numbers = "|".join(str(number) for number, line in lines if mark in line)
    assert numbers, mark
    return rf"{re.escape(source.name)}:({numbers})\b"


def corpus_cases():
    for source in sorted(CORPUS.glob("*.cu")):
        expected = []
        if ".bad." in source.name:
            expected = [
                lines_with(source, "// BUG") + ": error: misaligned",
                "one such launch, at .*" + lines_with(source, "<<<"),
            ]
        program = (source.stem, [*NVCC, "-lineinfo", source])
        yield Case(f"corpus.{source.stem}", [], expected, program)


def native_cases():
    def at(mark):
        return lines_with(FAULTS, f"// {mark}")

    def case(name, *expected, build="lines", flags=("-g", "-lineinfo"), first=()):
        program = (build, [*first, *NVCC, *flags, FAULTS, "-lcublas"])
        # What the program printed before the fault is not lost.
        return Case(f"{build}.{name}", [name], [f"running {name}", *expected], program)

    copy = at("copy4: fault") + ".*misaligned read from global memory in kernel 'copy4'"
    made = at("allocate: allocated")
    off = "argument 2 .*: 4 bytes into an allocation of 1024, aligned to 4" + CAUSE
    yield Case("lines.none", ["none"], program=case("").program)
    yield case("many", copy, off, made, "its launch 100", at("many: launch"))
    yield case("alike", "from 2 places fit", at("alike: launch"))
    for name in ("capture", "node"):
        replay = at("launchGraph: replay")
        yield case(name, copy, CAUSE, "into a graph", at(f"{name}: launch"), replay)
    slice_ = "8008 bytes into an allocation of 64064, aligned to 8" + CAUSE
    call = at("cublas: launch")
    yield case("cublas", call + ".*error", slice_, made, "cublasZaxpy", call)
    yield case("thread", copy, off, at("thread: launch"))
    member = r"argument 2 \(View\), byte 16: 260 bytes into" + CAUSE
    yield case("struct", at("struct: fault"), member, at("struct: launch"))
    yield case(
        "async", "misaligned read from global", "offset from it", at("async: launch")
    )
    yield case("call", at("call: fault"), r"thread \(1,0,0\)", "from 'countAll'")
    yield case("variable", "12 bytes into the variable 'Table'", at("variable: launch"))
    yield case("shared", at("shared: fault") + ".*illegal read from shared")
    store = at("storeAt: fault") + ".*illegal write to global"
    yield case("null", store, "had ended", at("null: launch"))
    held = {"build": "held", "flags": HELD_AT_EXIT}
    yield case("beyond", store, "past the end of an allocation of 1024", **held)
    yield case("null", store, "null" + CAUSE, at("null: launch"), **held)
    yield case("freed", store, "a freed allocation", at("freed: freed"), **held)
    yield case("assert", at("assert: fault") + ".*failed assert", at("assert: launch"))
    yield case("trap", at("trap: fault") + ".*trap in", r"thread \(37,0,0\)")
    yield case("struct", "'clearRows'", "add -lineinfo", build="bare", flags=())
    yield case("thread", copy, off, build="streams", flags=PER_THREAD)
    checked = {"build": "checked", "flags": ["-g"], "first": ["cuplumb", "instrument"]}
    yield case("many", copy, off, made, at("many: launch"), **checked)
    yield case("call", at("call: fault"), "from 'countAll'", "launched as", **checked)

    if shutil.which("mpirun"):
        ranks = case("struct", r"\(rank [01]\)", at("struct: launch"))
        ranks.name = "mpirun"
        ranks.launcher = ["mpirun", "--allow-run-as-root", "--oversubscribe", "-n", "2"]
        yield ranks

    source = HERE / "driver_api.c"
    expected = ["12 bytes into an allocation of 100" + CAUSE]
    expected += [lines_with(source, f"driver: {r}") for r in ("allocated", "launch")]
    yield Case("driver", [], expected, ("driver", [*NVCC, "-g", source, "-lcuda"]))


def hopper_cases():
    query = ["nvidia-smi", "--query-gpu=compute_cap", "--format=csv,noheader"]
    if not subprocess.check_output(query, text=True).startswith("9.0"):
        return
    source = ROOT / "kernels/hopper/wgmma_gemm.cu"
    build = ["cuplumb", "instrument", "nvcc", "-DSIZE=128", source]
    build.append("-gencode=arch=compute_90a,code=sm_90a")
    yield Case("wgmma.correct", [], program=("wgmma", build))
    expected = [
        lines_with(source, '"l"(Source)') + ".*misaligned read from global",
        "requires 16-byte alignment, but has remainder 8",
        "from 'multiply'",
    ]
    yield Case("wgmma.bug", [], expected, ("wgmma.bug", [*build, "-DBUG_ROW_PITCH"]))


def python_cases():
    def at(mark):
        return lines_with(SCRIPT, f"# {mark}")

    def case(name, *expected):
        return Case(f"python.{name}", [sys.executable, SCRIPT, name], list(expected))

    if not all(map(importlib.util.find_spec, ["torch", "triton", "cupy", "pytest"])):
        return
    yield case("triton", at("triton: fault") + ": error", at("triton: launch"))
    yield case("cupy", "in kernel 'copy4'", CAUSE, at("cupy: launch"))
    yield case("index", at("index: launch") + ": error: failed assert")
    yield case("graph", "into a graph", at("graph: launch"), at("graph: replay"))
    yield case(
        "profiled", "under a profiler", "'shifted_copy'.*" + at("triton: launch")
    )
    command = [sys.executable, "-m", "pytest", "-p", "no:cacheprovider", SCRIPT]
    yield Case("python.pytest", command, [at("cupy: launch"), at("pytest: launch")])
    yield case("extension", "in kernel 'copy4'", CAUSE, at("extension: launch"))


def execute(command):
    return subprocess.run(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=300,
    )


def disagreement(core, report):
    """What cuda-gdb reads from the core file and the report does not say."""
    # It knows neither a thread that has ended, nor the records of the asserts.
    if "had ended" in report or re.match("checked|wgmma", core.parent.name):
        return None
    commands = ["-ex", f"target cudacore {core}", "-ex", "backtrace"]
    seen = execute(["cuda-gdb", "-batch", *commands]).stdout
    block, thread = re.search(r"(block \S+\)), (thread \S+\))", seen).groups()
    kernel = re.search(r"#\d+ +(?:0x\w+ in )?(?:void )?(?:\w+::)*(\w+).*<<<", seen)[1]
    line = re.search(r"triggered at PC .*\((\S+:\d+)", seen)
    facts = [kernel, block, thread, *([line[1]] if line else [])]
    return next((fact for fact in facts if fact not in report), None)


def check(case):
    """Returns the complaint, if there is one, and the output."""
    command = case.command
    if case.program:
        command = [SCRATCH / case.program[0], *command]
    kept = SCRATCH / f"{case.name}.kept"
    done = execute([*case.launcher, "cuplumb", "run", f"--keep={kept}", *command])
    if not case.expected:
        plain = execute(command)
        same = (plain.returncode, plain.stdout) == (done.returncode, done.stdout)
        return None if same and plain.returncode == 0 else "not unchanged", done.stdout
    rest = done.stdout
    for pattern in case.expected:
        if not (found := re.search(pattern, rest)):
            return f"no {pattern!r}", done.stdout
        rest = rest[found.end() :]
    for core in kept.glob("*.core") if shutil.which("cuda-gdb") else []:
        if fact := disagreement(core, done.stdout):
            return f"cuda-gdb has {fact}", done.stdout
    return None if done.returncode == 1 else f"status {done.returncode}", done.stdout


def main():
    shutil.rmtree(SCRATCH, ignore_errors=True)
    SCRATCH.mkdir(parents=True)
    os.environ["TORCH_EXTENSIONS_DIR"] = str(SCRATCH)
    os.environ["PYTHONDONTWRITEBYTECODE"] = "1"
    cases = [*corpus_cases(), *native_cases(), *hopper_cases(), *python_cases()]
    cases = [case for case in cases if re.search("".join(sys.argv[2:]), case.name)]

    def build(name, command):
        subprocess.run([*command, "-o", SCRATCH / name], check=True)

    def timed(case):
        start = time.monotonic()
        try:
            complaint, output = check(case)
        except (subprocess.TimeoutExpired, AttributeError, TypeError) as failure:
            complaint, output = repr(failure), ""
        seconds = time.monotonic() - start
        print(f"== {case.name}: {complaint or 'passed'} ({seconds:.0f} s)\n{output}")
        return complaint is not None

    programs = dict(case.program for case in cases if case.program)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(build, programs, programs.values()))
    with ThreadPoolExecutor(6) as pool:
        # The Python cases take longest.
        failed = sum(pool.map(timed, reversed(cases)))
    print(f"{len(cases) - failed} passed, {failed} failed")
    return failed != 0


sys.exit(main())
