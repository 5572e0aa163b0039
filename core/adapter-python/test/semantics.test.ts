import { definePack, type PackContext, type Value } from "@suss/extractor";
import { readFixture } from "@suss/testing";
import { expect, test } from "vitest";

/** What a program passes to `show`, with `?` for a value that is not known. */
async function shown(code: string, files: Record<string, string> = {}): Promise<unknown[]> {
  const values: unknown[] = [];
  const plain = (value: Value, context: PackContext): unknown =>
    context.items(value)?.map((item) => plain(item, context)) ??
    (value.kind === "literal" ? context.primitive(value) : "?");
  const probe = definePack({
    name: "probe",
    language: "python",
    entries: [{ files: /^main\.py$/, run: (file, context) => void context.get(context.module(file), "anything") }],
    modules: ["probe"],
    rows: [
      {
        type: "call",
        on: "probe.show",
        run: ({ args }, context) => void values.push(...args.map((arg) => plain(arg, context))),
      },
    ],
  });
  await readFixture({ packs: [probe], files: { ...files, "main.py": `from probe import show\n${code}` } });
  return values;
}

const PROGRAMS: [name: string, code: string, expected: unknown[]][] = [
  ["a key that holds None", 'show({"a": None}.get("a", 1), {}.get("a", 1), hasattr({"a": 1}, "a"))', [null, 1, "?"]],
  [
    "tuples, sets and lists",
    "show([[isinstance(v, c) for c in (list, tuple, set)] for v in ([1], (1,), {1}, tuple([1]), list((1,)))])",
    [
      [
        [true, false, false],
        [false, true, false],
        [false, false, true],
        [false, true, false],
        [true, false, false],
      ],
    ],
  ],
  [
    "a property's setter",
    `class User:
    @property
    def name(self): return self._name
    @name.setter
    def name(self, given):
        if not given: raise ValueError("empty")
        self._name = given.upper()
user = User()
user.name = "a"
try: user.name = ""
except ValueError: pass
show(user.name)`,
    ["A"],
  ],
  [
    "every combination",
    'import itertools\nshow([f"{a}{b}" for a, b in itertools.product(["a", "b"], (1, 2))])',
    [["a1", "a2", "b1", "b2"]],
  ],
  [
    "a method with its first arguments fixed",
    `from functools import partialmethod
class Api:
    base = "/api"
    def send(self, method, path, end=""): return [method, self.base + path + end]
    put = partialmethod(send, "PUT", end="/")
show(Api().put("/a"))`,
    [["PUT", "/api/a/"]],
  ],
  ["lists of two lengths", "show(list(zip([1, 2], [3])))", [[[1, 3]]]],
  [
    "a dictionary that gets keywords which were not read",
    `made, changed = dict(a=1, **unread()), {"a": 1}
changed.update(**unread())
show(made["a"], made.get("b"), changed.get("b"))`,
    [1, "?", "?"],
  ],
  [
    "items that are taken out, and a copy of a data class",
    `import dataclasses
@dataclasses.dataclass
class Pair:
    a: int
    b: int
items, copy = [1, 2, 3], dataclasses.replace(Pair(1, 2), b=5)
show(items.pop(), items.pop(0), items, copy.a, copy.b)`,
    [3, 1, [2], 1, 5],
  ],
  [
    "a class of attrs",
    `from attrs import define, field
@define(kw_only=True)
class Box:
    size: int = 1
    items: list = field(factory=list)
    def __attrs_post_init__(self): self.items.append(self.size)
show(Box(size=2).items)`,
    [[2]],
  ],
  [
    "collections that are changed in place",
    `given = {"a": 1}
del given["a"]
steps = [3, 1]
steps.sort()
steps.insert(0, 9)
*front, last = reversed(steps)
show(len(given), bool(given), steps, front, last, sorted(["b", "a"]))`,
    [0, false, [9, 1, 3], [3, 1], 9, ["a", "b"]],
  ],
  [
    "attributes that are set through __dict__",
    `class Options:
    def __init__(self, **given): self.__dict__.update(given)
show(Options(prefix="/api").prefix)`,
    ["/api"],
  ],
  [
    "a keyword that was popped before the rest are handed on",
    `def inner(commit="unset", **rest): show(commit, len(rest))
def outer(**given):
    given.pop("commit", False)
    inner(**given)
outer(commit=True, name="a")`,
    ["unset", 1],
  ],
  [
    "strings",
    `v = 2
show(f"/v{v}/{None}", "%s-%d" % ("a", 1), "{}/{x}".format(1, x="b"), "/a/".strip("/"), "/".join(["a", "b"]))
show("a_b".replace("_", "-").upper(), "abc"[1:], "ab".startswith(("x", "a")), "b" in "abc")`,
    ["/v2/None", "a-1", "1/b", "a", "a/b", "A-B", "bc", true, true],
  ],
  [
    "enums with methods, and with tuples as values",
    `import enum
class Code(enum.Enum):
    A = "a"
    @property
    def status(self): return {Code.A: 404}[self]
    def twice(self): return self.value + self.value
class Problem(enum.Enum):
    GONE = (410, "gone")
    def __init__(self, status, text): self.status = status
show(Code.A.status, Code.A.twice(), "b".status, Problem.GONE.status, Problem.GONE.value[1], Problem.GONE.name)`,
    [404, "aa", "?", 410, "gone", "GONE"],
  ],
  [
    "enums whose members are made by __new__",
    `import enum
class Problem(enum.Enum):
    GONE = "gone", 410
    def __new__(cls, text, status):
        member = object.__new__(cls)
        member._value_, member.status = text, status
        return member
show(Problem.GONE.status, Problem.GONE.value)`,
    [410, "gone"],
  ],
  [
    "attributes that are set through __dict__",
    `from library import name
class Api:
    def ping(self): return "pong"
class Row:
    def __init__(self, key):
        self.id, self.api = "", Api()
        self.__dict__[key] = 7
show(Row("id").id, Row(name).id, Row(name).api.ping())`,
    [7, "?", "pong"],
  ],
  [
    "questions about classes",
    `from dataclasses import dataclass
from library import Base
class A(Exception): pass
class B(A): pass
class C(Base): pass
@dataclass
class Fail:
    code: int
match Fail(409):
    case Fail(code): show(code)
show(issubclass(B, A), issubclass(A, B), B.__mro__[1].__name__, getattr(B(), "code", 1), getattr(C(), "code", 1), hasattr(B(), "code"))`,
    [409, true, false, "A", 1, "?", false],
  ],
  [
    "lists and comprehensions",
    `first, *rest = [1, 2] + [3]
rest.append(4)
show(first, rest[-1], [n * 2 for n in rest if n != 3], [(i, c) for i, c in enumerate(["a"])], len(rest), 1 < first < 3)`,
    [1, 4, [4, 8], [[0, "a"]], 3, false],
  ],
  [
    "dictionaries",
    `class Key: pass
d = {"items": 1, **{"b": 2}} | dict(c=3)
show(d.pop("b"), "b" in d, d.get("z", 9), d.setdefault("c", 0), list(d), {Key: 5}[Key], [k.__name__ for k in {Key: 5}])`,
    [2, false, 9, 3, ["items", "c"], 5, ["Key"]],
  ],
  [
    "arguments and scopes",
    `count = 0
def f(a, b=2, *rest, c, **more):
    global count
    count += 1
    return [a, b, rest, c, more.get("d")]
def shadow():
    count = 10
shadow()
show(f(1, c=3), f(*[1, 5, 6], **{"c": 7, "d": 8}), count)`,
    [[1, 2, [], 3, null], [1, 5, [6], 7, 8], 2],
  ],
  [
    "classes",
    `def label(): return "module"
class Base:
    code = 500
    def __init__(self, name): object.__setattr__(self, "name", name)
    def label(self): return label()
    @property
    def loud(self): return self.name.upper()
    @classmethod
    def make(cls): return cls()
    @staticmethod
    def twice(n): return n * 2
class Child(Base):
    code = 404
    def __init__(self): super().__init__("c")
    def __call__(self, n): return n + 1
    def __getattr__(self, name): return name
class Old(Base):
    def __init__(self): Base.__init__(self, "o")
c = Child.make()
bound = c.label
show(c.code, c.loud, bound(), c.twice(2), c(1), c.missing, Old().name, isinstance(c, (int, Base)), isinstance("s", int))`,
    [404, "C", "module", 4, 2, "missing", "o", true, false],
  ],
  [
    "decorators",
    `import functools
def plus(n):
    def decorate(fn):
        @functools.wraps(fn)
        def wrapper(*args, **kwargs): return fn(*args, **kwargs) + n
        return wrapper
    return decorate
class A:
    base = 1
    @plus(10)
    def get(self, x): return self.base + x
    @functools.cached_property
    def seen(self): return []
a = A()
a.seen.append(1)
@plus(1)
@functools.lru_cache(maxsize=2)
def one(): return 1
show(A().get(x=2), one(), functools.partial(A().get, x=5)(), a.seen)`,
    [13, 2, 16, [1]],
  ],
  [
    "enums, data classes and statuses",
    `from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from http import HTTPStatus
class Kind(str, Enum):
    A = "a"
    B = "b"
class Mode(StrEnum):
    FAST = auto()
@dataclass(frozen=True)
class Page:
    path: str
    size: int = 20
    tags: list = field(default_factory=list)
p = Page("/p")
show([k.value for k in Kind], Kind("b") == Kind.B, Mode.FAST.value, p.path, p.size, p.tags, HTTPStatus.GONE.value)`,
    [["a", "b"], true, "fast", "/p", 20, [], 410],
  ],
  [
    "match",
    `def kind(x):
    match x:
        case None: return "none"
        case 1 | -2: return "number"
        case [a, *_, b]: return a + b
        case {"k": v} if v > 1: return v
        case str() as s: return s
        case _: return "other"
show(kind(None), kind(-2), kind([1, 2, 3]), kind({"k": 5}), kind({"k": 0}))`,
    ["none", "number", 4, 5, "other"],
  ],
  [
    "errors, loops and context managers",
    `from contextlib import contextmanager, suppress
class Gone(KeyError): pass
class Other(Exception): pass
show(isinstance(Gone(), LookupError), isinstance(ValueError(), KeyError))
@contextmanager
def opened(): yield "file"
try:
    raise Gone
except Other: show("wrong")
except (Other, Gone): show("caught")
finally: show("finally")
with opened() as f, suppress(Gone):
    show(f)
    raise Gone()
for n in range(2):
    if n == 5: break
else: show("no break")`,
    [true, false, "caught", "finally", "file", "no break"],
  ],
];

test.each(PROGRAMS)("%s", async (_name, code, expected) => {
  expect(await shown(code)).toEqual(expected);
});

test("modules are found through packages, stars, listings and names", async () => {
  const code = `import importlib, pkgutil, shop.parts.a
from pathlib import Path
from shop import parts, B
try:
    import speedups
    FAST = True
except ImportError:
    FAST = False
show(shop.parts.a.A, parts.a.A, B, FAST)
show([importlib.import_module(f"shop.parts.{m.name}").__name__ for m in pkgutil.iter_modules(parts.__path__)])
show(sorted(p.stem for p in Path(parts.__file__).parent.glob("*.py") if not p.name.startswith("_")))`;
  const files = {
    "shop/__init__.py": "from . import parts\nfrom .parts.b import *",
    "shop/parts/__init__.py": "",
    "shop/parts/a.py": "A = 1",
    "shop/parts/b.py": "from .a import A\nB = A + 1",
  };
  expect(await shown(code, files)).toEqual([1, 1, 2, true, ["shop.parts.a", "shop.parts.b"], ["a", "b"]]);
});

test("a manager that a test picks is bound to its name", async () => {
  const code = `from contextlib import contextmanager
@contextmanager
def opened(): yield 7
with opened() if unread() else opened() as held:
    show(held)`;
  expect(await shown(code)).toEqual([7]);
});

test("a function says whether it is a coroutine", async () => {
  const code = `import inspect
async def a(): pass
def b(): pass
async def c(): yield
show([inspect.iscoroutinefunction(f) for f in (a, b, c)])`;
  expect(await shown(code)).toEqual([[true, false, false]]);
});

test("what only a subclass or the environment knows stays unknown", async () => {
  const code = `import os
class Store:
    def load(self): raise NotImplementedError
show(Store().load(), os.environ.get("MODE") == "test")`;
  expect(await shown(code)).toEqual(["?", "?"]);
});
