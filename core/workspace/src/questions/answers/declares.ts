import { describeValue, inlineDefinitions, isOptionalShape, readMetadata, type TypeShape } from "@suss/behavioral-ir";
import { describeShape } from "@suss/checker";
import { counted } from "@suss/documents";
import { distinct, groupBy, uniqueBy } from "../../collections.js";
import type { Item, Reply } from "../answer.js";
import type { Subject } from "../subjects.js";
import { byPlace, naming, placeOf, servedBy, type Unit, variablesOf } from "../units.js";

export interface Declaration {
  what: "field" | "status" | "variable" | "parameter";
  name: string;
  detail?: string;
}

export function declares({ label, boundaries }: Subject): Reply {
  const providers = distinct(boundaries.flatMap((boundary) => boundary.providers));
  const isAsked = ({ what, name }: Declaration): boolean =>
    what !== "variable" || !label.startsWith("runtime-config ") || label.endsWith(` ${name}`);
  const items = providers.flatMap((unit) =>
    declarationsOf(unit)
      .filter(isAsked)
      .map((each): Item => ({ ...each, from: unit.location.file })),
  );
  const amounts = [...groupBy(items, ({ what = "" }) => what)].map(([what, { length }]) =>
    counted(length, what).replace("statuss", "statuses"),
  );
  const isPartial = providers.some((unit) => readMetadata(unit, "storageContract").fieldSet === "partial");
  return {
    headline: `${label} declares ${amounts.join(", ") || "nothing that suss read"}.`,
    items,
    needs:
      providers.length > 0 ? [] : [`A schema, contract or handler for ${label}. The run has only code that uses it.`],
    caveats: isPartial ? ["The declaration lists only some fields. An item may have others."] : [],
  };
}

export function declarationsOf(unit: Unit): Declaration[] {
  const spell = (shape: TypeShape): string => describeShape(inlineDefinitions(shape, unit.definitions ?? {}));
  const { fields = [] } = readMetadata(unit, "storageContract");
  const { declaredContract, accepts = {} } = readMetadata(unit, "http");
  const field = readMetadata(unit, "graphql").declaredContract;
  const responses = [
    ...(declaredContract?.responses ?? []).map(({ statusCode, body }) => ({ name: String(statusCode), body })),
    ...unit.transitions.flatMap((transition) => {
      const { output } = transition;
      if (output.type !== "response") return [];
      const range = readMetadata(transition, "http").statusRange?.spec;
      return { name: range ?? (output.statusCode ? describeValue(output.statusCode) : "default"), body: output.body };
    }),
  ];
  const found: Declaration[] = [
    ...fields.map(({ name, type, primary, nullable, unique, column, relation }) => {
      const traits = [relation ? `relation to ${relation}` : type, primary && "primary key", unique && "unique"];
      const all = [...traits, nullable && "nullable", column && column !== name && `column ${column}`];
      return declaration("field", name, all.filter(Boolean).join(", "));
    }),
    ...variablesOf(unit).map((name) => declaration("variable", name, `set for ${unit.identity.name}`)),
    ...(["query", "body"] as const).flatMap((part) =>
      propertiesOf(accepts[part]).map(([name, shape]) =>
        declaration("parameter", `${part}.${name}`, isOptionalShape(shape) ? "optional" : "required"),
      ),
    ),
    ...(field?.args ?? []).map(({ name, type }) => declaration("parameter", name, spell(type))),
    ...propertiesOf(field && inlineDefinitions(field.returnType, unit.definitions ?? {})).map(([name, shape]) =>
      declaration("field", name, spell(shape)),
    ),
    ...responses
      .sort((a, b) => Number.parseInt(a.name, 10) - Number.parseInt(b.name, 10))
      .map(({ name, body }) => declaration("status", name, body ? spell(body) : undefined)),
  ];
  return uniqueBy(found, (each) => JSON.stringify(each));
}

export function provides({ label, units, boundaries }: Subject): Reply {
  const providers = distinct([...units, ...boundaries.flatMap((boundary) => boundary.providers)]);
  const items = providers
    .flatMap((unit) => {
      const [boundary, { provides: _, ...named }] = [servedBy(unit), naming(unit)];
      return boundary ? { boundary, ...named, ...placeOf(unit) } : [];
    })
    .sort((a, b) => Number(a.boundary > b.boundary) - Number(a.boundary < b.boundary) || byPlace(a, b));
  const count = distinct(items.map(({ boundary }) => boundary)).length;
  return { headline: `${label} provides ${count ? counted(count, "boundary") : "no boundary"}.`, items };
}

function declaration(what: Declaration["what"], name: string, detail?: string): Declaration {
  return { what, name, ...(detail && { detail }) };
}

function propertiesOf(shape: TypeShape | undefined): [string, TypeShape][] {
  return shape?.type === "record" ? Object.entries(shape.properties) : [];
}
