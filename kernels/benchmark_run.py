#!/usr/bin/env python3
"""Measures what `cuplumb run` costs, beside compute-sanitizer.

It needs a GPU, nvcc and, for the training loop, PyTorch. Prints Markdown tables.
"""

import argparse
import statistics
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from pathlib import Path

from benchmark import SANITIZED_RUNS, milliseconds, print_row
from programs import KERNELS, Builder, execute

OVERHEAD = KERNELS / "overhead"
TIMED = [KERNELS / "tiled_gemm.cu", KERNELS / "stencil.cu", KERNELS / "vector_add.cu"]
TIMED_RUNS = 100
CORE_FILES_ALONE = ["env", "CUDA_ENABLE_COREDUMP_ON_EXCEPTION=1"]


def compare(name: str, command: list[str | Path], args: argparse.Namespace) -> None:
    prefixes = [[], CORE_FILES_ALONE, [args.cuplumb, "run"]]
    # In turn, so that a drifting clock treats all alike.
    rounds = [
        [milliseconds(*prefix, *command, runs=TIMED_RUNS) for prefix in prefixes]
        for _ in range(args.rounds)
    ]
    plain, *others = map(statistics.median, zip(*rounds))
    others.append(milliseconds("compute-sanitizer", *command, runs=SANITIZED_RUNS))
    print_row(name, f"{plain:.4f}", [other / plain for other in others])


def time_report(program: Path, blocks: int, args: argparse.Namespace) -> None:
    result = execute([args.cuplumb, "run", program, str(blocks)])
    if "likely cause" not in result.output:
        sys.exit(f"no report:\n{result.output}")
    seconds = time.time() - float(result.values("time")[0])
    print(f"| {256 * blocks} | {seconds:.1f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    default = KERNELS.parent / "build/bin/cuplumb"
    parser.add_argument("--cuplumb", type=Path, default=default)
    parser.add_argument("--arch", default="sm_90")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--blocks", type=int, nargs="*", default=[1, 132, 4096])
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        builder = Builder(Path(scratch), args.cuplumb, args.arch)
        builder.prepare([])

        def build(source: Path) -> None:
            builder.build(source.stem, source, "nvcc", ["-O3", "-g", "-lineinfo"], None)

        timed = [*TIMED, OVERHEAD / "empty_launch.cu"]
        with ThreadPoolExecutor() as pool:
            list(pool.map(build, [*timed, OVERHEAD / "timed_fault.cu"]))
        print("| | Plain, ms | Core files alone | `cuplumb run` | compute-sanitizer |")
        print("|---|---:|---:|---:|---:|")
        for source in timed:
            compare(source.stem, [builder.folder / source.stem], args)
        if find_spec("torch"):
            compare("training", [sys.executable, OVERHEAD / "training.py"], args)
        print("\n| Threads | Seconds from the fault to the report |\n|---:|---:|")
        for blocks in args.blocks:
            time_report(builder.folder / "timed_fault", blocks, args)


if __name__ == "__main__":
    main()
