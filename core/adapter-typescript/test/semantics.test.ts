// Each program is run by Node and read by the evaluator, and the two must agree.
import { runInNewContext } from "node:vm";
import { ts } from "@ts-morph/common";
import { expect, it } from "vitest";
import { probed } from "./probe.js";

const PROGRAMS: Record<string, string> = {
  hoisting: "probe(f()); function f() { { var v = 1 } return v }",
  "block scope": "let a = 1; { let a = 2; a++ } for (let a = 5; a < 6; a++); probe(a)",
  operators: "let a = 1, b; b ??= 4; a += 2; a ||= 9; probe([a++, ++a, b ** 2, 6 | 1, ~1, -a, +'3', void 0, (1, 2)])",
  equality: "let f; probe([null == undefined, 0 != null, typeof f === 'undefined', typeof []])",
  destructuring:
    "const { a, b: [c, , d = 4, ...e], ...f } = { a: 1, b: [2, 3], g: 5 }; let x, y; [x, y = 2] = [1]; ({ x } = { x: 7 }); probe([a, c, d, e, f, x, y])",
  "optional chains": "const a = undefined, b = { f: () => 1 }; probe([a?.b.c(), a?.[0], b.g?.(), b?.f()])",
  switch: `function f(x) { const r = []; switch (x) { case 1: r.push(1); case 2: case 3: r.push(2); if (x === 3) break; r.push(3); break;
    default: r.push(0); case 4: r.push(4) } return r } probe([1, 2, 3, 4, 5].map(f))`,
  loops: `const r = []; outer: for (const a of [1, 2, 3]) { for (const k in { x: 1, y: 1 }) { switch (a) { case 1: continue; case 2: continue outer }
    r.push(a + k) } } let i = 0; do i++; while (i < 3); probe([r, i])`,
  classes: `class A { static made = new A(0); #p = 1; constructor(public n: number) { this.k = 1 } get p() { return this.#p } m() { return this.n } }
    class B extends A { k = 2; twice = this.n * 2; m() { return super.m() + 1 } } const b = new B(3); probe([b.p, b.k, b.twice, b.m(), A.made.n, b instanceof A, B.name])`,
  prototypes: "function A(n) { this.n = n } A.prototype.m = function () { return this.n }; probe(new A(2).m())",
  "prototypes that are shared and inherited": `function A() {} A.prototype = { m: function () { return 1 } };
    function B() {} B.prototype = Object.create(A.prototype); Object.assign(B.prototype, { k() { return 2 } });
    function C() {} Object.setPrototypeOf(C.prototype, B.prototype); const c = new C();
    probe([c.m(), c.k(), c instanceof A, new A() instanceof B, Object.create({ v: 3 }).v])`,
  "enums and namespaces":
    "enum E { A, B = 5, C, D = 'd' + B } namespace N { export const x = E.C } namespace N { export const y = 1 } probe([E.A, E.D, N.x, N.y])",
  decorators:
    "const r = []; const d = (n) => (_, key) => { r.push([n, key]) }; @d(1) @d(2) class A { @d(3) m(@d(4) x) {} } probe(r)",
  "decorators that replace a method": `const twice = (_, key, d) => { const m = d.value; d.value = function () { return m.call(this) * 2 } };
    const listed = (target, key) => { target.keys = [...(target.keys ?? []), key, target.constructor.name] };
    class A { n = 2; @twice m() { return this.n } @listed k() { return 1 } } probe([new A().m(), new A().k(), new A().keys])`,
  "the class of an instance": `class A { static s = 1; constructor() { this.name = this.constructor.name } } class B extends A {}
    probe([new B().name, new B().constructor.s, new B().constructor === B, new B().constructor === A])`,
  symbols: `const a = Symbol("a"), o = { [Symbol.for("c")]: 1, b: 2 };
    probe([a === Symbol("b"), Symbol.for("c") === Symbol.for("c"), a === "a", typeof a, o[Symbol.for("c")], Object.keys(o)])`,
  sorting: `const a = ["b", "a"], b = [{ n: 1 }, { n: 3 }, { n: 2 }], c = [2, 1]; a.sort(); b.sort((x, y) => y.n - x.n);
    probe([a, b, c.toSorted((x, y) => x - y), c])`,
  "loose equality": `const one = "1", no = 0, none = null;
    probe([one == 1, one != 1, no == false, no == "", one == true, none == 0, none == no, one == "1.0", 2 == one, "a" == 0])`,
  setters: `class A { static set s(v) { this.t = v + 1 } set n(v) { if (v < 0) throw new Error("low"); this.m = v * 2 } get n() { return this.m } }
    class B extends A {} const b = new B(), o = { set k(v) { this.j = v + 1 }, get k() { return this.j } }; let low;
    b.n = 2; A.s = 1; o.k = 4; try { b.n = -1 } catch { low = true } probe([b.n, Object.keys(b), A.t, o.k, low])`,
  "a counter that a function keeps": `const kept = [], shared = [], seen = [];
    for (let i = 0; i < 2; i++) kept.push(() => i); for (var j = 0; j < 2; j++) shared.push(() => j);
    for (let k = 0; k < 4; k++) { seen.push((() => k)()); k++ } probe([kept.map((f) => f()), shared.map((f) => f()), seen])`,
  "tagged templates": "const t = (s, ...v) => [s.length, v]; probe([t`a${1}b${2}`, String.raw`a${1}`])",
  functions: `function f(a) { return [this.x, a, arguments.length] } const g = function h(n) { return n ? h(0) : 7 };
    probe([f.call({ x: 1 }, 2, 3), f.apply({ x: 2 }, [1]), f.bind({ x: 3 }, 4)(), g(1)])`,
  "arrays that are changed in place":
    "const a = [1, 2, 3, 4]; const taken = [a.pop(), a.shift(), [].pop()]; a.reverse(); probe([taken, a, a.findLast((x) => x > 1)])",
  generators: "function* g() { yield 1; yield* [2, 3] } probe([...g()])",
  errors: `class E extends Error { constructor() { super("m"); this.status = 4 } }
    const e = new E(); { probe([e.message, e.name, e.status, e.code, e instanceof Error, e instanceof TypeError, new TypeError("t").name]) }`,
  promises: `(async () => probe([await Promise.resolve(1).then((x) => x + 1), await Promise.reject(2).then(() => 0).catch(() => 2).finally(() => 9),
    await Promise.all([1, Promise.resolve(2)]), await new Promise((done) => done(3)), (await Promise.allSettled([Promise.reject(1)]))[0].status]))()`,
  arrays: `const a = [3, 1, 2]; a.unshift(0); probe([a.filter(Boolean), a.find((x) => x < 3), a.some((x) => x > 3), a.every((x) => x < 4), a.indexOf(1), a.at(-1),
    a.reduce((t, x) => t + x, 0), a.concat([4], 5), a.flatMap((x) => [x, x]).length, a.join("-"), a.includes(2), a.slice(1), [...a].sort(), Array.isArray(a)])`,
  objects: `const o = Object.assign({ a: 1 }, { b: 2, get c() { return 3 } }); probe([Object.keys(o), Object.fromEntries(Object.entries(o).map(([k, v]) => [k + k, v])),
    Object.hasOwn(o, "a"), o.hasOwnProperty("z"), "b" in o, Object.freeze(o).c])`,
  strings: `probe(["a/b".split("/"), "Ab".toLowerCase(), "a.js".replace(/\\.js$/, ""), "a-b".replace(/-(\\w)/g, (_, c) => c.toUpperCase()), "ab".length,
    /^a/.test("ab"), encodeURIComponent("a b"), Number("4"), parseInt("7px", 10), String(1), Math.max(1, 2), JSON.parse('{"a":[1]}')])`,
  "maps and sets": `class K {} const m = new Map([["get", 1], [2, "b"]]).set(K, 3), s = new Set([1, 1]); s.add(2);
    probe([m.get("get"), m.get(K), m.has(2), m.has("x"), m.size, [...m.values()], [...s], s.has(2)])`,
  deletion: 'const o = { a: 1, b: 2 }; delete o.a; probe([Object.keys(o), "a" in o, { a: 5, ...o }.a])',
  properties: 'const o = Object.defineProperties({}, { a: { value: 1 } }); Reflect.set(o, "b", 2); probe([o.a, o.b])',
  urls: `const u = new URL("b?x=1", "https://h.test/a/"); u.searchParams.set("y", "2");
    probe([u.href, u.pathname, u.host, \`\${u}\`, new URLSearchParams({ a: "1" }).toString(), u.searchParams.get("z")])`,
};

it.each(Object.entries(PROGRAMS))("%s", async (_, program) => {
  const compilerOptions = { target: ts.ScriptTarget.ES2022, experimentalDecorators: true };
  const expected = await new Promise((probe) => {
    runInNewContext(ts.transpileModule(program, { compilerOptions }).outputText, { probe, URL, URLSearchParams });
  });
  expect(await probed({ "main.ts": `import probe from "probe"; ${program}` })).toEqual([structuredClone(expected)]);
});
