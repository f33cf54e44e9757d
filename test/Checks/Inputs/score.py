"""Checks folders of programs in one run, and compares with their marks.

    score.py FOLDER...

NAME.bad.cu must draw a warning on one of the lines that end in `// BUG`.
Any other program is correct, and must draw none.
"""

import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

WARNING = re.compile(r"^(.+?):(\d+):\d+: warning: .*$", re.MULTILINE)


def marked_lines(program):
    lines = program.read_text().splitlines()
    return {n for n, line in enumerate(lines, 1) if line.endswith("// BUG")}


def main():
    folders = [Path(folder).resolve() for folder in sys.argv[1:]]
    programs = sorted(path for folder in folders for path in folder.rglob("*.cu"))
    command = ["cuplumb", "check", *programs, "--"]
    run = subprocess.run(command, capture_output=True, text=True)
    if run.returncode != 1 or "not analysed" in run.stderr:
        return f"status {run.returncode}\n{run.stderr}"

    warnings = defaultdict(dict)
    for warning in WARNING.finditer(run.stdout):
        warnings[Path(warning[1]).resolve()][int(warning[2])] = warning[0]

    faults = []
    for program in programs:
        drawn = warnings[program]
        if not program.name.endswith(".bad.cu"):
            faults += [f"false alarm: {text}" for text in drawn.values()]
        elif not drawn.keys() & marked_lines(program):
            faults.append(f"missed: {program}")
    return "\n".join(faults) or None


sys.exit(main())
