// An application's module of API functions often keeps some that nothing calls any more, or never did.
import { posix } from "node:path";
import type { Use } from "../bodies/uses.js";
import type { Project } from "../project/project.js";
import { Words } from "../project/words.js";
import type { FoundCall } from "./found-calls.js";

const API_MODULE = /(^|\/)(services?|apis?|lib|hooks|utils)[/.]|(Service|Api|[-_.](api|service|client))\.\w+$/;
/** A framework calls what these export. */
const ENTRY = /(^|\/)(pages|routes)\/|(^|\/)(route|page|layout|middleware|handler)\.\w+$|^api\//;
/** With fewer, or with most of them unused, the project is a library or a sample, and the callers are elsewhere. */
const LEAST_FUNCTIONS = 10;

interface Definition {
  readonly file: string;
  readonly name: string;
}

/** Marks the calls of each function that its project never names, or whose file nothing imports or names. */
export function unusedCalls(project: Project, calls: readonly FoundCall[]): Use[] {
  const defined = calls.flatMap((call) => {
    const { file } = call.structure.location;
    const name = call.definition;
    return name && API_MODULE.test(file) && !ENTRY.test(file) ? { call, file, name } : [];
  });
  const count = (some: readonly Definition[]): number => new Set(some.map(({ file, name }) => `${file} ${name}`)).size;
  // A function that gives back the response is listed at its callers.
  const all = count(defined) + new Set(calls.flatMap(({ through }) => through)).size;
  if (all < LEAST_FUNCTIONS) return [];
  const { scans } = project;
  const doubted = defined.filter(
    ({ file, name }) => !scans.importersOf(file).some((each) => scans.mayName(each, name)),
  );
  if (doubted.length === 0) return [];
  const isLoose = (file: string): boolean => scans.importersOf(file).length === 0;
  const mentions = filesNaming(
    project,
    doubted.flatMap(({ file, name }) => (isLoose(file) ? [name, stemOf(file)] : name)),
  );
  const isNamedElsewhere = (word: string, file: string): boolean => mentions(word).some((each) => each !== file);
  const unused = doubted.flatMap(({ call, file, name }) => {
    const words = new Words(project.text(file) ?? "");
    if (isLoose(file) && words.has("export") && !isNamedElsewhere(stemOf(file), file))
      return { call, file, name, unusedIn: posix.basename(file) };
    // Its own path may have its name too.
    const places = words.placesOf(name).filter((at) => words.text[at - 1] !== "/");
    return places.length === 1 && !isNamedElsewhere(name, file) ? { call, file, name, unusedIn: name } : [];
  });
  return count(unused) * 2 < all ? unused.map(({ call, unusedIn }) => [call.body, { unusedIn }]) : [];
}

function stemOf(file: string): string {
  return posix.parse(file).name.replace(/\W/g, ".");
}

function filesNaming({ scans }: Project, words: readonly string[]): (word: string) => string[] {
  const sought = [...new Set(words)].sort();
  const any = new RegExp(`\\b(${sought.join("|")})\\b`, "g");
  const found = [...scans.search(`naming ${sought}`, (text) => text.match(any)?.join(" "))];
  return (word) => {
    const own = new RegExp(`\\b${word}\\b`);
    return found.flatMap(([file, named]) => (own.test(named) ? file : []));
  };
}
