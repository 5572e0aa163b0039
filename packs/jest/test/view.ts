import { type BehavioralSummary, boundaryLabel, readMetadata } from "@suss/behavioral-ir";

/** Each test by name: what it calls and requests, what it mocks, and whether it is skipped. */
export function testsOf(summaries: BehavioralSummary[]): Record<string, string[]> {
  const names = new Map(summaries.map(({ identity }) => [identity.id, identity.name]));
  const tests = summaries.filter(({ kind }) => kind === "test");
  return Object.fromEntries(
    tests.map((test) => {
      const { skipped, mocks = [] } = readMetadata(test, "test");
      const effects = test.transitions
        .flatMap(({ effects }) => effects)
        .flatMap((effect) => {
          if (effect.type === "interaction") return boundaryLabel(effect.binding);
          return (effect.type === "invocation" && names.get(effect.summary)) || [];
        });
      const mocked = mocks.map((mock) => `mocks ${Object.values(Object(mock)).join(" ")}`);
      return [test.identity.name, [...(skipped ? ["skipped"] : []), ...effects, ...mocked]];
    }),
  );
}

export const ORDERS = {
  "src/store.ts": "export function save(order) { return order; }\nexport function load(id) { return { id }; }",
  "src/orders.ts": `
    import { save } from "./store";
    export function cancel(order) { if (order.closed) throw new Error("closed"); return save(order); }
    export class Cart { add(item) { return save(item); } }`,
};
