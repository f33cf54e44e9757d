"""Requires the same findings of a test program, however it is spelled.

Each variant is a folder of its own under SCRATCH, and all are checked as one.
Options that are not listed here go to `cuplumb check`.
"""

import argparse
import random
import re
import shutil
import subprocess
import sys
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from output import rare_headers
from respellings import HEADER, RESPELLINGS, unchanged
from source import Source

PROGRAMS = Path(__file__).resolve().parents[2] / "Inputs"
FINDING = re.compile(r"^(.+?):(\d+):\d+: warning: .*\[cuplumb-([\w-]+)\]$", re.M)
PROBLEM = re.compile(
    r"^cuplumb: error: (\S+) was (?:analysed in part|not analysed): (.*)", re.M
)
# The text as it is, with a summary at every call.
SUMMARIES = "summaries"
LEAST_SHARES = {name: share for name, (_, share) in RESPELLINGS.items()} | {
    SUMMARIES: 0.9
}


@dataclass
class Variant:
    program: Path
    respelling: str
    folder: Path
    # For each line of each file, the lines of the program that it stands for.
    origins: dict = field(default_factory=dict)
    # Those lines, the check, and the text of the warning.
    findings: list = field(default_factory=list)
    problem: str = ""


def write(program, respelling, files, scratch):
    name = f"{program.parent.name}_{program.stem}_{respelling}"
    variant = Variant(program, respelling, scratch / re.sub(r"\W", "_", name))
    variant.folder.mkdir(parents=True)
    for file, output in files.items():
        if file == HEADER:
            text, origins = output.text(), output.origins
        else:
            text, origins = output.isolated(variant.folder.name)
        (variant.folder / file).write_text(text + "\n")
        variant.origins[file] = origins
    return variant


def check(folder, variants, options):
    if not variants:
        return
    command = ["cuplumb", "check", *options, folder, "--", "-std=c++17"]
    done = subprocess.run(command, capture_output=True, text=True)
    if not re.search(r"^cuplumb: (no|\d+) finding", done.stderr, re.M):
        sys.exit(f"cuplumb gave {done.returncode}:\n{done.stderr}")
    by_name = {variant.folder.name: variant for variant in variants}
    for finding in FINDING.finditer(done.stdout):
        file = Path(finding[1])
        variant = by_name[file.parent.name]
        lines = variant.origins[file.name][int(finding[2]) - 1]
        variant.findings.append((lines, finding[3], finding[0]))
    for file, reason in PROBLEM.findall(done.stderr):
        by_name[Path(file).parent.name].problem = reason


def does_not_parse(variant):
    """A crash or a limit names no line, and is a fault."""
    return bool(re.match(r"\S+:\d+:\d+: ", variant.problem))


def unmatched(findings, others):
    return [
        text
        for lines, check, text in findings
        if not any(check == theirs and set(lines) & set(at) for at, theirs, _ in others)
    ]


def differences(original, variant):
    faults = [
        f"lost: {text}" for text in unmatched(original.findings, variant.findings)
    ]
    faults += [
        f"added: {text}" for text in unmatched(variant.findings, original.findings)
    ]
    problems = [each.problem for each in (original, variant) if each.problem]
    return faults + [f"not analysed: {problem}" for problem in problems]


def choose_programs(args):
    # A folder NAME.bad or NAME.good is one program of several files.
    programs = sorted(
        p
        for p in PROGRAMS.rglob("*.cu")
        if not p.parent.suffix and re.search(args.match, str(p))
    )
    if args.all or args.match:
        return programs
    # One rare header takes as long to parse as a hundred variants.
    programs = [p for p in programs if not rare_headers(p.read_text())]
    return random.Random(args.seed).sample(programs, args.sample)


def main():
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("scratch", type=Path)
    parser.add_argument(
        "--only", nargs="+", choices=LEAST_SHARES, default=list(LEAST_SHARES)
    )
    parser.add_argument("--all", action="store_true", help="take every program")
    parser.add_argument("--match", default="", help="take the paths that match this")
    parser.add_argument("--sample", type=int, default=30)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument(
        "--skipped", action="store_true", help="list what does not parse"
    )
    args, options = parser.parse_known_args()
    plain, summarised = args.scratch / "respelled", args.scratch / SUMMARIES
    for folder in plain, summarised:
        shutil.rmtree(folder, ignore_errors=True)

    originals, variants, copies = {}, [], []
    for program in choose_programs(args):
        source = Source(program.read_text())
        originals[program] = write(program, "original", unchanged(source), plain)
        for name in args.only:
            if name == SUMMARIES:
                copies.append(write(program, name, unchanged(source), summarised))
            elif files := RESPELLINGS[name][0](source):
                variants.append(write(program, name, files, plain))
    check(plain, [*originals.values(), *variants], options)
    check(summarised, copies, [*options, "--inline-limit=0"])

    compared, skipped, differing = Counter(), Counter(), Counter()
    for variant in variants + copies:
        original, name = originals[variant.program], variant.respelling
        if does_not_parse(original) or does_not_parse(variant):
            skipped[name] += 1
            if args.skipped:
                print(f"skipped: {original.problem or variant.problem}")
            continue
        compared[name] += 1
        if faults := differences(original, variant):
            differing[name] += 1
            print(
                f"{variant.program.relative_to(PROGRAMS)} as {name}:",
                *faults,
                sep="\n  ",
            )
    for name in args.only:
        print(
            f"{name}: {compared[name]} of {len(originals)} compared, "
            f"{differing[name]} differ, {skipped[name]} do not parse"
        )
    if differing:
        return 1
    if args.match:
        return 0
    too_few = [n for n in args.only if compared[n] < LEAST_SHARES[n] * len(originals)]
    if too_few:
        return f"too few programs were respelled as {', '.join(too_few)}"
    # An analyzer that found nothing would never differ.
    if sum(bool(each.findings) for each in originals.values()) < len(originals) / 5:
        return "too few of the programs have findings"
    return 0


if __name__ == "__main__":
    sys.exit(main())
