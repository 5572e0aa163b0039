import { type BehavioralSummary, readMetadata } from "@suss/behavioral-ir";
import { parseGraphql, Schema } from "@suss/graphql";
import { groupBy, uniqueBy } from "../collections.js";

/** Every schema and resolver of a run as one server, the way split files and subgraphs are served. */
export interface Server {
  schemaHolders: BehavioralSummary[];
  /** Whether a field that the schema lacks is known not to exist. */
  isWhole: boolean;
  schema(): Schema;
  /** The code that resolves a field, else its declaration. */
  providersOf(typeName: string, fieldName: string): BehavioralSummary[];
  rootResolvers(): BehavioralSummary[];
}

export function serverOf(summaries: readonly BehavioralSummary[]): Server {
  const units = summaries.flatMap((summary) => {
    const semantics = summary.identity.boundaryBinding?.semantics;
    return semantics?.name === "graphql-resolver"
      ? [{ summary, ...semantics, ...readMetadata(summary, "graphql") }]
      : [];
  });
  const holders = units.filter(({ schemaSdl }) => schemaSdl !== undefined);
  const isDeclared = ({ summary }: (typeof units)[number]): boolean => summary.confidence.source === "declared";
  const byField = groupBy(units, ({ typeName, fieldName }) => `${typeName}.${fieldName}`);
  let merged: Schema | undefined;
  const schema = (): Schema =>
    (merged ??= new Schema([...new Set(holders.map(({ schemaSdl = "" }) => schemaSdl))].map(parseGraphql)));

  const providersOf = (typeName: string, fieldName: string): BehavioralSummary[] => {
    const named = byField.get(`${typeName}.${fieldName}`) ?? [];
    // A resolver is read once for each project that imports it.
    const code = uniqueBy(
      named.filter((unit) => !isDeclared(unit)),
      ({ summary: { location } }) => `${location.file}:${location.range.start}`,
    );
    const declaring = named.length > 0 || !schema().field(typeName, fieldName) ? named : holders;
    return (code.length > 0 ? code : declaring.slice(0, 1)).map(({ summary }) => summary);
  };
  return {
    schemaHolders: holders.map(({ summary }) => summary),
    // The part that the code loads at run time is taken to be the schema files that were read.
    isWhole: holders.length > 0 && (holders.some(isDeclared) || !holders.some(({ schemaPartial }) => schemaPartial)),
    schema,
    providersOf,
    rootResolvers() {
      const roots = ["query", "mutation", "subscription"].map((type) => schema().rootOf(type));
      return [...byField.values()].flatMap(([{ typeName, fieldName }]) =>
        typeName !== null && roots.includes(typeName) ? providersOf(typeName, fieldName) : [],
      );
    },
  };
}
