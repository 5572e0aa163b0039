import { isUtf8 } from "node:buffer";
import { existsSync, readFileSync } from "node:fs";
import { type Finding, formatRule, ruleWriter, SuppressionFileSchema, type SuppressionRule } from "@suss/checker";
import { parseDocument, readText, UserError, validate, writeAtomically } from "@suss/documents";
import type { IntentFinding } from "@suss/intent-ir";
import type { Suppressions } from "./load.js";

const REASON = "present when the baseline was written";
const BLANK_JSON = '{\n  "version": 1,\n  "rules": []\n}\n';
const BLANK_YAML = "version: 1\nrules:\n";

/**
 * Adds a rule for each error and warning that no rule accepts yet, and returns how many it added.
 * What the file already holds stays as it is written.
 */
export async function writeBaseline(
  { path, file }: Pick<Suppressions, "path" | "file">,
  findings: readonly (Finding | IntentFinding)[],
): Promise<number> {
  const { baselineRuleFor } = ruleWriter(findings);
  const open = findings.filter(({ severity, suppressed }) => severity !== "info" && !suppressed);
  const byText = new Map(open.map(baselineRuleFor).map((rule) => [JSON.stringify(rule), { ...rule, reason: REASON }]));
  const rules = [...byText.values()];
  if (rules.length === 0) return 0;

  const before = textToExtend(path, file);
  const after = await (/^\s*\{\s*["/]/.test(before) ? appendToJson : appendToYaml)(before, rules);
  validate(parseDocument(after, file), SuppressionFileSchema);
  const usesCrlf = existsSync(path) && readFileSync(path).includes("\r\n");
  writeAtomically(path, usesCrlf ? after.replaceAll("\n", "\r\n") : after, file);
  return rules.length;
}

/** The file's text, with a list of rules to add to. */
function textToExtend(path: string, file: string): string {
  if (!existsSync(path)) return path.endsWith(".json") ? BLANK_JSON : BLANK_YAML;
  const text = readText(path, file);
  if (text.includes("\ufffd") && !isUtf8(readFileSync(path))) {
    throw new UserError("is not UTF-8, so adding to it would lose characters. Save it as UTF-8.", { file });
  }
  return parseDocument(text, file).data === null ? text.replace(/(?<=.)$/, "\n") + BLANK_YAML : text;
}

async function appendToJson(text: string, rules: SuppressionRule[]): Promise<string> {
  const { applyEdits, modify } = await import("jsonc-parser");
  // One edit for all of them: each edit parses the whole text again.
  const marker = "\0new rules";
  const formattingOptions = { insertSpaces: true, tabSize: 2 };
  const marked = applyEdits(text, modify(text, ["rules", -1], marker, { formattingOptions }));
  return marked.replace(JSON.stringify(marker), () => rules.map((rule) => JSON.stringify(rule)).join(",\n    "));
}

async function appendToYaml(text: string, rules: SuppressionRule[]): Promise<string> {
  const { isSeq, parseDocument: parseYaml } = await import("yaml");
  const document = parseYaml(text);
  const list = document.get("rules", true) as { range?: [number, number, number] } | undefined;
  if (isSeq(list) && list.flow) {
    list.flow = false;
    for (const rule of rules) list.add(document.createNode(rule));
    return document.toString({ lineWidth: 0 });
  }
  const [start = 0, end = 0] = list?.range ?? [];
  const indent = " ".repeat(isSeq(list) ? start - text.lastIndexOf("\n", start) - 1 : 2);
  const whole = text.endsWith("\n") ? text : `${text}\n`;
  const at = whole.indexOf("\n", end - 1) + 1;
  const head = whole.slice(0, start) + whole.slice(isSeq(list) ? start : end, at);
  return `${head}${rules
    .flatMap(formatRule)
    .map((line) => `${indent}${line}\n`)
    .join("")}${whole.slice(at)}`;
}
