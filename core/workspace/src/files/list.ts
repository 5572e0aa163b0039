import { type Dirent, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import path from "node:path";
import { decodeText, describeCause } from "@suss/documents";
import ignore from "ignore";
import { folderExclusion, isEnvironment, isExcludedFile, isSubpackage } from "./exclusions.js";
import { enclosingFolders, isWithin, relativeTo } from "./paths.js";
import { TrackedFiles } from "./tracked.js";

/** Something that was left out or only partly read. */
export interface Problem {
  file: string;
  line?: number;
  message: string;
  /** No read could take the file, such as a bundle or one in another language, so no read is incomplete for it. */
  isHarmless?: boolean;
}

export interface Listing {
  /** Sorted, from the top folder. */
  files: string[];
  folders: string[];
  problems: Problem[];
  /** Whether listing again would give the same. Asking costs a third of that. */
  isCurrent(): boolean;
}

/** One .gitignore file. */
interface IgnoreRule {
  /** Undefined for a path that none of its lines match. */
  ignores(entry: string): boolean | undefined;
  /** A folder that is listed all the same is no reason to ignore what it holds. */
  admit(folder: string): void;
}

/** Lists the files below `top` that git would not ignore. `root` is listed even when a rule above it excludes it. */
export function listFiles(top: string, root: string): Listing {
  const tracked = new TrackedFiles(top);
  const checks: (() => boolean)[] = [() => tracked.isCurrent()];
  const listing: Listing = { files: [], folders: [], problems: [], isCurrent: () => checks.every((holds) => holds()) };
  const wanted = relativeTo(top, root);
  const realTop = realpathSync(top);
  const linked = new Set<string>();

  const rulesIn = (folder: string, toLocal: (entry: string) => string): IgnoreRule[] => {
    const text = ignoreText(folder);
    checks.push(() => ignoreText(folder) === text);
    const rules = ignore({ ignorecase: false, allowRelativePaths: true }).add(text);
    const rootHere = relativeTo(folder, root);
    if (rootHere !== "." && !rootHere.startsWith("..") && rules.ignores(`${rootHere}/`)) return [];
    const ignores = (entry: string): boolean | undefined => {
      const { ignored, unignored } = rules.test(toLocal(entry));
      return ignored || unignored ? ignored : undefined;
    };
    const admit = (entry: string): void => {
      if (ignores(entry)) rules.add(`!/${toLocal(entry).replace(/[[\]*?\\]/g, "\\$&")}`);
    };
    return [{ ignores, admit }];
  };

  // A link to a folder inside the tree would list its files twice, and one above the tree would never end.
  const kindOf = (entry: Dirent, file: string): "file" | "folder" | undefined => {
    if (!entry.isSymbolicLink()) return entry.isDirectory() ? "folder" : entry.isFile() ? "file" : undefined;
    const location = path.join(top, file);
    const leadsTo = targetOf(location);
    checks.push(() => targetOf(location) === leadsTo);
    try {
      const target = realpathSync(location);
      const stats = statSync(target);
      if (!stats.isDirectory()) return stats.isFile() ? "file" : undefined;
      if ([realTop, ...linked].some((known) => overlap(known, target))) return undefined;
      linked.add(target);
      return "folder";
    } catch {
      return undefined;
    }
  };

  const visit = (folder: string, inherited: IgnoreRule[]): void => {
    const entries = entriesOf(top, folder, listing.problems);
    const names = entries.map(({ name }) => name);
    const spelled = spell(entries);
    checks.push(() => spell(entriesOf(top, folder, [])) === spelled);
    if (folder !== "" && !isWithin(folder, wanted) && isEnvironment(names)) return;
    listing.folders.push(folder || ".");
    const prefix = folder && `${folder}/`;
    const rules = names.includes(".gitignore")
      ? [...rulesIn(path.join(top, folder), (entry) => entry.slice(prefix.length)), ...inherited]
      : inherited;
    const isExcludedFolder = folderExclusion(folder, names);
    for (const entry of entries) {
      const file = prefix + entry.name;
      if (isWithin(file, wanted)) visit(file, rules);
      else if (entry.isFile() || !isExcludedFolder(entry.name)) {
        const kind = kindOf(entry, file);
        if (kind === "folder" && (!isIgnored(rules, `${file}/`) || isSubpackage(path.join(top, file), names))) {
          for (const rule of rules) rule.admit(`${file}/`);
          visit(file, rules);
        } else if (kind === "folder" && tracked.has(`${file}/`)) visit(file, rules);
        if (kind === "file" && !isExcludedFile(entry.name) && (!isIgnored(rules, file) || tracked.has(file)))
          listing.files.push(file);
      }
    }
  };

  const above = enclosingFolders(top).slice(1);
  visit(
    "",
    above.flatMap((folder) => {
      const prefix = relativeTo(folder, top);
      return rulesIn(folder, (entry) => `${prefix}/${entry}`);
    }),
  );
  listing.files.sort();
  return listing;
}

function spell(entries: readonly Dirent[]): string {
  return entries.map((entry) => `${entry.name}/${entry.isFile()}${entry.isDirectory()}`).join();
}

function targetOf(link: string): string | undefined {
  try {
    return `${statSync(link).isFile()} ${realpathSync(link)}`;
  } catch {
    return undefined;
  }
}

function isIgnored(nearestFirst: readonly IgnoreRule[], entry: string): boolean {
  for (const rule of nearestFirst) {
    const verdict = rule.ignores(entry);
    if (verdict !== undefined) return verdict;
  }
  return false;
}

function ignoreText(folder: string): string {
  try {
    return decodeText(readFileSync(path.join(folder, ".gitignore")));
  } catch {
    return "";
  }
}

function entriesOf(top: string, folder: string, problems: Problem[]): Dirent[] {
  try {
    return readdirSync(path.join(top, folder), { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
  } catch (error) {
    problems.push({ file: folder || ".", message: `cannot be listed: ${describeCause(error)}` });
    return [];
  }
}

function overlap(a: string, b: string): boolean {
  const [first, second] = [path.join(a, path.sep), path.join(b, path.sep)];
  return first.startsWith(second) || second.startsWith(first);
}
