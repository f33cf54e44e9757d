"""Random integers, pointers and conditions, none of which has an effect."""

import random
from dataclasses import dataclass

WIDTHS = {"uint16_t": 2, "uint32_t": 4, "uint64_t": 8, "Wide": 16}
CONSTANTS = (0, 1, 2, 3, 4, 4, 5, 6, 8, 8, 12, 16, 16, 24, 32, 48)
WRAPPED = 2**32


@dataclass
class Scope:
    """What a statement may use. A name that is repeated is picked more often."""

    pointers: tuple
    # Both kinds of integer stay below 256; only the first is assigned.
    integers: tuple
    inputs: tuple = ()
    flags: tuple = ()
    # Functions from a scope to a statement, most often a call.
    actions: tuple = ()
    returns_pointer: bool = False
    may_access: bool = False
    # Statements that leave for an enclosing loop or label.
    jumps: tuple = ()


class Expressions:
    def __init__(self, seed):
        self.random = random.Random(seed).random
        self.type = self.pick(*WIDTHS)

    def pick(self, *choices):
        return choices[int(self.random() * len(choices))]

    def either(self, *makers):
        """Makes only the text that is picked."""
        return self.pick(*makers)()

    def chance(self, probability):
        return self.random() < probability

    def grain(self):
        """Mostly the access's width, so that many programs are correct."""
        width = WIDTHS[self.type]
        return self.pick(width, width, width, width, 16, 2 * width, max(width // 2, 2))

    def pointer(self, scope):
        return self.pick(*scope.pointers)

    def variable(self, scope):
        if self.chance(0.3):
            return f"{self.pick(*CONSTANTS)}u"
        return self.pick(*scope.integers, *scope.inputs)

    def integer(self, scope, depth):
        """An unsigned expression and a bound on its value."""
        if depth == 0:
            return self.variable(scope), 255
        pick = self.pick
        x, x_max = self.integer(scope, depth - 1)
        y, y_max = self.integer(scope, pick(*range(depth)))
        g, k, shift = self.grain(), pick(*CONSTANTS[1:]), pick(1, 2, 3, 4)
        return self.either(
            lambda: (f"({x} + {y})", x_max + y_max),
            lambda: (f"({x} - {y})", WRAPPED),
            lambda: (f"({x} * {y})", x_max * y_max),
            lambda: (f"({x} * {k})", x_max * k),
            lambda: (f"({x} * {g})", x_max * g),
            lambda: (f"({x} {pick('/', '%', '&')} {k})", x_max),
            lambda: (f"({x} {pick('&', '|', '^')} {y})", 2 * (x_max + y_max)),
            lambda: (f"({x} << {shift})", x_max << shift),
            lambda: (f"({x} >> {shift})", x_max),
            lambda: (f"({x} & ~{g - 1}u)", x_max),
            lambda: (f"({x} - {x} % {pick(g, g, k)})", x_max),
            lambda: (f"({x} + -{x} % {g})", x_max + g),
            lambda: (f"roundUp({x}, {pick(g, g, k)})", x_max + 48),
            lambda: (f"({self.condition(scope, 0)} ? {x} : {y})", max(x_max, y_max)),
            lambda: (
                f"unsigned((int({x} & 63) - {k}) {pick('/', '%', '>>')} {shift})",
                WRAPPED,
            ),
            lambda: (f"static_cast<unsigned>(int8_t({x}))", WRAPPED),
        )

    def offset(self, scope, limit=4096):
        text, bound = self.integer(scope, self.pick(0, 0, 1, 1, 2))
        if self.chance(0.5):
            grain = self.grain()
            text, bound = f"{text} * {grain}", bound * grain
        if bound < limit:
            return text
        return f"({text}) {self.pick('& 255', '% 256', '% 96', '% 100')}"

    def condition(self, scope, depth=1):
        pick = self.pick
        if depth > 0 and self.chance(0.3):
            left, right = (self.condition(scope, depth - 1) for _ in range(2))
            return pick(f"({left} && {right})", f"({left} || {right})", f"!({left})")
        if scope.flags and self.chance(0.2):
            return pick(*scope.flags)
        p, q, g = self.pointer(scope), self.pointer(scope), self.grain()
        x, y = self.variable(scope), self.variable(scope)
        return self.either(
            lambda: f"address({p}) % {g} == 0",
            lambda: f"address({p}) % {g} == {pick(1, 2, 4, 8)}",
            lambda: f"!(address({p}) & {g - 1})",
            lambda: f"(address({p}) & {pick(1, 2, 4, 6, 12)}) == 0",
            lambda: f"((address({p}) | address({q}) | {x}) & {g - 1}) == 0",
            lambda: f"((address({p}) ^ address({q})) & {g - 1}) == 0",
            lambda: f"isAligned({p}, {g})",
            lambda: f"isAligned({p} + {x}, {g})",
            lambda: f"{x} % {pick(g, g, 3, 6, 12)} {pick('==', '==', '!=')} 0",
            lambda: f"{x} {pick('<', '==', '!=', '>=')} {y}",
        )
