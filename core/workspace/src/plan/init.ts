import { readFileSync } from "node:fs";
import type { Workspace } from "../workspace.js";
import type { PickedRead } from "./plan.js";

export interface InitPlan {
  picked: PickedRead[];
  /** Files that looked like contracts, and why they are not read. */
  omitted: { file: string; reason: string }[];
  /** Projects that no pack matches. */
  unmatched: { dir: string; language: string }[];
  /** Well-known libraries that a project depends on, and that no installed pack covers. */
  unsupported: { dir: string; dependency: string }[];
}

/** What `suss init` proposes. Contracts are read, to leave out the ones that would add nothing. */
export async function planInit(workspace: Workspace): Promise<InitPlan> {
  const all = workspace.pick();
  const results = await workspace.read(all.map(({ read }) => read).filter(({ kind }) => kind === "contract"));
  const needless = results.filter(({ omitted, failure }) => omitted ?? failure);
  const projects = workspace.projects.filter(({ isFixture }) => !isFixture);
  const isRead = (dir: string, language: string): boolean =>
    all.some(({ read }) => read.kind === "extract" && read.language === language && (read.dir ?? ".") === dir);
  return {
    picked: all.filter(({ read }) => !needless.some((result) => result.read === read)),
    omitted: needless.flatMap(({ read, omitted, failure }) =>
      read.kind === "contract" ? { file: read.file, reason: omitted ?? `could not be read: ${failure}` } : [],
    ),
    unmatched: projects
      .map(({ dir, ecosystem }) => ({ dir, language: ecosystem.language }))
      .filter(({ dir, language }) => !isRead(dir, language)),
    unsupported: unsupportedLibraries(workspace),
  };
}

export function unsupportedLibraries({ projects, plugins }: Workspace): InitPlan["unsupported"] {
  const list = new URL("../../known-libraries.json", import.meta.url);
  const known: Record<string, string[]> = JSON.parse(readFileSync(list, "utf8"));
  const covered = plugins.usable.flatMap(({ manifest }) => manifest.dependencies ?? []);
  return projects
    .filter(({ isFixture }) => !isFixture)
    .flatMap(({ dir, dependencies, ecosystem: { language, normalize } }) =>
      (known[language] ?? [])
        .filter((name) => dependencies.includes(normalize(name)) && !covered.map(normalize).includes(normalize(name)))
        .map((dependency) => ({ dir, dependency })),
    );
}
