"""Makes a core file small enough to be a test's input: shrink.py CORE OUTPUT.

It keeps the first warp that faulted, and the module that was loaded last. The
driver's own modules go. Build the program in a folder with a neutral name.
"""

import struct
import sys
from collections import namedtuple
from pathlib import Path

HEADER = struct.Struct("<IIQQQQIIQQ")
Section = namedtuple(
    "Section", "name type flags address offset size link info align row"
)
IMAGE, DEVICES, CONTEXTS, MULTIPROCESSORS, GRIDS, LANES, PARAMETERS = (
    0x80000000 + number for number in (7, 9, 10, 11, 12, 15, 18)
)


def sections_of(elf):
    (start,) = struct.unpack_from("<Q", elf, 40)
    (count,) = struct.unpack_from("<H", elf, 60)
    count = count or Section(*HEADER.unpack_from(elf, start)).size
    return [Section(*HEADER.unpack_from(elf, start + 64 * n)) for n in range(count)]


core = Path(sys.argv[1]).read_bytes()
sections = sections_of(core)


def field(section, row, offset, kind="<I"):
    return struct.unpack_from(kind, core, section.offset + row * section.row + offset)[
        0
    ]


def contents(section):
    return core[section.offset : section.offset + section.size]


def faulted(lanes):
    is_stopped = field(sections[lanes.link], lanes.info, 20)
    return is_stopped or field(lanes, 0, 32)


tables = (DEVICES, CONTEXTS, MULTIPROCESSORS, GRIDS, PARAMETERS)
kept = {0} | {n for n, s in enumerate(sections) if s.type in tables}
warp = next((n for n, s in enumerate(sections) if s.type == LANES and faulted(s)), None)
if warp:
    lanes = sections[warp]
    kept |= {lanes.link, sections[lanes.link].link}
    for n, s in enumerate(sections):
        if s.link == warp or (s.link, s.info) == (lanes.link, lanes.info):
            kept.add(n)
images = [n for n, s in enumerate(sections) if s.type == IMAGE]
kept.add(images[-1])

numbers = {old: new for new, old in enumerate(sorted(kept))}
body, headers = b"", b""
for old in numbers:
    s = sections[old]._replace(name=0, size=sections[old].size if old else 0)
    moved = s._replace(offset=64 + len(body), link=numbers.get(s.link, 0))
    headers += HEADER.pack(*moved)
    body += contents(s)
start = bytearray(core[:64])
struct.pack_into("<Q", start, 40, 64 + len(body))
struct.pack_into("<HH", start, 60, len(numbers), 0)
Path(sys.argv[2]).write_bytes(start + body + headers)
