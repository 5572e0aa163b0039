import { existsSync } from "node:fs";
import path from "node:path";
import { UserError } from "@suss/documents";
import { CONFIG_FILES } from "../config/load.js";
import type { ExtractRead, Read } from "../config/schema.js";
import { isInTestFolder, isWithin, relativeTo } from "../files/paths.js";
import { resolvePlugin } from "../plugins/resolve.js";
import type { Workspace } from "../workspace.js";
import { folderOf } from "./sources.js";

/** The part of a project that a user asks for. Paths are absolute, or start at the root. */
export interface ReadSelection {
  packs?: string[];
  language?: string;
  dir?: string;
  project?: string;
  files?: string[];
}

/** A folder that is outside `cwd`, is test data, or has its own config is a root of its own. */
export function rootFor(cwd: string, { dir, project }: ReadSelection): string {
  const folder = path.resolve(cwd, dir ?? path.dirname(project ?? "."));
  const local = relativeTo(cwd, folder);
  const isOutside = isWithin("..", local) || path.isAbsolute(local);
  const hasConfig = CONFIG_FILES.some((name) => name !== "package.json" && existsSync(path.join(folder, name)));
  return isOutside || hasConfig || isInTestFolder(`${local}/`) ? folder : cwd;
}

/** With packs, one read that uses just those. Otherwise the planned reads, narrowed to the selection. */
export function selectReads(workspace: Workspace, selection: ReadSelection): Read[] {
  const local = (file: string): string => relativeTo(workspace.root, file);
  const project = selection.project && local(selection.project);
  const files = selection.files?.length ? selection.files.map(local) : undefined;
  const dir = local(selection.dir ?? path.dirname(project || "."));
  const narrowing = { ...(project && { project }), ...(files && { files }) };
  for (const file of [dir, ...(files ?? [])]) {
    if (!existsSync(path.join(workspace.root, file))) throw new UserError("does not exist.", { file });
  }
  if (selection.packs?.length) {
    const language = selection.language ?? languageOf(workspace, selection.packs, dir);
    return [{ kind: "extract", language, ...(dir !== "." && { dir }), ...narrowing, packs: selection.packs }];
  }
  const planned = workspace.plan();
  const isSourceOnly = Boolean(selection.language || project || files);
  if (dir === "." && !isSourceOnly) return planned;
  const folder = (read: ExtractRead): string => folderOf(workspace.root, read);
  const extracts = planned.filter((read) => read.kind === "extract");
  const isNearestAbove = (read: ExtractRead, place: string): boolean =>
    isWithin(folder(read), place) &&
    !extracts.some(
      (other) =>
        other.language === read.language && isWithin(folder(other), place) && !isWithin(folder(other), folder(read)),
    );
  return planned.flatMap((read): Read[] => {
    if (read.kind === "contract") return !isSourceOnly && isWithin(dir, local(read.file)) ? [read] : [];
    if (selection.language && read.language !== selection.language) return [];
    if (files && !files.some((file) => isNearestAbove(read, file) || isWithin(file, folder(read)))) return [];
    if (isWithin(dir, folder(read))) return [{ ...read, ...narrowing }];
    return isNearestAbove(read, dir) ? [{ ...read, dir, ...narrowing }] : [];
  });
}

function languageOf(workspace: Workspace, packs: readonly string[], dir: string): string {
  const stated = packs.flatMap((pack) => resolvePlugin("pack", pack, workspace).language ?? []);
  const present = workspace.projects
    .filter(({ sources }) => sources.some((file) => isWithin(dir, file)))
    .map(({ ecosystem }) => ecosystem.language);
  const [language, ...others] = new Set(stated.length > 0 ? stated : present);
  if (language && others.length === 0) return language;
  if (stated.length > 0) {
    throw new UserError(`One run reads one language, and these packs read ${[language, ...others].join(" and ")}.`);
  }
  throw new UserError("It is not clear which language to read. Pass --lang.");
}
