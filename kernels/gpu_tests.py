#!/usr/bin/env python3
"""Tests the run-time asserts on a GPU.

    kernels/gpu_tests.py build FOLDER    on a machine with the compilers
    FOLDER/gpu_tests.py run FOLDER       on a machine with a GPU

A correct program must give the same bits with and without the asserts. A buggy
variant must be reported at a marked line and fail or, with --recover, go on to
give the correct program's bits.
"""

import argparse
import json
import os
import re
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

from programs import KERNELS, Builder, Run, bundled, execute, marks

# Instrumented code may be contracted differently, so contraction is off.
CONFIGURATIONS = {
    "clang-O0": ("clang", ["-O0", "-ffp-contract=off"]),
    "clang-O2": ("clang", ["-O2", "-ffp-contract=off"]),
    "nvcc-O3": ("nvcc", ["-O3", "-fmad=false"]),
    "nvcc-G": ("nvcc", ["-G", "-fmad=false"]),
    "nvcc-rdc": ("nvcc", ["-O3", "-rdc=true", "-fmad=false"]),
}
DEFAULT_CONFIGURATIONS = ("clang-O0", "clang-O2", "nvcc-O3")
CASE_MARK = re.compile(r"// CASE (\w+) (\S+) (splits|stops)$")
# These fault in an atomic, which --recover cannot split.
UNRECOVERABLE = {"BUG_NARROW_FIRST"}


@dataclass
class Case:
    name: str
    source: str
    compiler: str
    flags: list[str]
    instrument: list[str] | None
    # One of these lines must be reported; if there are none, nothing may be.
    lines: list[int] = field(default_factory=list)
    # The case whose checksum this one must print.
    same_as: str | None = None
    # Whether the program runs to its end in spite of a report.
    recovers: bool = False
    # For a case that only runs another's program: its name, then its arguments.
    command: list[str] | None = None
    # A pattern for the one and only report.
    says: str | None = None


def bundled_cases(source: Path, configuration: str) -> Iterator[Case]:
    compiler, flags = CONFIGURATIONS[configuration]
    stem = f"{source.stem}.{configuration}"
    plain = f"{stem}.plain"
    yield Case(plain, str(source), compiler, flags, None)
    yield Case(f"{stem}.checked", str(source), compiler, flags, [], same_as=plain)
    for bug, reporters in marks(source).items():
        if lines := reporters.get("assert"):
            name, buggy = f"{stem}.{bug}", [*flags, f"-D{bug}"]
            yield Case(name, str(source), compiler, buggy, [], lines)
            if bug not in UNRECOVERABLE:
                name += ".recover"
                how = compiler, buggy, ["--recover"]
                yield Case(name, str(source), *how, lines, plain, recovers=True)


def kernel_cases(source: Path, configuration: str) -> Iterator[Case]:
    """A program that misaligns the kernel that its argument names."""
    compiler, flags = CONFIGURATIONS[configuration]
    for options in ([], ["--recover"]):
        program = "".join([f"{source.stem}.{configuration}", *options])
        whole = Case(program, str(source), compiler, flags, options)
        yield whole
        for number, line in enumerate(source.read_text().splitlines(), 1):
            if mark := CASE_MARK.search(line):
                kernel, space, outcome = mark.groups()
                yield replace(
                    whole,
                    name=f"{program}.{kernel}",
                    lines=[number],
                    recovers=bool(options) and outcome == "splits",
                    command=[program, kernel],
                    says=f"({space}) memory in kernel '{kernel}'",
                )


def sample_case(source: Path, configuration: str) -> Case:
    """A program of one's own, whose faulty lines, if any, end in "// BUG"."""
    compiler, flags = CONFIGURATIONS[configuration]
    text = source.read_text().splitlines()
    lines = [n for n, line in enumerate(text, 1) if line.rstrip().endswith("// BUG")]
    options = ["--worst-layout"] if compiler == "clang" else []
    name = f"{source.stem}.{configuration}"
    return Case(name, str(source), compiler, flags, options, lines)


def build(args: argparse.Namespace) -> int:
    builder = Builder(args.folder, args.cuplumb, args.arch)
    builder.prepare([Path(__file__)])
    cases: list[Case] = []
    for configuration in args.configuration or DEFAULT_CONFIGURATIONS:
        for source in args.sources or bundled():
            if marks(source):
                cases += bundled_cases(source, configuration)
            elif "// CASE " in source.read_text():
                cases += kernel_cases(source, configuration)
            else:
                cases.append(sample_case(source, configuration))

    def build_case(case: Case) -> None:
        source = Path(case.source)
        builder.build(case.name, source, case.compiler, case.flags, case.instrument)

    with ThreadPoolExecutor(args.jobs) as pool:
        list(pool.map(build_case, [case for case in cases if not case.command]))
    (args.folder / "cases.json").write_text(json.dumps([asdict(c) for c in cases]))
    return 0


def complaint(case: Case, runs: dict[str, Run]) -> str | None:
    result = runs[case.name]
    file = re.escape(Path(case.source).name)
    reports = re.findall(rf"{file}:(\d+):.* \[cuplumb\]", result.output)
    reported = set(map(int, reports))
    if case.lines and not reported & set(case.lines):
        return f"no report at any of the lines {case.lines}"
    if not case.lines and "[cuplumb]" in result.output:
        return "a report on a correct program"
    if case.says and (len(reports) != 1 or not re.search(case.says, result.output)):
        return f"not one report of {case.says}"
    should_stop = bool(case.lines) and not case.recovers
    if should_stop != (result.status != 0):
        return f"exit status {result.status}"
    if case.same_as:
        expected = runs[case.same_as].values("checksum")
        if not expected or result.values("checksum") != expected:
            return f"not the checksum of {case.same_as}"
    return None


def run(args: argparse.Namespace) -> int:
    folder = args.folder.resolve()
    cases = [Case(**c) for c in json.loads((folder / "cases.json").read_text())]

    def run_case(case: Case) -> Run:
        program, *arguments = case.command or [case.name]
        return execute([folder / program, *arguments], timeout=30)

    with ThreadPoolExecutor(args.jobs) as pool:
        results = pool.map(run_case, cases)
        runs = {case.name: result for case, result in zip(cases, results)}
    failed = 0
    for case in cases:
        problem = complaint(case, runs)
        failed += problem is not None
        if problem or args.verbose:
            print(f"{case.name}: {problem or 'passed'}\n{runs[case.name].output}")
    print(f"{len(cases) - failed} passed, {failed} failed")
    return int(failed > 0)


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    commands = parser.add_subparsers(required=True)
    building = commands.add_parser("build", help="compile the tests into a folder")
    running = commands.add_parser("run", help="run the tests of a folder")
    for command, function in ((building, build), (running, run)):
        command.set_defaults(command=function)
        command.add_argument("folder", type=Path)
        command.add_argument("-j", "--jobs", type=int, default=os.cpu_count())
    building.add_argument(
        "sources", type=Path, nargs="*", help="programs (default: all bundled ones)"
    )
    building.add_argument(
        "--cuplumb", type=Path, default=KERNELS.parent / "build/bin/cuplumb"
    )
    building.add_argument("--arch", default="sm_90")
    building.add_argument("--configuration", choices=CONFIGURATIONS, action="append")
    running.add_argument("-v", "--verbose", action="store_true")
    args = parser.parse_args()
    return int(args.command(args))


if __name__ == "__main__":
    sys.exit(main())
