"""Checks folders of programs, and compares with their marks.

    score.py FOLDER... [-- FLAG...]

A program is one .cu file, or a folder NAME.bad or NAME.good of files that belong
together. NAME.bad.cu and NAME.bad must draw a warning on one of the lines that
end in `// BUG`. Any other program is correct, and must draw none.
"""

import re
import subprocess
import sys
from pathlib import Path

WARNING = re.compile(r"^(.+?):(\d+):\d+: warning: .*$", re.MULTILINE)
MARKS = (".bad", ".good")


def programs_in(folder):
    for path in sorted(folder.iterdir()):
        if path.suffix in (".cu", *MARKS):
            yield path
        elif path.is_dir():
            yield from programs_in(path)


def marked_places(program):
    return {
        (file, number)
        for file in (program.iterdir() if program.is_dir() else [program])
        for number, line in enumerate(file.read_text().splitlines(), 1)
        if line.endswith("// BUG")
    }


def check(programs, flags):
    """Gives the text of each warning, by its file and line."""
    command = ["cuplumb", "check", *programs, "--", *flags]
    run = subprocess.run(command, capture_output=True, text=True)
    if run.returncode not in (0, 1) or "not analysed" in run.stderr:
        sys.exit(f"status {run.returncode}\n{run.stderr}")
    return {
        (Path(warning[1]).resolve(), int(warning[2])): warning[0]
        for warning in WARNING.finditer(run.stdout)
    }


def main():
    words = [*sys.argv[1:], "--"]
    flags = words[words.index("--") + 1 : -1]
    folders = [Path(folder).resolve() for folder in words[: words.index("--")]]
    programs = [program for folder in folders for program in programs_in(folder)]
    if not programs:
        return "no programs"

    files = [program for program in programs if program.is_file()]
    warnings = check(files, flags) if files else {}
    # Twins define the same names, so each folder is a project of its own.
    for program in filter(Path.is_dir, programs):
        warnings |= check([program], flags)

    faults = []
    for program in programs:
        if ".bad" not in program.suffixes:
            faults += [
                f"false alarm: {text}"
                for (file, _), text in warnings.items()
                if program in (file, file.parent)
            ]
        elif not warnings.keys() & marked_places(program):
            faults.append(f"missed: {program}")
    return "\n".join(faults) or None


sys.exit(main())
