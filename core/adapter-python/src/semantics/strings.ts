import type { Call, Primitive, Value } from "@suss/syntax";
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
    const affixes = (machine.items(affix) ?? [affix]).map((item) => machine.string(item));
    const edge = self.kind === "unknown" ? undefined : machine.parts(self).at(side === "startsWith" ? 0 : -1);
    if (typeof edge === "string" && affixes.every((item) => item !== undefined)) {
      const isDecided = self.kind === "literal" || affixes.every((item) => item.length <= edge.length);
      if (isDecided) return machine.literal(affixes.some((item) => edge[side](item)));
    }
    return machine.derive(self, call.name, call.args, machine.type("boolean"));
  };
}

function format(self: Value, call: Call, { machine }: Runtime): Value {
  const template = machine.string(self);
  if (template === undefined) return machine.derive(self, "format", call.args, machine.type("text"));
  let next = 0;
  const parts = template.split(/(\{\{|\}\}|\{[^{}]*\})/).map((piece, position) => {
    if (position % 2 === 0) return piece;
    if (piece === "{{" || piece === "}}") return piece.charAt(0);
    const [, name = "", spec] = /^\{(\w*)(.*)\}$/s.exec(piece) ?? [];
    const value = /^\d*$/.test(name) ? call.args[name === "" ? next++ : Number(name)] : call.keywords?.get(name);
    return value && !spec ? value : machine.unknown();
  });
  return machine.text(parts);
}

/** `template % values` */
export function interpolate(template: string, values: Value, { machine }: Runtime): Value {
  const positional = [...(machine.items(values) ?? [values])];
  const parts = template.split(/(%(?:\(\w+\))?[-#+ .\d]*[a-z%])/i).map((piece, position) => {
    if (position % 2 === 0) return piece;
    if (piece === "%%") return "%";
    const name = /\((\w+)\)/.exec(piece)?.[1];
    const value = name ? machine.index(values, machine.literal(name)) : positional.shift();
    return value && /[%)][sdi]$/.test(piece) ? value : machine.unknown();
  });
  return machine.text(parts);
}

function join(self: Value, call: Call, { machine }: Runtime): Value {
  const items = machine.items(call.args[0]);
  if (!items || self.kind === "unknown") return machine.derive(self, "join", call.args);
  return machine.text(items.flatMap((item, position) => (position === 0 ? [item] : [self, item])));
}

const capitalize = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1).toLowerCase();

export const STRING_METHODS = table<Method>({
  format,
  join,
  strip: stripping(true, true),
  lstrip: stripping(true, false),
  rstrip: stripping(false, true),
  startswith: testing("startsWith"),
  endswith: testing("endsWith"),
  "lower casefold": pure((text) => text.toLowerCase()),
  upper: pure((text) => text.toUpperCase()),
  capitalize: pure(capitalize),
  title: pure((text) => text.replace(/[a-z]+/gi, capitalize)),
  "encode decode": (self) => self,
  replace: pure((text, from = "", to = "") => text.replaceAll(from, () => to)),
  removeprefix: pure((text, prefix = "") => (text.startsWith(prefix) ? text.slice(prefix.length) : text)),
  removesuffix: pure((text, suffix = "") =>
    text.endsWith(suffix) ? text.slice(0, text.length - suffix.length) : text,
  ),
  split: pure((text, separator?: string) => (separator ? text.split(separator) : text.split(/\s+/).filter(Boolean))),
});
