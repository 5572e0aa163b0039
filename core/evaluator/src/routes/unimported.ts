// A file of routes that nothing imports serves nothing, however much it looks like its neighbours.
import { posix } from "node:path";
import type { RawCodeStructure } from "@suss/extractor";
import { groupBy } from "../group-by.js";
import type { Project } from "../project/project.js";
import type { FlatRoute } from "./flatten.js";

const FEWEST_NEIGHBOURS = 2;

const fileOf = ({ entry }: FlatRoute): string => entry.site.module.file;

/** The routes of such files, in folders where most of the others are imported by name and mounted. */
export function unimportedRoutes(project: Project, routes: readonly FlatRoute[]): Set<FlatRoute> {
  if (routes.every(({ application }) => application.isApplication)) return new Set();
  const byFile = new Map(groupBy(routes, fileOf).map((own) => [fileOf(own[0] as FlatRoute), own]));
  const isImported = (file: string): boolean => project.scans.importersOf(file).length > 0;
  const isMounted = (file: string): boolean =>
    byFile.get(file)?.some((each) => each.application.isApplication) === true;
  const ownsRouter = (route: FlatRoute): boolean => route.application.site.module.file === fileOf(route);

  const unimported = groupBy([...byFile.keys()], posix.dirname).flatMap((files) => {
    const wired = files.filter((file) => isMounted(file) && isImported(file)).length;
    if (wired < FEWEST_NEIGHBOURS || wired * 2 <= files.length) return [];
    const loose = files.filter((file) => !isMounted(file) && !isImported(file) && byFile.get(file)?.every(ownsRouter));
    const mayBeLoaded = loose[0] && loaderTest(project, posix.dirname(loose[0]));
    return mayBeLoaded ? loose.filter((file) => !mayBeLoaded(file)) : [];
  });
  return new Set(unimported.flatMap((file) => byFile.get(file) ?? []));
}

/** Code may name a file in a way that was not resolved, or put a computed name behind its folder's. */
function loaderTest({ scans }: Project, folder: string): (file: string) => boolean {
  const name = posix.basename(folder).replace(/[^\w]/g, "\\$&");
  const mention = new RegExp(`["'\`./ ]${name}(?:[./]([\\w.-]+|[\${]|["'] *\\+)| import +([\\w, ]+))`, "g");
  const wordsIn = (text: string): string[] | undefined => {
    const words = [...text.matchAll(mention)].flatMap(([, one, several = ""]) => one ?? several.split(/[, ]+/));
    return words.length > 0 ? words : undefined;
  };
  const mentions = [...scans.search(`names in ${folder}`, wordsIn)];
  return (file) => {
    const stem = posix.parse(file).name;
    const fits = (word: string): boolean => !/^\w/.test(word) || `${word}.`.startsWith(`${stem}.`);
    return mentions.some(([source, words]) => source !== file && words.some(fits));
  };
}

/** Lists them on one served route, so that a call to one of them can be told why nothing serves it. */
export function noteUnimported(routes: ReadonlySet<FlatRoute>, structures: readonly RawCodeStructure[]): void {
  const holder = structures.find(({ kind, metadata }) => kind === "handler" && !Object(metadata?.http).unmounted);
  if (!holder || routes.size === 0) return;
  const routesUnimported = [...routes].map((route) => ({
    file: fileOf(route),
    method: route.method,
    path: route.path,
  }));
  holder.metadata = { ...holder.metadata, http: { ...Object(holder.metadata?.http), routesUnimported } };
}
