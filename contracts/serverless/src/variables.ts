import { posix } from "node:path";
import type { DocumentNode } from "@suss/extractor";

const INNERMOST = /\$\{((?:self|file|env|opt|sls|param|ssm|cf|s3|aws)[:(][^{}]*(?:\{[^{}$]*\}[^{}]*)*)(?<!\$)\}/;
const FILE = /file\(([^()${}]+\.(?:ya?ml|json))\)/;
const MAX_STEPS = 100_000;

/** The data files that `${file(...)}` names in a document. */
export function includedFiles(document: DocumentNode, folder: string): string[] {
  const matches = (JSON.stringify(document.value) ?? "").matchAll(new RegExp(FILE, "g"));
  return [...matches].map(([, path = ""]) => posix.join(folder, path));
}

/** Expands `${self:...}` and `${file(...)}`. Any other variable is decided at deploy time, and becomes a `{hole}`. */
export function expandVariables(root: DocumentNode, read: (file: string) => DocumentNode | undefined): DocumentNode {
  const open = new Set<string>();
  let steps = 0;

  const expand = (value: unknown): unknown => {
    if (++steps > MAX_STEPS) return typeof value === "string" ? "{}" : value;
    if (typeof value === "string") return expandText(value);
    if (Array.isArray(value)) return value.map(expand);
    if (typeof value !== "object" || value === null) return value;
    return Object.fromEntries(Object.entries(value).map(([key, field]) => [key, expand(field)]));
  };

  const expandText = (text: string): unknown => {
    const match = [...text.matchAll(/\$\{/g)]
      .map(({ index }) => INNERMOST.exec(text.slice(index)))
      .findLast((found) => found?.index === 0);
    if (!match) return text;
    const value = variable(match[1] ?? "");
    if (match[0] === text) return value;
    return expand(text.replace(match[0], () => (typeof value === "object" ? "{}" : String(value))));
  };

  const variable = (expression: string): unknown => {
    const [source = "", ...fallbacks] = expression.split(",").map((part) => part.trim());
    const hole = `{${source.replace(/[{}]/g, "")}}`;
    const [, file, address = ""] = /^file\(([^(){}]+\.(?:ya?ml|json))\)(?::(.+))?$/.exec(source) ?? [];
    if (open.has(source) || !(file || source.startsWith("self:"))) return hole;
    open.add(source);
    const start = file ? read(posix.join(posix.dirname(root.file), file)) : root;
    const keys = (file ? address : source.slice("self:".length)).split(/\.(?![^{]*\})/).filter(Boolean);
    const step = (node: DocumentNode | undefined, key: string): DocumentNode | undefined => {
      const parent = node?.text === undefined ? node : node.with(expand(node.value));
      return key.includes("{") ? parent && everyStage(parent, hole) : parent?.get(key);
    };
    const value = expand(keys.reduce(step, start)?.value);
    open.delete(source);
    if (value !== undefined) return value;
    if (source.includes("{")) return hole;
    const literal = /^(["'])(.*)\1$/.exec(fallbacks[0] ?? "")?.[2];
    return literal ?? hole;
  };

  return root.with(expand(root.value));
}

/** Settings that are kept by stage, as one map. It has the keys of them all, and a hole where they differ. */
function everyStage(stages: DocumentNode, hole: string): DocumentNode | undefined {
  const all = stages.entries().map(([, stage]) => stage);
  if (all.length === 0 || !all.every(({ isMap }) => isMap)) return undefined;
  const merged = all
    .flatMap((stage) => stage.entries())
    .map(([key, { value }]) => {
      const isSame = all.every((stage) => JSON.stringify(stage.get(key).value) === JSON.stringify(value));
      return [key, isSame ? value : hole.replace(/\}$/, () => `/${key}}`)];
    });
  return stages.with(Object.fromEntries(merged));
}
