import { definePack } from "@suss/extractor";
import { readFixture } from "@suss/testing";
import { expect, it } from "vitest";
import joi, { joiShape } from "../src/index.js";

async function shapeOf(schema: string): Promise<unknown> {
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
          shape = joiShape(args[0], context);
          return undefined;
        },
      },
    ],
  });
  const files = {
    "a.ts": `import Joi from "joi"; import other from "other"; import probe from "probe"; probe(${schema})`,
  };
  await readFixture({ packs: [joi, probe], files });
  return shape;
}

const [text, unknown] = [{ type: "text" }, { type: "unknown" }];
const union = (...variants: object[]) => ({ type: "union", variants });
const optional = (shape: object) => union(shape, { type: "undefined" });
const literal = (value: string) => ({ type: "literal", value });

it.each([
  ["Joi.string().email().required()", text],
  ["Joi.string()", optional(text)],
  ["Joi.string().required().optional()", optional(text)],
  ["Joi.required()", unknown],
  ["Joi.string().allow(null).required()", union(text, { type: "null" })],
  ["Joi.string().valid('a').valid('b').required()", union(literal("a"), literal("b"))],
  ["Joi.string().valid('a').insensitive().required()", union(text, literal("a"))],
  ["Joi.array().items(Joi.number().integer()).required()", { type: "array", items: { type: "integer" } }],
  ["Joi.array().items(Joi.string()).single().required()", unknown],
  ["Joi.object().keys({ b: Joi.string().required() }).required()", { type: "record", properties: { b: text } }],
  ["Joi.string().required().when('b', { then: Joi.optional() })", optional(unknown)],
  ["Joi.object({ b: Joi.required() }).fork(['b'], (b) => b.optional())", optional(unknown)],
  ["other.string().required()", optional(unknown)],
])("%s", async (field, shape) => {
  expect(await shapeOf(`Joi.object({ a: ${field} })`)).toEqual({ type: "record", properties: { a: shape } });
});
