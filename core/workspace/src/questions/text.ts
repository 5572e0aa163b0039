import { indent, paragraphs, printable } from "@suss/documents";
import type { Answer, Item } from "./answer.js";
import type { Shape } from "./forms.js";

/** An answer for a person to read, with at most `limit` items. */
export function answerLines(answer: Answer, limit = Number.POSITIVE_INFINITY): string[] {
  const { shape, headline, items, needs, caveats, candidates = [] } = answer;
  const more = (all: readonly unknown[]): string[] =>
    all.length > limit ? [`and ${all.length - limit} more. Pass --all to list them.`] : [];
  // The callers are named with their calls.
  const rows = items.filter(({ kind }) => kind !== "caller");
  const isChain = shape.startsWith("why");
  const shown = isChain ? rows.flatMap(hopLines) : rows.slice(0, limit).flatMap((item) => itemLines(shape, item));
  return paragraphs(
    [headline],
    indent([...shown, ...(isChain ? [] : more(rows))]),
    candidates.length > 0 ? ["Did you mean:", ...indent([...candidates.slice(0, limit), ...more(candidates)])] : [],
    needs.map((need) => `Missing: ${need}`),
    caveats.length > 0 ? ["This answer may be incomplete:", ...indent(caveats)] : [],
  ).map(printable);
}

function itemLines(shape: Shape, item: Item): string[] {
  const { kind, unit, boundary, via, chain = [], provides } = item;
  const place = item.file && `${item.file}:${item.line}`;
  const fields = item.fields && `[${item.fields.join(", ")}]`;
  const doubt = item.possible && "(possibly)";
  const way = chain.length > 1 ? [`  through ${chain.slice(1).map(shortName).join(" > ")}`] : [];
  if (shape === "declares") return [row(`${item.what} ${item.name}`, item.detail, `(${item.from})`)];
  if (shape === "reaches") return [row(`${item.relation} ${boundary}`, fields, place, doubt), ...way];
  if (shape === "reachedBy" || shape === "provides") return [row(boundary, shortName(unit), place, doubt), ...way];
  if (kind === "group") return [row(item.group, `(${item.count})`)];
  if (kind === "gap") return [row(`not followed: ${via}`, `in ${shortName(unit)}`, place)];
  const use = row(provides ?? shortName(unit), place, via, kind ? undefined : fields, doubt);
  return kind === "call" ? indent([use]) : [use];
}

function hopLines({ reason, file, line, source }: Item, index: number): string[] {
  return [`${index + 1}. ${reason}`, `   ${row(`${file}:${line}`, source)}`];
}

function shortName(ref = ""): string {
  return ref.slice(ref.indexOf("::") + 2);
}

function row(...cells: (string | undefined)[]): string {
  return cells.filter(Boolean).join("  ");
}
