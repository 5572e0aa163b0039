import {
  type BehavioralSummary,
  type BoundaryBinding,
  type Metadata,
  readMetadata,
  type SemanticsOf,
} from "@suss/behavioral-ir";
import { fixedText, hasHole, namesMeet } from "../deployed/names.js";
import { fileOf, type Site, semanticsOf } from "../deployed/sites.js";
import { remembered } from "../remembering.js";

type Contract = NonNullable<Metadata["storageContract"]>;
export type Field = NonNullable<Contract["fields"]>[number];
export type Access = Site<"storage-access">;

/** A declared table, index, bucket or other container. */
export interface Table {
  summary: BehavioralSummary;
  binding: BoundaryBinding;
  semantics: SemanticsOf<"storage">;
  name: string;
  /** What the store itself calls it. */
  physicalName: string;
  contract: Contract;
  fields: Field[];
  byName: ReadonlyMap<string, Field>;
}

export function tablesOf(summaries: readonly BehavioralSummary[]): Table[] {
  const tables = summaries.filter((summary) => semanticsOf(summary, "storage")).flatMap((summary) => tableOf(summary));
  return tables[0] ? sameList(tables[0], ...tables.slice(1)) : tables;
}

/** The list that the last check had, while it has the same tables. What was found in it then still holds. */
const sameList = remembered((...tables: [Table, ...Table[]]): Table[] => tables);

const tableOf = remembered((summary: BehavioralSummary): Table | [] => {
  const [binding, semantics] = [summary.identity.boundaryBinding, semanticsOf(summary, "storage")];
  if (!binding || !semantics?.container) return [];
  const contract = readMetadata(summary, "storageContract");
  const name = semantics.container;
  return {
    summary,
    binding,
    semantics,
    name,
    physicalName: contract.physicalTable ?? name,
    contract,
    fields: contract.fields ?? [],
    byName: new Map(contract.fields?.toReversed().map((field) => [field.name, field])),
  };
});

const indexes = new WeakMap<readonly Table[], Map<string, Table[]>>();

/** The tables that have this name in any case, in the code or in the store. */
function calledSo(tables: readonly Table[], name: string): Table[] {
  const index = indexes.get(tables) ?? new Map<string, Table[]>();
  const lower = name.toLowerCase();
  const found =
    index.get(lower) ??
    tables.filter((table) => [table.name, table.physicalName].some((one) => one.toLowerCase() === lower));
  indexes.set(tables, index.set(lower, found));
  return found;
}

export const columnOf = (field: Field): string => field.column ?? field.name;

export function sameSystem(a: SemanticsOf<"storage">, b: SemanticsOf<"storage">): boolean {
  return a.scope === b.scope && (!a.storageSystem || !b.storageSystem || a.storageSystem === b.storageSystem);
}

/** The tables that an access to `name` could mean. More than one is a tie. */
export function findTables(tables: readonly Table[], name: string, access: Access): Table[] {
  const { semantics, recognition } = access.effect.binding;
  if (semantics.name !== "storage") return [];
  const isPossible = (table: Table): boolean =>
    sameSystem(table.semantics, semantics) && table.semantics.accessPath === semantics.accessPath;
  const namesOf = (table: Table): string[] =>
    access.interaction.physical ? [table.physicalName] : [table.name, table.physicalName];
  // A query through one tool's models says nothing about the models of another.
  const isOtherModel = ({ binding, contract }: Table): boolean =>
    !access.interaction.physical &&
    binding.recognition !== recognition &&
    contract.fieldSet === "exhaustive" &&
    !contract.dump;
  const lower = name.toLowerCase();
  const named = calledSo(tables, name).filter(
    (table) => isPossible(table) && !isOtherModel(table) && namesOf(table).some((one) => one.toLowerCase() === lower),
  );
  if (named.length > 0 && !hasHole(name)) {
    // Two services may each have a table of this name, so the declaration beside the code wins.
    return best(named, [
      (table) => Number(table.binding.recognition === recognition),
      (table) => sharedFolders(table.summary.location.file, fileOf(access)),
      (table) => Number(namesOf(table).includes(name)),
      (table) => Number(table.contract.dump === true),
      // Of two that are equally near, one may be an old copy that a tool wrote.
      (table) => {
        const { fields, selector = [], relationPath = [] } = access.interaction;
        const reached = followRelations(tables, table, relationPath);
        return reached ? [...fields, ...selector].filter((each) => reached.byName.has(each)).length : -1;
      },
      (table) => table.fields.length,
    ]).slice(0, 1);
  }
  return best(
    tables.filter((table) => isPossible(table) && !isOtherModel(table) && namesMeet(table.physicalName, name)),
    [
      (table) => Number(table.semantics.storageSystem !== null),
      (table) => fixedText(table.physicalName).length,
      (table) => sharedFolders(table.summary.location.file, fileOf(access)),
    ],
  );
}

/** The table at the end of a path of relations. Undefined when a step is no relation, such as a key of a JSON column. */
export function followRelations(tables: readonly Table[], start: Table, path: readonly string[]): Table | undefined {
  const [step, ...rest] = path;
  if (step === undefined) return start;
  const target = start.byName.get(step)?.relation;
  if (!target) return undefined;
  const [next] = best(
    calledSo(tables, target).filter(
      (table) =>
        table.binding.recognition === start.binding.recognition &&
        [table.name, table.physicalName].some((name) => name === target),
    ),
    [
      (table) => Number(table.summary.location.file === start.summary.location.file),
      (table) => sharedFolders(table.summary.location.file, start.summary.location.file),
    ],
  );
  return next && followRelations(tables, next, rest);
}

/** A model's names are exact. In SQL only PostgreSQL minds their case. */
export function findField(table: Table, name: string, { interaction, effect }: Access): Field | undefined {
  if (!interaction.physical)
    return (
      table.byName.get(name) ??
      table.fields.find((field) => field.column === name && !isOwnModel(table, effect.binding))
    );
  const { semantics } = effect.binding;
  const isExact = semantics.name === "storage" && semantics.storageSystem === "postgresql";
  const spell = (text: string): string => (isExact ? text : text.toLowerCase());
  const isUnmodelled = table.contract.unmodelled?.some((column) => spell(column) === spell(name));
  return (
    table.fields.find((field) => !field.derived && spell(columnOf(field)) === spell(name)) ??
    (isUnmodelled ? { name } : undefined)
  );
}

const isOwnModel = (table: Table, binding: BoundaryBinding): boolean =>
  table.binding.recognition === binding.recognition;

function best(tables: Table[], scores: ((table: Table) => number)[]): Table[] {
  return scores.reduce((left, score) => {
    if (left.length <= 1) return left;
    const top = Math.max(...left.map(score));
    return left.filter((table) => score(table) === top);
  }, tables);
}

function sharedFolders(declaration: string, file: string): number {
  const folders = file.split("/");
  const parts = declaration.replace(/^[\w-]+:/, "").split("/");
  const differs = parts.findIndex((part, index) => part !== folders[index]);
  return differs < 0 ? parts.length : differs;
}
