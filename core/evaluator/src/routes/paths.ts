import type { Provider } from "@suss/extractor";
import { LIMITS } from "../limits.js";
import { alternatives } from "../values/choice.js";
import { isNothing, stringOf } from "../values/make.js";
import type { Regex, Val } from "../values/types.js";

const MOST_SPELLINGS = 16;
/** Stands in a spelling for a part that was not read. */
export const HOLE = "\uE000";
/** Its first hole starts a segment, after a fixed one. */
const HAS_PARAMETER = /^[^\uE000]*\w\/\uE000/;
const BEFORE_QUERY = /^(?:([^\uE000?]*\w\/?)\?|(\/[^\uE000?]+\/[a-z-]{3,})\uE000[^/]*$)/;

const PARAMETER = /:\w+\??|\{[^}]*\}|\*/g;
const SAMPLE_SEGMENTS = ["1", "x", "00000000-0000-4000-8000-000000000000"];

/**
 * The texts that a value may spell. Beside alternatives that are known in full, vague ones are left out, unless they are
 * parameters of a request.
 */
export function spellingsOf(value: Val, hole: (unread: Val) => string = () => HOLE, isRequest = false): string[] {
  // A text that is added to under many conditions holds each earlier state many times over.
  const known = new Map<Val, string[]>();
  const spell = (part: Val): string[] => {
    const texts =
      known.get(part) ?? spellOne(part, hole, spell, isRequest).map((text) => text.slice(0, LIMITS.textLength));
    if (part.kind === "text" || part.kind === "choice") known.set(part, texts);
    return texts;
  };
  return spell(value);
}

function spellOne(
  value: Val,
  hole: (unread: Val) => string,
  spell: (part: Val) => string[],
  isRequest: boolean,
): string[] {
  switch (value.kind) {
    case "literal":
      return [String(value.value ?? "")];
    case "regex":
      return [regexPath(value)];
    case "list":
      return value.items.flatMap((item) => spell(item.value));
    case "text":
      return product(
        value.parts.map((part, at) => {
          const spelled = typeof part === "string" ? [part] : spell(part);
          // In `/sites/${name ?? ""}`, the empty text is a placeholder and no path that is meant.
          const before = value.parts[at - 1];
          const isSegment = typeof before === "string" && before.endsWith("/") && typeof part !== "string";
          const unread =
            isSegment && spelled.join("") === "" && alternatives(part).find(({ kind }) => kind === "unknown");
          if (unread) return [hole(unread)];
          const parameter = isRequest && isSegment && parameterAmong(part, spelled, value.parts[at + 1]);
          if (parameter) return [hole(parameter), ...spelled.filter((text) => /\D/.test(text))];
          const endsSegment = typeof before === "string" && /\/[\w-]+$/.test(before) && typeof part !== "string";
          return endsSegment && spelled.join("") === "" ? [...optionalSegments(part, spell), ""] : spelled;
        }),
        (a, b) => a + b,
      );
    case "choice": {
      // A reader of settings may give a boolean for other keys than the one that holds a path.
      const present = alternatives(value).filter((each) => !isNothing(each));
      const texts = present.filter((each) => each.kind !== "literal" || typeof each.value !== "boolean");
      const all = [...new Set((texts.length > 0 ? texts : present).flatMap((each) => spell(each)))];
      const known = all.filter((text) => !text.includes(HOLE) || HAS_PARAMETER.test(text) || hasOwnPath(text, all));
      // A helper that tidies the path which it is given may turn an empty one into a slash.
      const isGiven = isRequest && present.some((each) => each.kind === "unknown" && each.ref().type === "input");
      const hasWhole = known.some((text) => !text.includes(HOLE) && !(isGiven && text === "/"));
      return (hasWhole ? known : all.length > 0 ? all : [""]).slice(0, MOST_SPELLINGS);
    }
    default:
      return value.kind === "unknown" && value.initial && !isNothing(value.initial)
        ? spell(value.initial)
        : [hole(value)];
  }
}

/** What else fills the segment in `/users/${id ?? "me"}`. A setting is taken to have its default. */
function parameterAmong(part: Val, spelled: readonly string[], after: string | Val | undefined): Val | undefined {
  const isWhole = after === undefined || (typeof after === "string" && /^($|[/?])/.test(after));
  if (part.kind !== "choice" || !isWhole || spelled.some((text) => /[/\uE000]/.test(text))) return undefined;
  return alternatives(part).find((each) => each.kind === "unknown" && !each.variable && !each.initial);
}

/** Only its query is unread, as in `/search?q=${text}` or `/search${query}`, and no other alternative is that path alone. */
function hasOwnPath(text: string, all: readonly string[]): boolean {
  const [, beforeQuery, beforeHole] = BEFORE_QUERY.exec(text) ?? [];
  const path = beforeQuery ?? beforeHole;
  return path !== undefined && !all.includes(path);
}

/** The segment that `/notes${id ? `/${id}` : ""}` may go on with. */
function optionalSegments(part: Val, spell: (part: Val) => string[]): string[] {
  const texts = alternatives(part).filter((each) => each.kind === "text" && each.parts[0] === "/");
  return texts.flatMap((each) => spell(each));
}

export function joinPaths(prefixes: readonly string[], parts: readonly Val[]): string[] {
  const join = (a: string, b: string): string =>
    b === "" || b === "/" ? a || b : `${a.replace(/\/$/, "")}/${b.replace(/^\//, "")}`;
  return product([prefixes, ...parts.map((part) => spellingsOf(part, usualValue))], join);
}

/** A variable of the environment is taken to have its default. */
function usualValue(unread: Val): string {
  const fallback = unread.kind === "unknown" && unread.variable !== undefined ? unread.fallback : undefined;
  return stringOf(fallback) ?? HOLE;
}

/** An unread start is taken to be empty, and any other unread part to be one segment. */
export function finishPath(joined: string, provider: Provider | undefined): readonly string[] {
  const written = `/${joined.replace(/^(\/*\uE000)+/, "")}`.replace(/\/{2,}/g, "/");
  return [provider?.path?.(written) ?? written].flat().map((path) => path.replaceAll(HOLE, "{unread}"));
}

function product(choices: readonly (readonly string[])[], combine: (a: string, b: string) => string): string[] {
  return choices.reduce<string[]>(
    (all, next) => [...new Set(all.flatMap((a) => next.map((b) => combine(a, b))))].slice(0, MOST_SPELLINGS * 4),
    [""],
  );
}

/** The prefixes that a pattern such as `/(\/api)?/` mounts a router under. Undefined unless they are fixed texts. */
export function prefixesOf({ source }: Regex): string[] | undefined {
  const pieces = source
    .replace(/^\^/, "")
    .replaceAll("\\/", "/")
    .split(/\((?:\?:)?([\w/-]+)\)\?/);
  if (pieces.some((piece) => !/^[\w/-]*$/.test(piece))) return undefined;
  return product(
    pieces.map((piece, at) => (at % 2 ? [piece, ""] : [piece])),
    (a, b) => a + b,
  );
}

/** For parts that end in a regular expression: whether some request to a route's path starts with a match. */
export function startTest(prefixes: readonly string[], parts: readonly Val[]): ((path: string) => boolean) | undefined {
  const last = parts.at(-1);
  if (last?.kind !== "regex") return undefined;
  const pattern = new RegExp(last.source, last.flags.replace(/[gy]/g, ""));
  const depths = joinPaths(prefixes, parts.slice(0, -1)).map((start) => start.split("/").filter(Boolean).length);
  const fits = (path: string, depth: number): boolean =>
    pattern.exec(`/${path.split("/").filter(Boolean).slice(depth).join("/")}`)?.index === 0;
  return (path) =>
    SAMPLE_SEGMENTS.some((sample) => depths.some((depth) => fits(path.replace(PARAMETER, sample), depth)));
}

/** The nearest path pattern: fixed text and plain choices are kept, and the rest becomes holes. */
function regexPath({ source }: Regex): string {
  const body = source
    .replace(/^\^|\\\/\?\$$|\$$/g, "")
    .replace(/\[\^[^\]]*\]/g, "[x]")
    .replace(/\(\?:/g, "(");
  const segments = body.split(/\\?\//).map((segment) => {
    const plain = segment.replace(/\\([.-])/g, "$1");
    if (/^[\w.-]*$/.test(plain) && !/(^|[^\\])\./.test(segment)) return plain;
    if (/^\([\w|-]+\)$/.test(plain)) return plain.includes("|") ? plain : plain.slice(1, -1);
    return /\.[*+]/.test(segment) ? "*" : ":part";
  });
  const path = segments.join("/");
  return source.endsWith("$") || path.endsWith("*") ? path : `${path}/*`;
}
