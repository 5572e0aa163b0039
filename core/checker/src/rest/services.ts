import type { SourceLocation } from "@suss/behavioral-ir";
import type { CheckOptions, Service } from "../pass.js";
import type { Endpoint } from "./endpoint.js";

const PRIVATE_HOST =
  /^(?:[^.]+|(?:127|10)(?:\.\d+){3}|(?:192\.168|172\.(?:1[6-9]|2\d|3[01]))(?:\.\d+){2}|0\.0\.0\.0|.+\.(?:local|localhost|internal|test))$/;

/** Words that name no service in particular. */
const COMMON_WORDS = new Set(
  "api app apps base endpoint host http https index js lib main origin packages public py rb route routes server service services src ts uri url".split(
    " ",
  ),
);

/** The service that a provider belongs to: one from the config, else its document, else its application. */
export function serviceOf({ summary, role, http }: Endpoint, services: readonly Service[]): string {
  const { file, workspace = "" } = summary.location;
  const configured = services
    .filter(({ name, root }) => name === workspace || isUnder(file.replace(/^\w+:/, ""), root))
    .sort((a, b) => b.root.length - a.root.length);
  return configured[0]?.name ?? `${workspace}::${role === "route" ? (http.application ?? "") : file}`;
}

function isUnder(file: string, root: string): boolean {
  const folder = root.replaceAll("\\", "/").replace(/^\.(\/|$)|\/$/g, "");
  return folder === "" || file === folder || file.startsWith(`${folder}/`);
}

/** The service that the config gives a call to, and the base URL's own path. */
export function configuredService(
  { http, path }: Endpoint,
  services: readonly Service[],
): { name: string; prefix: string } | undefined {
  const url = `${http.origin ?? ""}${path ?? ""}/`.toLowerCase();
  const [best] = services
    .flatMap(({ name, urls }) => urls.map((base) => ({ name, base: base.replace(/\/$/, "") })))
    .filter(({ base }) => url.startsWith(`${base.toLowerCase()}/`))
    .sort((a, b) => b.base.length - a.base.length);
  return best && { name: best.name, prefix: best.base.slice(http.origin?.length ?? 0) };
}

/** Whether the origin is written out and is someone else's. */
export function isForeign(origin: string | undefined, { hosts = [] }: CheckOptions): boolean {
  if (!origin || isHidden(origin)) return false;
  const authority = authorityOf(origin);
  const host = authority.replace(/:[^:\]]*$/, "");
  const covers = (own: string): boolean =>
    [host, authority].some((name) => (own.startsWith("*.") ? name.endsWith(own.slice(1)) : name === own));
  return !PRIVATE_HOST.test(host) && !hosts.map(authorityOf).some(covers);
}

/** Whether the origin is a value from the environment or run time, which may end in a path of its own. */
export function isHidden(origin: string | undefined): boolean {
  return origin === "?" || origin?.startsWith("$") === true;
}

function authorityOf(url: string): string {
  return url.toLowerCase().replace(/^(?:[a-z][\w+.-]*:)?\/\/(?:[^@/]*@)?|\/.*$/g, "");
}

/** How many words an origin such as `$BILLING_URL` or `http://billing:80` shares with the place of a provider. */
export function wordsShared(origin: string, { summary, http }: Endpoint): number {
  const { workspace = "", file } = summary.location;
  const place = wordsOf(`${workspace} ${http.application ?? ""} ${file.replace(/[^/]*$/, "")}`);
  return [...wordsOf(origin)].filter((word) => place.has(word)).length;
}

function wordsOf(text: string): Set<string> {
  const words = text.toLowerCase().match(/[a-z]+/g) ?? [];
  return new Set(words.filter((word) => !COMMON_WORDS.has(word)).map((word) => word.replace(/s$/, "")));
}

/** Higher for two files of one workspace, then for each folder that they share below the common ones. */
export function closeness(a: SourceLocation, b: SourceLocation): number {
  // A document belongs to no workspace.
  if (a.workspace !== b.workspace && a.workspace !== undefined) return 0;
  const [left = [], right = []] = [a, b].map(({ file }) => file.replace(/^\w+:/, "").split("/").slice(0, -1));
  const end = left.findIndex((folder, index) => folder !== right[index]);
  return 1 + (end < 0 ? left : left.slice(0, end)).length;
}

/** The items with the highest score. */
export function topBy<Item>(items: readonly Item[], score: (item: Item) => number): Item[] {
  const scores = items.map(score);
  const top = scores.reduce((a, b) => Math.max(a, b), Number.NEGATIVE_INFINITY);
  return items.filter((_, index) => scores[index] === top);
}
