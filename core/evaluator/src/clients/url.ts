import type { ValueRef } from "@suss/behavioral-ir";
import { refText } from "../logic/conditions.js";
import { HOLE, spellingsOf } from "../routes/paths.js";
import type { Run } from "../run.js";
import { alternatives } from "../values/choice.js";
import { isNothing, stringOf } from "../values/make.js";
import { describe } from "../values/refs.js";
import { shapeOf } from "../values/shape.js";
import type { Val } from "../values/types.js";
import { impossibleUrls } from "./impossible-urls.js";

export interface Target {
  /** A literal origin, `$NAME` for an environment variable, or `?`. Absent for a relative URL. */
  readonly origin?: string;
  /** What the code calls a base that was not read. */
  readonly baseName?: string;
  readonly path: string | null;
  readonly isPartUnread: boolean;
  /** It starts with neither a slash nor a base URL, so the page that sends it decides where it goes. */
  readonly isPageRelative: boolean;
  /** Another of the request's targets differs from it by one segment, or it may have a base. */
  readonly mayDiffer?: boolean;
  /** It has no origin only as long as an environment variable is not set. */
  readonly hasOptionalBase?: boolean;
  /** The unread function that gives the whole path, or what comes before `path`. */
  readonly helper?: string;
  /** Its query string, or undefined when some of the names were not read. */
  readonly query: readonly (readonly [name: string, value: string | undefined])[] | undefined;
  /** It holds a parameter of the function being read in a way that may be more than one segment. */
  readonly isOpen: boolean;
}

// Each unread part is spelled as its index between a pair of marks.
const HOLES = /\uE000(\d+)\uE001/g;
const ORIGIN = /^(?:[a-z][a-z+]*:|\uE000\d+\uE001:?)?\/\/[^/]*/i;
/** `//api/notes` is a base path of `/` before `/api/notes`, and the same may follow a base URL. */
const SPARE_SLASH = /^(\uE000\d+\uE001|)\/\/[a-z_-]+(\/|$)/;
const PATH_AFTER_HOST = /\w\uE000\d+\uE001$/;
/** An unread part before a whole URL is empty, or a proxy that passes the request on. */
const MIRROR = /^(\uE000\d+\uE001)+(?=https?:\/\/)/;
/** An unread part before `&name=` holds the start of the query. */
const HIDDEN_QUERY = /^([^?]*?(\uE000\d+\uE001))(?=&)/;
/** What a field that is set later spells, and the origin of a module's own URL, which a browser gives it. */
const PLACEHOLDER = /(?<=^|\/)(null|undefined|None)(?=$|[/?])|^file:(\/\/)?/g;
/** A base that the deployment fills in: `<API_URL>`, `__API_URL__`, `%API_URL%`, `${API_URL}`, `#{API_URL}#` or `your_api`. */
const DEPLOY_TOKEN = /^(?:<\w+>|__[A-Z]\w*__|%\w+%|[$#]\{\w+\}#?|\$[A-Z][A-Z\d_]+|(?:your|YOUR)[_-][\w-]+)(?=$|\/)/;
/** Code that writes `&` after a path has found a query in a part of it that is unread or optional. */
const FURTHER_QUERY = /^[^?&]+(?=&)/;
/** The alternative in which code that adds a parameter took the `?` to be there already. */
const UNOPENED_QUERY = /^[^?&]*\w=/;
/** The alternative in which code that adds a missing scheme took a default to have none. */
const TWO_SCHEMES = /^https?:\/\/https?:/;
/** A base URL that is put together from several settings is as unknown as one setting. */
const UNREAD_BASE = /^(\uE000\d+\uE001)(?:\/\uE000\d+\uE001)+\/?$/;
/** A URL that starts with one is absolute, so a client adds no base to it. */
const BASE_SETTING = /_(URL|ORIGIN|HOST|ADDRESS)$|^(api|base|server|backend)(Base)?U(rl|RL)$/;
const OWN_SETTING =
  /^(VITE|REACT_APP|VUE_APP|GATSBY)_|PUBLIC|^((API|APP|BACKEND|BASE|SERVER|SITE|HOST|ORIGIN|ROOT|PATH|PREFIX|ENDPOINT|UR[LI])_?)+$/;
const API_PREFIX = /^\/api(\/v\d+)?(?=\/)/;
const URL_NAME = /^(api)?(url|uri|path|endpoint|route)$/i;
const OWN_ORIGIN = /^global\.(document\.)?location\.origin$/;
const LOCAL = /\/\/(localhost|127\.0\.0\.1)\b/;
const ROUTE_HELPER = /_(path|url)$/;
const SAME_ADDRESS = /^(URL|toString)$/;
/** A hook's name says nothing about the values that come out of it. */
const HOOK = /^(use[A-Z]|reactive$)/;
const GETTER = /^get(?:([A-Z])|$)/;
const MOST_TARGETS = 6;

export function targetsOf(run: Run, url: Val, baseUrl: Val | undefined): Target[] {
  const unread: Val[] = [];
  const spell = (value: Val): string[] => spellingsOf(value, (part) => `${HOLE}${unread.push(part) - 1}\uE001`, true);
  const bases = baseUrl && !isNothing(baseUrl) ? spell(baseUrl).map((base) => base.replace(UNREAD_BASE, "$1")) : [""];
  const startOf = (text: string): Val | undefined => unread[Number(/^\uE000(\d+)\uE001(?:\/|$)/.exec(text)?.[1])];
  const isWhole = (base: string, own: string): boolean => {
    const start = own.includes("/") ? startOf(own) : undefined;
    return ORIGIN.test(own) || isBase(start) || (start !== undefined && start === startOf(base));
  };
  const join = (base: string, own: string): string =>
    base === "" || isWhole(base, own) ? own : `${base.replace(/\/+$/, "")}${own && "/"}${own.replace(/^\/+/, "")}`;
  const hole = (): string => `${HOLE}${unread.push(url) - 1}\uE001`;
  const unset = (text: string): string => text.replace(PLACEHOLDER, hole).replace(DEPLOY_TOKEN, hole);
  const [written, isImpossible] = [spell(url), impossibleUrls(run, url)];
  // An empty URL with no base is the first value of a variable that some branch sets.
  const isUnset = (text: string): boolean => text === "" && !bases.some(Boolean);
  const possible = written.filter((text) => !isUnset(text) && !isImpossible(text.replace(HOLES, HOLE)));
  const spelled = (possible.length > 0 ? possible : written).flatMap((own) =>
    bases.map((base) => unset(join(base, own))),
  );
  const emptied = new Set(spelled.flatMap((text) => withOneSegmentEmpty(text.replace(HOLES, HOLE))));
  // The alternative in which code that adds a missing base took a whole URL to have none.
  const hasSecondBase = (text: string): boolean =>
    [...text.matchAll(HOLES)].some(
      ({ 1: at, index }) => index > 0 && !text.endsWith("//", index) && isBase(unread[Number(at)]),
    );
  const sound = spelled.filter(
    (text) =>
      !UNOPENED_QUERY.test(text) &&
      !TWO_SCHEMES.test(text) &&
      !hasSecondBase(text.replace(/\?.*/s, "")) &&
      !emptied.has(text.replace(HOLES, HOLE)),
  );
  const texts = sound.length > 0 ? sound : spelled;
  // Among alternatives, one that is left out or merged with another may have had another query.
  const isAlone = spelled.length === 1 && [...(texts[0] ?? "").matchAll(HOLES)].length === unread.length;
  const targets = texts
    .map((text) => ({ ...parse(run, text, unread), ...(!isAlone && { query: undefined }) }))
    .filter((target, _, all) => !all.some((other) => isBelowBaseOf(target, other) || misjoinsPrefixOf(target, other)));
  // Whether the optional parameter is there may be settled by something that was not read.
  const shortened = new Set(targets.flatMap(({ path }) => (path === null ? [] : withoutOneParameter(path))));
  // So may a base that the caller or the setting of another service gives, where only its empty default was spelled.
  const start = url.kind === "text" ? url.parts[0] : undefined;
  const hasOwnBase = typeof start === "object" && start.kind === "choice" && alternatives(start).some(mayNameAnyHost);
  const lacksLastWord = ({ path }: Target): boolean =>
    targets.some((other) => other.path !== path && other.path?.replace(/(?<=.\/)[\w-]+$/, "") === path);
  // A function that may be given an id need not have a caller that gives one.
  const needsArgument = ({ path, isOpen }: Target): boolean =>
    isOpen && targets.some((other) => other.path !== path && other.path === path?.replace(/\/\{\w+\}$/, ""));
  const marked = targets.map((target) => ({
    ...target,
    mayDiffer:
      shortened.has(target.path?.replace(/(?<=.)\/$/, "") ?? "") ||
      lacksLastWord(target) ||
      needsArgument(target) ||
      (hasOwnBase && !target.origin),
    hasOptionalBase: (!target.origin || LOCAL.test(target.origin)) && [baseUrl, start].some(mayBeVariable),
  }));
  // Two paths that differ only in what their parameters are called are one.
  const keyOf = ({ origin, path, helper }: Target): string => `${origin} ${helper} ${path?.replace(/\{\w+\}/g, "{}")}`;
  return [...new Map(marked.map((target) => [keyOf(target), target])).values()].slice(0, MOST_TARGETS);
}

/** An unread base stands for any other, such as that of a preview with its number in the path. */
function isBelowBaseOf({ origin, path }: Target, other: Target): boolean {
  const isUnreadBase = other.origin === "?" || other.origin?.startsWith("$");
  if (!origin || !isUnreadBase || !other.path || !path?.endsWith(other.path)) return false;
  return /^\/[\w-]+\{\w+\}$/.test(path.slice(0, -other.path.length));
}

/** The alternatives in which code that adds or replaces a prefix misjudged whether the path has it. */
function misjoinsPrefixOf({ path, isPartUnread }: Target, other: Target): boolean {
  const prefix = API_PREFIX.exec(other.path ?? "")?.[0];
  if (!prefix || !path || other.isPartUnread || other.path?.startsWith(prefix + prefix)) return false;
  return `${path}/`.startsWith(`${prefix}${prefix}/`) || (isPartUnread && path === prefix);
}

function isBase(value: Val | undefined): boolean {
  return value !== undefined && BASE_SETTING.test(holeName(value));
}

function mayBeVariable(part: Val | string | undefined): boolean {
  return typeof part === "object" && alternatives(part).some((each) => each.kind === "unknown" && each.variable);
}

function mayNameAnyHost(value: Val): boolean {
  const start = value.kind === "text" ? value.parts.find((part) => !/^(https?:\/\/)?$/.test(`${part}`)) : value;
  return typeof start === "object" && alternatives(start).some((each) => isInput(each) || isSettingOfService(each));
}

/** A variable such as `PAYMENTS_BASE_URL`, which no bundler gives to a page, or what is left of it once it is tidied. */
function isSettingOfService(value: Val | undefined): boolean {
  if (value?.kind !== "unknown") return false;
  const { variable, isDerived, madeBy } = value;
  return variable ? !OWN_SETTING.test(variable) : isDerived === true && isSettingOfService(madeBy?.receiver);
}

/** What code that fills in a template makes of it when a parameter in its middle is missing. */
function withOneSegmentEmpty(text: string): string[] {
  return Array.from(
    text.matchAll(/(?<=\w\/)\uE000(?=\/\w)/g),
    ({ index }) => text.slice(0, index) + text.slice(index + 1),
  );
}

function withoutOneParameter(path: string): string[] {
  const parameters = [...path.matchAll(/\/\{\w+\}(?=\/|$)/g)];
  return parameters.map(({ 0: segment, index }) => path.slice(0, index) + path.slice(index + segment.length));
}

function parse(run: Run, text: string, unread: readonly Val[]): Target {
  const holesIn = (part: string): Val[] => [...part.matchAll(HOLES)].map(([, index]) => unread[Number(index)] as Val);
  const [address = "", query] = text
    .trim()
    .replace(MIRROR, "")
    .replace(/#.*/s, "")
    .replace(HIDDEN_QUERY, "$1?$2")
    .replace(FURTHER_QUERY, (start) => `${start}?${HOLE}`)
    .split(/\?(.*)/s);
  const beforeSlashes = SPARE_SLASH.exec(address)?.[1];
  const host = beforeSlashes === "" || isBase(holesIn(beforeSlashes ?? "")[0]) ? undefined : ORIGIN.exec(address)?.[0];
  const leading = host ?? /^(\uE000\d+\uE001)*/.exec(address)?.[0] ?? "";
  const whole = address
    .slice(leading.length)
    .replace(/\/[\w-]+\/\.\.(?=\/)/, "")
    .replace(/^\/?(\.\.?\/)+/, "/");
  // What follows the last segment with no slash before it is nearly always a query string.
  const suffix = /(?<=[^/._:@-])(\uE000\d+\uE001)+$/.exec(whole)?.[0] ?? "";
  const rest = whole.slice(0, whole.length - suffix.length);
  const path = rest.replace(HOLES, (hole) => spellHole(run, holesIn(hole)[0] as Val));
  const isWholeHost = host !== undefined && !PATH_AFTER_HOST.test(host);
  const isRead = /[^/]/.test(rest.replace(HOLES, "")) || (!rest.includes(HOLE) && (rest !== "" || isWholeHost));
  const pairs = (query?.split("&").filter(Boolean) ?? []).map(
    (pair) => [pair.split(/=|\[|%5B/)[0] as string, /^[\w.-]+=([\w.-]+)$/.exec(pair)?.[1]] as const,
  );
  const [only, another] = holesIn(address);
  const maker = makerOf(only);
  const givesStart = !host && holesIn(leading).length === 1 && ROUTE_HELPER.test(maker ?? "");
  const helper = (isRead ? givesStart : !another) ? maker : undefined;
  const origin = originOf(host, holesIn(leading));
  return {
    ...(helper && { helper }),
    origin,
    baseName: origin === "?" && only && isRead ? holeName(only) : undefined,
    path: isRead ? `/${path}`.replace(/\/{2,}/g, "/") : null,
    isPageRelative: leading === "" && /^(\.\/)?[\w-]/.test(address),
    isPartUnread: holesIn(suffix).some((part) => !/query|search|params|\bqs\b/i.test(describe(part))),
    query: suffix || helper || pairs.some(([name]) => name.includes(HOLE)) ? undefined : pairs,
    isOpen: holesIn(address).some(isInput),
  };
}

/** The function that gave a value. A URL that is made of it has the same path. */
function makerOf(value: Val | undefined): string | undefined {
  const call = value?.kind === "unknown" ? value.madeBy : undefined;
  return (SAME_ADDRESS.test(call?.name ?? "") && makerOf(call?.receiver)) || call?.name;
}

function originOf(host: string | undefined, [first]: readonly Val[]): string | undefined {
  if (!first) return host;
  if (!host && first.kind === "unknown" && OWN_ORIGIN.test(first.access?.text ?? "")) return undefined;
  if (host && /[a-z]\.[a-z]/i.test(host)) return host.replace(HOLES, "*");
  return first.kind === "unknown" && first.variable ? `$${first.variable}` : "?";
}

/** A text with a slash, or a parameter that is named like a URL. */
export function looksLikePath(value: Val): boolean {
  const ref = value.kind === "unknown" && !value.parent && !value.madeBy ? value.ref() : undefined;
  if (ref) return ref.type === "input" && URL_NAME.test(ref.inputRef);
  const texts = value.kind === "text" ? value.parts : [stringOf(value)];
  return texts.some((text) => typeof text === "string" && text.includes("/") && !/\s/.test(text));
}

export function isInput(value: Val): boolean {
  let ref = value.kind === "unknown" ? value.ref() : undefined;
  while (ref?.type === "derived") ref = ref.from;
  return ref?.type === "input";
}

/** A part that is declared to be one of a few words is a choice between them. */
function spellHole(run: Run, value: Val): string {
  const shape = value.kind === "unknown" && value.type ? shapeOf(run, value) : undefined;
  const variants = shape?.type === "union" ? shape.variants : [];
  const words = variants.flatMap((each) =>
    each.type === "literal" && /^[\w-]+$/.test(String(each.value)) ? `${each.value}` : [],
  );
  const isChoice = words.length > 1 && words.length <= MOST_TARGETS && words.length === variants.length;
  return isChoice ? `(${words.join("|")})` : `{${holeName(value)}}`;
}

function holeName(value: Val): string {
  let ref = value.kind === "unknown" ? value.ref() : undefined;
  while (ref?.type === "derived" && keepsName(ref.derivation)) ref = ref.from;
  const text = ref ? refText(ref) : "";
  const name = text
    .match(/[A-Za-z_]\w*/g)
    ?.at(-1)
    ?.replace(GETTER, (_, first: string | undefined) => first?.toLowerCase() ?? "value");
  // A callback's argument is told by the whole call, whose last word is any word of the callback's.
  return name === undefined || HOOK.test(name) || text.includes("=>") ? "value" : name;
}

/** A method's result and a list's item go by the name of what they came from, but `form.get("id")` by its key. */
function keepsName(step: Extract<ValueRef, { type: "derived" }>["derivation"]): boolean {
  if (step.type === "methodCall") return step.method !== "get" || !/^"\w+"$/.test(step.args.join());
  return step.type === "indexAccess" && step.index === "*";
}
