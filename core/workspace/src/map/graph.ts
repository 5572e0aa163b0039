import { compareText, distinct, groupBy } from "../collections.js";
import type { Codebase } from "../questions/codebase.js";
import type { Unit } from "../questions/units.js";
import type { Placed } from "./entries.js";
import type { MapGraph } from "./types.js";

type Node = Omit<MapGraph["nodes"][number], "entries">;

/** Above this, a store is drawn as one box. */
const MOST_TABLES = 8;

/** Which parts of a project talk to each other. */
export function graphOf(placed: readonly Placed[], codebase: Codebase): MapGraph {
  const drawsTables = placed.filter(({ entry }) => entry.kind === "table").length <= MOST_TABLES;
  const members = placed.flatMap((each) => {
    const node = targetNode(each, drawsTables);
    return node ? { node, entry: each.entry.id } : [];
  });
  const nodeOf = new Map(members.map(({ entry, node }) => [entry, node]));
  const services = new Set(placed.flatMap(({ entry }) => entry.service ?? []));
  const serviceIn = new Map(
    placed.flatMap(({ entry, unit }) => (unit ? [[unit.location.workspace, entry.service]] : [])),
  );
  const serverCode = new Set(placed.flatMap(({ runs }) => runs));
  const targets = new Map(placed.flatMap(({ entry, crossings }) => crossings.map((crossing) => [crossing, entry.id])));

  const links = [
    ...placed.flatMap(({ entry: { id, kind, service, reach } }) => {
      if (service === undefined) return [];
      const own = node("service", service);
      const incoming = kind === "queue" ? [{ from: nodeOf.get(id), to: own, relation: "delivers", entry: id }] : [];
      const outgoing = reach.filter(({ relation }) => relation !== "receives");
      return [
        ...incoming,
        ...outgoing.map(({ entry, relation }) => ({ from: own, to: nodeOf.get(entry), relation, entry })),
      ];
    }),
    ...codebase.units
      .filter((unit) => !serverCode.has(unit))
      .flatMap((unit) => codebase.crossingsOf(unit))
      .map((crossing) => {
        const entry = targets.get(crossing) ?? "";
        const to = nodeOf.get(entry);
        return { from: callerNode(crossing.unit, to?.kind, serviceIn), to, relation: crossing.relation, entry };
      }),
  ].flatMap(({ from, to, ...link }) => (from && to && from.id !== to.id ? { from, to, ...link } : []));

  const entriesIn = groupBy(members, (member) => member.node.id);
  const drawn = [...[...services].map((name) => node("service", name)), ...links.flatMap(({ from, to }) => [from, to])];
  return {
    nodes: [...groupBy(drawn, ({ id }) => id)]
      .sort(([a], [b]) => compareText(a, b))
      .map(([id, [first]]) => ({ ...first, entries: entriesIn.get(id)?.map(({ entry }) => entry) ?? [] })),
    edges: [...groupBy(links, ({ from, to }) => `${from.id}\n${to.id}`).values()].map((group) => ({
      from: group[0].from.id,
      to: group[0].to.id,
      relations: distinct(group.map(({ relation }) => relation)).sort(),
      count: distinct(group.map(({ entry }) => entry)).length,
    })),
  };
}

function targetNode({ entry, boundary, crossings }: Placed, drawsTables: boolean): Node | undefined {
  const { semantics } = boundary.binding;
  if (entry.kind === "queue") return node("queue", entry.label.replace(/^\S+ /, ""));
  if (semantics.name === "storage") {
    const systems = [semantics, ...crossings.map(({ binding }) => binding.semantics)].flatMap(
      (each) => (each.name === "storage" && each.storageSystem) || [],
    );
    return node("store", drawsTables ? entry.label : (systems[0] ?? "database"));
  }
  if (entry.service !== undefined) return node("service", entry.service);
  if (entry.kind === "route") return node("external", entry.source?.file.replace(/^[\w-]+:/, "") ?? "contract");
  if (entry.kind !== "call") return undefined;
  return node("external", crossings[0]?.host ?? "other addresses");
}

/** Code that no entry runs is a client if it calls a service, and otherwise part of its package's service. */
function callerNode(
  { location: { workspace } }: Unit,
  target: Node["kind"] | undefined,
  serviceIn: ReadonlyMap<unknown, string | undefined>,
): Node {
  const service = serviceIn.get(workspace);
  if (service === undefined) return node("client", workspace ?? "app");
  return target === "service" || target === "external"
    ? node("client", `${service} clients`)
    : node("service", service);
}

function node(kind: Node["kind"], label: string): Node {
  return { id: `part/${kind}/${label}`, kind, label };
}
