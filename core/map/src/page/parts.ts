import type { MapEntry, MapFinding } from "@suss/workspace";
import { type Child, element, fill, h } from "./dom.js";
import { entries, findings, hrefOf, links } from "./model.js";

const ROWS_AT_FIRST = 12;

/** A route gets its method as a badge. */
export function labelOf({ label, kind }: Pick<MapEntry, "label" | "kind">): Child {
  const [, method, path] = /^([A-Z*]+) (.*)$/s.exec(label) ?? [];
  if (method) return [element("span.method", { "data-method": method }, method), " ", h("span.name", path)];
  const [, prefix, name] = (kind !== "variable" && /^([^:]*:)(.+)$/s.exec(label)) || [];
  return h("span.name", prefix ? [h("span.muted", prefix), name] : label);
}

export function severityOf({ severity }: MapFinding): HTMLElement {
  return h(`span.badge.${severity}`, severity);
}

export function linkTo(id: string): Child {
  const [entry, finding] = [entries.get(id), findings.get(id)];
  const content = entry ? labelOf(entry) : finding && [severityOf(finding), " ", h("span.name", finding.kind)];
  return element("a.entry", { href: hrefOf(id) }, content);
}

export function placeLink({ file, line = 1 }: { file: string; line?: number }): HTMLElement {
  // A contract's file has its format in front, and one that was fetched has no place in the project.
  const path = file.replace(/^[\w-]+:/, "");
  if (path.includes("//")) return h("span.place", path);
  const href = `${links.base}${path.split("/").map(encodeURIComponent).join("/")}${links.lineMark}${line}`;
  return element(
    "a.place",
    { href, rel: "noreferrer", title: `${path}:${line}` },
    `${path.split("/").slice(-2).join("/")}:${line}`,
  );
}

/** A titled table, which shows its first rows until it is asked for the rest. Nothing if it has no rows. */
export function section<Row>(title: string, rows: readonly Row[], cells: (row: Row) => Child[]): Child {
  if (rows.length === 0) return undefined;
  const body = h("tbody");
  const show = (shown: readonly Row[]): void =>
    fill(
      body,
      shown.map((row) =>
        h(
          "tr",
          cells(row).map((cell) => h("td", cell)),
        ),
      ),
    );
  const isLong = rows.length > ROWS_AT_FIRST + 3;
  show(isLong ? rows.slice(0, ROWS_AT_FIRST) : rows);
  const more = h("button.more", `Show all ${rows.length}`);
  more.addEventListener("click", () => {
    show(rows);
    more.remove();
  });
  return h(
    "section",
    h("h2", title, " ", h("span.count", String(rows.length))),
    h("div.panel", h("table", body), isLong && more),
  );
}
