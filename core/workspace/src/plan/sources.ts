import { existsSync } from "node:fs";
import path from "node:path";
import { readDocument, UserError } from "@suss/documents";
import picomatch from "picomatch";
import type { ExtractRead, Read } from "../config/schema.js";
import { isWithin, relativeTo } from "../files/paths.js";
import { field } from "../records.js";
import { isSourceFile } from "./ecosystems.js";
import type { Survey } from "./plan.js";

export function folderOf(root: string, { dir, project }: ExtractRead): string {
  return relativeTo(root, dir ?? (project ? path.dirname(project) : "."));
}

/** The files of any kind that a read owns. A nested project that another read of the run covers is left to that read. */
export function sourcesOf(root: string, read: ExtractRead, run: readonly Read[], survey: Survey): string[] {
  const dir = folderOf(root, read);
  for (const given of [read.dir, ...(read.files ?? [])]) {
    if (given && !existsSync(path.resolve(root, given))) throw new UserError("does not exist.", { file: given });
  }
  const named = read.files?.map((file) => relativeTo(root, file));
  const fixtures = named ? [] : survey.projects.filter(({ isFixture }) => isFixture).map((project) => project.dir);
  const nested = run
    .flatMap((other) => (other.kind === "extract" && other.language === read.language ? folderOf(root, other) : []))
    .concat(fixtures)
    .filter((folder) => folder !== dir && isWithin(dir, folder));
  const isIncluded = read.project ? projectFilter(root, relativeTo(root, read.project)) : () => true;
  const isWanted = (file: string): boolean =>
    isIncluded(file) && (named?.some((given) => isWithin(given, file)) ?? true);
  return survey.files
    .filter((file) => isWithin(dir, file) && !nested.some((folder) => isWithin(folder, file)))
    .filter((file) => !isSourceFile(file) || isWanted(file));
}

/** What the summaries of a read call their project: the name in its manifest if no other has it, else its folder. */
export function workspaceName(root: string, read: ExtractRead, { projects }: Survey): string | undefined {
  const dir = folderOf(root, read);
  const name = projects.find((project) => project.dir === dir && project.ecosystem.language === read.language)?.name;
  if (dir === ".") return name;
  return name && !projects.some((other) => other.name === name && other.dir !== dir) ? name : dir;
}

/** The files that a tsconfig or jsconfig includes, with those of its references. */
function projectFilter(root: string, file: string, seen = new Set([file])): (source: string) => boolean {
  const { data } = readDocument(path.join(root, file), file);
  const listed = (key: string): unknown[] | undefined => [field(data, key)].find(Array.isArray);
  const locate = (entry: unknown): string => path.posix.join(path.posix.dirname(file), String(entry));
  const matcher = (entries: unknown[]): ((source: string) => boolean) =>
    picomatch(entries.map(locate).flatMap((glob) => [glob, path.posix.join(glob, "**")]));
  const isIncluded = matcher(listed("include") ?? (listed("files") ? [] : ["**"]));
  const isExcluded = matcher(listed("exclude") ?? []);
  const files = new Set(listed("files")?.map(locate));
  const references = (listed("references") ?? [])
    .map((reference) => locate(field(reference, "path")))
    .map((target) => (target.endsWith(".json") ? target : path.posix.join(target, "tsconfig.json")))
    .filter((target) => !seen.has(target))
    .map((target) => projectFilter(root, target, seen.add(target)));
  return (source) =>
    files.has(source) || (isIncluded(source) && !isExcluded(source)) || references.some((covers) => covers(source));
}
