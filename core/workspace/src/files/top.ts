import { existsSync, readdirSync } from "node:fs";
import path from "node:path";
import { readDocument } from "@suss/documents";
import picomatch from "picomatch";
import { isManifestName } from "../plan/ecosystems.js";
import { field } from "../records.js";
import { enclosingFolders, relativeTo } from "./paths.js";

const MEMBER_LISTS: Record<string, (data: unknown) => unknown> = {
  "package.json": (data) => field(data, "workspaces", "packages") ?? field(data, "workspaces"),
  "pnpm-workspace.yaml": (data) => field(data, "packages"),
  "lerna.json": (data) => field(data, "packages"),
  "pyproject.toml": (data) => field(data, "tool", "uv", "workspace", "members"),
};

/** The folder within which the imports of `root` resolve: its monorepo, else the project that it is part of. */
export function findTop(root: string): string {
  const folders = enclosingFolders(root);
  const project = folders.find((folder) => namesIn(folder).some(isManifestName)) ?? root;
  return folders.slice(folders.indexOf(project) + 1).find((folder) => listsMember(folder, project)) ?? project;
}

function listsMember(folder: string, project: string): boolean {
  return Object.entries(MEMBER_LISTS).some(([name, membersOf]) => {
    const file = path.join(folder, name);
    const members = existsSync(file) ? membersOf(dataOf(file)) : undefined;
    if (!Array.isArray(members)) return false;
    const globs = members.map((glob) => String(glob).replace(/\/$/, "")).filter((glob) => /^[^!]/.test(glob));
    return picomatch.isMatch(relativeTo(folder, project), globs);
  });
}

// A fault above the root is not the user's concern in this run, so both of these read it as nothing.
function dataOf(file: string): unknown {
  try {
    return readDocument(file).data;
  } catch {
    return undefined;
  }
}

export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder).sort();
  } catch {
    return [];
  }
}
