"""Fails unless a file has a report's text for each marked line of instructions.cu."""

import sys
from pathlib import Path

built = Path(sys.argv[1]).read_bytes()
source = Path(__file__).with_name("instructions.cu").read_text().splitlines()
marked = [number for number, line in enumerate(source, 1) if "// CASE " in line]
missing = [n for n in marked if f"instructions.cu:{n}:".encode() not in built]
assert marked and not missing, missing
