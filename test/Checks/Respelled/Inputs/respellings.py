"""Other ways to write a program. Each gives its files, or None if it cannot apply."""

import re

from output import Output
from source import Source, closing

MAIN, SECOND, HEADER = "first.cu", "second.cu", "shared.cuh"
STATUS_TYPES = ("void", "int", "bool", "cudaError_t")


def edited(source, edits, declarations=""):
    output = Output(source)
    output.add(declarations)
    return {MAIN: output.copy(0, len(source.text), edits)} if edits else None


def unchanged(source):
    return {MAIN: Output(source).copy(0, len(source.text))}


def around(source, function, before, after):
    # Only `main` may leave out its return.
    after = "return 0; " * (function.name == "main") + after
    origin = source.lines_of(function)
    return [
        (function.open + 1, function.open + 1, before, origin),
        (function.close, function.close, after, origin),
    ]


def at_run_time(source):
    return [f for f in source.functions if not f.has("constexpr") and f.body.strip()]


def into_lambda(source):
    edits = []
    for function in at_run_time(source):
        result = function.result
        before = "[&] {" if result == "void" else f"return [&]() -> {result} {{"
        edits += around(source, function, before, "}();")
    return edited(source, edits)


def into_thread(source):
    edits = []
    for function in at_run_time(source):
        result = function.result
        if function.is_on_device or result not in STATUS_TYPES:
            continue
        before, after = "std::thread([&] {", "}).join();"
        if result != "void":
            before = f"{result} Status; {before} Status = [&]() -> {result} {{"
            after = f"}}(); {after} return Status;"
        edits += around(source, function, before, after)
    return edited(source, edits)


def has_only_local_state(source, function):
    """Whether a second run of the body surely starts as the first did."""
    if any(not re.search(r"\bconst(expr)?\b", text) for _, text in source.variables):
        return False
    if function.is_method or any(
        re.search(r"\bstatic\b", f.body) for f in source.functions
    ):
        return False
    everyones = [p for f in source.functions for p in f.parameters]
    if function.parameters and any("&" in p and "const" not in p for p in everyones):
        return False
    for parameter, name in zip(function.parameters, function.arguments):
        may_hold_state = re.search(r"\*.*\*|\b[A-Z]\w|::", parameter)
        changes = rf"(?:\+\+|--|[&*])\b{name}\b|\b{name}\s*(?:\+\+|--|\S{{0,2}}=[^=])"
        if may_hold_state or re.search(changes, function.body):
            return False
    return True


def into_loop(source):
    edits = []
    for function in at_run_time(source):
        if not has_only_local_state(source, function):
            continue
        origin, start = source.lines_of(function), function.open + 1
        last = re.search(r"(?:^|[;}])\s*(return\b[^;]*;)\s*$", function.body)
        if last:
            at = start + last.start(1)
            edits.append((at, at, "if (!again())", origin))
        elif function.result != "void" and function.name != "main":
            continue
        leave = "return;" if function.result == "void" else "return 0;"
        after = "}" if last else f"if (!again()) {leave} }}"
        edits.append((start, start, "for (;;) {", origin))
        edits.append((function.close, function.close, after, origin))
    return edited(source, edits, "__host__ __device__ bool again();")


def into_class(source):
    edits = []
    for function in at_run_time(source):
        # Packs, rvalue references and declarators in brackets are hard to pass on.
        is_plain = all(function.arguments) and not any(
            re.search(r"\.\.\.|&&|\(|^(const )?\S+$", p) for p in function.parameters
        )
        if function.is_method or not is_plain:
            continue
        side = "__device__ " * function.is_on_device + "__host__ " * function.has(
            "__host__"
        )
        method = f"{side}{function.result} perform({', '.join(function.parameters)})"
        call = f"return Task().perform({', '.join(function.arguments)});"
        edits += around(
            source, function, f"struct Task {{ {method} {{", f"}} }}; {call}"
        )
    return edited(source, edits)


def into_second_file(source):
    """Every other function goes to each file, and all the rest to a header."""
    stays = ("template", "inline", "__forceinline__", "constexpr")
    moved = [f for f in source.functions if not f.in_class and not f.has(*stays)]
    # A header would define these twice, or give each file its own.
    unfit = r"\bnamespace\s*\w*\s*{|\btemplate\b(?!\s*<\s*\w)|\bextern\s*{"
    if len(moved) < 2 or re.search(unfit, source.code):
        return None
    heads = [(f.start, f.head) for f in moved] + source.prototypes + source.variables
    text = source.text
    for start, head in heads:
        if static := re.search(r"\bstatic\b", head):
            at = start + static.start()
            text = text[:at] + " " * len(static[0]) + text[at + len(static[0]) :]
    source = Source(text)

    files = {name: Output(source) for name in (MAIN, SECOND, HEADER)}
    for name in MAIN, SECOND:
        files[name].add(f'#include "{HEADER}"')
    edits = [
        (at, at, "inline", ()) for at, head in source.variables if "inline" not in head
    ]
    for index, function in enumerate(reversed(moved)):
        origin = source.lines_of(function)
        declared = not function.is_method and function.name != "main"
        start = function.open if declared else function.start
        edits.append((start, function.close + 1, ";", origin))
        parameters = []
        if "=" in source.code[function.left : function.right]:
            without_defaults = ", ".join(function.parameters)
            parameters = [(function.left + 1, function.right, without_defaults, origin)]
        file = files[SECOND if index % 2 else MAIN]
        file.copy(function.start, function.close + 1, parameters)
    files[HEADER].copy(0, len(text), edits)
    return files


# The target has no call and no increment, so it may be evaluated twice.
COMPOUND = re.compile(
    r"(?:[;{}(),]|\belse\b)\s*(\*?\w+(?:(?:\.|->)\w+|\[\w+\])*) *([-+*/%&|^]|<<|>>)=(?!=)"
)
BRACKETS = re.compile(r"[(\[{]|[;,)]")


def without_compound_assignments(source):
    text, code = source.text, source.code
    for match in reversed(list(COMPOUND.finditer(code))):
        end = BRACKETS.search(code, match.end())
        while end[0] in "([{":
            end = BRACKETS.search(code, closing(code, end.start()) + 1)
        # No line break is added, so lines keep their numbers.
        rest = f"= {match[1]} {match[2]} ({text[match.end() : end.start()]})"
        text = text[: match.start(2)] + rest + text[end.start() :]
        code = Source(text).code
    return unchanged(Source(text)) if text != source.text else None


def after_other_calls(source):
    # As a template, it is no root where its callers are never instantiated.
    helper = (
        "template <class T> __host__ __device__ void clearSpare(T *At, int Count) {"
        " for (int I = 0; I < Count; ++I) reinterpret_cast<int *>(At)[I] = 0; }"
    )
    calls = " ".join(f"clearSpare(Spare + {4 * n}, {n});" for n in range(100))
    block = f"{{ alignas(16) char Spare[1024]; {calls} }}"
    edits = [
        (function.open + 1, function.open + 1, block, ())
        for function in at_run_time(source)
        if source.is_named_once(function)
    ]
    return edited(source, edits, helper)


# With the least share of the programs to which each must apply.
RESPELLINGS = {
    "lambda": (into_lambda, 0.8),
    "thread": (into_thread, 0.5),
    "loop": (into_loop, 0.25),
    "class": (into_class, 0.6),
    "second": (into_second_file, 0.3),
    "assignment": (without_compound_assignments, 0.08),
    "calls": (after_other_calls, 0.7),
}
