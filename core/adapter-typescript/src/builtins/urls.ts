import type { Machine, Value } from "@suss/syntax";
import { isKeyed, queryString, searchParams } from "./keyed.js";
import { type Builtins, named, perMachine, unary } from "./support.js";

type Parts = readonly (string | Value)[];

const ORIGIN = /^[a-z][a-z\d+.-]*:\/\/[^/?#]*/i;

const PAGE_ADDRESS = "global.{{,document.}location{,.href},document.baseURI}";
const WRITTEN_QUERY = "%query";

export const URL_FUNCTIONS: Builtins = {
  ...named(
    "global.URL url.URL",
    unary((machine, input, { args: [, base] }) =>
      base ? machine.split(base, (one) => createUrl(machine, input, one)) : createUrl(machine, input, undefined),
    ),
  ),
  "url.fileURLToPath": unary((machine, url) => {
    const text = machine.string(stringOf(machine, url));
    return text === undefined
      ? machine.derive(url, "fileURLToPath")
      : machine.literal(decodeSpaces(text.replace(/^file:\/\//, "")));
  }),
  "url.pathToFileURL": unary((machine, path) => createUrl(machine, machine.text(["file://", path]), undefined)),
};

/** How a value reads as a string: a URL and its parameters spell themselves. */
export function stringOf(machine: Machine, value: Value): Value {
  if (isKeyed(value, "URLSearchParams")) return queryString(machine, value);
  const path = value.kind === "unknown" && machine.madeBy(value)?.name === "URL" && machine.field(value, "pathname");
  if (path) return machine.text([addressOf(machine, value), path, "?", machine.unknown()]);
  return value.kind === "object" && machine.classOf(value) === urlClass(machine) ? hrefOf(machine, value) : value;
}

const urlClass = perMachine((machine) => {
  const cls = machine.makeClass("URL", []);
  const href = machine.native("href", ({ receiver }) => receiver && hrefOf(machine, receiver));
  machine.define(cls, "href", href, "instance", "getter");
  const search = machine.native("search", ({ receiver }) => receiver && queryOf(machine, receiver));
  machine.define(cls, "search", search, "instance", "getter");
  machine.define(cls, "toString", href, "instance");
  machine.define(cls, "toJSON", href, "instance");
  return cls;
});

function createUrl(machine: Machine, input: Value, base: Value | undefined): Value {
  const written = stringOf(machine, input);
  // A pack's own value, such as a request's URL, stays itself so that the pack's rows for its parts still fit.
  if (machine.libraryPath(written)?.startsWith("<")) return written;
  if (written.kind === "unknown") return unreadUrl(machine, written, base);
  const [start] = machine.parts(written);
  const isOnThisSite = typeof start === "string" && start.startsWith("/") && machine.is(base, PAGE_ADDRESS);
  const against = isOnThisSite ? machine.get(machine.library("global.location"), "origin") : base;
  const parts = resolved(machine, machine.parts(written), against && machine.parts(stringOf(machine, against)));
  const [beforeQuery, query] = cut(parts, "?");
  const [origin, path] = splitOrigin(beforeQuery);
  const url = machine.allocate(urlClass(machine));
  machine.set(url, "origin", machine.text(origin));
  machine.set(url, "pathname", machine.text(path));
  machine.set(url, WRITTEN_QUERY, machine.text(query));
  machine.set(
    url,
    "searchParams",
    searchParams(machine, mayEndInQuery(parts) ? machine.unknown() : machine.text(query)),
  );
  const known = machine.string(machine.text(parts));
  const parsed = known !== undefined && URL.canParse(known) ? new URL(known) : undefined;
  for (const name of ["protocol", "host", "hostname", "port", "hash", "username", "password"] as const) {
    machine.set(
      url,
      name,
      parsed ? machine.literal(parsed[name]) : machine.derive(written, name, [], machine.type("text")),
    );
  }
  return url;
}

/** As in a request's own URL, a part that follows the last segment with no slash may be a query. */
function mayEndInQuery(parts: Parts): boolean {
  const [before, last] = parts.filter((part) => part !== "").slice(-2);
  const hasQuery = parts.some((part) => typeof part === "string" && part.includes("?"));
  return !hasQuery && typeof last === "object" && (typeof before !== "string" || !before.endsWith("/"));
}

/** Two URLs of one address are the same unknown, until the code changes the path of the first. */
function unreadUrl(machine: Machine, address: Value, base: Value | undefined): Value {
  const url = machine.derive(address, "URL", base ? [base] : []);
  return machine.field(url, "pathname") ? unreadUrl(machine, url, undefined) : url;
}

function addressOf(machine: Machine, url: Value): Value {
  const call = machine.madeBy(url);
  return call?.name === "URL" && call.receiver ? addressOf(machine, call.receiver) : url;
}

function resolved(machine: Machine, input: Parts, base: Parts | undefined): Parts {
  const [first] = input;
  if (!base || typeof first !== "string" || ORIGIN.test(first)) return input;
  const [relative, against] = [machine.string(machine.text(input)), machine.string(machine.text(base))];
  if (relative !== undefined && against !== undefined && URL.canParse(relative, against))
    return [new URL(relative, against).href];
  const [origin, path] = splitOrigin(cut(base, "?")[0]);
  if (first.startsWith("/")) return [...origin, ...input];
  const last = path.at(-1);
  const folder = typeof last === "string" ? [...path.slice(0, -1), last.replace(/\/?[^/]*$/, "")] : path;
  return [...origin, ...folder, "/", ...input];
}

function splitOrigin(parts: Parts): [Parts, Parts] {
  const [first, ...rest] = parts;
  const origin = typeof first === "string" ? ORIGIN.exec(first)?.[0] : undefined;
  if (typeof first !== "string" || origin === undefined) return cut(parts, "/");
  const [host, path] = cut([first.slice(origin.length), ...rest], "/");
  return [[origin, ...host], path];
}

/** The parts before the first known `mark`, and those from it on. */
export function cut(parts: Parts, mark: string): [Parts, Parts] {
  const index = parts.findIndex((part) => typeof part === "string" && part.includes(mark));
  const part = parts[index];
  if (typeof part !== "string") return [parts, []];
  const at = part.indexOf(mark);
  return [
    [...parts.slice(0, index), part.slice(0, at)],
    [part.slice(at), ...parts.slice(index + 1)],
  ];
}

function hrefOf(machine: Machine, url: Value): Value {
  const assigned = machine.field(url, "search");
  const own = queryOf(machine, url);
  // Where the code sets both, which came last is not known.
  const isBoth = assigned && machine.string(own) !== "";
  const given = isBoth ? machine.unknown() : assigned;
  const search = given ? machine.split(given, (each) => withMark(machine, each)) : own;
  return machine.text([machine.get(url, "origin"), machine.get(url, "pathname"), search]);
}

function queryOf(machine: Machine, url: Value): Value {
  const added = queryString(machine, machine.get(url, "searchParams"));
  return machine.string(added) === "" ? machine.get(url, WRITTEN_QUERY) : machine.text(["?", added]);
}

/** What is assigned to `search` may leave out the question mark. */
function withMark(machine: Machine, search: Value): Value {
  const text = stringOf(machine, search);
  const [first = ""] = machine.parts(text);
  return typeof first === "string" && /^(\?|$)/.test(first) ? text : machine.text(["?", text]);
}

function decodeSpaces(path: string): string {
  return path.replaceAll("%20", " ");
}
