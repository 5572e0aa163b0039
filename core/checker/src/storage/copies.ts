// One table is sometimes declared twice, such as by a dump and by the models of a second service.

import type { FindingKind, Severity } from "../catalog.js";
import { groupBy } from "../collections.js";
import { type Finding, finding, sideOf } from "../finding.js";
import { columnOf, type Field, sameSystem, type Table } from "./tables.js";

const TYPE_FAMILIES: [string, RegExp][] = [
  ["number", /^((tiny|small|medium|big)?(int|integer|serial)[248]?|float|double.*|real|decimal|numeric)$/],
  ["text", /^(string|text|(var)?char|character varying|citext)$/],
  ["boolean", /^bool(ean)?$/],
  ["time", /^(date|datetime|timestamp(tz)?)$/],
  ["json", /^jsonb?$/],
];

export function compareCopies(tables: readonly Table[]): { findings: Finding[]; of(table: Table): Table[] } {
  const listed = tables.filter(
    ({ contract, semantics }) => contract.fieldSet === "exhaustive" && !semantics.accessPath,
  );
  const byName = groupBy(listed, ({ physicalName }) => physicalName);
  const of = (table: Table): Table[] => (byName.get(table.physicalName) ?? []).filter((other) => isCopy(table, other));
  const findings = [...byName.values()].flatMap((group) => {
    const source = group.find(({ contract }) => contract.dump) ?? group[0];
    return of(source).flatMap((copy) => differences(source, copy));
  });
  return { findings, of };
}

/** The same table in other schemas of its folder. Each query goes to one of them, and may be meant for all. */
export function twinsOf(table: Table, tables: readonly Table[]): Table[] {
  const folderOf = ({ summary }: Table): string => summary.location.file.replace(/[^/]*$/, "");
  return tables.filter(
    (other) => other.physicalName === table.physicalName && other !== table && folderOf(other) === folderOf(table),
  );
}

/** Services with a database each often share a table's name, but then seldom their tool and most of the columns. */
function isCopy(a: Table, b: Table): boolean {
  if (a.binding.recognition === b.binding.recognition || !sameSystem(a.semantics, b.semantics)) return false;
  const [left, right] = [columnsOf(a), columnsOf(b)];
  return [...left.keys()].filter((name) => right.has(name)).length * 2 > Math.min(left.size, right.size);
}

function differences(source: Table, copy: Table): Finding[] {
  const [declared, copied] = [columnsOf(source), columnsOf(copy)];
  const [here, there] = [source.summary.location.file, copy.summary.location.file];
  const isDump = source.contract.dump === true;
  return [...new Set([...declared.keys(), ...copied.keys()])].flatMap((name) => {
    const report = (kind: FindingKind, severity: Severity, problem: string): Finding =>
      finding(kind, {
        severity,
        boundary: source.binding,
        provider: sideOf(source.summary, [], name),
        consumer: sideOf(copy.summary, [], name),
        description: `"${name}" of ${source.physicalName} ${problem}`,
      });
    const [a, b] = [declared.get(name), copied.get(name)];
    const missing = isDump ? "error" : "warning";
    if (!a) return report("boundaryFieldUnknown", missing, `is in ${there} but not in ${here}`);
    if (!b) {
      const isRequired = a.nullable === false && !a.hasDefault && !a.primary;
      return isDump && !isRequired ? [] : report("boundaryFieldUnknown", missing, `is in ${here} but not in ${there}`);
    }
    const differ = (severity: Severity, one?: string, other?: string): Finding[] =>
      one && other && one !== other
        ? [report("boundaryShapeMismatch", severity, `is ${one} in ${here} but ${other} in ${there}`)]
        : [];
    return [
      ...differ("error", familyOf(a), familyOf(b)),
      ...differ("error", nullability(a), nullability(b)),
      ...differ("warning", keyRole(a, source), keyRole(b, copy)),
    ];
  });
}

function columnsOf({ fields }: Table): Map<string, Field> {
  return new Map(fields.filter(({ derived }) => !derived).map((field) => [columnOf(field), field]));
}

function familyOf({ type = "" }: Field): string | undefined {
  return TYPE_FAMILIES.find(([, spelling]) => spelling.test(type.toLowerCase().replace(/\(.*\)/, "")))?.[0];
}

function nullability({ nullable }: Field): string | undefined {
  if (nullable === undefined) return undefined;
  return nullable ? "nullable" : "NOT NULL";
}

function keyRole(field: Field, { fields }: Table): string | undefined {
  if (!fields.some(({ primary }) => primary)) return undefined;
  return field.primary ? "in the primary key" : "outside the primary key";
}
