"""The bundled programs, their marks, and how to build them for another machine."""

import os
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

KERNELS = Path(__file__).resolve().parent
COMPILERS = ("clang", "nvcc")
MARK = re.compile(r"\s*// (BUG_\w+): (.+)")


def bundled() -> list[Path]:
    return sorted(KERNELS.glob("*.cu"))


def marks(source: Path) -> dict[str, dict[str, list[int]]]:
    """For each bug's macro, the lines at which each check or "assert" may report it."""
    found: dict[str, dict[str, list[int]]] = {}
    pending: list[re.Match[str]] = []
    for number, line in enumerate(source.read_text().splitlines(), 1):
        if mark := MARK.fullmatch(line):
            pending.append(mark)
            continue
        for mark in pending:
            for reporter in mark[2].split(", "):
                found.setdefault(mark[1], {}).setdefault(reporter, []).append(number)
        pending.clear()
    return found


@dataclass(frozen=True)
class Builder:
    """Fills a folder with programs that need only a GPU driver to run."""

    folder: Path
    cuplumb: Path
    architecture: str
    cuda = Path(os.environ.get("CUDA_HOME", "/usr/local/cuda"))

    def prepare(self, scripts: Iterable[Path]) -> None:
        """Copies the scripts, and the CUDA runtime that all the programs share."""
        self.folder.mkdir(parents=True, exist_ok=True)
        runtime = (self.cuda / "lib64").glob("libcudart.so.[0-9][0-9]")
        for file in [*scripts, Path(__file__), *runtime]:
            shutil.copy(file, self.folder)

    def build(
        self,
        name: str,
        source: Path,
        compiler: str,
        flags: Sequence[str],
        instrument: Sequence[str] | None,
    ) -> float:
        """Returns the seconds taken.

        `instrument` holds the options of `cuplumb instrument`, or is None for a
        plain build.
        """
        command = self._compiler_command(compiler)
        command += [*flags, str(source), "-o", str(self.folder / name)]
        if instrument is not None:
            command = [str(self.cuplumb), "instrument", *instrument, *command]
        start = time.perf_counter()
        if subprocess.run(command).returncode != 0:
            sys.exit(f"cannot build {name}: {' '.join(command)}")
        return time.perf_counter() - start

    def _compiler_command(self, compiler: str) -> list[str]:
        if compiler == "nvcc":
            # -arch=sm_90a would compile for plain sm_90 as well.
            virtual = self.architecture.replace("sm_", "compute_")
            return [
                f"{self.cuda}/bin/nvcc",
                f"-gencode=arch={virtual},code=[{self.architecture},{virtual}]",
                *("-std=c++17", "-cudart=shared", "-Xlinker=-rpath,$ORIGIN"),
            ]
        return [
            "clang++-22",
            f"--cuda-path={self.cuda}",
            f"--offload-arch={self.architecture}",
            f"-isystem{self.cuda}/include/cccl",
            f"-L{self.cuda}/lib64",
            *("-std=c++17", "-Wno-unknown-cuda-version"),
            *("-lcudart", "-Wl,-rpath,$ORIGIN"),
        ]


@dataclass(frozen=True)
class Run:
    status: int
    output: str

    def values(self, label: str) -> list[str]:
        """What the harness printed after `label`."""
        return re.findall(rf"^{label} (\S+)$", self.output, re.MULTILINE)


def execute(command: Sequence[str | Path], timeout: float = 120) -> Run:
    try:
        done = subprocess.run(
            command,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
            timeout=timeout,
        )
    except subprocess.TimeoutExpired:
        return Run(1, f"timed out after {timeout} seconds")
    return Run(done.returncode, done.stdout)
