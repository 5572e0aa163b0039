import { definePack } from "@suss/extractor";
import { readFixture } from "@suss/testing";
import { expect, it } from "vitest";
import zod, { schemaShape } from "../src/index.js";

async function shapeOf(schema: string, side: "input" | "output"): Promise<unknown> {
  let shape: unknown;
  const probe = definePack({
    name: "probe",
    language: "typescript",
    modules: ["probe"],
    rows: [
      {
        type: "call",
        on: "probe",
        run: ({ args }, context) => {
          shape = schemaShape(args[0], side, context);
          return undefined;
        },
      },
    ],
  });
  await readFixture({
    packs: [zod, probe],
    files: { "a.ts": `import { z } from "zod"; import probe from "probe"; probe(${schema})` },
  });
  return shape;
}

const text = { type: "text" };
const optional = (shape: object) => ({ type: "union", variants: [shape, { type: "undefined" }] });
const record = (properties: object) => ({ type: "record", properties });

it.each([
  ["z.string().min(1).email()", text, text],
  [
    "z.number().int().array()",
    { type: "array", items: { type: "integer" } },
    { type: "array", items: { type: "integer" } },
  ],
  ["z.enum(['a'])", { type: "literal", value: "a" }, { type: "literal", value: "a" }],
  ["z.string().default('a')", optional(text), text],
  ["z.string().transform(Number)", text, { type: "unknown" }],
  ["z.coerce.number()", { type: "unknown" }, { type: "number" }],
  ["z.lazy(() => z.string())", optional({ type: "unknown" }), { type: "unknown" }],
  [
    "z.object({ a: z.string(), b: z.string() }).omit({ b: true }).partial().extend({ c: z.string() })",
    record({ a: optional(text), c: text }),
    record({ a: optional(text), c: text }),
  ],
])("%s", async (schema, input, output) => {
  expect([await shapeOf(schema, "input"), await shapeOf(schema, "output")]).toEqual([input, output]);
});

const USER = "z.object({ id: z.string(), name: z.string().optional() })";

it.each([
  [`z.object({ owner: ${USER}.shape.id })`, { owner: text }],
  [`z.object({ ...${USER}.strict().shape, role: z.string() })`, { id: text, name: optional(text), role: text }],
  [`z.object(${USER}.omit({ id: true }).extend({ role: z.string() }).shape)`, { name: optional(text), role: text }],
  [`z.object(${USER}.pick({ id: true }).merge(z.object({ role: z.string() })).shape)`, { id: text, role: text }],
])("reads the fields that %s takes from another schema", async (schema, properties) => {
  expect(await shapeOf(schema, "input")).toEqual(record(properties));
});

it("requires no field that is taken from a partial schema", async () => {
  expect(await shapeOf(`z.object({ ...${USER}.partial().shape })`, "input")).toMatchObject({ properties: {} });
});
