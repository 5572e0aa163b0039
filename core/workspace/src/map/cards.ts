import { counted } from "@suss/documents";
import { distinct, groupBy } from "../collections.js";
import type { MapCard, MapEntry, MapFinding } from "./types.js";

const MOST_CARDS = 5;
const MOST_LINKS = 4;

/** The facts about a project that are most likely to be news to its team. */
export function cardsOf(entries: readonly MapEntry[], finding: MapFinding | undefined): MapCard[] {
  const served = entries.filter(({ service }) => service !== undefined);
  const cards = [
    finding && {
      title: `The two sides of ${finding.boundary} disagree`,
      text: `${finding.description}.`,
      links: [finding.id],
    },
    widestWriter(served),
    writingGets(served),
    uncalledFields(entries),
    busiestTable(served),
    sharedStatus(served),
    mostlyUnread(served),
  ];
  return cards.filter((card) => card !== undefined).slice(0, MOST_CARDS);
}

function widestWriter(served: readonly MapEntry[]): MapCard | undefined {
  const [entry] = served.toSorted((a, b) => tablesWrittenBy(b).length - tablesWrittenBy(a).length);
  const count = entry ? tablesWrittenBy(entry).length : 0;
  if (!entry || count < 3) return undefined;
  return card(`${entry.label} can write ${count} tables`, "Nothing else in the project writes more.", [entry]);
}

function writingGets(served: readonly MapEntry[]): MapCard | undefined {
  const found = served.filter((entry) => entry.label.startsWith("GET ") && tablesWrittenBy(entry).length > 0);
  if (found.length === 0) return undefined;
  return card(
    `${counted(found.length, "GET route")} can write to a table`,
    "Browsers, crawlers and caches assume that a GET is safe to repeat.",
    found,
  );
}

function uncalledFields(entries: readonly MapEntry[]): MapCard | undefined {
  const roots = entries.filter(({ kind, label }) => kind === "field" && /^(Query|Mutation|Subscription)\./.test(label));
  const found = roots.filter(({ callers }) => callers.length === 0);
  // With no caller at all, the clients are simply elsewhere.
  if (found.length === 0 || found.length === roots.length) return undefined;
  return card(
    `${counted(found.length, "GraphQL field")} with no caller`,
    "No operation that suss read selects them.",
    found,
  );
}

function busiestTable(served: readonly MapEntry[]): MapCard | undefined {
  const [writes] = largestFirst(groupBy(served.flatMap(tablesWrittenBy), (id) => id));
  if (!writes || writes.length < 5) return undefined;
  const [id] = writes;
  return {
    title: `${id.replace("table/", "")} has ${writes.length} writers`,
    text: "No table is written from more places.",
    links: [id],
  };
}

function sharedStatus(served: readonly MapEntry[]): MapCard | undefined {
  const answers = served.flatMap((entry) =>
    distinct(
      entry.outcomes.flatMap(({ from, status = 0 }) => (from && status >= 300 ? `${from} can answer ${status}` : [])),
    ).map((title) => ({ title, entry })),
  );
  const [group] = largestFirst(groupBy(answers, ({ title }) => title));
  if (!group || group.length < 3) return undefined;
  return card(
    `${group[0].title} on ${group.length} routes`,
    "Their handlers do not show this status.",
    group.map(({ entry }) => entry),
  );
}

function mostlyUnread(served: readonly MapEntry[]): MapCard | undefined {
  const found = served.filter(({ gaps }) => gaps.length > 0);
  if (found.length === 0 || found.length * 2 < served.length) return undefined;
  return card(
    `${found.length} of ${served.length} entries were read only in part`,
    "They may have more outcomes and effects than this map shows.",
    found,
  );
}

function tablesWrittenBy({ reach }: MapEntry): string[] {
  return reach.filter(({ relation }) => relation === "writes").map(({ entry }) => entry);
}

function largestFirst<Group extends readonly unknown[]>(groups: ReadonlyMap<unknown, Group>): Group[] {
  return [...groups.values()].sort((a, b) => b.length - a.length);
}

function card(title: string, text: string, entries: readonly MapEntry[]): MapCard {
  return { title, text, links: entries.slice(0, MOST_LINKS).map(({ id }) => id) };
}
