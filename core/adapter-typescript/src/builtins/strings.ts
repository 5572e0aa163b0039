import type { Call, Machine, Value } from "@suss/syntax";
import { joinedPaths } from "./paths.js";
import {
  argument,
  type Builtin,
  type Builtins,
  fromData,
  isCallable,
  method,
  named,
  primitives,
  unary,
} from "./support.js";
import { cut } from "./urls.js";

const LONGEST_RESULT = 100_000;
/** A pattern such as `/\/+$/`, which tidies the end of a base URL. */
const EDGE_SLASHES = /^(?:\^\\\/[+*]?|\\\/[+*]?\$|\|)+$/;

/** A pattern such as `/^https?:/`, which the start of a path decides. */
const ABSOLUTE_URL = /^\^[^|$]*(http|:\S{0,3}\\\/\\\/)[^$]*$/;

/** A path as `spell` writes it, in which each unknown part fills a segment. */
const PLAIN_PATH = /^(\/[\w.-]+)(\/([\w.-]+|\0))*\/?$/;

/** Runs the real method when the string and the arguments are known. */
function computed(
  form: "text" | "number" | "boolean" | undefined,
  partly?: (machine: Machine, self: Value, call: Call) => Value | undefined,
): Builtin {
  return method((machine, self, call) => {
    const result = run(machine, self, call) ?? partly?.(machine, self, call);
    return result ?? machine.derive(self, call.name, call.args, form && machine.type(form));
  });
}

function run(machine: Machine, self: Value, { name, args }: Call): Value | undefined {
  const subject = machine.primitive(self);
  const known = args.map((arg) => (machine.regex(arg) ? [fresh(machine, arg)] : primitives(machine, [arg])));
  if (subject === undefined || subject === null || known.includes(undefined)) return undefined;
  try {
    const result = Reflect.apply(Object(subject)[name], subject, known.flat());
    return typeof result === "string" && result.length > LONGEST_RESULT ? undefined : fromData(machine, result);
  } catch {
    return undefined;
  }
}

/** A copy with no `lastIndex` from an earlier match. */
function fresh(machine: Machine, value: Value): RegExp | undefined {
  const regex = machine.regex(value);
  return regex && new RegExp(regex);
}

export const PRIMITIVE_METHODS: Builtins = {
  ...named("toLowerCase toLocaleLowerCase", computed("text", edited)),
  ...named("toUpperCase toLocaleUpperCase charAt at", computed("text")),
  ...named(
    "slice substring substr",
    computed("text", (...given) => withoutStart(...given) ?? edited(...given)),
  ),
  ...named("padStart padEnd repeat normalize toFixed", computed("text")),
  ...named(
    "toString valueOf",
    computed("text", (_, self) => (self.kind === "text" ? self : undefined)),
  ),
  ...named("trim trimStart trimEnd", computed("text", trimmed)),
  ...named("indexOf lastIndexOf search charCodeAt", computed("number")),
  match: computed(undefined),
  split: computed(undefined, pathAndQuery),
  ...named("startsWith endsWith", computed("boolean", knownEdge)),
  ...named(
    "replace replaceAll",
    computed("text", (...given) => replaced(...given) ?? edited(...given)),
  ),
  ...named(
    "toLocaleString localeCompare matchAll",
    method((machine, self, { name, args }) => machine.derive(self, name, args)),
  ),
  includes: computed("boolean", includes),
  concat: computed("text", (machine, self, { args }) => machine.text([self, ...args])),
};

/** Runs the real method on a path with holes. */
function edited(machine: Machine, self: Value, call: Call): Value | undefined {
  return machine.editPath(self, (text) => machine.string(run(machine, machine.literal(text), call)));
}

/** Of unknowns with only spaces between them, nothing may be left. */
function trimmed(machine: Machine, self: Value): Value | undefined {
  if (self.kind !== "text") return undefined;
  const written = machine
    .parts(self)
    .filter((part) => typeof part === "string")
    .join("");
  return /^\s+$/.test(written) ? undefined : self;
}

/** In a path such as `/notes/${id}`, a part that fills one segment is taken to hold no word that code looks for. */
function includes(machine: Machine, self: Value, call: Call): Value {
  const sought = argument(machine, call, 0);
  const word = machine.string(sought);
  const spelled = self.kind === "text" ? spell(machine.parts(self)) : "";
  // What is not known of a query holds no piece of a path, and the value of a parameter is like a segment.
  const isOfPath = word?.startsWith("/") || word === "?" || (/^\w+$/.test(word ?? "") && /\?\w+=/.test(spelled));
  const asked = isOfPath ? spelled.replace(/\?.*/s, "") : spelled;
  return PLAIN_PATH.test(asked) && word && (word.length > 2 || word === "?")
    ? machine.literal(spelled.includes(word))
    : machine.compare("in", sought, self);
}

/** Takes a URL such as `GET /notes/${id}?full=1` apart after its method or at its query. A part that fills one segment holds no query. */
function pathAndQuery(machine: Machine, self: Value, { args: [separator] }: Call): Value | undefined {
  if (machine.string(separator) === " ")
    return machine.editPath(self, (text) => (/^[A-Z]+ \/\S*$/.test(text) ? text.split(" ") : undefined));
  if (machine.string(separator) !== "?") return undefined;
  const [path, [start, ...rest]] = cut(machine.parts(self), "?");
  // A part that follows the last segment with no slash is the query, if there is one.
  const spelled = spell(path);
  if (!start && spelled.endsWith("\0") && !spelled.endsWith("/\0") && PLAIN_PATH.test(spelled.slice(0, -1)))
    return machine.list([machine.text(path.filter((part) => part !== "").slice(0, -1)), machine.unknown()]);
  if (!PLAIN_PATH.test(spelled)) return undefined;
  const query = typeof start === "string" ? [machine.text([start.slice(1), ...rest])] : [];
  return machine.list([machine.text(path), ...query]);
}

function spell(parts: readonly (string | Value)[]): string {
  return parts.map((part) => (typeof part === "string" ? part : "\0")).join("");
}

export const REGEX_METHODS: Builtins = named(
  "test exec",
  method((machine, self, call) =>
    machine.split(argument(machine, call, 0), (subject) => {
      const regex = fresh(machine, self);
      const asked =
        regex && call.name === "test" && machine.askRoute(subject, `test ${regex}`, (path) => path.search(regex) >= 0);
      if (asked) return asked;
      const text = machine.string(subject);
      // A global pattern goes on from its last match, so each call may give something else.
      if (regex?.global && call.name === "exec") return machine.unknown();
      const [start] = machine.parts(subject);
      const isRelative = typeof start === "string" && /^\/[\w-]|^[\w-]+\//.test(start);
      if (isRelative && call.name === "test" && regex && ABSOLUTE_URL.test(regex.source))
        return machine.literal(regex.test(start));
      if (!regex || text === undefined) return machine.derive(subject, call.name, [self]);
      return fromData(machine, call.name === "test" ? regex.test(text) : regex.exec(text));
    }),
  ),
);

/** An unknown stays itself, so that a hole in a URL keeps the name of its variable. */
/** A value that may be text already stays itself, so that it is still known where it came from. */
function asText(machine: Machine, value: Value): Value {
  const type = machine.typeOf(value);
  return !type || machine.typeParts(type)?.form === "text" ? value : machine.text([value]);
}

function coded(code: (text: string) => string): Builtin {
  return unary((machine, value) => {
    if (value.kind !== "literal") return asText(machine, value);
    try {
      return machine.literal(code(String(machine.primitive(value))));
    } catch {
      return machine.unknown();
    }
  });
}

export const STRING_FUNCTIONS: Builtins = {
  "global.String": unary((machine, value) =>
    value.kind === "unknown" ? asText(machine, value) : machine.text([value]),
  ),
  "global.String.raw": (machine, { args: [strings, ...values] }) =>
    machine.text(machine.possibleItems(strings).flatMap((piece, index) => [piece, values[index] ?? ""])),
  "global.RegExp": (machine, { args: [pattern, options] }) => {
    const source = machine.string(pattern);
    const flags = options ? machine.string(options) : "";
    return source === undefined || flags === undefined ? machine.unknown() : machine.pattern(source, flags);
  },
  "global.encodeURIComponent": coded(encodeURIComponent),
  "global.encodeURI": coded(encodeURI),
  "global.decodeURIComponent": coded(decodeURIComponent),
  "global.decodeURI": coded(decodeURI),
};

function knownEdge(machine: Machine, self: Value, { name, args }: Call): Value | undefined {
  if (name === "startsWith" && joinedPaths.has(self)) return undefined;
  if (machine.string(args[0]) === "?" && PLAIN_PATH.test(spell(machine.parts(self)))) return machine.literal(false);
  return args.length === 1 ? machine.hasEdge(self, name === "startsWith" ? name : "endsWith", args) : undefined;
}

function withoutStart(machine: Machine, self: Value, { args }: Call): Value | undefined {
  const [first, ...rest] = machine.parts(self);
  const count = machine.number(args[0]) ?? -1;
  const isKnown = typeof first === "string" && args.length === 1 && count >= 0 && count <= first.length;
  return isKnown ? machine.text([first.slice(count), ...rest]) : undefined;
}

/** Fills a placeholder with a value that is not known, as in `"/users/:id".replace(":id", id)`. */
function replaced(machine: Machine, self: Value, call: Call): Value | undefined {
  const regex = fresh(machine, argument(machine, call, 0));
  const replacement = argument(machine, call, 1);
  const parts = machine.parts(self);
  if (regex && EDGE_SLASHES.test(regex.source) && machine.string(replacement) === "") {
    const last = parts.length - 1;
    const trimsStart = regex.source.startsWith("^");
    const trimsEnd = regex.source.endsWith("$");
    const trim = (part: string, index: number): string =>
      part.replace(trimsStart && index === 0 ? /^\/+/ : "", "").replace(trimsEnd && index === last ? /\/+$/ : "", "");
    return self.kind === "unknown"
      ? self
      : machine.text(parts.map((part, index) => (typeof part === "string" ? trim(part, index) : part)));
  }
  const pattern = regex ?? machine.string(call.args[0]);
  if (
    !pattern ||
    self.kind === "unknown" ||
    (regex && parts.length > 1 && /[$^]/.test(regex.source.replaceAll("[^", "")))
  )
    return undefined;
  const once = call.name === "replace" && !regex?.global;
  let done = false;
  const substitute = (part: string | Value): (string | Value)[] => {
    if (typeof part !== "string" || done) return [part];
    const pieces: (string | Value)[] = [];
    let end = 0;
    part[once ? "replace" : "replaceAll"](pattern, (match: string, ...rest: (string | number)[]) => {
      const offset = rest.findIndex((each) => typeof each === "number");
      const groups = [match, ...rest.slice(0, offset)].map((group) => machine.literal(group));
      pieces.push(
        part.slice(end, Number(rest[offset])),
        isCallable(replacement) ? machine.call(replacement, { args: groups }) : replacement,
      );
      end = Number(rest[offset]) + match.length;
      done = once;
      return match;
    });
    return [...pieces, part.slice(end)];
  };
  return regex && !regex.global && !once ? undefined : machine.text(parts.flatMap(substitute));
}
