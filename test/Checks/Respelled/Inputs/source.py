"""Finds the functions and variables of a small C++ program.

It goes by brackets and keywords. What it misreads does not parse when it is
respelled, and is then skipped.
"""

import re
from dataclasses import dataclass

NOT_CODE = re.compile(
    r"""//.*|/\*[\s\S]*?\*/|"(?:\\.|[^"\\\n])*"|(?<!\w)'(?:\\.|[^'\\\n])+'"""
    r"|^[ \t]*#(?:.*\\\n)*.*",
    re.M,
)
ATTRIBUTE = re.compile(
    r"\b(?:alignas|__align__|__launch_bounds__|__attribute__|decltype)\s*"
    r"\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)|\[\[.*?\]\]"
)
TEMPLATE = re.compile(r"\btemplate\s*<(?:[^<>]|<(?:[^<>]|<[^<>]*>)*>)*>")
SPECIFIER = re.compile(
    r"\b(?:static|inline|extern|constexpr|virtual|explicit|friend|__global__"
    r"|__device__|__host__|__forceinline__|__noinline__)\b"
)
NAME = re.compile(
    r"(?:\w+(?:<[^()]*>)?::)*(?:operator\s*(?:\(\)|[^(]+)|~?\w+)\s*(?=\()"
)
NO_VARIABLE = re.compile(
    r"^(?:using|typedef|template|static_assert|namespace|extern|$)"
    r"|^(?:struct|class|union|enum)\b[^{]*$|^(?:struct|class|union|enum)\b[\s\S]*}$"
)


def blank(pattern, text):
    """Keeps every other character in its place."""
    return pattern.sub(lambda match: re.sub(r"[^\n]", " ", match[0]), text)


def closing(code, at):
    """The place of the bracket that matches the one at `at`."""
    depth = 0
    for bracket in re.compile(r"[(\[{}\])]").finditer(code, at):
        depth += 1 if bracket[0] in "([{" else -1
        if depth == 0:
            return bracket.start()
    return len(code)


def split_list(code):
    parts, depth = [""], 0
    for character in code:
        depth += (character in "(<[{") - (character in ")>]}")
        if character == "," and depth == 0:
            parts.append("")
        else:
            parts[-1] += character
    return [part.strip() for part in parts if part.strip() not in ("", "void")]


@dataclass
class Function:
    # Places: the declaration, the brackets of the parameters, and the braces.
    start: int
    left: int
    right: int
    open: int
    close: int
    head: str
    body: str
    name: str
    result: str
    # Without their default values.
    parameters: list
    in_class: bool

    def has(self, *words):
        return bool(re.search(rf"\b(?:{'|'.join(words)})\b", self.head))

    @property
    def is_method(self):
        return self.in_class or "::" in self.name

    @property
    def is_on_device(self):
        return self.has("__device__", "__global__")

    @property
    def arguments(self):
        names = (re.search(r"(\w*)\s*(?:\[.*\])?$", p) for p in self.parameters)
        return [name[1] for name in names]


class Source:
    def __init__(self, text):
        self.text = text
        self.code = blank(NOT_CODE, text)
        self.functions = []
        # The start and text of each declaration outside classes and functions.
        self.prototypes, self.variables = [], []
        self.scan(0, len(text), in_class=False)

    def line_of(self, at):
        return self.text.count("\n", 0, at) + 1

    def lines_of(self, function):
        return range(self.line_of(function.start), self.line_of(function.close) + 1)

    def is_named_once(self, function):
        return len(re.findall(rf"\b{re.escape(function.name)}\b", self.code)) == 1

    def scan(self, start, end, in_class):
        code, at = self.code, start
        skipped = re.compile(r"(?:\s|(?:public|private|protected)\s*:)*")
        while stop := re.compile(r"[;{(]").search(code, at, end):
            start = skipped.match(code, start).end()
            at = closing(code, stop.start()) + 1 if stop[0] != ";" else stop.end()
            head = blank(ATTRIBUTE, blank(TEMPLATE, code[start : stop.start()]))
            if stop[0] == ";":
                if not in_class:
                    self.add_declaration(start, head)
                start = at
            elif stop[0] == "(":
                continue
            elif re.match(r"\s*(?:inline\s+)?(?:namespace\b|extern\s*$)", head):
                self.scan(stop.end(), at - 1, in_class)
                start = at
            elif "(" not in head:
                if re.match(r"\s*(?:typedef\s+)?(?:struct|class|union)\b[^=]*$", head):
                    self.scan(stop.end(), at - 1, in_class=True)
            elif not re.search(r"\)\s*:[\s\S]*[\w>]\s*$|^[^(]*\s=\s", head):
                self.add_function(start, head, at - 1, in_class)
                start = at

    def add_declaration(self, start, head):
        if re.match(r"[^={]*\(", head):
            self.prototypes.append((start, head))
        elif not NO_VARIABLE.search(head.strip()):
            self.variables.append((start, head))

    def add_function(self, start, head, close, in_class):
        name = NAME.search(head)
        if not name:
            return
        left, open_ = start + name.end(), start + len(head)
        right = closing(self.code, left)
        parameters = split_list(self.code[left + 1 : right])
        result = " ".join(SPECIFIER.sub("", head[: name.start()]).split())
        conversion = re.search(r"operator\s+(\w.*)", name[0])
        self.functions.append(
            Function(
                *(start, left, right, open_, close),
                head=self.code[start:open_],
                body=self.code[open_ + 1 : close],
                name=name[0].strip(),
                result=result or (conversion[1] if conversion else "void"),
                parameters=[" ".join(p.split("=")[0].split()) for p in parameters],
                in_class=in_class,
            )
        )
