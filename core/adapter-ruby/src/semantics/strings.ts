import type { Call, Machine, Primitive, Value } from "@suss/syntax";
import type { Constants } from "./constants.js";
import type { Inflections } from "./inflections.js";
import { hasBlock, type Method, type Methods, runBlock } from "./methods.js";

type Argument = string | number | RegExp;
type Pure = (text: string, ...args: Argument[]) => Primitive | string[];

/** These also work on a path with holes. */
const EDITS = new Set(["downcase", "strip", "chomp", "delete_suffix", "delete_prefix", "sub", "gsub"]);

const PURE: Record<string, Pure> = {
  downcase: (text) => text.toLowerCase(),
  upcase: (text) => text.toUpperCase(),
  capitalize: (text) => text.charAt(0).toUpperCase() + text.slice(1).toLowerCase(),
  strip: (text) => text.trim(),
  squish: (text) => text.trim().replace(/\s+/g, " "),
  chomp: (text, suffix = "\n") => withoutSuffix(text, String(suffix)),
  delete_suffix: (text, suffix) => withoutSuffix(text, String(suffix)),
  delete_prefix: (text, prefix) => (text.startsWith(String(prefix)) ? text.slice(String(prefix).length) : text),
  "size length": (text) => text.length,
  "empty?": (text) => text === "",
  to_i: (text) => Number.parseInt(text, 10) || 0,
  to_f: (text) => Number.parseFloat(text) || 0,
  "start_with? starts_with?": (text, ...all) =>
    all.some((start) => (start instanceof RegExp ? text.search(start) === 0 : text.startsWith(String(start)))),
  "end_with? ends_with?": (text, ...all) => all.some((end) => text.endsWith(String(end))),
  "match?": (text, pattern) => (pattern instanceof RegExp ? pattern.test(text) : undefined),
  "=~": (text, pattern) => (pattern instanceof RegExp ? (pattern.exec(text)?.index ?? null) : undefined),
  split: (text, by = " ") =>
    (by === " " ? text.trim().split(/\s+/) : text.split(patternOf(by, ""))).filter(upToLastText),
  sub: (text, from, to) => (to === undefined ? undefined : text.replace(patternOf(from, ""), replacement(to))),
  gsub: (text, from, to) => (to === undefined ? undefined : text.replaceAll(patternOf(from, "g"), replacement(to))),
  tr: (text, from, to) => (String(from).length === 1 ? text.replaceAll(String(from), String(to)) : undefined),
};

/** For a string with holes or an unknown, each gives an unknown derived from it. */
export function stringMethods(machine: Machine, inflections: Inflections, constants: Constants): Methods {
  const pure = Object.entries({ ...PURE, ...inflections.methods() }).map(([name, run]) => [name, lift(machine, run)]);
  return {
    ...Object.fromEntries(pure),
    "to_sym to_str intern -@": (self) => self,
    "include?": (self, { args: [part] }) => part && machine.compare("in", part, self),
    "constantize safe_constantize"(self) {
      const name = machine.string(self);
      return name ? constants.named(name) : undefined;
    },
  };
}

export function regexMethods(machine: Machine): Methods {
  return {
    "match? === =~": (self, { name, args: [text] }) =>
      text && machine.isNothing(text)
        ? machine.literal(null)
        : text && machine.callMethod(text, name === "=~" ? name : "match?", { args: [self] }),
  };
}

/** `format` and `%`, for plain and named placeholders. */
export function formatted(machine: Machine, pattern: Value | undefined, values: readonly Value[]): Value | undefined {
  const queue = [...values];
  const fill = (piece: string, position: number): string | Value => {
    if (position % 2 === 0) return piece;
    if (piece === "%%") return "%";
    const name = /^%[{<](\w+)/.exec(piece)?.[1];
    const value = name ? machine.field(values[0], name) : queue.shift();
    return value && /^%(<\w+>)?[sd]$|\}$/.test(piece) ? value : machine.unknown();
  };
  const filled = (text: string): Value =>
    machine.text(text.split(/(%(?:\{\w+\}|<\w+>[\d.]*[a-z]|[-\d.]*[a-z%]))/).map(fill));
  const known = machine.string(pattern);
  return known === undefined
    ? pattern && machine.editPath(pattern, (text, spell) => spell(filled(text)))
    : filled(known);
}

function lift(machine: Machine, run: Pure): Method {
  return (self: Value, call: Call) => {
    const text = machine.string(self);
    const args = call.args.flatMap((arg) => machine.string(arg) ?? machine.number(arg) ?? machine.regex(arg) ?? []);
    if (text === undefined || args.length < call.args.length || hasBlock(machine, call))
      return EDITS.has(call.name) ? editedPath(machine, run, self, call) : knownStart(machine, self, call);
    const result = run(text, ...args);
    if (Array.isArray(result)) return machine.list(result.map((item) => machine.literal(item)));
    return result === undefined ? undefined : machine.literal(result);
  };
}

function knownStart(machine: Machine, self: Value, { name, args }: Call): Value | undefined {
  return self.kind === "text" && /^starts?_with/.test(name) ? machine.hasEdge(self, "startsWith", args) : undefined;
}

/** What it looks for must be known. What it puts in, as its second argument or from its block, need not be. */
function editedPath(machine: Machine, run: Pure, self: Value, call: Call): Value | undefined {
  const [first, put] = call.args;
  const sought = machine.string(first) ?? machine.regex(first);
  if (first && sought === undefined) return undefined;
  return machine.editPath(self, (text, spell) => {
    if (sought === undefined || !hasBlock(machine, call)) {
      const args = [sought ?? [], put && put.kind !== "object" ? spell(put) : []].flat();
      const result = run(text, ...args);
      return typeof result === "string" ? result : undefined;
    }
    const fromBlock = (match: string): string => spell(runBlock(machine, call, machine.literal(match)));
    return call.name === "gsub" ? text.replaceAll(patternOf(sought, "g"), fromBlock) : text.replace(sought, fromBlock);
  });
}

function withoutSuffix(text: string, suffix: string): string {
  return text.endsWith(suffix) ? text.slice(0, text.length - suffix.length) : text;
}

function upToLastText(_: string, position: number, pieces: readonly string[]): boolean {
  return pieces.slice(position).some((piece) => piece !== "");
}

function patternOf(pattern: Argument | undefined, flags: string): string | RegExp {
  return pattern instanceof RegExp ? new RegExp(pattern.source, pattern.flags + flags) : String(pattern);
}

export function replacement(written: Argument): string {
  return String(written)
    .replaceAll("$", "$$$$")
    .replace(/\\(\d)/g, "$$$1");
}
