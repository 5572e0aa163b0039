// A function that checks a body against a schema, and cannot go on when it does not fit, relies on every field that
// the schema requires.
import { isOptionalShape, type ReliedField, type TypeShape } from "@suss/behavioral-ir";
import { withStatus } from "../clients/handling.js";
import type { Sent } from "../clients/requests.js";
import { and, type Bdd, meets, not } from "../logic/bdd.js";
import type { Path } from "../logic/path.js";
import { lineAt } from "../project/places.js";
import type { Run } from "../run.js";
import { alternatives } from "../values/choice.js";
import { truthOf } from "../values/truth.js";
import type { Val } from "../values/types.js";
import { descentOf, ITEMS } from "./carriers.js";

const DEEPEST_FIELD = 4;

export interface SchemaCheck {
  readonly on: Bdd;
  readonly fits: Bdd;
  fields(): ReliedField[];
}

export function noteSchemaCheck(run: Run, given: Val, shapeOf: () => TypeShape, fits: Val): void {
  const [value, another] = alternatives(given).filter((each) => each.kind === "unknown" && each.watch);
  if (value?.kind !== "unknown" || another) return;
  const { root, path } = descentOf(value);
  const sent = run.unit?.pending?.find(({ watched }) => watched.body === root);
  if (!sent) return;
  // The check may be in a wrapper that all calls share.
  const { module, at } = sent.owner;
  const place = { file: module.file, line: lineAt(module, at?.start ?? 0) };
  const shape = shapeOf();
  sent.schemaChecks.push({
    on: run.path.bdd,
    fits: truthOf(run, fits).bdd,
    fields: () => requiredBy(shape, path).map((field) => ({ field, ...place })),
  });
}

/** `goesOn` are the paths on which the function ends without an error. */
export function fieldsOfSchemas(sent: Sent, goesOn: readonly Path[]): ReliedField[] {
  const isNeeded = ({ on, fits }: SchemaCheck): boolean =>
    meets(on, withStatus(sent, 200)) && !goesOn.some(({ bdd }) => meets(bdd, and(on, not(fits))));
  return sent.schemaChecks.filter(isNeeded).flatMap((check) => check.fields());
}

function requiredBy(shape: TypeShape, path: readonly string[]): string[][] {
  if (path.length > DEEPEST_FIELD) return [];
  if (shape.type === "array") return requiredBy(shape.items, [...path, ITEMS]);
  if (shape.type !== "record") return [];
  return Object.entries(shape.properties).flatMap(([name, field]) =>
    isOptionalShape(field) || field.type === "unknown" ? [] : [[...path, name], ...requiredBy(field, [...path, name])],
  );
}
