import { counted, printable } from "../output/text.js";
import { type Context, itemsOf, type Report, sentenceOf } from "./items.js";

const COMMANDS = { error: "error", warning: "warning", info: "notice" };
/** GitHub shows no more of each level for one step. */
const MAX_PER_LEVEL = 10;

/** Workflow commands, which GitHub Actions turns into annotations. */
export function github(report: Report, context: Context): string {
  const annotations = [
    ...(report.run ?? []).map(({ kind, severity, description, remedy }) => ({
      severity,
      properties: { title: kind },
      message: `${description}. ${remedy}`,
    })),
    ...itemsOf(report, context).map((item) => ({
      severity: item.severity,
      properties: { file: item.place.file, line: String(item.place.line), title: item.kind },
      message: sentenceOf(item),
    })),
  ];
  const lines = Object.entries(COMMANDS).flatMap(([severity, command]) => {
    const ofLevel = annotations.filter((annotation) => annotation.severity === severity);
    const shown = ofLevel.slice(0, MAX_PER_LEVEL).map(({ properties, message }) => {
      const written = Object.entries(properties).map(([name, value]) => `${name}=${escapeProperty(value)}`);
      return `::${command} ${written.join(",")}::${escapeData(message)}`;
    });
    const rest = ofLevel.length - shown.length;
    return rest > 0
      ? [...shown, `${counted(rest, `more ${command}`)} not annotated: GitHub shows ${MAX_PER_LEVEL}.`]
      : shown;
  });
  return lines.map((line) => `${line}\n`).join("");
}

function escapeData(text: string): string {
  return printable(text.replaceAll("%", "%25").replaceAll("\r", "%0D").replaceAll("\n", "%0A"));
}

function escapeProperty(text: string): string {
  return escapeData(text).replaceAll(":", "%3A").replaceAll(",", "%2C");
}
