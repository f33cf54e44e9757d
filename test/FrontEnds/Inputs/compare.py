"""Fails unless the three front ends give the same findings on some CUDA files.

compare.py 'CLANG FLAGS' FILE...
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path


def output(*command):
    run = subprocess.run(command, capture_output=True, text=True)
    assert run.returncode in (0, 1) and " error: " not in run.stderr, run.stderr
    return run.stdout + run.stderr


def findings(*command):
    pattern = r"^(\S+?):(\d+):(\d+): warning: .* \[(cuplumb-[a-z-]+)\]$"
    found = re.findall(pattern, output(*command), re.MULTILINE)
    return {(Path(file).name, *rest) for file, *rest in found}


flags, files = sys.argv[1].split(), sys.argv[2:]
plugin = "-fplugin=" + output("cuplumb", "path", "plugin").strip()
module = "--load=" + output("cuplumb", "path", "tidy").strip()
checks = (
    "--config={Checks: '-*,cuplumb-*,-cuplumb-vector-cast,-cuplumb-register-array'}"
)
with tempfile.TemporaryDirectory() as database:
    output("cuplumb", "export-db", "-o", database, *files, "--", *flags)
    results = {
        "command": findings("cuplumb", "check", "-j1", *files, "--", *flags),
        "plugin": findings("clang++", "-fsyntax-only", plugin, *flags, *files),
        "tidy": findings("clang-tidy", module, checks, "-p", database, *files),
    }
everything = set.union(*results.values())
for name, found in results.items():
    print(name, len(found))
    for lacking in sorted(everything - found):
        print("  lacks", *lacking)
sys.exit(not everything or any(found != everything for found in results.values()))
