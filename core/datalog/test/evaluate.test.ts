import { type Atom, atom, evaluate, not, type Rule, rule, type Term, type Tuple, variable } from "@suss/datalog";
import fc from "fast-check";
import { describe, expect, it } from "vitest";

const [x, y, z] = [variable("x"), variable("y"), variable("z")];
const reachability = [
  rule("entry", atom("reached", x), atom("entry", x)),
  rule("call", atom("reached", y), atom("reached", x), atom("calls", x, y)),
];

describe("evaluate", () => {
  it("negates a relation only once it is complete", () => {
    const dead = rule("dead", atom("dead", x), not(atom("reached", x)), atom("calls", x, y));
    const calls = ["ab", "bc", "ca", "da"].map((pair) => [...pair]);
    const result = evaluate([dead, ...reachability], { entry: [["a"]], calls });
    expect(result.tuples("reached")).toEqual([["a"], ["b"], ["c"]]);
    expect(result.tuples("dead")).toEqual([["d"]]);
  });

  it("counts what each rule derives on a long chain", () => {
    const calls = Array.from({ length: 20_000 }, (_, n) => [n, n + 1]);
    const { profile } = evaluate(reachability, { entry: [[0]], calls });
    expect(profile).toMatchObject([
      { rule: "entry", runs: 1, derived: 1 },
      { rule: "call", derived: 20_000 },
    ]);
  });

  it.each([
    [[rule("r", atom("p", x, y), atom("q", x))], 'Rule "r" is unsafe: no positive atom binds y, which p uses.'],
    [[rule("r", atom("p", x), atom("q", x), not(atom("s", z)))], "binds z, which s uses"],
    [[rule("r", atom("p", x), atom("q", x), atom("q", x, y))], "gives q 2 terms; elsewhere it has 1"],
    [[rule("r", atom("p", x), atom("q", x, y))], "one of its facts is [1]"],
    [
      [rule("r", atom("p", x), atom("q", x), not(atom("s", x))), rule("t", atom("s", x), atom("p", x))],
      'Rule "r" cannot be stratified: it derives p by negating s',
    ],
  ])("rejects bad rules %#", (rules, message) => {
    expect(() => evaluate(rules, { q: [[1]] })).toThrow(message);
  });

  it("agrees with a naive evaluator on random programs", () => {
    fc.assert(
      fc.property(fc.array(anyRule, { maxLength: 8 }), anyFacts, (rules, facts) => {
        const result = evaluate(rules, facts);
        const derived = LAYERS.flat().flatMap((name) => result.tuples(name).map((tuple) => keyOf(name, tuple)));
        expect(derived.sort()).toEqual([...naive(rules, facts)].sort());
      }),
      { seed: 1, numRuns: 300 },
    );
  });
});

/** A rule may negate only relations of an earlier layer, so every generated program is stratified. */
const LAYERS = [
  ["a", "b"],
  ["c", "d"],
  ["e", "f"],
];
const CONSTANTS = [0, 1, "1"];
const anyTuples = fc.array(fc.tuple(fc.constantFrom(...CONSTANTS), fc.constantFrom(...CONSTANTS)), { maxLength: 6 });
const anyFacts = fc.record({ a: anyTuples, b: anyTuples, c: anyTuples });

function anyAtom(relations: string[], terms: Term[]): fc.Arbitrary<Atom> {
  const term = fc.constantFrom(...terms);
  return fc.tuple(fc.constantFrom(...relations), term, term).map((parts) => atom(...parts));
}

const anyRule = fc.constantFrom(1, 2).chain((layer) =>
  fc
    .array(anyAtom(LAYERS.slice(0, layer + 1).flat(), [x, y, z, x, y, z, 1]), { minLength: 1, maxLength: 3 })
    .chain((body) => {
      const bound = [...body.flatMap(({ terms }) => terms), 0];
      const negations = fc.array(anyAtom(LAYERS.slice(0, layer).flat(), bound).map(not), { maxLength: 1 });
      return fc
        .tuple(anyAtom(LAYERS[layer] ?? [], bound), negations)
        .map(([head, negated]) => rule("random", head, ...negated, ...body));
    }),
);

function keyOf(relation: string, tuple: readonly unknown[]): string {
  return JSON.stringify([relation, ...tuple]);
}

/** Tries every assignment of constants to variables until nothing changes. */
function naive(rules: Rule[], facts: Record<string, Tuple[]>): Set<string> {
  const known = new Set(Object.entries(facts).flatMap(([name, tuples]) => tuples.map((tuple) => keyOf(name, tuple))));
  const assignments: Record<string, unknown>[] = CONSTANTS.flatMap((x) =>
    CONSTANTS.flatMap((y) => CONSTANTS.map((z) => ({ x, y, z }))),
  );
  for (const layer of LAYERS) {
    for (let size = -1; size !== known.size; ) {
      size = known.size;
      for (const { head, body } of rules.filter(({ head }) => layer.includes(head.relation))) {
        for (const values of assignments) {
          const ground = ({ relation, terms }: Atom): string =>
            keyOf(
              relation,
              terms.map((term) => (typeof term === "object" ? values[term.variable] : term)),
            );
          if (body.every((literal) => known.has(ground(literal)) !== Boolean(literal.negated))) known.add(ground(head));
        }
      }
    }
  }
  return known;
}
