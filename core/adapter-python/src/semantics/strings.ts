import type { Call, Machine, Primitive, Value } from "@suss/syntax";
import { type Method, type Runtime, table } from "./runtime.js";

export function toText(value: Primitive): string {
  if (typeof value === "boolean") return value ? "True" : "False";
  return String(value ?? "None");
}

/** A method that is computed when its string and arguments are known. */
function pure(compute: (text: string, ...args: string[]) => Primitive | string[]): Method {
  return (self, call, { machine }) => {
    const [text, ...args] = [self, ...call.args].map((value) => machine.string(value));
    if (text === undefined || !args.every((arg) => arg !== undefined))
      return machine.derive(self, call.name, call.args);
    const result = compute(text, ...args);
    return Array.isArray(result) ? machine.list(result.map((item) => machine.literal(item))) : machine.literal(result);
  };
}

/** The same, and also on a path with holes. Only what it puts in, its second argument, may be unknown. */
function editing(compute: (text: string, ...args: string[]) => string): Method {
  return (self, call, python) => {
    const { machine } = python;
    const [sought, put, count] = call.args;
    const known = sought ? machine.string(sought) : "";
    const edited =
      known === undefined || count
        ? undefined
        : machine.editPath(self, (text, spell) => compute(text, known, put ? spell(put) : ""));
    return edited ?? pure(compute)(self, call, python);
  };
}

function stripping(fromStart: boolean, fromEnd: boolean): Method {
  return (self, call, { machine }) => {
    const characters = call.args[0] ? machine.string(call.args[0]) : " \t\r\n";
    // Trimming slashes tidies a URL, whose holes must stay recognisable.
    if (characters === undefined || (self.kind === "unknown" && characters !== "/")) {
      return machine.derive(self, call.name, call.args);
    }
    if (self.kind === "unknown") return self;
    const parts = machine.parts(self).map((part, position, all) => {
      if (typeof part !== "string") return part;
      let [start, end] = [0, part.length];
      while (fromStart && position === 0 && start < end && characters.includes(part.charAt(start))) start += 1;
      while (fromEnd && position === all.length - 1 && start < end && characters.includes(part.charAt(end - 1)))
        end -= 1;
      return part.slice(start, end);
    });
    return machine.text(parts);
  };
}

function testing(side: "startsWith" | "endsWith"): Method {
  return (self, call, { machine }) => {
    const [affix] = call.args;
    const known = self.kind === "unknown" ? undefined : machine.hasEdge(self, side, machine.items(affix) ?? [affix]);
    return known ?? machine.derive(self, call.name, call.args, machine.type("boolean"));
  };
}

/** Fills the placeholders of a template, which may be a path with holes. `pattern` has one group, around a placeholder. */
function filled(
  template: Value,
  pattern: RegExp,
  fill: (placeholder: string) => string | Value,
  machine: Machine,
): Value | undefined {
  const partsOf = (text: string): (string | Value)[] =>
    text.split(pattern).map((piece, position) => (position % 2 === 0 ? piece : fill(piece)));
  const known = machine.string(template);
  if (known !== undefined) return machine.text(partsOf(known));
  return machine.editPath(template, (text, spell) => spell(machine.text(partsOf(text))));
}

function format(self: Value, call: Call, { machine }: Runtime): Value {
  const named = (name: string): Value | undefined =>
    call.name === "format_map" ? machine.field(call.args[0], name) : call.keywords?.get(name);
  let next = 0;
  const fill = (piece: string): string | Value => {
    if (piece === "{{" || piece === "}}") return piece.charAt(0);
    const [, name = "", spec] = /^\{(\w*)(.*)\}$/s.exec(piece) ?? [];
    const value = /^\d*$/.test(name) ? call.args[name === "" ? next++ : Number(name)] : named(name);
    return value && !spec ? value : machine.unknown();
  };
  const text = filled(self, /(\{\{|\}\}|\{[^{}]*\})/, fill, machine);
  return text ?? machine.derive(self, "format", call.args, machine.type("text"));
}

/** `template % values` */
export function interpolate(template: Value, values: Value, { machine }: Runtime): Value | undefined {
  const positional = [...(machine.items(values) ?? [values])];
  const fill = (piece: string): string | Value => {
    if (piece === "%%") return "%";
    const name = /\((\w+)\)/.exec(piece)?.[1];
    const value = name ? machine.index(values, machine.literal(name)) : positional.shift();
    return value && /[%)][sdi]$/.test(piece) ? value : machine.unknown();
  };
  return filled(template, /(%(?:\(\w+\))?[-#+ .\d]*[a-z%])/i, fill, machine);
}

function join(self: Value, call: Call, { machine }: Runtime): Value {
  const [list] = call.args;
  const items = self.kind === "unknown" ? undefined : machine.items(list);
  if (items) return machine.text(items.flatMap((item, position) => (position === 0 ? [item] : [self, item])));
  const path = list && machine.string(self) === "/" ? machine.joinSegments(list) : undefined;
  return path ?? machine.derive(self, "join", call.args);
}

const capitalize = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1).toLowerCase();

export const STRING_METHODS = table<Method>({
  "format format_map": format,
  join,
  strip: stripping(true, true),
  lstrip: stripping(true, false),
  rstrip: stripping(false, true),
  startswith: testing("startsWith"),
  endswith: testing("endsWith"),
  "lower casefold": editing((text) => text.toLowerCase()),
  upper: pure((text) => text.toUpperCase()),
  capitalize: pure(capitalize),
  title: pure((text) => text.replace(/[a-z]+/gi, capitalize)),
  "encode decode": (self) => self,
  replace: editing((text, from = "", to = "") => text.replaceAll(from, () => to)),
  removeprefix: editing((text, prefix = "") => (text.startsWith(prefix) ? text.slice(prefix.length) : text)),
  removesuffix: editing((text, suffix = "") =>
    text.endsWith(suffix) ? text.slice(0, text.length - suffix.length) : text,
  ),
  split: pure((text, separator?: string) => (separator ? text.split(separator) : text.split(/\s+/).filter(Boolean))),
});
