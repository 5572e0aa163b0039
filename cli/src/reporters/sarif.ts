import { FINDING_KINDS, type KindInfo } from "@suss/checker";
import { INTENT_KINDS } from "@suss/intent-ir";
import { printable } from "../output/text.js";
import { type Context, itemsOf, type Place, type Report } from "./items.js";

const KINDS: Record<string, KindInfo> = { ...FINDING_KINDS, ...INTENT_KINDS };
const LEVELS = { error: "error", warning: "warning", info: "note" };
/** GitHub refuses a run with more. */
const MAX_RESULTS = 25_000;

export function sarif(report: Report, context: Context): string {
  const items = itemsOf(report, context);
  const rules = Object.entries(KINDS)
    .filter(([, { reserved }]) => !reserved)
    .map(([id, { severity, message, help }]) => ({
      id,
      shortDescription: { text: message },
      fullDescription: { text: help },
      help: { text: help },
      defaultConfiguration: { level: LEVELS[severity] },
    }));
  const results = items
    .slice(0, MAX_RESULTS)
    .map(({ kind, severity, boundary, message, place, related, fingerprint }) => {
      const links = related.map(({ role }, index) => ` See the [${role}](${index + 1}).`).join("");
      return {
        ruleId: kind,
        level: LEVELS[severity],
        message: { text: `${plainText(`${boundary}: ${message}`).replace(/\.?$/, ".")}${links}` },
        locations: [locationOf(place)],
        relatedLocations: related.map((other, index) => ({
          id: index + 1,
          ...locationOf(other),
          message: { text: other.role },
        })),
        partialFingerprints: { primaryLocationLineHash: fingerprint },
      };
    });
  const notifications = (report.run ?? []).map(({ severity, description, remedy }) =>
    notification(LEVELS[severity], `${description}. ${remedy}`),
  );
  if (items.length > MAX_RESULTS)
    notifications.push(notification("warning", `${items.length - MAX_RESULTS} more findings were left out.`));
  const executionSuccessful = !notifications.some(({ level }) => level === "error");
  const run = {
    tool: { driver: { name: "suss", version: context.version, rules } },
    invocations: [{ executionSuccessful, toolExecutionNotifications: notifications }],
    results,
  };
  const log = { $schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs: [run] };
  return `${JSON.stringify(log, null, 2)}\n`;
}

function notification(level: string, text: string): { level: string; message: { text: string } } {
  return { level, message: { text: plainText(text) } };
}

function locationOf({ file, line }: Place): object {
  const uri = file.split("/").map(encodeURIComponent).join("/");
  return { physicalLocation: { artifactLocation: { uri }, region: { startLine: line, endLine: line } } };
}

/** In a SARIF message, `[text](1)` is a link and `{0}` is a placeholder. */
function plainText(text: string): string {
  return printable(text)
    .replace(/\[([^[\]]*)\](?=\()/g, "\\[$1\\]")
    .replace(/\{\d+\}/g, "{$&}");
}
