import { pathCovers } from "@suss/behavioral-ir";
import { fixedSegments, methodsMeet, resourceOf } from "./endpoint.js";
import type { Entry } from "./route-table.js";

const singularLetters = (text: string): string => text.toLowerCase().replace(/[^a-z]|s\b/g, "");

/**
 * The file that would serve a call, if anything imported it. Its prefix is not known, so its route must fit the end of the
 * path, and either have two words or be in a file that is named after the resource.
 */
export function unimportedFileWith(method: string, path: string, entries: readonly Entry[]): string | undefined {
  const segments = path.split("/");
  const ends = segments.map((_, cut) => `/${segments.slice(cut + 1).join("/")}`);
  const resource = singularLetters(resourceOf(path)?.replace(/.*\//, "") ?? "");
  const isNamed = (file: string): boolean =>
    resource !== "" && singularLetters(file.replace(/.*\//, "")).includes(resource);
  return entries
    .flatMap(({ provider }) => provider.http.routesUnimported ?? [])
    .filter((route) => methodsMeet(route.method, method) && ends.some((end) => pathCovers(route.path, end)))
    .find((route) => isNamed(route.file) || fixedSegments(route.path).length > 1)?.file;
}
