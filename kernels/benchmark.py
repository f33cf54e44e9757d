#!/usr/bin/env python3
"""Measures what the run-time asserts cost, beside compute-sanitizer.

    kernels/benchmark.py build FOLDER    on a machine with the compilers
    FOLDER/benchmark.py run FOLDER       on a machine with a GPU

Prints a Markdown table for each compiler.
"""

import argparse
import json
import statistics
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import repeat
from pathlib import Path

from programs import COMPILERS, KERNELS, Builder, bundled, execute

COLUMNS = ("Instrumented", "compute-sanitizer", "Compile time")
TIMED_RUNS = 50
SANITIZED_RUNS = 2


def build(args: argparse.Namespace) -> None:
    builder = Builder(args.folder, args.cuplumb, args.arch)
    builder.prepare([Path(__file__)])
    sources = {source.stem: source for source in bundled()}
    for source in sorted(KERNELS.glob("cub/*.cu")):
        sources[f"cub_{source.stem}"] = source
    hopper = sorted(KERNELS.glob("hopper/*.cu")) if args.arch == "sm_90" else []
    sources |= {source.stem: source for source in hopper}
    names = [name for name in sources if not args.only or name in args.only]

    def compile_ratio(name: str, compiler: str) -> float:
        stem, source = f"{name}.{compiler}", sources[name]
        tools = replace(builder, architecture="sm_90a") if source in hopper else builder
        plain = tools.build(f"{stem}.plain", source, compiler, ["-O3"], None)
        return tools.build(f"{stem}.checked", source, compiler, ["-O3"], []) / plain

    with ThreadPoolExecutor(args.jobs) as pool:
        compile_ratios = {
            compiler: dict(zip(names, pool.map(compile_ratio, names, repeat(compiler))))
            for compiler in args.compiler or COMPILERS
        }
    (args.folder / "compile-ratios.json").write_text(json.dumps(compile_ratios))


def milliseconds(*command: str | Path, runs: int = TIMED_RUNS) -> float:
    result = execute([*command, "--time", str(runs)])
    if result.status != 0:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{result.output}")
    return sum(map(float, result.values("milliseconds")))


def measure(stem: Path, args: argparse.Namespace) -> tuple[float, list[float | None]]:
    """The plain build's milliseconds, and the two slowdowns against it."""
    plain, checked = [], []
    # In turn, so that a drifting clock treats both builds alike.
    for _ in range(args.rounds):
        plain.append(milliseconds(f"{stem}.plain"))
        checked.append(milliseconds(f"{stem}.checked"))
    base = statistics.median(plain)
    sanitized = None
    if not args.no_sanitizer:
        command = ("compute-sanitizer", "--error-exitcode=1", f"{stem}.plain")
        sanitized = milliseconds(*command, runs=SANITIZED_RUNS) / base
    return base, [statistics.median(checked) / base, sanitized]


def print_row(name: str, plain: str, ratios: list[float | None]) -> None:
    cells = ["" if ratio is None else f"{ratio:.2f}" for ratio in ratios]
    print("|", " | ".join([name, plain, *cells]), "|", flush=True)


def run(args: argparse.Namespace) -> None:
    folder = args.folder.resolve()
    compile_ratios = json.loads((folder / "compile-ratios.json").read_text())
    for compiler, programs in compile_ratios.items():
        print(f"\n| {compiler} | Plain, ms | {' | '.join(COLUMNS)} |")
        print("|---|" + "---:|" * (1 + len(COLUMNS)))
        rows = []
        for name, compile_ratio in programs.items():
            base, slowdowns = measure(folder / f"{name}.{compiler}", args)
            rows.append([*slowdowns, compile_ratio])
            print_row(name, f"{base:.3f}", rows[-1])
        columns = [[ratio for ratio in column if ratio] for column in zip(*rows)]
        means = [statistics.geometric_mean(c) if c else None for c in columns]
        print_row("geometric mean", "", means)
        print_row("worst", "", [max(column, default=None) for column in columns])


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    commands = parser.add_subparsers(required=True)
    building = commands.add_parser("build", help="compile the programs into a folder")
    building.set_defaults(command=build)
    building.add_argument("folder", type=Path)
    building.add_argument(
        "--cuplumb", type=Path, default=KERNELS.parent / "build/bin/cuplumb"
    )
    building.add_argument("--arch", default="sm_90")
    building.add_argument("--compiler", choices=COMPILERS, action="append")
    building.add_argument("-j", "--jobs", type=int, default=1)
    building.add_argument("--only", nargs="+", metavar="PROGRAM")
    running = commands.add_parser("run", help="time the programs of a folder")
    running.set_defaults(command=run)
    running.add_argument("folder", type=Path)
    running.add_argument("--rounds", type=int, default=3)
    running.add_argument("--no-sanitizer", action="store_true")
    args = parser.parse_args()
    args.command(args)


if __name__ == "__main__":
    main()
