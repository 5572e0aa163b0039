// Helpers for the packs that describe a store.
import type { Interaction } from "@suss/behavioral-ir";
import type { Value } from "@suss/syntax";
import type { PackContext, Sources } from "./context.js";

export interface StoreAccess {
  container: string | null;
  accessPath?: string | null;
  interaction: Omit<Extract<Interaction, { class: "storage-access" }>, "class">;
  sources?: Sources;
  /** Its names may be another table's, so that none of them is a fault. */
  isLoose?: boolean;
}

const ADAPTS = /\b(ALTER TABLE|information_schema\.columns|PRAGMA table_info|SHOW COLUMNS)\b/i;

export function recordAccess(context: PackContext, storageSystem: string | null, access: StoreAccess): void {
  const { container, accessPath = null, interaction, sources } = access.isLoose ? loosened(access) : access;
  const semantics = { name: "storage", storageSystem, scope: "default", container, accessPath } as const;
  context.effect(
    { transport: storageSystem ?? "sql", semantics },
    { class: "storage-access", ...interaction },
    sources,
  );
}

/** Records what one statement does. That may be nothing, as with `BEGIN`. */
export function recordAccesses(
  context: PackContext,
  storageSystem: string | null,
  accesses: readonly StoreAccess[],
): void {
  if (accesses.length === 0) context.noEffect();
  // A migration, and statements beside one that changes a table or looks at its columns, may speak of others that it had.
  const isLoose = /(^|\/)migrat(e|ions)\//.test(context.file) || adaptsSchema(context.readText(context.file) ?? "");
  for (const access of accesses) recordAccess(context, storageSystem, { ...access, isLoose });
}

let last = { text: "", adapts: false };

/** One long file may hold hundreds of statements. */
function adaptsSchema(text: string): boolean {
  if (text !== last.text) last = { text, adapts: ADAPTS.test(text) };
  return last.adapts;
}

function loosened({ interaction, sources: _, ...place }: StoreAccess): StoreAccess {
  const { fields, selector = [], sharedFields = [], possibleFields = [], ...rest } = interaction;
  const names = [...fields, ...selector, ...sharedFields.map(({ name }) => name), ...possibleFields];
  return { ...place, interaction: { ...rest, fields: [], possibleFields: names } };
}

/** Records a call that looks like an access and was not read, so that no field is called unused for lack of it. */
export function recordPossibleAccess(
  context: PackContext,
  storageSystem: string | null,
  container: string | null,
): void {
  recordAccess(context, storageSystem, { container, interaction: { kind: "read", fields: [], possibleFields: ["*"] } });
}

/**
 * The fields that a record, or any record of a list, has on some path. One that is `undefined` is left out.
 * When there may be others, `*` is among them.
 */
export function fieldsOf(context: PackContext, value: Value | undefined): [string, Value][] {
  const fields: [string, Value][] = [];
  if (!value) return fields;
  context.split(value, (one) => {
    if (one.kind === "list") fields.push(...context.possibleItems(one).flatMap((item) => fieldsOf(context, item)));
    for (const [name, field] of (one.kind === "object" && context.entries(one)) || []) {
      if (!context.isNothing(field) || context.primitive(field) === null) fields.push([name, field]);
    }
    const isCollection = one.kind === "list" || one.kind === "object";
    if (isCollection ? context.isOpen(one) : one.kind === "unknown" && context.truth(one) !== false)
      fields.push(["*", context.unknown()]);
    return undefined;
  });
  return fields;
}

export function fieldNames(fields: readonly (readonly [string, Value])[]): string[] {
  return [...new Set(fields.map(([name]) => name))];
}

const MAX_TEXTS = 32;

/** The texts that a value can be, each as known parts and holes. A statement is often put together under conditions. */
export function textsOf(context: PackContext, value: Value): (readonly (string | Value)[])[] {
  const texts: (readonly (string | Value)[])[] = [];
  const expand = (text: Value): undefined => {
    const parts = context.parts(text);
    const choice = parts.find((part): part is Value => typeof part !== "string" && isKnownChoice(context, part));
    if (!choice || texts.length >= MAX_TEXTS) texts.push(parts);
    else context.split(choice, (one) => expand(context.text(parts.map((part) => (part === choice ? one : part)))));
  };
  context.split(value, expand);
  return texts;
}

/** A part that may be anything stays a hole. What it is on its other paths adds nothing, and may be impossible. */
function isKnownChoice(context: PackContext, value: Value): boolean {
  if (value.kind !== "choice") return false;
  const kinds = new Set<Value["kind"]>();
  context.split(value, (one) => void kinds.add(one.kind));
  return !kinds.has("unknown");
}
