import fc from "fast-check";
import { expect, it } from "vitest";
import { and, type Bdd, FALSE, fresh, implies, meets, not, or, resetWork } from "../src/logic/bdd.js";

// A formula over five variables is also a table of 32 truth values, held in the bits of a number.
const TABLES = [0xaaaaaaaa, 0xcccccccc, 0xf0f0f0f0, 0xff00ff00, 0xffff0000];

it("agrees with truth tables, and gives equal formulas one diagram", () => {
  const steps = fc.array(fc.tuple(fc.constantFrom("and", "or", "not"), fc.nat(), fc.nat()), {
    maxLength: 40,
    size: "max",
  });
  fc.assert(
    fc.property(steps, (operations) => {
      resetWork();
      const made = TABLES.map((table): [Bdd, number] => [fresh(), table | 0]);
      for (const [operation, left, right] of operations) {
        const [a, x] = made[left % made.length] as [Bdd, number];
        const [b, y] = made[right % made.length] as [Bdd, number];
        expect([meets(a, b), implies(a, b)]).toEqual([(x & y) !== 0, (x & ~y) === 0]);
        const next: [Bdd, number] =
          operation === "and" ? [and(a, b), x & y] : operation === "or" ? [or(a, b), x | y] : [not(a), ~x];
        expect(made.every(([bdd, table]) => (bdd === next[0]) === (table === next[1]))).toBe(true);
        expect(next[0] === FALSE).toBe(next[1] === 0);
        made.push(next);
      }
    }),
    { seed: 1, numRuns: 60 },
  );
});
