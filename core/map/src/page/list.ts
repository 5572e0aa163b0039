import { type Child, element, fill, h } from "./dom.js";
import { currentId, data, hrefOf, KINDS, type Kind } from "./model.js";
import { labelOf, severityOf } from "./parts.js";

interface Row {
  id: string;
  kind: Kind;
  name: string;
  /** All that a search looks through. */
  words: string;
  content(): Child;
}

const PAGE = 200;

const ROWS: Row[] = [
  ...data.entries.map((entry) => ({
    id: entry.id,
    kind: entry.kind,
    name: entry.label.toLowerCase(),
    words: [
      entry.label,
      entry.service,
      entry.source?.name,
      entry.source?.file,
      ...entry.declares.map(({ name }) => name),
    ]
      .join(" ")
      .toLowerCase(),
    content: (): Child => {
      const [worst] = entry.findings.flatMap((index) => data.findings[index] ?? []);
      return [
        labelOf(entry),
        worst &&
          worst.severity !== "info" &&
          element(`span.dot.${worst.severity}`, { title: `Has a finding: ${worst.kind}` }),
      ];
    },
  })),
  ...data.findings.map((finding) => ({
    id: finding.id,
    kind: "finding" as const,
    name: finding.kind.toLowerCase(),
    words: [finding.severity, finding.kind, finding.boundary, finding.description].join(" ").toLowerCase(),
    content: (): Child => [
      severityOf(finding),
      " ",
      h("span.name", finding.boundary, " ", h("span.muted", finding.kind)),
    ],
  })),
];

/** The search box, the filters and the rows that match them. */
export class List {
  readonly search = element("input", {
    type: "search",
    placeholder: "Search routes, tables, files…",
    "aria-label": "Search",
    "aria-keyshortcuts": "/",
    spellcheck: "false",
  }) as HTMLInputElement;
  readonly #filters = h("div.filters");
  readonly #rows = element("nav.rows", { "aria-label": "Entries" });
  readonly element = h("aside", h("div.search", this.search, h("kbd", "/")), this.#filters, this.#rows);
  #kind: string | undefined;
  #limit = PAGE;

  constructor() {
    this.search.addEventListener("input", () => this.filter(this.#kind));
    this.element.addEventListener("keydown", (event) => this.#onKey(event));
    this.#draw();
  }

  filter(kind: string | undefined): void {
    this.#kind = kind;
    this.#limit = PAGE;
    this.#draw();
    this.#rows.scrollTop = 0;
  }

  markCurrent(): void {
    for (const link of this.#links()) {
      const isCurrent = link.getAttribute("href") === hrefOf(currentId());
      link.ariaCurrent = isCurrent ? "page" : null;
      if (isCurrent) link.scrollIntoView({ block: "nearest" });
    }
  }

  #draw(): void {
    const words = this.search.value
      .toLowerCase()
      .replace(/\/:(\w+)/g, "/{$1}")
      .split(/\s+/)
      .filter(Boolean);
    const byName = (row: Row): number => Number(words.every((word) => row.name.includes(word)));
    const matching = ROWS.filter((row) => words.every((word) => row.words.includes(word)));
    const groups = Object.entries(KINDS)
      .map(([kind, [, title]]) => ({
        kind,
        title,
        rows: matching.filter((row) => row.kind === kind).sort((a, b) => byName(b) - byName(a)),
      }))
      .filter(({ kind, rows }) => rows.length > 0 || kind === this.#kind);
    fill(
      this.#filters,
      this.#chip(undefined, "All", matching.length),
      groups.map(({ kind, title, rows }) => this.#chip(kind, title, rows.length)),
    );
    const shown = groups.filter(({ kind, rows }) => rows.length > 0 && (this.#kind ?? kind) === kind);
    fill(
      this.#rows,
      shown.length === 0 && h("p.muted", "Nothing matches."),
      shown.map(({ title, rows }) => [
        h("h2", title),
        rows.slice(0, this.#limit).map((row) => element("a.entry", { href: hrefOf(row.id) }, row.content())),
        rows.length > this.#limit && this.#more(rows.length - this.#limit),
      ]),
    );
    this.markCurrent();
  }

  #chip(kind: string | undefined, title: string, count: number): HTMLElement {
    const chip = element(
      "button",
      { "aria-pressed": String(kind === this.#kind) },
      title,
      " ",
      h("span.count", String(count)),
    );
    chip.addEventListener("click", () => {
      this.filter(kind);
      this.#filters.querySelector<HTMLElement>("[aria-pressed=true]")?.focus();
    });
    return chip;
  }

  #more(count: number): HTMLElement {
    const button = h("button.more", `Show ${count} more`);
    button.addEventListener("click", () => {
      const { scrollTop } = this.#rows;
      this.#limit = Number.POSITIVE_INFINITY;
      this.#draw();
      this.#rows.scrollTop = scrollTop;
    });
    return button;
  }

  #onKey(event: KeyboardEvent): void {
    const stops: HTMLElement[] = [this.search, ...this.#links()];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === "Enter" && event.target === this.search) stops[1]?.click();
    if (!step) return;
    event.preventDefault();
    stops[stops.indexOf(event.target as HTMLElement) + step]?.focus();
  }

  #links(): HTMLAnchorElement[] {
    return Array.from(this.#rows.querySelectorAll("a"));
  }
}
