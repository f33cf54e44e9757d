"""Compares the analyzer's verdicts on generated programs with their execution.

Options that are not listed here go to `cuplumb check`. With --obligations, each
access that runs must also be listed, and must not fail if it is listed as proved.
"""

import argparse
import re
import shutil
import subprocess
import sys
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from generator import FEATURES, FILES, FIRST, HEADER, SECOND, Program

INPUTS = Path(__file__).resolve().parent
MISSING_PROOF = {"byte-cast", "vector-cast"}
FLAGS = ["-std=c++20", "-w", f"-I{INPUTS}"]
RUNTIME = ["driver.o", "unseen.o"]
FINDING = re.compile(r"^(\S+?):(\d+):\d+: warning: .*\[cuplumb-([\w-]+)\]$", re.M)
JOINED_CAST = re.compile(r"^(\S+?):(\d+):\d+: note: .* known to be aligned to ", re.M)
OBLIGATION = re.compile(r"^(\S+?):(\d+):\d+: (proved|refuted|required|unknown):", re.M)


def run(folder, *command, statuses=(0,)):
    done = subprocess.run(
        command, cwd=folder, capture_output=True, text=True, timeout=900
    )
    if done.returncode not in statuses or "not analysed" in done.stderr:
        words = " ".join(map(str, command))
        sys.exit(f"in {folder}, `{words}` gave {done.returncode}:\n{done.stderr}")
    return done.stdout


def build_runtime(scratch):
    compiler = ["clang++", *FLAGS, "-c"]
    run(scratch, "cuplumb", "instrument", "--host", *compiler, INPUTS / "driver.cpp")
    run(scratch, *compiler, "-O1", INPUTS / "unseen.cpp")


def in_namespace(program, lines):
    return [f"namespace p{program.seed} {{", *lines, "}"] if lines else []


def write_checked(folder, programs):
    """Returns the program at each file and line, and the same for accesses only."""
    owners, accesses = {}, {}
    for file in HEADER, FIRST, SECOND:
        lines = [f'#include "{"prelude.h" if file == HEADER else HEADER}"']
        for program in programs:
            for line in in_namespace(program, program.files[file]):
                lines.append(line)
                owners[file, len(lines)] = program
                if program.access in line:
                    accesses[file, len(lines)] = program
        (folder / file).write_text("\n".join(lines) + "\n")
    return owners, accesses


def analyse(folder, programs, options):
    """The checks that report each program, and the verdicts on its access."""
    owners, accesses = write_checked(folder, programs)
    command = ["cuplumb", "check", "--no-cache", "-j1", "--checks=cuplumb-vector-cast"]
    output = run(
        folder, *command, *options, FIRST, SECOND, "--", *FLAGS, statuses=(0, 1)
    )
    checks, verdicts = defaultdict(set), defaultdict(set)
    for file, line, check in FINDING.findall(output):
        checks[owners.get((Path(file).name, int(line)))].add(check)
    for file, line in JOINED_CAST.findall(output):
        checks[owners.get((Path(file).name, int(line)))].add("byte-cast")
    for file, line, verdict in OBLIGATION.findall(output):
        verdicts[accesses.get((Path(file).name, int(line)))].add(verdict)
    return checks, verdicts


def execute(folder, programs):
    """The seeds that fail an assert, and those whose access never runs."""
    lines, rows = ['#include "driver.h"'], []
    for program in programs:
        texts = {file: "\n".join(program.files[file]) for file in FILES}
        # The files are joined, since one compiles faster than three.
        texts[SECOND] = texts[SECOND].replace("Own", "OwnOfSecond")
        text = "\n".join(texts.values()).replace(program.access, program.access_to_run)
        lines += in_namespace(program, [text])
        name, closed = f"p{program.seed}", int(program.closed)
        between = f"{name}::between" if program.between else "nullptr"
        rows.append(f"{{{program.seed}, {closed}, {name}::run, {between}}},")
    lines += ["const Program Programs[] = {", *rows, "{}};"]
    (folder / "all.cpp").write_text("\n".join(lines) + "\n")
    objects = [folder.parent / name for name in RUNTIME]
    run(folder, "clang++", *FLAGS, "-fuse-ld=lld", "all.cpp", *objects, "-o", "all")
    outcomes = defaultdict(set)
    for outcome, seed in map(str.split, run(folder, "./all").splitlines()):
        outcomes[outcome].add(int(seed))
    return outcomes["failed"], outcomes["dead"]


def compare(args, options, seeds):
    """The counts of a batch, and each fault with its program."""
    folder = args.scratch / str(seeds.start)
    folder.mkdir(exist_ok=True)
    programs = [Program(seed, args.features) for seed in seeds]
    checks, verdicts = analyse(folder, programs, options)
    # The finding for a refuted access may stand in a helper that programs share.
    quiet = {p for p in programs if not checks[p] and "refuted" not in verdicts[p]}
    proved = quiet | {p for p in programs if verdicts[p] == {"proved"}}
    accused = {p for p in programs if p.closed and checks[p] - MISSING_PROOF}
    unlisted = {p for p in programs if "--obligations" in options and not verdicts[p]}
    # No run could contradict the verdict on any other program.
    at_stake = [p for p in programs if p in proved or p in accused or p in unlisted]
    failed, dead = execute(folder, at_stake)

    faults = []
    for program in at_stake:
        fails, runs = program.seed in failed, program.seed not in dead
        if program in proved and fails:
            faults.append(("proved, yet fails", program))
        elif program in accused and runs and not fails:
            faults.append(("accused, yet runs clean", program))
        elif program in unlisted and runs:
            faults.append(("runs, yet is no obligation", program))
    if not faults:
        shutil.rmtree(folder)
    live = [p for p in at_stake if p.seed not in dead]
    counts = Counter(proved=len(proved.intersection(live)))
    counts["accused"] = len(accused.intersection(live))
    return counts, [
        (fault, p.seed, sorted(p.features), sorted(checks[p]), p.text())
        for fault, p in faults
    ]


def print_faults(faults, limit):
    by_kind = defaultdict(list)
    for kind, *rest in faults:
        by_kind[kind].append(rest)
    for kind, cases in by_kind.items():
        cases.sort(key=lambda case: len(case[-1]))
        for seed, features, checks, text in cases[:limit]:
            print(f"seed {seed} {features}: {kind} {checks or ''}\n{text}\n")
    for kind, cases in by_kind.items():
        features = Counter(name for case in cases for name in case[1] or ["none"])
        print(f"{len(cases)} {kind}; by feature: {dict(features.most_common())}")


def feature_list(text):
    names = tuple(filter(None, text.split(",")))
    if not set(names) <= set(FEATURES):
        raise argparse.ArgumentTypeError(f"choose from {','.join(FEATURES)}")
    return names


def main():
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("scratch", type=Path, help="keeps the batches with faults")
    parser.add_argument("first", type=int, help="the first seed")
    parser.add_argument("count", type=int)
    parser.add_argument("--batch", type=int, default=1000, help="programs in one run")
    parser.add_argument("-j", "--jobs", type=int, default=1, help="batches at once")
    parser.add_argument("--show", type=int, default=3, help="programs for each fault")
    parser.add_argument("--features", type=feature_list, default=FEATURES)
    args, options = parser.parse_known_args()
    args.scratch = args.scratch.resolve()
    args.scratch.mkdir(parents=True, exist_ok=True)
    build_runtime(args.scratch)

    seeds = range(args.first, args.first + args.count)
    batches = [seeds[at : at + args.batch] for at in range(0, args.count, args.batch)]
    counts, faults = Counter(), []
    with ProcessPoolExecutor(args.jobs) as pool:
        for more, new_faults in pool.map(partial(compare, args, options), batches):
            counts += more
            faults += new_faults
    print_faults(faults, args.show)
    print(
        f"{args.count} programs, {len(faults)} faults; of those that reach their "
        f"access, {counts['proved']} are proved and {counts['accused']} accused"
    )
    # An analyzer that proved nothing, or accused nothing, would never be wrong.
    if counts["proved"] < args.count // 6 or counts["accused"] < args.count // 100:
        return "too few verdicts"
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main())
