import type * as Yaml from "yaml";
import { DOCUMENT_LIMITS } from "../limits.js";
import { type KeyPath, load, type Parser } from "./format.js";

const yaml = (): typeof Yaml => load("yaml");
const TOO_MANY_ALIASES = "is refused: its YAML aliases expand past the limit";
const OPTIONS = { merge: true, prettyErrors: false, logLevel: "error" } as const;
const MOST_JOINS = 30;

export const parseYaml: Parser = (text, fail) => parse(text, fail, true);

/** The tools that deploy a manifest let a key be repeated, and take the last. They also ignore indents inside brackets and quotes. */
export const parseLenientYaml: Parser = (text, fail) => parse(text, fail, false);

/** Joins the lines in brackets or quotes that are indented too little to the one before them, which keeps every offset. */
function withLinesJoined(text: string, document: Yaml.Document): Yaml.Document {
  let [joined, mended] = [text, document];
  for (let round = 0; round < MOST_JOINS; round++) {
    const [error] = mended.errors;
    if (!error) return mended;
    const [start, end] = linesToJoin(joined, error) ?? [];
    if (start === undefined) break;
    const blanked = joined.slice(start, end).replace(/\\?\r?\n/g, (ending) => " ".repeat(ending.length));
    joined = joined.slice(0, start) + blanked + joined.slice(end);
    mended = yaml().parseDocument(joined, { ...OPTIONS, uniqueKeys: false });
  }
  return document;
}

function linesToJoin(text: string, { code, message, pos: [at] }: Yaml.YAMLError): [number, number] | undefined {
  const lineEnd = text.lastIndexOf("\n", text[at] === "\r" ? at + 1 : at);
  const start = lineEnd - (/\\?\r?$/.exec(text.slice(lineEnd - 2, lineEnd))?.[0].length ?? 0);
  if (lineEnd < 0) return undefined;
  if (code === "BAD_INDENT" && message.startsWith("Flow")) return [start, lineEnd + 1];
  const quote = /^Missing closing (["'])quote/.exec(message)?.[1];
  const closing = quote ? text.slice(at).search(quote === '"' ? /(?<!\\)"/ : /(?<!')'(?!')/) : -1;
  return closing < 0 ? undefined : [start, at + closing];
}

function parse(text: string, fail: Parameters<Parser>[1], isStrict: boolean): ReturnType<Parser> {
  const written = yaml().parseDocument(text, { ...OPTIONS, uniqueKeys: isStrict });
  const document = isStrict ? written : withLinesJoined(text, written);
  const [error] = document.errors;
  if (error?.code === "RESOURCE_EXHAUSTION") throw new RangeError(error.message);
  if (error?.code === "MULTIPLE_DOCS") return fail("holds more than one YAML document", error.pos[0]);
  if (error) return fail(`is not valid YAML: ${error.message}`, error.pos[0]);

  const sizes = new Map<string, number>();
  // Wraps tagged values, and returns the number of values that a node stands for.
  const prepare = (node: unknown): number => {
    if (yaml().isPair(node)) return prepare(node.key) + prepare(node.value);
    if (!yaml().isNode(node)) return 0;
    if (yaml().isAlias(node)) {
      const reason = `is not valid YAML: no finished anchor comes before the alias *${node.source}`;
      return sizes.get(node.source) ?? fail(reason, node.range?.[0]);
    }
    if (node.anchor) sizes.delete(node.anchor);
    const items: unknown[] = yaml().isCollection(node) ? node.items : [];
    const size = items.reduce<number>((sum, item) => sum + prepare(item), 1);
    if (size > DOCUMENT_LIMITS.expandedValues) return fail(TOO_MANY_ALIASES, node.range?.[0]);
    if (node.anchor) sizes.set(node.anchor, size);
    for (const [index, item] of items.entries()) {
      if (yaml().isPair(item)) item.value = wrapTagged(item.value);
      else items[index] = wrapTagged(item);
    }
    return size;
  };
  prepare(document.contents);

  try {
    const data: unknown = document.toJS({ maxAliasCount: DOCUMENT_LIMITS.aliases });
    return { data, spanOf: (path) => locate(document.contents, path) };
  } catch (cause) {
    if (!(cause instanceof Error) || cause instanceof RangeError) throw cause;
    return fail(cause instanceof ReferenceError ? TOO_MANY_ALIASES : `is not valid YAML: ${cause.message}`);
  }
}

/** `!Ref x` becomes `{ "!Ref": x }`. */
function wrapTagged(node: unknown): unknown {
  const { isNode, isAlias, Pair, Scalar, YAMLMap } = yaml();
  if (!isNode(node) || isAlias(node) || !node.tag || !/^!./.test(node.tag)) return node;
  const wrapper = Object.assign(new YAMLMap(), { range: node.range, anchor: node.anchor });
  wrapper.items.push(new Pair(new Scalar(node.tag), node));
  node.anchor = undefined;
  return wrapper;
}

function locate(root: unknown, path: KeyPath): [number, number] {
  const { isMap, isNode, isScalar, isSeq } = yaml();
  let node = root;
  let first = root;
  for (const key of path) {
    const pair =
      isMap(node) && node.items.findLast((item) => isScalar(item.key) && String(item.key.value) === String(key));
    const child = pair ? pair.value : isSeq(node) && node.items[Number(key)];
    if (!child) break;
    first = pair ? pair.key : child;
    node = child;
  }
  const start = (isNode(first) && first.range?.[0]) || 0;
  return [start, (isNode(node) && node.range?.[1]) || start];
}
