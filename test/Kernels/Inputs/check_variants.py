"""Checks that each bundled bug is reported at a marked line, and at no other."""

import re
import subprocess
import sys

from programs import bundled, marks

problems = 0
for source in bundled():
    for bug, reporters in marks(source).items():
        command = ["cuplumb", "check", source, "--", f"-D{bug}"]
        done = subprocess.run(command, capture_output=True, text=True)
        output = done.stdout + done.stderr
        findings = re.findall(r":(\d+):\d+: warning: .*\[cuplumb-([\w-]+)\]", output)
        found = any(int(line) in reporters.get(check, []) for line, check in findings)
        marked = {line for lines in reporters.values() for line in lines}
        if not found or any(int(line) not in marked for line, _ in findings):
            problems += 1
            print(f"{source.name} -D{bug}: expected {reporters}, got\n{output}")
sys.exit(problems)
