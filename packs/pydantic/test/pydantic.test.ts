import type { TypeShape } from "@suss/behavioral-ir";
import { definePack } from "@suss/extractor";
import { readFixture } from "@suss/testing";
import { expect, test } from "vitest";
import pydantic, { typeShape } from "../src/index.js";

/** The shapes of the class `Model`. */
async function shapes(code: string): Promise<{ input?: TypeShape; output?: TypeShape }> {
  const found = {};
  const probe = definePack({
    name: "probe",
    language: "python",
    rows: [],
    entries: [
      {
        files: /models\.py$/,
        run(file, context) {
          const model = context.get(context.module(file), "Model");
          Object.assign(found, {
            input: typeShape(model, "input", context),
            output: typeShape(model, "output", context),
          });
        },
      },
    ],
  });
  const head = "from pydantic import BaseModel, ConfigDict, EmailStr, Field, computed_field, model_validator\n";
  await readFixture({ packs: [probe, pydantic], files: { "models.py": head + code } });
  return found;
}

const text = { type: "text" };
const optional = (...variants: unknown[]) => ({ type: "union", variants: [...variants, { type: "undefined" }] });

test("a field is required unless it has a default", async () => {
  const { input } = await shapes(`
class Base(BaseModel):
    email: EmailStr
    _secret: str
class Model(Base):
    name: str = Field(..., max_length=9)
    tags: list[str] = Field(default_factory=list)
    parent: "Model | None" = None
`);
  expect(input).toEqual({
    type: "record",
    properties: {
      email: text,
      name: text,
      tags: optional({ type: "array", items: text }),
      parent: optional({ type: "ref", name: "Model" }, { type: "null" }),
    },
  });
});

test("aliases, excluded and computed fields change what is sent", async () => {
  const { input, output } = await shapes(`
from pydantic.alias_generators import to_camel
class Base(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, populate_by_name=True)
class Model(Base):
    model_config = ConfigDict(frozen=True)
    first_name: str
    kind: str = Field(serialization_alias="type")
    password: str = Field(exclude=True)
    @computed_field
    @property
    def full_name(self) -> str: return self.first_name
`);
  expect(output).toEqual({ type: "record", properties: { firstName: text, type: text, fullName: text } });
  expect(input).toEqual({ type: "record", properties: { firstName: optional(text), kind: text, password: text } });
});

test("a validator that runs first may accept anything", async () => {
  const { input, output } = await shapes(`
class Model(BaseModel):
    name: str
    @model_validator(mode="before")
    @classmethod
    def fill(cls, data): return {"name": "none", **data}
`);
  expect([input, output]).toEqual([{ type: "unknown" }, { type: "record", properties: { name: text } }]);
});

test.each([
  ["b = 1", true],
  ["class Config:\n        extra = pydantic.Extra.allow", true],
  ["b: int = 1", false],
])("a model with %s may have other fields: %s", async (line, isOpen) => {
  const { output } = await shapes(`import pydantic\nclass Model(BaseModel):\n    a: int\n    ${line}`);
  expect("spreads" in output).toBe(isOpen);
});

test("a computed field goes by its alias", async () => {
  const code = 'class Model(BaseModel):\n    a: int\n    @computed_field(alias="b")\n    def c(self) -> int: return 1';
  expect(Object.keys((await shapes(code)).output.properties)).toEqual(["a", "b"]);
});

test("an enum that takes missing values refuses none", async () => {
  const { input } = await shapes(`import enum
class Kind(str, enum.Enum):
    a = "a"
    @classmethod
    def _missing_(cls, value): return cls.a
class Model(BaseModel):
    kind: Kind`);
  expect(input.properties.kind).toEqual({ type: "unknown" });
});
