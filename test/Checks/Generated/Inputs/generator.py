"""Writes small random pointer programs, each with one wide access.

An open program takes inputs from, and may call, code that the analyzer cannot
see. A closed one sets all that it reads, so one run shows all that it can do.
"""

from dataclasses import replace

from expressions import CONSTANTS, Scope
from statements import Statements

FEATURES = (
    *("globals", "members", "unseen", "exceptions", "goto"),
    *("exits", "recursion", "aliasing", "second"),
)
# The last is run, but not checked.
FILES = HEADER, FIRST, SECOND, OUTSIDE = (
    "shared.h",
    "first.cpp",
    "second.cpp",
    "outside.cpp",
)
RECORD = (
    "struct alignas(64) Record { uint16_t Tag; char Name[6]; uint32_t Words[3]; "
    "char Payload[Room]; } TheRecord;"
)


class Program(Statements):
    def __init__(self, seed, allowed=FEATURES):
        super().__init__(seed)
        self.seed = seed
        self.closed = seed % 3 == 0
        count = self.pick(0, 1, 1, 2, 2, 3) if allowed else 0
        self.features = {self.pick(*allowed) for _ in range(count)}
        if self.closed:
            self.features.discard("unseen")
        self.files = {name: [] for name in FILES}
        is_shared = self.features & {"second", "unseen"}
        self.declarations = self.files[HEADER if is_shared else FIRST]
        self.declarations.append("alignas(64) inline char Buffer[Room], Spare[Room];")
        # What the functions of each file can name.
        self.globals = {file: Scope((), ()) for file in (FIRST, SECOND)}
        # The entry's declarations and pointers, and what it does at least once.
        self.prologue, self.roots, self.steps = [], [], []
        self.last_step = None
        # Statements of the code outside, between two runs.
        self.between = []

        self.add_control_flow()
        for feature, add in (
            ("globals", self.add_globals),
            ("unseen", self.add_unseen_calls),
            ("members", self.add_class),
            ("aliasing", self.add_aliasing_helper),
            ("recursion", self.add_recursion),
        ):
            if feature in self.features:
                add()
        if self.features & {"second", "globals", "exceptions"}:
            self.add_helper()
        if not self.access and self.chance(0.5 if "second" in self.features else 0.1):
            self.add_accessing_helper()
        self.add_entry()
        self.add_between()

    def text(self):
        parts = (
            "\n".join([f"// {file}", *lines])
            for file, lines in self.files.items()
            if lines
        )
        return "\n".join(parts)

    def home(self):
        return SECOND if "second" in self.features and self.chance(0.8) else FIRST

    def start(self):
        return self.pick("Buffer", "Buffer", f"Buffer + {self.grain()}")

    def scope(self, file, pointers, integers, **more):
        outer = self.globals[file]
        # A function that others may call is not closed, whatever its program is.
        may_access = not (self.closed and "second" in self.features)
        return Scope(
            (*pointers, *outer.pointers),
            (*integers, *outer.integers),
            actions=outer.actions,
            may_access=may_access,
            **more,
        )

    def body(self, scope):
        return [self.statement(scope, 1) for _ in range(self.pick(1, 1, 2))]

    def define(self, file, signature, body):
        self.files[file] += [f"{signature} {{", *(f"  {line}" for line in body), "}"]

    def declare(self, signature):
        """Returns the linkage that the definition needs."""
        if "second" in self.features:
            self.declarations.append(f"{signature};")
            return ""
        return "static " if self.closed or self.chance(0.7) else ""

    def offer(self, call):
        """Lets the functions that are written from now on make this call."""
        self.steps.append(call)
        for scope in self.globals.values():
            scope.actions += (call,)

    def add_control_flow(self):
        self.leaves_early = "exits" in self.features
        self.throws = "exceptions" in self.features
        for feature, compounds in (
            ("exits", [self.loop]),
            ("exceptions", [self.try_block]),
            ("goto", [self.forward_goto, self.backward_goto]),
        ):
            if feature in self.features:
                self.compounds += compounds * 2
                compound = self.pick(*compounds)
                self.steps.append(lambda scope, make=compound: make(scope, 2))

    def add_globals(self):
        values = {"G": self.start(), "N": self.pick(0, self.grain(), self.grain())}
        definitions = [f"char *G = {values['G']};", f"unsigned N = {values['N']};"]
        if self.chance(0.6):
            files = [FIRST, SECOND]
            self.declarations.append("extern char *G; extern unsigned N;")
            self.files[self.home()] += definitions
            if "unseen" in self.features:
                change = self.pick("unseen::move(G);", "N = unseen::number();")
                self.declarations.append("void touch();")
                self.define(OUTSIDE, "void touch()", [change])
                self.offer(lambda scope: "touch();")
                self.between += self.pick([], [change])
        else:
            files = [FIRST]
            self.files[FIRST] += [f"static {line}" for line in definitions]
        for file in files:
            self.globals[file].pointers += ("G", "G", "G")
            self.globals[file].integers += ("N",)
        if self.closed or self.chance(0.4):
            self.prologue += [f"{name} = {value};" for name, value in values.items()]
        if self.closed:
            return
        if "second" in self.features:
            # One name for two variables, which the link must keep apart.
            for file in FIRST, SECOND:
                self.files[file].append(f"static char *Own = {self.start()};")
                self.globals[file].pointers += ("Own",)
        if self.chance(0.3):
            self.prologue.append(f"static char *Last = {self.start()};")
            self.roots += ["Last"] * 4
        if self.chance(0.5):
            file = self.pick(*files) if "second" in self.features else FIRST
            scope = self.scope(file, (), ("A", "B"))
            self.define(file, "void other(unsigned A, unsigned B)", self.body(scope))
            self.between.append("other(A, B);")

    def add_unseen_calls(self):
        self.offer(
            lambda scope: self.pick(
                f"unseen::move({self.pointer(scope)});",
                f"{self.pointer(scope)} = unseen::moved({self.pointer(scope)});",
                f"{self.pick(*scope.integers)} = unseen::number();",
                *["unseen::poke();"] * 3,
                *["unseen::mayThrow();"] * (6 if self.throws else 1),
            )
        )
        kinds = [self.escape, self.escape, self.callback]
        if "globals" in self.features:
            kinds += [self.subscription] * 2
        self.steps.append(self.pick(*kinds))

    # Only the entry takes these three steps, so that what is kept stays alive.

    def escape(self, scope):
        p = self.pointer(scope)
        kept = self.pick(p, p, p, self.pick(*scope.integers))
        if "(*Alias)" in scope.pointers and self.chance(0.5):
            kept = "Alias"
        reset = self.pick(f"{p} = Buffer;", self.assignment(scope))
        return f"unseen::keep(&{kept}); {reset} unseen::poke();"

    def callback(self, scope):
        return f"callBack({self.closure(scope, 1)});"

    def subscription(self, scope):
        body = self.body(self.scope(FIRST, (), ("M",)))
        self.define(FIRST, "static void hook(unsigned M)", body)
        return f"unseen::subscribe(hook); G = {self.start()}; unseen::poke();"

    def add_class(self):
        file, methods = self.home(), ("first", "second")
        is_public = self.chance(0.3)
        self.declarations += [
            f"{'struct' if is_public else 'class'} Cursor {{",
            f"  char *At = {self.start()}; unsigned Step = {self.grain()};",
            "  bool IsEven = false;",
            "public:",
            "  char *get() const { return At; }",
            f"  {' '.join(f'void {name}(char *X, unsigned M);' for name in methods)}",
            "};",
        ]
        scope = self.scope(file, ("At",) * 4, ("Step", "M"), flags=("IsEven",) * 2)
        scope.may_access = not self.closed
        tagged = f"At = X; IsEven = isAligned(At, {self.grain()});"
        bodies = [[tagged] if self.chance(0.3) else self.body(scope), self.body(scope)]
        if scope.may_access and not self.access and self.chance(0.6):
            bodies[1].insert(self.pick(0, 1), self.guarded_access(scope))
        for name, body in zip(methods, bodies):
            self.define(file, f"void Cursor::{name}(char *X, unsigned M)", body)

        lives_on = not self.closed and self.chance(0.5)
        self.prologue.append("static Cursor C;" if lives_on else "Cursor C;")
        self.roots += ["C.At"] * 2 * is_public
        self.steps += [
            lambda scope, name=name: f"C.{name}({self.pointer(scope)}, "
            f"{self.offset(scope, 256)}); {self.pointer(scope)} = C.get();"
            for name in methods
        ]
        # Code outside can name the class only if a header has it.
        if not self.closed and self.declarations is self.files[HEADER]:
            self.files[OUTSIDE].append("static Cursor Theirs;")
            self.between += [f"Theirs.{name}(Buffer + A, B);" for name in methods]
            self.between += ["Theirs.At += A;"] * is_public

    def add_function(self, file, signature, body):
        self.define(file, self.declare(signature) + signature, body)

    def add_aliasing_helper(self):
        file = self.home()
        pointers = ("X", "X", "Y", "Y", "(*Z)")
        scope = self.scope(file, pointers, ("L", "(*M)"), returns_pointer=True)
        body = [*self.body(scope), self.assignment(scope)]
        self.add_function(
            file,
            "char *mix(char *&X, char *&Y, char **Z, unsigned &L, unsigned *M)",
            [*body, f"return {self.pointer(scope)};"],
        )

        def call(scope):
            p, q, r, to = (self.pointer(scope) for _ in range(4))
            i, j = self.pick(*scope.integers), self.pick(*scope.integers)
            result = self.pick("", f"{to} = ")
            return f"{result}mix({p}, {self.pick(p, q)}, &{r}, {i}, &{j});"

        self.offer(call)

    def add_recursion(self):
        file = self.home()
        signature = "char *{}(char *&X, char *Y, unsigned M, unsigned Depth)".format
        linkage = self.declare(signature("walk"))
        callee = self.pick("walk", "walk", "relay")
        if callee == "relay":
            self.files[FIRST].append(f"{linkage}{signature('walk')};")
            relay = ["return walk(X, Y, M, Depth);"]
            self.add_function(FIRST, signature("relay"), relay)
        scope = self.scope(
            file, ("X", "Y"), ("M",), inputs=("Depth",), returns_pointer=True
        )
        p, q, r = (self.pointer(scope) for _ in range(3))
        step = self.pick(self.grain(), self.grain() // 2, self.offset(scope))
        deeper = f"{r} = {callee}({p}, {q} + ({step}), M, Depth - 1);"
        body = [
            f"if (Depth == 0) {{ {self.statement(scope, 0)} return {r}; }}",
            self.interrupted(scope, 1, deeper) if self.chance(0.5) else deeper,
            f"return {self.pointer(scope)};",
        ]
        self.define(file, linkage + signature("walk"), body)

        def call(scope):
            p, q, to = (self.pointer(scope) for _ in range(3))
            depth = self.pick(1, 3, 5, f"{self.variable(scope)} % 6")
            return f"{to} = walk({p}, {q}, {self.offset(scope, 256)}, {depth});"

        self.offer(call)

    def add_helper(self):
        file = self.home()
        scope = self.scope(file, ("X", "X"), ("M",))
        body = self.body(scope)
        if self.throws:
            body = [self.interrupted(scope, 1, self.exit(scope)), *body[1:]]
        self.add_function(file, "void step(char *&X, unsigned M)", body)
        self.offer(lambda s: f"step({self.pointer(s)}, {self.offset(s, 256)});")

    def add_accessing_helper(self):
        file = self.home()
        scope = self.scope(file, ("X",) * 4, ("M",))
        if scope.may_access:
            access = self.guarded_access(scope)
        else:
            access = self.wide_access(self.pick("X", f"X + M * {self.grain()}"))
        self.add_function(file, "void put(char *X, unsigned M)", [access])
        self.last_step = lambda s: f"put({self.pointer(s)}, {self.offset(s, 256)});"

    def add_locals(self):
        """Declares the entry's variables, and returns their scope."""
        origins = ["Buffer"] * 6
        if not self.closed:
            origins += ["Bytes", "(char *)Doubles"]
        if self.chance(0.2):
            self.files[FIRST].append(RECORD)
            origins += ["TheRecord.Payload", "TheRecord.Payload + 12"] * 3
        p, q = self.pick(*origins), self.pick(*origins)
        i, j = self.pick(*CONSTANTS), f"A * {self.grain()} % 256"
        self.prologue.append(f"char *P = {p}, *Q = {q}; unsigned I = {i}, J = {j};")
        pointers = ("P", "P", "P", "P", "Q", *self.roots)
        scope = self.scope(FIRST, pointers, ("I", "I", "J"), inputs=("A", "B"))
        if self.chance(0.25):
            self.prologue.append("char *Table[2] = {P, Q};")
            scope.pointers += ("Table[0]", "Table[I & 1]")
        if self.chance(0.25):
            self.prologue.append(f"char **Alias = &{self.pick('P', 'Q')};")
            scope.pointers += ("(*Alias)",)
            scope.actions += (lambda s: f"Alias = &{self.pointer(s)};",)
        if self.chance(0.25):
            self.prologue.append("bool Saved = false;")
            scope.flags = ("Saved",)
        return replace(scope, may_access=True)

    def add_entry(self):
        signature = "void run(char *Bytes, double *Doubles, unsigned A, unsigned B)"
        if self.closed:
            signature = "void run(char *, double *, unsigned, unsigned)"
            a, b = self.pick(*CONSTANTS), self.pick(*CONSTANTS)
            self.prologue.append(f"unsigned A = {a}, B = {b};")
        scope = self.add_locals()
        count = self.pick(0, 0, 1, 2) if self.steps else self.pick(1, 2, 3, 4, 5)
        steps = self.steps + [lambda scope: self.statement(scope, 2)] * count
        body = [step(scope) for step in sorted(steps, key=lambda _: self.random())]
        if self.last_step:
            body.append(self.last_step(scope))
        if not self.access:
            body.append(self.guarded_access(scope))
        self.define(FIRST, signature, self.prologue + body)

    def add_between(self):
        if self.between:
            body = [f"if (unseen::below(2)) {line}" for line in self.between]
            self.define(OUTSIDE, "void between(unsigned A, unsigned B)", body)
