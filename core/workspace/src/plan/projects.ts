import path from "node:path";
import { describeCause, readDocument, readText, UserError } from "@suss/documents";
import type { Problem } from "../files/list.js";
import { ancestry, isInTestFolder, relativeTo } from "../files/paths.js";
import type { FileTree } from "../files/tree.js";
import { isRecord } from "../records.js";
import { ECOSYSTEMS, type Ecosystem } from "./ecosystems.js";

/** The files of one language that share their nearest manifest. */
export interface Project {
  ecosystem: Ecosystem;
  /** From the root. */
  dir: string;
  name?: string;
  /** Normalised. */
  dependencies: string[];
  sources: string[];
  /** A project inside a test folder is sample input, and is read only when it is named. */
  isFixture: boolean;
}

type Declared = Pick<Project, "name" | "dependencies">;

/** Source that no manifest covers makes a project at the root. */
export function findProjects(tree: FileTree, files: readonly string[], problems: Problem[]): Project[] {
  return ECOSYSTEMS.flatMap((ecosystem) => {
    const sources = files.filter((file) => ecosystem.source.test(file));
    if (sources.length === 0) return [];
    const declared = declarations(tree, ecosystem, problems);
    const projects = new Map<string, Project>();
    const owners = new Map<string, string>();
    for (const file of sources) {
      const folder = path.posix.dirname(file);
      const dir = owners.get(folder) ?? ancestry(folder).find((above) => declared.has(above)) ?? ".";
      owners.set(folder, dir);
      const project = projects.get(dir) ?? {
        ecosystem,
        dir,
        dependencies: [],
        ...declared.get(dir),
        sources: [],
        isFixture: isInTestFolder(`${dir}/`),
      };
      projects.set(dir, project);
      project.sources.push(file);
    }
    return [...projects.values()].sort((a, b) => (a.dir < b.dir ? -1 : 1));
  });
}

/** What the manifests of each folder declare. A root that has none takes the nearest ones above it. */
function declarations(tree: FileTree, ecosystem: Ecosystem, problems: Problem[]): Map<string, Declared> {
  const manifests = tree.all.filter((file) => ecosystem.manifest.test(file.slice(file.lastIndexOf("/") + 1)));
  const enclosing = ancestry(tree.base).find((folder) => manifests.some((file) => path.posix.dirname(file) === folder));
  const byFolder = new Map<string, Declared>();
  for (const manifest of manifests) {
    const file = relativeTo(tree.root, path.join(tree.top, manifest));
    const dir = path.posix.dirname(manifest) === enclosing ? "." : path.posix.dirname(file);
    if (dir === ".." || dir.startsWith("../")) continue;
    const { name, dependencies } = readManifest(tree.root, file, ecosystem, problems);
    // A manifest that declares nothing, such as {"type": "module"}, only configures its folder.
    if (name === undefined && dependencies.length === 0) continue;
    const known = byFolder.get(dir);
    byFolder.set(dir, { name: known?.name ?? name, dependencies: [...(known?.dependencies ?? []), ...dependencies] });
  }
  return byFolder;
}

function readManifest(root: string, file: string, ecosystem: Ecosystem, problems: Problem[]): Declared {
  const location = path.join(root, file);
  try {
    // Many applications have a module of this name, for the routes of their first run.
    if (file.endsWith("setup.py") && !/\b(setuptools|distutils|skbuild)\b/.test(readText(location, file)))
      return { dependencies: [] };
    if (!/\.(json|toml)$/.test(file)) {
      const lines = ecosystem.requirement ? [...readText(location, file).matchAll(ecosystem.requirement)] : [];
      return { dependencies: lines.map(([, name = ""]) => ecosystem.normalize(name)) };
    }
    const { data } = readDocument(location, file);
    const { name, dependencies = [] } = (isRecord(data) && ecosystem.declared?.(data)) || {};
    return { name: typeof name === "string" ? name : undefined, dependencies: dependencies.map(ecosystem.normalize) };
  } catch (error) {
    const { line, reason } = error instanceof UserError ? error : new UserError(describeCause(error));
    if (!isInTestFolder(file)) problems.push({ file, line, message: reason });
    return { dependencies: [] };
  }
}
