import type { MapEntry, MapFinding, MapGraph } from "@suss/workspace";
import { type Child, h } from "./dom.js";
import { data, KINDS } from "./model.js";
import { labelOf, linkTo, placeLink, section, severityOf } from "./parts.js";

export function entryView(entry: MapEntry): Child {
  const { kind, service, source, outcomes, declares, reach, callers, gaps } = entry;
  const reachedBy = data.entries.flatMap(({ id, reach }) =>
    reach.filter((each) => each.entry === entry.id && each.relation !== "has").map((each) => ({ ...each, entry: id })),
  );
  const reachCells = ({ entry, relation, through }: MapEntry["reach"][number]): Child[] => [
    relationOf(relation),
    linkTo(entry),
    through.length > 0 && h("span.muted", `through ${through.join(" › ")}`),
  ];
  const isStored = kind === "table" || kind === "variable";
  return [
    heading([KINDS[kind][0], service, source?.recognition], labelOf(entry)),
    source &&
      h(
        "p.lede",
        source.isCode && !isStored ? ["Served by ", h("code", source.name), " at "] : "Declared at ",
        placeLink(source),
      ),
    kind === "call" && h("p.lede", "No route that suss read takes this call, so it is compared with nothing."),
    section(
      "Findings",
      entry.findings.flatMap((index) => data.findings[index] ?? []),
      ({ id, description }) => [linkTo(id), description],
    ),
    section("Outcomes", outcomes, ({ status, ending, when, from, place }) => [
      status !== undefined && h(`span.badge.status-${Math.floor(status / 100)}`, String(status)),
      h("code", ending),
      [
        when === "always" || when === "otherwise" ? h("span.muted", when) : [h("span.muted", "when "), h("code", when)],
        from && h("span.tag", from),
      ],
      placeLink(place),
    ]),
    section(kind === "type" ? "Fields" : "Reaches", reach, reachCells),
    section(kind === "table" ? "Columns" : "Declares", declares, ({ what, name, detail }) => [
      kind !== "table" && h("span.muted", what),
      h("code", name),
      h("span.muted", detail),
    ]),
    section("Reached by", reachedBy, reachCells),
    section(isStored ? "Used in" : "Callers", callers, (caller) => [
      relationOf(caller.relation),
      h("code", caller.name),
      h("span.muted", caller.fields?.join(", ")),
      placeLink(caller),
    ]),
    callers.length === 0 &&
      kind !== "type" &&
      h("p.muted", `No code that suss read ${isStored ? "uses" : "calls"} this.`),
    section("Not read", gaps, (gap) => [gap]),
  ];
}

export function findingView(finding: MapFinding): Child {
  const position = data.findings.indexOf(finding);
  return [
    heading(["Finding", finding.boundary], [severityOf(finding), " ", h("span.name", finding.kind)]),
    h("p.statement", finding.description),
    section("Sides", ["provider", "consumer"] as const, (side) => [
      h("span.muted", side),
      h("code", finding[side].name),
      placeLink(finding[side]),
    ]),
    section(
      "Boundary",
      data.entries.filter(({ findings }) => findings.includes(position)),
      ({ id }) => [linkTo(id)],
    ),
    h(
      "section",
      h("h2", "About this kind of finding"),
      h(
        "p.prose",
        finding.help.split("`").map((text, index) => (index % 2 ? h("code", text) : text)),
      ),
    ),
  ];
}

/** One box of the picture. */
export function partView({ id, kind, label, entries }: MapGraph["nodes"][number]): Child {
  const labelOfPart = (other: string): string => data.graph.nodes.find((node) => node.id === other)?.label ?? other;
  const edges = data.graph.edges.filter(({ from, to }) => from === id || to === id);
  return [
    heading([kind], h("span.name", label)),
    section("Connections", edges, ({ from, to, relations, count }) => [
      h("code", labelOfPart(from)),
      relations.map(relationOf),
      h("code", labelOfPart(to)),
      h("span.muted", `at ${count} ${count === 1 ? "boundary" : "boundaries"}`),
    ]),
    section("Holds", entries, (entry) => [linkTo(entry)]),
  ];
}

function heading(above: (string | undefined)[], title: Child): Child {
  return [h("p.eyebrow", above.filter(Boolean).join(" · ")), h("h1", title)];
}

function relationOf(relation: string): HTMLElement {
  return h(relation === "writes" || relation === "sends" ? "span.badge.changes" : "span.badge", relation);
}
