"""Writes small random pointer programs, each with one wide access.

An open program takes its inputs from a caller that the analyzer cannot see. A
closed one has constant inputs, so a single run shows all that it can do.
"""

import random

ACCESSES = {"uint16_t": 2, "uint32_t": 4, "uint64_t": 8, "Wide": 16}
CONSTANTS = [0, 1, 2, 3, 4, 4, 5, 6, 8, 8, 12, 16, 16, 24, 32, 48]
WRAPPED = 2**32
# Each program declares its own, since findings on one declaration are merged.
RECORD = (
    "struct alignas(64) Record { uint16_t Tag; char Name[6]; uint32_t Words[3]; "
    "char Payload[Room]; } TheRecord;"
)


class Program:
    def __init__(self, seed, closed):
        self.random = random.Random(seed)
        self.closed = closed
        self.name = f"{'closed' if closed else 'open'}{seed}"
        self.type = self.pick(*ACCESSES)
        self.counters = []

    def pick(self, *choices):
        return self.random.choice(choices)

    def grain(self):
        """Mostly the access's width, so that many programs are correct."""
        width = ACCESSES[self.type]
        return self.pick(width, width, width, width, 16, 2 * width, max(width // 2, 2))

    def pointer(self):
        return self.pick("P", "P", "P", "P", "Q", "C.At", "Table[0]", "Table[I & 1]")

    def integer(self, depth):
        """An unsigned expression and a bound on its value."""
        if depth == 0:
            if self.random.random() < 0.3:
                return f"{self.pick(*CONSTANTS)}u", 48
            return self.pick("A", "B", "I", "I", "J", *self.counters), 255
        x, x_max = self.integer(depth - 1)
        y, y_max = self.integer(self.random.randrange(depth))
        g, k, shift = self.grain(), self.pick(*CONSTANTS[1:]), self.pick(1, 2, 3, 4)
        return self.pick(
            (f"({x} + {y})", x_max + y_max),
            (f"({x} - {y})", WRAPPED),
            (f"({x} * {y})", x_max * y_max),
            (f"({x} * {k})", x_max * k),
            (f"({x} * {g})", x_max * g),
            (f"({x} {self.pick('/', '%', '&')} {k})", x_max),
            (f"({x} {self.pick('&', '|', '^')} {y})", 2 * (x_max + y_max)),
            (f"({x} << {shift})", x_max << shift),
            (f"({x} >> {shift})", x_max),
            (f"({x} & ~{g - 1}u)", x_max),
            (f"({x} - {x} % {self.pick(g, g, k)})", x_max),
            (f"({x} + -{x} % {g})", x_max + g),
            (f"roundUp({x}, {self.pick(g, g, k)})", x_max + 48),
            (f"({self.condition(0)} ? {x} : {y})", max(x_max, y_max)),
            (
                f"unsigned((int({x} & 63) - {k}) {self.pick('/', '%', '>>')} {shift})",
                WRAPPED,
            ),
            (f"static_cast<unsigned>(int8_t({x}))", WRAPPED),
        )

    def offset(self, limit=4096):
        text, bound = self.integer(self.pick(0, 1, 1, 2))
        if self.random.random() < 0.5:
            grain = self.grain()
            text, bound = f"{text} * {grain}", bound * grain
        if bound < limit:
            return text
        return f"({text}) {self.pick('& 255', '% 256', '% 96', '% 100')}"

    def condition(self, depth):
        p, q, g = self.pointer(), self.pointer(), self.grain()
        x, y = self.integer(0)[0], self.integer(0)[0]
        if depth > 0 and self.random.random() < 0.4:
            left, right = self.condition(depth - 1), self.condition(depth - 1)
            return self.pick(
                f"({left} && {right})", f"({left} || {right})", f"!({left})"
            )
        return self.pick(
            f"address({p}) % {g} == 0",
            f"address({p}) % {g} == {self.pick(1, 2, 4, 8)}",
            f"!(address({p}) & {g - 1})",
            f"(address({p}) & {self.pick(1, 2, 4, 6, 12)}) == 0",
            f"((address({p}) | address({q}) | {x}) & {g - 1}) == 0",
            f"((address({p}) ^ address({q})) & {g - 1}) == 0",
            f"isAligned({p}, {g})",
            f"isAligned({p} + {x}, {g})",
            f"{x} % {self.pick(g, g, 3, 6, 12)} {self.pick('==', '==', '!=')} 0",
            f"{x} {self.pick('<', '==', '!=', '>=')} {y}",
            "Saved",
        )

    def statement(self, depth):
        if depth > 0 and self.random.random() < 0.35:
            return self.compound(depth)
        p, q, g, n = self.pointer(), self.pointer(), self.grain(), self.offset()
        return self.pick(
            f"{p} += {n};",
            f"{p} = {q} + ({n});",
            f"{p} = &{q}[{n}];",
            f"{p} = {q};",
            f"{p}++;",
            f"advance({p}, {n});",
            f"C.skip({n});",
            f"{p} = after<{self.pick(*ACCESSES)}>({q}, {self.offset(256)});",
            f"{p} = (char *)((address({q}) + {g - 1}) & ~uintptr_t({g - 1}));",
            f"{p} += ({g} - address({self.pick(p, p, q)}) % {g}) % {g};",
            f"{p} += -address({self.pick(p, p, q)}) & {g - 1};",
            f"while (address({p}) % {g}) ++{p};",
            f"{p} = {self.condition(1)} ? {q} : {self.pointer()};",
            f"std::swap({p}, {q});",
            f"Alias = &{p};",
            f"*Alias += {n};",
            f"{self.pick('I', 'J')} = {self.offset(256)};",
            f"{self.pick('I', 'J')} = {self.offset(256)};",
            f"Saved = {self.condition(1)};",
            f"if (!({self.condition(1)})) return;",
        )

    def block(self, depth):
        count = self.pick(1, 1, 2)
        return "{ " + " ".join(self.statement(depth - 1) for _ in range(count)) + " }"

    def compound(self, depth):
        kind = self.pick("if", "else", "for", "for", "switch", "lambda")
        if kind == "if":
            return f"if ({self.condition(1)}) {self.block(depth)}"
        if kind == "else":
            return (
                f"if ({self.condition(1)}) {self.block(depth)} else {self.block(depth)}"
            )
        if kind == "switch":
            on = self.pick(f"address({self.pointer()})", self.integer(0)[0])
            first, second, rest = (self.block(depth) for _ in range(3))
            cases = f"case 0: {first} break; case 2: {second} default: {rest}"
            return f"switch ({on} % {self.grain()}) {{ {cases} }}"
        if kind == "lambda":
            return f"[&] {self.block(depth)}();"
        counter, trips = f"K{depth}", self.pick("1", "2", "4", "A % 4", "B % 8")
        self.counters.append(counter)
        body = self.block(depth)
        self.counters.pop()
        return f"for (unsigned {counter} = 0; {counter} < {trips}; ++{counter}) {body}"

    def root(self):
        known = ["Buffer"] * 4 + ["TheRecord.Payload", "TheRecord.Payload + 12"]
        unknown = [] if self.closed else ["Bytes", "Bytes", "(char *)Doubles"]
        return self.pick(*known, *unknown)

    def lines(self):
        if self.closed:
            head = f"void {self.name}() {{"
            head += (
                f" unsigned A = {self.pick(*CONSTANTS)}, B = {self.pick(*CONSTANTS)};"
            )
        else:
            head = f"void {self.name}(char *Bytes, double *Doubles, unsigned A, unsigned B) {{"
        body = [
            RECORD,
            f"char *P = {self.root()}, *Q = {self.root()}, **Alias = &Q;",
            f"char *Table[2] = {{P, Q}}; Cursor C = {{{self.root()}}};",
            f"unsigned I = {self.pick(*CONSTANTS)}, J = A * {self.grain()} % 256; bool Saved = false;",
            *(self.statement(2) for _ in range(self.random.randint(1, 6))),
        ]
        where = self.pick(self.pointer(), f"{self.pointer()} + ({self.offset()})")
        guard = self.pick("", "", f"if ({self.condition(1)}) ")
        access = f"*reinterpret_cast<{self.type} *>({where}) = {{}};"
        body.append(f"{guard}{{ {access} Reached = true; }}")
        return [head, *(f"  {line}" for line in body), "}"]
