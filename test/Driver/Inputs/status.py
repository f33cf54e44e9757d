"""status.py STATUS COMMAND...: runs the command and expects that exit status.

Both of the command's outputs go to standard output.
"""

import subprocess
import sys

status = subprocess.run(sys.argv[2:], stderr=subprocess.STDOUT).returncode
if status != int(sys.argv[1]):
    sys.exit(f"the exit status was {status}, not {sys.argv[1]}")
