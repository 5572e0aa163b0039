import type { Impact } from "@suss/checker";
import { counted, printable } from "../output/text.js";
import { type Context, type Item, itemsOf, type Place, placeOf, type Report } from "./items.js";

/** A GitHub comment holds 65,536 characters. The rest is left for what the poster adds. */
const MAX_LENGTH = 65_000;
const MAX_AFFECTED = 5;

interface Section {
  title: string;
  entries: string[];
  folded?: boolean;
}

export function markdown(report: Report, context: Context): string {
  const items = itemsOf(report, context);
  const bySeverity = (severity: Item["severity"]): Item[] => items.filter((item) => item.severity === severity);
  const [errors, warnings, infos] = [bySeverity("error"), bySeverity("warning"), bySeverity("info")];
  const changes = (safe: boolean): string[] =>
    (report.changes ?? [])
      .filter(({ impact }) => (impact === "safe") === safe)
      .map((change) => changeEntry(change, context));
  const run = (report.run ?? []).map(
    ({ kind, severity, description, remedy }) =>
      `- **${severity}** ${code(kind)}: ${text(`${description}. ${remedy}`)}`,
  );
  const noun = report.resolved ? "new finding" : "finding";
  const counts = `${counted(errors.length, "error")}, ${counted(warnings.length, "warning")}, ${infos.length} info`;
  return withinLimit(`## suss: ${items.length > 0 ? `${counted(items.length, noun)} (${counts})` : `no ${noun}s`}`, [
    { title: "About this run", entries: run },
    { title: "Impact", entries: changes(false) },
    { title: "Findings", entries: [...errors, ...warnings].map(findingEntry) },
    {
      title: "Resolved",
      entries: itemsOf({ findings: report.resolved ?? [] }, context).map(findingEntry),
      folded: true,
    },
    { title: "Safe changes", entries: changes(true), folded: true },
    { title: "Info", entries: infos.map(findingEntry), folded: true },
  ]);
}

function withinLimit(heading: string, sections: Section[]): string {
  const blocks = [heading];
  // Each section's frame and its count of what is left out take under 150 characters.
  let room = MAX_LENGTH - heading.length - 150 * sections.length;
  for (const { title, entries, folded } of sections.filter((section) => section.entries.length > 0)) {
    const kept: string[] = [];
    for (const entry of entries) {
      if (entry.length >= room) break;
      room -= entry.length + 1;
      kept.push(entry);
    }
    const list = [
      ...kept,
      ...(kept.length < entries.length ? [`- and ${entries.length - kept.length} more`] : []),
    ].join("\n");
    blocks.push(
      folded
        ? `<details><summary>${title} (${entries.length})</summary>\n\n${list}\n\n</details>`
        : `### ${title}\n\n${list}`,
    );
  }
  return `${blocks.join("\n\n")}\n`;
}

function findingEntry({ severity, kind, boundary, message, place, related }: Item): string {
  const places = [place, ...related].map((each) => `${each.role} ${where(each)}`).join(", ");
  return `- **${severity}** ${code(kind)} at ${code(boundary)}: ${text(message)} (${places})`;
}

function changeEntry({ impact, boundary, description, affected }: Impact, context: Context): string {
  const shown = affected.slice(0, MAX_AFFECTED).map((unit) => where(placeOf(unit, "consumer", context)));
  if (affected.length > shown.length) shown.push(`${affected.length - shown.length} more`);
  const whom = shown.length > 0 ? `. ${impact === "breaking" ? "Breaks" : "May affect"} ${shown.join(", ")}` : "";
  return `- **${impact}** ${code(boundary)}: ${text(description)}${whom}`;
}

function where({ file, line }: Place): string {
  return code(`${file}:${line}`);
}

/** The zero-width space keeps `@name` and `#1` from notifying anyone. */
function text(words: string): string {
  return printable(words)
    .replace(/[\\`*_[\]|~$]/g, "\\$&")
    .replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`)
    .replace(/@|(?<!&)#(?=\d)|:(?=\/\/)/g, "$&&#8203;");
}

function code(words: string): string {
  return /[`<]/.test(words) ? `<code>${text(words)}</code>` : `\`${printable(words)}\``;
}
