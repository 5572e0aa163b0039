import type { MapGraph } from "@suss/workspace";
import { type Child, h, svg } from "./dom.js";
import { hrefOf } from "./model.js";

type Part = MapGraph["nodes"][number];
type Box = Part & { x: number; y: number };

const [WIDTH, HEIGHT, GAP_X, GAP_Y, MARGIN] = [190, 48, 130, 14, 14];
const MOST_IN_COLUMN = 9;
const LONGEST_LABEL = 23;
const HOLDS: Record<Part["kind"], [string, string]> = {
  client: ["", ""],
  service: ["entry", "entries"],
  queue: ["channel", "channels"],
  store: ["table", "tables"],
  external: ["call", "calls"],
};

/** Callers on the left, then services and their queues, and what they depend on on the right. */
export function picture(graph: MapGraph): Child {
  const columns = columnsOf(graph);
  const height = Math.max(...columns.map(({ length }) => length)) * (HEIGHT + GAP_Y) - GAP_Y + 2 * MARGIN;
  const width = columns.length * (WIDTH + GAP_X) - GAP_X + 2 * MARGIN;
  const boxes = new Map<string, Box>();
  for (const [index, column] of columns.entries()) {
    const top = (height - column.length * (HEIGHT + GAP_Y) + GAP_Y) / 2;
    for (const [row, part] of column.entries())
      boxes.set(part.id, { ...part, x: MARGIN + index * (WIDTH + GAP_X), y: top + row * (HEIGHT + GAP_Y) });
  }
  const lines = graph.edges.flatMap((edge) => {
    const [from, to] = [boxes.get(edge.from), boxes.get(edge.to)];
    return from && to ? { ...edge, line: lineBetween(from, to, edge) } : [];
  });
  const shapes = [...boxes.values()].map((box) => {
    const own = lines.filter(({ from, to }) => from === box.id || to === box.id);
    const shape = boxShape(box);
    for (const [event, isOn] of Object.entries({ pointerenter: true, focus: true, pointerleave: false, blur: false })) {
      shape.addEventListener(event, () => {
        for (const { line } of own) line.classList.toggle("lit", isOn);
      });
    }
    return shape;
  });
  const arrow = svg(
    "marker",
    {
      id: "arrow",
      viewBox: "0 0 8 8",
      refX: 7,
      refY: 4,
      markerWidth: 8,
      markerHeight: 8,
      markerUnits: "userSpaceOnUse",
      orient: "auto",
    },
    svg("path.arrow", { d: "M0 0L8 4L0 8z" }),
  );
  const hidden = graph.nodes.length - boxes.size;
  return [
    svg(
      "svg",
      { viewBox: `0 0 ${width} ${height}`, width, role: "group", "aria-label": "Services, stores and queues" },
      arrow,
      lines.map(({ line }) => line),
      shapes,
    ),
    hidden > 0 && h("p.muted", `${hidden} parts with fewer connections are not drawn.`),
  ];
}

function columnsOf({ nodes, edges }: MapGraph): Part[][] {
  const kindOf = new Map(nodes.map(({ id, kind }) => [id, kind]));
  const sources = ({ id }: Part): (string | undefined)[] =>
    edges.filter(({ to }) => to === id).map(({ from }) => kindOf.get(from));
  const rank = (part: Part): number => {
    if (part.kind !== "service") return { client: 0, queue: 2, store: 4, external: 4 }[part.kind];
    if (sources(part).includes("client")) return 1;
    return sources(part).includes("queue") ? 3 : 1 + Number(sources(part).includes("service"));
  };
  const weight = ({ id }: Part): number =>
    edges.reduce((sum, { from, to, count }) => sum + (from === id || to === id ? count : 0), 0);
  return [0, 1, 2, 3, 4]
    .map((column) =>
      nodes
        .filter((part) => rank(part) === column)
        .sort((a, b) => Number(a.kind === "external") - Number(b.kind === "external") || weight(b) - weight(a))
        .slice(0, MOST_IN_COLUMN),
    )
    .filter(({ length }) => length > 0);
}

function lineBetween(from: Box, to: Box, { relations, count }: MapGraph["edges"][number]): SVGElement {
  const [y1, y2] = [from.y + HEIGHT / 2, to.y + HEIGHT / 2];
  const [x1, x2] = [to.x > from.x ? from.x + WIDTH : from.x, to.x < from.x ? to.x + WIDTH : to.x];
  const pull = (Math.sign(x2 - x1) || -0.5) * (GAP_X / 2);
  // A line that skips a column bends around the boxes in it.
  const lift = Math.abs(x2 - x1) > GAP_X && Math.abs(y2 - y1) < HEIGHT ? HEIGHT : 0;
  const d = `M${x1} ${y1}C${x1 + pull} ${y1 + lift} ${x1 === x2 ? x2 + pull : x2 - pull} ${y2 + lift} ${x2} ${y2}`;
  const changes = relations.includes("writes") || relations.includes("sends");
  const title = `${from.label} → ${to.label}: ${relations.join(", ")} (${count})`;
  return svg(
    changes ? "path.edge.changes" : "path.edge",
    { d, "stroke-width": Math.min(4, 1.2 + Math.log10(count)), "marker-end": "url(#arrow)" },
    svg("title", {}, title),
  );
}

function boxShape({ id, kind, label, entries, x, y }: Box): SVGElement {
  const [only, ...others] = entries;
  const isOneEntry = only !== undefined && others.length === 0 && (kind === "store" || kind === "queue");
  const name = isOneEntry ? label.replace(/^[^:]*:/, "") : label;
  const amount =
    entries.length > 0 && !isOneEntry ? ` · ${entries.length} ${HOLDS[kind][entries.length === 1 ? 0 : 1]}` : "";
  return svg(
    `a.box.${kind}`,
    { href: hrefOf(isOneEntry ? only : id) },
    svg("title", {}, label),
    svg("rect", { x, y, width: WIDTH, height: HEIGHT, rx: kind === "queue" ? HEIGHT / 2 : 8 }),
    svg(
      "text.title",
      { x: x + 16, y: y + 21 },
      name.length > LONGEST_LABEL ? `${name.slice(0, LONGEST_LABEL - 1)}…` : name,
    ),
    svg(
      "text.kind",
      { x: x + 16, y: y + 37 },
      `${name === label ? kind : label.slice(0, label.indexOf(":"))}${amount}`,
    ),
  );
}
