"""A respelled file, which knows where each of its lines came from."""

import re

from source import Source

# All files begin alike, so that they share one precompiled header.
COMMON_HEADERS = (
    "cuda_runtime.h cassert cstddef cstdint cstdio cstdlib cstring stddef.h stdint.h "
    "algorithm array memory new numeric stdexcept string thread type_traits utility "
    "vector"
).split()
INCLUDE = re.compile(r"^#include <(.*)>.*", re.M)


def rare_headers(text):
    return [name for name in INCLUDE.findall(text) if name not in COMMON_HEADERS]


class Output:
    def __init__(self, source):
        self.source = source
        self.lines, self.origins = [], []

    def add(self, text, origin=()):
        """A finding in new text stands for one on any of the lines `origin`."""
        for line in text.split("\n"):
            self.lines.append(line)
            self.origins.append(origin)

    def copy(self, start, end, edits=()):
        """Each edit replaces a range by a text, which gets lines of its own."""
        for begin, stop, text, origin in [*sorted(edits), (end, end, None, None)]:
            first = self.source.line_of(start)
            kept = self.source.text[start:begin].split("\n")
            for number, line in enumerate(kept, first):
                self.add(line, range(number, number + 1))
            if text is not None:
                self.add(text, origin)
            start = stop
        return self

    def text(self):
        return INCLUDE.sub("", "\n".join(self.lines))

    def isolated(self, namespace):
        """The file with all but `main` in a namespace, as no link may mix two."""
        inner = Source(self.text())
        edits = []
        for main in (f for f in inner.functions if f.name == "main"):
            leave = f"}} using namespace {namespace};"
            edits.append((main.start, main.start, leave, ()))
            edits.append(
                (main.close + 1, main.close + 1, f"namespace {namespace} {{", ())
            )
        whole = Output(inner)
        for header in COMMON_HEADERS + rare_headers(self.source.text):
            whole.add(f"#include <{header}>")
        whole.add(f"namespace {namespace} {{")
        whole.copy(0, len(inner.text), edits).add("}")
        origins = [self.origins[at[0] - 1] if at else () for at in whole.origins]
        return "\n".join(whole.lines), origins
