"""Compares the analyzer's verdicts on generated programs with their execution.

usage: compare.py SCRATCH_FOLDER FIRST_SEED COUNT
"""

import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

from generator import Program

INPUTS = Path(__file__).parent
MISSING_PROOF = {"byte-cast", "vector-cast"}
FLAGS = ["-std=c++20", "-w", f"-I{INPUTS}"]


def run(*command, statuses=(0,)):
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode not in statuses:
        sys.exit(f"{command} gave {done.returncode}:\n{done.stdout}{done.stderr}")
    return done.stdout + done.stderr


def write(folder, programs):
    """Returns each program's text, and the name of the program on each line."""
    texts, lines, owners = {}, ['#include "prelude.h"'], [None, None]
    for program in programs:
        own_lines = program.lines()
        texts[program.name] = "\n".join(own_lines)
        lines += own_lines
        owners += [program.name] * len(own_lines)
    (folder / "programs.cpp").write_text("\n".join(lines) + "\n")
    entries = [f"{'CLOSED' if p.closed else 'OPEN'}({p.name})\n" for p in programs]
    (folder / "programs.def").write_text("".join(entries))
    return texts, owners


def analyse(source, owners):
    """The checks that report each program."""
    command = ["cuplumb", "check", "--no-cache", "--checks=cuplumb-vector-cast"]
    output = run(*command, source, "--", *FLAGS, statuses=(0, 1))
    checks = defaultdict(set)
    finding = r"programs\.cpp:(\d+):\d+: warning: .*\[cuplumb-([\w-]+)\]"
    for line, check in re.findall(finding, output):
        checks[owners[int(line)]].add(check)
    return checks


def execute(folder, owners):
    """The programs that fail an assert, and those whose access never runs."""
    sources = [folder / "programs.cpp", INPUTS / "driver.cpp"]
    compiler = ["clang++", *FLAGS, f"-I{folder}", *sources, "-o", folder / "programs"]
    run("cuplumb", "instrument", "--host", *compiler)
    output = run(folder / "programs")
    report = r"programs\.cpp:(\d+):\d+: error: misaligned"
    reported = {owners[int(line)] for line in re.findall(report, output)}
    failed = set(re.findall(r"^failed (\w+)$", output, re.MULTILINE))
    if failed != reported:
        sys.exit(f"failures and reports differ in {sorted(failed ^ reported)}")
    return failed, set(re.findall(r"^dead (\w+)$", output, re.MULTILINE))


def main():
    folder, first, count = Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3])
    folder.mkdir(parents=True, exist_ok=True)
    programs = [Program(seed, seed % 2 == 1) for seed in range(first, first + count)]
    texts, owners = write(folder, programs)
    checks = analyse(folder / "programs.cpp", owners)
    failed, dead = execute(folder, owners)

    proved = {name for name in texts if not checks[name]}
    accused = {p.name for p in programs if p.closed and checks[p.name] - MISSING_PROOF}
    # A run cannot refute a finding on an access that it does not reach.
    innocent = accused - failed - dead
    for name in sorted(proved & failed, key=lambda name: len(texts[name])):
        print(f"proved aligned, yet fails:\n{texts[name]}\n")
    for name in sorted(innocent, key=lambda name: len(texts[name])):
        print(f"reported by {sorted(checks[name])}, yet runs clean:\n{texts[name]}\n")
    print(
        f"{count} programs, {len(failed)} fail; "
        f"{len(proved)} proved, {len(proved & failed)} wrongly; "
        f"{len(accused)} accused, {len(innocent)} wrongly, "
        f"{len(accused & dead)} in dead code"
    )
    # An analyzer that proved nothing, or accused nothing, would never be wrong.
    decisive = len(proved) >= count // 4 and len(accused) >= count // 20
    return int(bool(proved & failed or innocent) or not decisive)


if __name__ == "__main__":
    sys.exit(main())
