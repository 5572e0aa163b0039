import path from "node:path";
import { groupBy } from "../collections.js";
import type { Config, Read } from "../config/schema.js";
import { copiedLibraries } from "../files/copied-libraries.js";
import { globMatcher } from "../files/globs.js";
import type { Problem } from "../files/list.js";
import { isInTestFolder, isWithin } from "../files/paths.js";
import { emptySubmodules } from "../files/submodules.js";
import type { FileTree } from "../files/tree.js";
import { findProjects, type Project } from "./projects.js";
import { withoutEarlierReleases } from "./releases.js";
import type { Triggers } from "./triggers.js";
import { unreadLanguages } from "./unread-languages.js";

/** The projects below a root, with the files that a read may start from. */
export interface Survey {
  /** All that the config does not exclude. */
  listed: readonly string[];
  /** The same, without the copies of libraries. */
  files: readonly string[];
  projects: Project[];
  problems: Problem[];
  submodulesNotCheckedOut: string[];
  copiedLibraries: string[];
}

export interface PickedRead {
  read: Read;
  /** Why each pack or reader is on, by its name. */
  reasons: Record<string, string>;
}

/** They can be most of a project's bytes, and hold no contract. */
const TRANSLATIONS = /(^|\/)(locales?|i18n|l10n|translations|lang)\/.*\.(json|ya?ml)$/;

/** What is kept there describes an earlier version, or is the plan for one feature, as in `specs/004-search/contracts`. */
const RETIRED = /(^|\/)(old|archived?|deprecated|specs\/\d+-[^/]+|openspec\/changes)\//;

export function survey(tree: FileTree, { exclude = [] }: Config): Survey {
  const globs = exclude.map((glob) => glob.replace(/\/$/, "")).flatMap((glob) => [glob, `${glob}/**`]);
  const isExcluded = globMatcher(globs);
  const listed = globs.length === 0 ? tree.own : tree.own.filter((file) => !isExcluded(file));
  const copies = copiedLibraries(listed);
  const files = copies.length === 0 ? listed : listed.filter((file) => !copies.some((copy) => isWithin(copy, file)));
  const submodulesNotCheckedOut = emptySubmodules(tree.root).filter((folder) => !isExcluded(folder));
  const message = "is a submodule that is not checked out, so it was not read. Run `git submodule update --init`";
  const problems = [
    ...tree.problems,
    ...unreadLanguages(files),
    ...submodulesNotCheckedOut.map((file) => ({ file, message })),
    ...[...groupBy(copies, path.posix.dirname)].map(([file, held]) => ({
      file,
      message: `holds copies of libraries, which were skipped: ${held.map((copy) => path.posix.basename(copy)).join(", ")}`,
      isHarmless: true,
    })),
  ];
  const projects = findProjects(tree, files, problems);
  return { listed, files, projects, problems, submodulesNotCheckedOut, copiedLibraries: copies };
}

/** A read for each project that a pack matches, then one for each file that a reader may understand. */
export function pickReads({ files, projects }: Survey, triggers: Triggers): PickedRead[] {
  const real = projects.filter(({ isFixture }) => !isFixture);
  const own = new Map(real.map((project) => [project, triggers.packsOf(project, files)]));
  const extracts = real.flatMap((project): PickedRead[] => {
    const { language } = project.ecosystem;
    const reasons = withSiblings(project, own);
    if (reasons.size === 0) return [];
    for (const { name, companion } of triggers.packs.filter((pack) => pack.language === language)) {
      if (companion && !reasons.has(name)) reasons.set(name, `joins every ${language} read`);
    }
    const dir = project.dir === "." ? {} : { dir: project.dir };
    const packs = [...reasons.keys()].sort();
    return [{ read: { kind: "extract", language, ...dir, packs }, reasons: Object.fromEntries(reasons) }];
  });

  const isCandidate = (file: string): boolean =>
    !isInTestFolder(file) && !TRANSLATIONS.test(file) && !RETIRED.test(file);
  const contracts = triggers.readers.flatMap((reader) =>
    withoutEarlierReleases(withoutBuiltCopies(triggers.filesFor(reader, files, isCandidate), files)).map(
      (file): PickedRead => ({
        read: { kind: "contract", from: reader.name, file },
        reasons: { [reader.name]: `found ${file}` },
      }),
    ),
  );
  return [...extracts, ...contracts];
}

/** A generator may copy its schema into the package that it builds, where the copy goes out of date. */
function withoutBuiltCopies(contracts: readonly string[], files: readonly string[]): string[] {
  const isBuilt = (file: string): boolean =>
    ["index.js", "index.d.ts"].every((name) => files.includes(path.posix.join(file, "..", name)));
  const hasOriginal = (file: string): boolean =>
    contracts.some((other) => path.basename(other) === path.basename(file) && !isBuilt(other));
  return contracts.filter((file) => !(isBuilt(file) && hasOriginal(file)));
}

/** A project may use a library only through a sibling package that wraps it. */
function withSiblings(project: Project, own: Map<Project, Map<string, string>>): Map<string, string> {
  const reasons = new Map(own.get(project));
  const reached = new Set([project]);
  for (const { dependencies, ecosystem } of reached) {
    for (const [sibling, packs] of own) {
      const isUsed = sibling.ecosystem === ecosystem && dependencies.includes(ecosystem.normalize(sibling.name ?? ""));
      if (!isUsed || reached.has(sibling)) continue;
      reached.add(sibling);
      for (const pack of packs.keys()) if (!reasons.has(pack)) reasons.set(pack, `used by ${sibling.name}`);
    }
  }
  return reasons;
}
