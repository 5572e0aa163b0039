import {
  boundaryLabel,
  describeConditions,
  describeOutput,
  readMetadata,
  summaryRef,
  type Transition,
} from "@suss/behavioral-ir";
import { type CheckOptions, describeShape, type Finding, findingBoundaryKey, routesByService } from "@suss/checker";
import { compareText, distinct, groupBy, uniqueBy } from "../collections.js";
import { declarationsOf } from "../questions/answers/declares.js";
import { atTheirSource, type Boundary, type Codebase } from "../questions/codebase.js";
import { type Crossing, fieldsOf, variableLabel } from "../questions/crossings.js";
import { isCode, isEntry, placeOf, type Unit } from "../questions/units.js";
import { chainsFrom, reachOf } from "./reach.js";
import type { MapEntry } from "./types.js";

/** An entry with what it was made from. */
export interface Placed {
  entry: MapEntry;
  boundary: Boundary;
  /** The code that serves it. */
  unit: Unit | undefined;
  crossings: Crossing[];
  /** The units that serving it runs. */
  runs: Unit[];
}

const ORDER: MapEntry["kind"][] = ["route", "page", "field", "type", "function", "queue", "table", "variable", "call"];
const LONGEST_CONDITION = 240;

export function entriesOf(
  codebase: Codebase,
  findings: readonly Finding[],
  services: CheckOptions["services"],
): Placed[] {
  const serviceOf = new Map(
    routesByService(codebase.units, { services }).flatMap(({ name, routes }) =>
      routes.map(({ summary }) => [summary, name]),
    ),
  );
  const placed = [...codebase.boundaries.values()].flatMap((boundary) => place(boundary, serviceOf));
  const sortKey = ({ entry: { kind, label } }: Placed): string =>
    `${ORDER.indexOf(kind)} ${label.replace(/^([A-Z*]+) (\/.*)/, "$2 $1")}`;
  const all = [...placed, ...typesOf(placed)].sort((a, b) => compareText(sortKey(a), sortKey(b)));
  for (const namesakes of groupBy(all, ({ entry }) => entry.id).values()) {
    for (const [index, { entry }] of namesakes.entries()) if (index > 0) entry.id += `~${index + 1}`;
  }
  const targets = new Map(all.flatMap(({ entry, crossings }) => crossings.map((crossing) => [crossing, entry.id])));
  const byKey = groupBy([...findings.entries()], ([, finding]) => findingBoundaryKey(finding));
  for (const each of all) {
    const { entry, boundary, unit } = each;
    const chains = unit ? chainsFrom(unit, codebase) : new Map<Unit, string[]>();
    const isShared = boundary.providers.filter(isEntry).length > 1;
    each.runs = [...chains.keys()];
    if (unit) entry.reach = reachOf(chains, codebase, targets);
    if (entry.kind === "type") continue;
    entry.findings = (byKey.get(entry.kind === "call" ? boundaryLabel(boundary.binding) : boundary.label) ?? [])
      .filter(([, { provider }]) => !isShared || (unit && provider.summary === summaryRef(unit)))
      .map(([index]) => index);
  }
  return all;
}

/** An entry for each unit that serves the boundary, or one for the boundary itself. */
function place(boundary: Boundary, serviceOf: ReadonlyMap<Unit, string>): Placed[] {
  const serving = boundary.providers.filter(isEntry);
  return (serving.length > 0 ? serving : [undefined]).flatMap((unit) => {
    const kind = kindOf(boundary, unit);
    if (!kind) return [];
    const declaring = boundary.providers.filter((each) => each === unit || !isEntry(each));
    const source = unit ?? declaring[0];
    const crossings = boundary.crossings.filter(
      ({ provider }) => !unit || !provider || provider === unit || !isEntry(provider),
    );
    const label = boundary.label.replace(variableLabel(""), "").replace(/^(gql|storage):/, "");
    const entry: MapEntry = {
      id: `${kind}/${label}`,
      kind,
      label,
      service:
        unit && (unit.identity.deployableUnit?.instanceName ?? serviceOf.get(unit) ?? unit.location.workspace ?? "app"),
      source: source && {
        name: source.identity.name,
        recognition: source.identity.boundaryBinding?.recognition ?? "",
        isCode: isCode(source),
        ...placeOf(source),
      },
      outcomes: unit
        ? uniqueBy(
            unit.transitions.map((each) => outcomeOf(each, unit)),
            (each) => JSON.stringify(each),
          )
        : [],
      declares:
        kind === "variable"
          ? []
          : uniqueBy(declaring.flatMap(declarationsOf), ({ what, name }) => `${what} ${name}`).filter(
              ({ what }) => !unit || what !== "status",
            ),
      reach: [],
      callers: atTheirSource(crossings).map((crossing) => {
        const { unit: caller, relation, file, line } = crossing;
        const fields = fieldsOf(crossing);
        return { name: caller.identity.name, relation, file, line, ...(fields.length > 0 && { fields }) };
      }),
      gaps: distinct(unit?.gaps.map(({ description }) => description) ?? []),
      findings: [],
    };
    return { entry, boundary, unit, crossings, runs: [] };
  });
}

function kindOf(
  { label, binding: { semantics }, providers }: Boundary,
  unit: Unit | undefined,
): MapEntry["kind"] | undefined {
  switch (semantics.name) {
    case "rest":
      if (providers.length === 0) return "call";
      return unit?.kind === "component" || unit?.kind === "loader" ? "page" : "route";
    case "graphql-resolver":
      return "field";
    case "storage":
      return semantics.container ? "table" : undefined;
    case "runtime-config":
      return label.startsWith(variableLabel("")) ? "variable" : undefined;
    case "message-bus":
      return semantics.channel ? "queue" : undefined;
    case "unit-invocation":
    case "function-call":
      return unit?.kind === "component" ? undefined : "function";
    default:
      return undefined;
  }
}

function typesOf(placed: readonly Placed[]): Placed[] {
  const fields = placed.filter(({ entry }) => entry.kind === "field");
  return [...groupBy(fields, ({ entry }) => entry.label.replace(/\..*/, ""))].map(([label, members]) => {
    const reach = members.map(({ entry }) => ({ entry: entry.id, relation: "has", through: [] }));
    const entry: MapEntry = {
      id: `type/${label}`,
      kind: "type",
      label,
      outcomes: [],
      declares: [],
      reach,
      callers: [],
      gaps: [],
      findings: [],
    };
    return { entry, boundary: members[0].boundary, unit: undefined, crossings: [], runs: [] };
  });
}

function outcomeOf(transition: Transition, unit: Unit): MapEntry["outcomes"][number] {
  const { output, conditions, isDefault, location } = transition;
  const { from } = readMetadata(transition, "wrappers");
  const status =
    output.type === "response" && output.statusCode?.type === "literal" ? Number(output.statusCode.value) : undefined;
  // The guards before the last ones are mostly the earlier outcomes, negated.
  const own = conditions.slice(
    Math.max(0, Math.min(conditions.length - 1, conditions.findLastIndex(({ type }) => type === "negation") + 1)),
  );
  const when = conditions.length === 0 ? "always" : isDefault ? "otherwise" : describeConditions(own);
  return {
    ending: describeOutput(output, describeShape).replace(status ? /^\S+ ?/ : /^/, ""),
    status,
    when: when.length > LONGEST_CONDITION ? `${when.slice(0, LONGEST_CONDITION)}...` : when,
    from: from?.name,
    place: { file: from?.file ?? unit.location.file, line: location.start },
  };
}
