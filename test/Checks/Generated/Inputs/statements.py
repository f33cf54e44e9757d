"""Random statements. All of them end, and none leaves a declaration behind."""

from dataclasses import replace
from itertools import count

from expressions import WIDTHS, Expressions


class Statements(Expressions):
    def __init__(self, seed):
        super().__init__(seed)
        self.serials = count()
        self.compounds = [self.branch, self.branch, self.loop, self.loop]
        self.compounds += [self.switch, self.called_lambda]
        self.leaves_early = False
        self.throws = False
        # The one wide access, as it is checked and as it is run.
        self.access = self.access_to_run = None

    def fresh(self, stem):
        return f"{stem}{next(self.serials)}"

    def wide_access(self, where):
        self.access = f"*reinterpret_cast<{self.type} *>({where}) = {{}};"
        self.access_to_run = f"store<{self.type}>({where});"
        return self.access

    def guarded_access(self, scope):
        where = self.pointer(scope)
        if self.chance(0.3):
            where += f" + ({self.offset(scope)})"
        guard = f"if ({self.condition(scope)}) " if self.chance(0.3) else ""
        return f"{guard}{{ {self.wide_access(where)} }}"

    def leave(self, scope):
        if self.throws and self.chance(0.6):
            return f"throw {self.pick('1', self.pointer(scope))};"
        if scope.jumps and self.chance(0.8):
            return self.pick(*scope.jumps)
        return f"return {self.pointer(scope)};" if scope.returns_pointer else "return;"

    def exit(self, scope):
        return f"if (!({self.condition(scope)})) {self.leave(scope)}"

    def statement(self, scope, depth):
        if scope.may_access and not self.access and self.chance(0.06):
            return self.guarded_access(scope)
        if depth > 0 and self.chance(0.25):
            return self.pick(*self.compounds)(scope, depth)
        if scope.actions and self.chance(0.2):
            return self.pick(*scope.actions)(scope)
        if self.chance(0.25 if self.throws or scope.jumps else 0.05):
            return self.exit(scope)
        return self.assignment(scope)

    def assignment(self, scope):
        pick, offset = self.pick, self.offset
        p, q, g = self.pointer(scope), self.pointer(scope), self.grain()
        if scope.flags and self.chance(0.1):
            return f"{pick(*scope.flags)} = {self.condition(scope)};"
        return self.either(
            lambda: f"{p} += {offset(scope)};",
            lambda: f"{p} += {pick(1, 2, g // 2, g)};",
            lambda: f"{p} = {q} + ({offset(scope)});",
            lambda: f"{p} = &{q}[{offset(scope)}];",
            lambda: f"{p} = {q};",
            lambda: f"{p} = Buffer;",
            lambda: f"{p} = {self.condition(scope)} ? Spare : {q};",
            lambda: f"{p}++;",
            lambda: f"advance({p}, {offset(scope)});",
            lambda: f"{p} = after<{pick(*WIDTHS)}>({q}, {offset(scope, 256)});",
            lambda: f"{p} = (char *)((address({q}) + {g - 1}) & ~uintptr_t({g - 1}));",
            lambda: f"{p} += ({g} - address({pick(p, p, q)}) % {g}) % {g};",
            lambda: f"{p} += -address({pick(p, p, q)}) & {g - 1};",
            lambda: f"while (address({p}) % {g}) ++{p};",
            lambda: f"{p} = {self.condition(scope)} ? {q} : {self.pointer(scope)};",
            lambda: f"std::swap({p}, {q});",
            lambda: f"{pick(*scope.integers)} = {offset(scope, 256)};",
            lambda: f"{pick(*scope.integers)} = {offset(scope, 256)};",
        )

    def several(self, scope, depth):
        length = self.pick(1, 1, 2)
        return " ".join(self.statement(scope, depth - 1) for _ in range(length))

    def block(self, scope, depth):
        return f"{{ {self.several(scope, depth)} }}"

    def interrupted(self, scope, depth, interruption):
        """Often undoes a step, which only the way out in between still shows."""
        if self.chance(0.5):
            p, step = self.pointer(scope), self.pick(1, 2, 4, 8)
            return f"{p} += {step}; {interruption} {p} -= {step};"
        before, after = (self.statement(scope, depth - 1) for _ in range(2))
        return f"{before} {interruption} {after}"

    def branch(self, scope, depth):
        text = f"if ({self.condition(scope)}) {self.block(scope, depth)}"
        return f"{text} else {self.block(scope, depth)}" if self.chance(0.5) else text

    def switch(self, scope, depth):
        on = self.pick(f"address({self.pointer(scope)})", self.variable(scope))
        first, second, rest = (self.block(scope, depth) for _ in range(3))
        cases = f"case 0: {first} break; case 2: {second} default: {rest}"
        return f"switch ({on} % {self.grain()}) {{ {cases} }}"

    def closure(self, scope, depth):
        inner = replace(scope, jumps=(), returns_pointer=False)
        return f"[&] {self.block(inner, depth)}"

    def called_lambda(self, scope, depth):
        return f"{self.closure(scope, depth)}();"

    def trips(self, scope):
        varying = f"{self.variable(scope)} % {self.pick(4, 8)}"
        return self.pick("1", "2", "4", "19", varying, varying)

    def loop(self, scope, depth):
        k, trips = self.fresh("K"), self.trips(scope)
        inner = replace(scope, inputs=(*scope.inputs, k))
        if self.leaves_early:
            inner.jumps += ("break;", "continue;")
            body = self.interrupted(inner, depth, self.exit(inner))
        else:
            body = self.several(inner, depth)
        start = f"unsigned {k} = 0;"
        return self.pick(
            f"for ({start} {k} < {trips}; ++{k}) {{ {body} }}",
            f"for ({start} {k} < {trips}; ++{k}) {{ {body} }}",
            f"{{ {start} while ({k}++ < {trips}) {{ {body} }} }}",
            f"{{ {start} do {{ {body} }} while (++{k} < {trips}); }}",
        )

    def forward_goto(self, scope, depth):
        label = self.fresh("Ahead")
        inner = replace(scope, jumps=(*scope.jumps, f"goto {label};"))
        jump = f"if ({self.condition(scope)}) goto {label};"
        if self.chance(0.7):
            return f"{{ {self.interrupted(inner, depth, jump)} {label}:; }}"
        skipped, entered = self.several(scope, depth), self.several(scope, depth)
        arm = f"if ({self.condition(scope)}) {{ {skipped} {label}: {entered} }}"
        return f"{{ {jump} {arm} }}"

    def backward_goto(self, scope, depth):
        label, k = self.fresh("Again"), self.fresh("K")
        inner = replace(scope, inputs=(*scope.inputs, k))
        jump = f"if (++{k} < {self.trips(scope)}) goto {label};"
        body = f"{self.several(inner, depth)} {jump}"
        if self.chance(0.3):
            body = self.interrupted(inner, depth, jump)
        return f"{{ unsigned {k} = 0; {label}: {body} }}"

    def try_block(self, scope, depth):
        if scope.actions and self.chance(0.5):
            risk = self.pick(*scope.actions)(scope)
        else:
            risk = self.exit(scope)
        body = self.interrupted(scope, depth, risk)
        p = self.pointer(scope)
        if self.chance(0.2):
            step = f"~Mover() {{ It += {self.pick(1, 4, 16)}; }}"
            body = f"struct Mover {{ char *&It; {step} }} OnExit{{{p}}}; {body}"
        handlers = self.either(
            lambda: "catch (...) {}",
            lambda: f"catch (...) {self.block(scope, depth)}",
            lambda: f"catch (...) {{ {self.several(scope, depth)} throw; }}",
            lambda: f"catch (int) {self.block(scope, depth)}",
            lambda: f"catch (char *Thrown) {{ {p} = Thrown; }} catch (int) {{}}",
        )
        return f"try {{ {body} }} {handlers}"
