import { byPlace, fileOf, sideAt } from "../deployed/sites.js";
import { type Finding, finding, sideOf } from "../finding.js";
import { remembered } from "../remembering.js";
import { isThrowaway } from "../scripts.js";
import { type Access, columnOf, type Field, findField, findTables, type Table } from "./tables.js";

/** An access, and the table that it reaches. */
export interface Use {
  table: Table;
  site: Access;
}

const VERBS = { read: "reads", write: "writes", selector: "filters or sorts by" } as const;

/** A quick test that neither `unknownFields` nor `selectorMismatches` has anything to say of it. */
export function isPlainlyRight({ table, site: { interaction } }: Use): boolean {
  const { physical, sharedFields, fields, selector = [] } = interaction;
  if (physical || sharedFields || (table.contract.identifies && selector.length > 0)) return false;
  return [...fields, ...selector].every((name) => name === "*" || table.byName.has(name));
}

export function unknownFields(uses: readonly Use[], tables: readonly Table[]): Finding[] {
  const unknown = uses.flatMap(({ table, site }) => {
    const lacks = (owner: Table | undefined, name: string): boolean =>
      owner?.contract.fieldSet === "exhaustive" && name !== "*" && !findField(owner, name, site);
    const { kind, fields, selector = [], sharedFields = [] } = site.interaction;
    if (isNamesake({ table, site })) return [];
    const nowhere = sharedFields.filter(({ name, others }) =>
      others.every((other) => lacks(findTables(tables, other, site)[0], name)),
    );
    return [
      ...fields.map((name) => ({ name, aspect: kind, others: [] })),
      ...selector.map((name) => ({ name, aspect: "selector" as const, others: [] })),
      ...nowhere.map(({ name, others }) => ({ name, aspect: kind, others })),
    ]
      .filter(({ name }) => lacks(table, name))
      .map((field) => ({ ...field, table, site }));
  });
  const subject = ({ name, table, others }: (typeof unknown)[number]): string =>
    others.length > 0 ? name : `${table.name} ${name}`;
  return byPlace(unknown, subject).map(([{ name, aspect, others, table, site }]) => {
    const owner = site.interaction.physical ? table.physicalName : table.name;
    const verdict =
      others.length > 0 ? `none of ${[owner, ...others].join(", ")} declares` : `${owner} does not declare`;
    return finding("boundaryFieldUnknown", {
      boundary: table.binding,
      provider: sideOf(table.summary, [], name),
      consumer: sideAt(site, name),
      aspect,
      ...(isThrowaway(fileOf(site)) && { severity: "info" }),
      description: `A query ${VERBS[aspect]} "${name}", which ${verdict}${hint(table, name, site)}`,
    });
  });
}

/**
 * SQL text that names few of the declared columns is about another table, such as `auth.users`, or about one whose model
 * is only a stub to hang queries on.
 */
function isNamesake({ table, site }: Use): boolean {
  const { physical, schema, fields, selector = [] } = site.interaction;
  if (!physical) return false;
  const names = [...new Set([...fields, ...selector])].filter((name) => name !== "*");
  const unknown = names.filter((name) => !findField(table, name, site)).length;
  return schema ? unknown * 3 > names.length : unknown > 3 && unknown > table.fields.length;
}

function hint(table: Table, name: string, { interaction }: Access): string {
  const plain = (text: string): string => text.replaceAll("_", "").toLowerCase();
  const near = table.fields.find(
    (field) => !field.derived && [field.name, columnOf(field)].some((one) => plain(one) === plain(name)),
  );
  return near ? `. It has "${interaction.physical ? columnOf(near) : near.name}"` : "";
}

export function selectorMismatches(uses: readonly Use[]): Finding[] {
  const outside = uses.flatMap(({ table, site }) => {
    const keys = table.contract.identifies?.fields ?? [];
    const names = keys.length > 0 ? (site.interaction.selector ?? []) : [];
    return names.filter((name) => name !== "*" && !keys.includes(name)).map((name) => ({ name, keys, table, site }));
  });
  return byPlace(outside, ({ name, table }) => `${table.name} ${name}`).map(([{ name, keys, table, site }]) => {
    const { accessPath } = table.semantics;
    const owner = accessPath ? `the index ${accessPath} of ${table.name}` : table.name;
    return finding("boundarySelectorMismatch", {
      boundary: table.binding,
      provider: sideOf(table.summary, [], name),
      consumer: sideAt(site, name),
      aspect: "selector",
      description: `A query selects by "${name}", but the key of ${owner} is ${keys.join(", ")}`,
    });
  });
}

/** Most tables have these, filled for them, for whoever looks at the database. */
const TIME_STAMP = /^(created|inserted|updated|modified)_?(at|on)$/i;

/** `strays` are the accesses whose table is not known, any of which may be this one. */
export function unusedFields(table: Table, uses: readonly Use[], strays: readonly Access[]): Finding[] {
  if (table.contract.fieldSet !== "exhaustive" || table.semantics.accessPath) return [];
  const [read, written] = [new Set<string>(), new Set<string>()];
  for (const { table: owner, site } of uses.concat(strays.map((stray) => ({ table, site: stray })))) {
    const columns = columnsOf(site, owner);
    for (const column of columns.read) read.add(column);
    for (const column of columns.written) written.add(column);
    if (read.has("*")) return [];
  }
  // A table that is only written, such as a log, is there for someone else to read.
  const isForOthers = strays.length === 0 && onlyWrite(uses);
  // The database itself uses a key, in its constraints and in every join of a relation.
  const foreignKeys = table.fields.flatMap((field) => (field.relation && field.relationKey) || []);
  return table.fields
    .filter((field) => !field.derived && !field.primary && !field.foreign && !foreignKeys.includes(field.name))
    .flatMap((field) => {
      const column = columnOf(field).toLowerCase();
      if (read.has(column) || (written.has("*") && !written.has(column))) return [];
      const found = unused(table, field, written.has(column));
      const isStamp = field.hasDefault && TIME_STAMP.test(field.name) && !written.has(column);
      return isForOthers || isStamp ? { ...found, severity: "info" as const } : found;
    });
}

/** What a write gives back of its own row is no query of the table. */
function onlyWrite(uses: readonly Use[]): boolean {
  const callOf = ({ site }: Use): string => `${fileOf(site)} ${site.effect.groupId}`;
  const isWrite = ({ site }: Use): boolean => site.interaction.kind === "write";
  const writes = new Set(uses.filter((use) => isWrite(use) && use.site.effect.groupId).map(callOf));
  return uses.every((use) => isWrite(use) || writes.has(callOf(use)));
}

const columnsOf = remembered((site: Access, owner: Table): { read: string[]; written: string[] } => {
  const { kind, fields, selector = [], possibleFields = [], sharedFields = [] } = site.interaction;
  const columns = (name: string): string[] => {
    const field = findField(owner, name, site);
    const parts = field?.derived ? (field.relationKey ?? []).filter((part) => part !== name) : [];
    return [(field ? columnOf(field) : name).toLowerCase(), ...parts.flatMap(columns)];
  };
  const mentioned = [...selector, ...possibleFields, ...sharedFields.map(({ name }) => name)];
  return {
    read: [...(kind === "read" ? fields : []), ...mentioned].flatMap(columns),
    written: kind === "read" ? [] : fields.flatMap(columns),
  };
});

function unused(table: Table, { name }: Field, isWritten: boolean): Finding {
  const side = sideOf(table.summary, [], name);
  return finding("boundaryFieldUnused", {
    boundary: table.binding,
    provider: side,
    consumer: side,
    ...(isWritten && { aspect: "read" }),
    description: `${table.name} declares "${name}", ${isWritten ? "and code writes it, but no query reads it" : "but no query reads or writes it"}`,
  });
}
