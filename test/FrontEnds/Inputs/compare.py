"""Fails unless the three front ends give the same findings on some CUDA files.

compare.py 'CLANG FLAGS' FILE...
"""

import re
import subprocess
import sys
from pathlib import Path


def output(*command):
    run = subprocess.run(command, capture_output=True, text=True)
    assert run.returncode in (0, 1) and " error: " not in run.stderr, run.stderr
    return run.stdout + run.stderr


def findings(text):
    pattern = r"^(\S+?):(\d+):(\d+): warning: .* \[(cuplumb-[a-z-]+)\]$"
    found = re.findall(pattern, text, re.MULTILINE)
    return {(Path(file).name, *rest) for file, *rest in found}


flags, files = sys.argv[1].split(), sys.argv[2:]
plugin = "-fplugin=" + output("cuplumb", "path", "plugin").strip()
tidy = [
    "clang-tidy",
    "--load=" + output("cuplumb", "path", "tidy").strip(),
    "--config={Checks: '-*,cuplumb-*,-cuplumb-vector-cast',"
    " CheckOptions: {cuplumb.OwnSideOnly: true}}",
]
results = {
    "command": findings(output("cuplumb", "check", "-j1", *files, "--", *flags)),
    "plugin": findings(output("clang++", "-fsyntax-only", plugin, *flags, *files)),
    "tidy": findings(
        output(*tidy, *files, "--", "--cuda-host-only", *flags)
        + output(*tidy, *files, "--", "--cuda-device-only", *flags)
    ),
}
everything = set.union(*results.values())
for name, found in results.items():
    print(name, len(found))
    for lacking in sorted(everything - found):
        print("  lacks", *lacking)
sys.exit(not everything or any(found != everything for found in results.values()))
