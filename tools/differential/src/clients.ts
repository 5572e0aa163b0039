// Generates a route and a client, and checks that each finding about the pair shows when the two are run.
import { checkAll, type Finding } from "@suss/checker";
import fetchPack from "@suss/pack-fetch";
import honoPack from "@suss/pack-hono";
import { readFixture } from "@suss/testing";
import fc from "fast-check";
import { application, type HonoApp } from "./targets/javascript.js";

interface Pair {
  failures: number[];
  sentField: string;
  guards: { test: string; action: string }[];
  readField: string;
  usesThen: boolean;
}

/** What the client did with one response: which guard it took, and the field that it read. */
interface Trace {
  status: number;
  guards: number[];
  field?: unknown;
  didRead: boolean;
}

const failure = fc.constantFrom(400, 404, 409, 503);
const field = fc.constantFrom("id", "name");
const pairs: fc.Arbitrary<Pair> = fc.record({
  failures: fc.uniqueArray(failure, { maxLength: 3 }),
  sentField: field,
  guards: fc.array(
    fc.record({
      test: fc.oneof(
        failure.map((status) => `res.status === ${status}`),
        fc.constantFrom("!res.ok", "res.status >= 500", "res.status !== 200", "[400, 404].includes(res.status)"),
      ),
      action: fc.constantFrom("return null;", 'throw new Error("failed");', ""),
    }),
    { maxLength: 3 },
  ),
  readField: field,
  usesThen: fc.boolean(),
});

export async function tryClients(count: number, seed: number): Promise<{ findings: number; disproved: string[] }> {
  const result = { findings: 0, disproved: [] as string[] };
  for (const pair of fc.sample(pairs, { numRuns: count, seed })) {
    const files = write(pair);
    const { findings } = checkAll(await readFixture({ packs: [honoPack, fetchPack], files }));
    const traces = await run(pair, files);
    for (const finding of findings.filter(({ severity }) => severity !== "info")) {
      result.findings++;
      if (!shows(finding, pair, traces))
        result.disproved.push(`${finding.kind}: ${finding.description}\n${Object.values(files).join("\n")}`);
    }
  }
  return result;
}

function write({ failures, sentField, guards, readField, usesThen }: Pair): Record<string, string> {
  const consume = [
    ...guards.map(({ test, action }, at) => `if (${test}) { took(${at}); ${action} }`),
    `return read((await res.json()).${readField});`,
  ].join("\n");
  return {
    "app.js": `const app = new (require("hono").Hono)();
      app.get("/things/:id", (c) => {
        ${failures.map((status) => `if (c.req.param("id") === "${status}") return c.json({ error: "no" }, ${status});`).join("\n")}
        return c.json({ ${sentField}: 1 });
      });
      module.exports = app;`,
    "client.js": usesThen
      ? `function load(id) { return fetch("/things/" + id).then(async (res) => {\n${consume}\n}); }`
      : `async function load(id) { const res = await fetch("/things/" + id);\n${consume}\n}`,
  };
}

async function run({ failures }: Pair, files: Record<string, string>): Promise<Trace[]> {
  const app = application<HonoApp>(files["app.js"]);
  const traces = [200, ...failures].map((status): Trace => ({ status, guards: [], didRead: false }));
  for (const trace of traces) {
    const given = [
      async (url: string) => app.request(url),
      (at: number) => trace.guards.push(at),
      (field: unknown) => Object.assign(trace, { field, didRead: true }),
    ];
    const load: (id: number) => Promise<unknown> = new Function(
      "fetch",
      "took",
      "read",
      `${files["client.js"]}; return load;`,
    )(...given);
    await load(trace.status).catch(() => undefined);
  }
  return traces;
}

function shows({ kind, description }: Finding, { guards }: Pair, traces: readonly Trace[]): boolean {
  const named = (status: number): boolean => description.includes(String(status));
  switch (kind) {
    case "unhandledProviderCase":
      return traces.some(({ status, guards: taken }) => status !== 200 && named(status) && taken.length === 0);
    case "deadConsumerBranch":
      return [400, 404, 409, 503].some(
        (status) =>
          named(status) &&
          guards.some(({ test }) => test.includes(String(status))) &&
          traces.every((trace) => trace.status !== status),
      );
    case "misreadProviderResponse":
      return traces.some(({ didRead, field }) => didRead && field === undefined);
    default:
      return false;
  }
}
