// Ruby has one space of constants for each running program, filled by `require` and by autoloaders whose folders
// are set at run time. So a constant is looked up in what the files of its program declare.

import path from "node:path";
import type { ProjectFiles, Resolution } from "@suss/syntax";
import { isTest } from "./files.js";
import { Nesting } from "./nesting.js";
import { scanDeclarations } from "./scan.js";

/** Scripts that are run by hand and often redefine the application's classes. */
const STANDALONE = /(^|\/)(db|bin|scripts?|tasks|generators|templates|vendor)\//;

/** A folder below `lib` whose files are named after the library classes that they add to. Written without `_`. */
const PATCHES = /\/lib\/(.*\/)?(\w*ext|extensions|\w*patches|overrides)$/;

export interface Definition {
  readonly name: string;
  /** The files that give it content, the one named after it first. None for a bare namespace. */
  readonly files: string[];
  /** Whether a file is named after it. If not, the project may only be adding to a library's class. */
  owned: boolean;
}

export class Program {
  private readonly testFiles: ReadonlySet<string>;

  private index: Map<string, Definition> | undefined;
  private testIndex: Map<string, Definition> | undefined;
  private nesting: Nesting | undefined;
  private looseNames: Map<string, string> | undefined;

  constructor(
    private readonly project: ProjectFiles,
    readonly root: string,
    private readonly files: readonly string[],
  ) {
    this.testFiles = new Set(files.filter(isTest));
  }

  definition(name: string, fromFile: string): Definition | undefined {
    const own = this.definitions().get(name);
    if (own || !this.testFiles.has(fromFile)) return own;
    this.testIndex ??= this.indexOf([...this.testFiles]);
    return this.testIndex.get(name);
  }

  /** False when that class or module, or with none given any, declares no constant of this name. */
  mayNest(name: string, fromFile: string, scope?: string): boolean {
    this.nesting ??= new Nesting(this.definitions().keys());
    return this.nesting.has(name, scope) || this.testFiles.has(fromFile);
  }

  /** The declared spelling of a name that was made from a path, such as `OAuth` for `Oauth`. */
  spelling(name: string): string {
    if (this.definitions().has(name)) return name;
    this.looseNames ??= new Map([...this.definitions().keys()].map((known) => [known.toLowerCase(), known]));
    return this.looseNames.get(name.toLowerCase()) ?? name;
  }

  resolve(specifier: string, fromFile: string): Resolution {
    if (/^[A-Z]/.test(specifier)) {
      const definition = this.definition(specifier.replaceAll(".", "::"), fromFile);
      return definition?.owned && definition.files[0] ? { file: definition.files[0] } : { library: specifier };
    }
    const relative = specifier.startsWith(".");
    const folders = relative ? [path.posix.dirname(fromFile)] : ["lib", "spec", "test", ""].map((f) => this.root + f);
    const candidates = folders.map((folder) => path.posix.join(folder, specifier.replace(/(\.rb)?$/, ".rb")));
    const file = candidates.find((candidate) => this.project.has(candidate));
    if (file) return { file };
    return relative ? { missing: specifier } : { library: specifier };
  }

  private definitions(): Map<string, Definition> {
    this.index ??= this.indexOf(this.files.filter((file) => !this.testFiles.has(file)));
    return this.index;
  }

  private indexOf(files: readonly string[]): Map<string, Definition> {
    const index = new Map<string, Definition>();
    for (const file of files) {
      const inside = file.slice(this.root.length);
      if (!inside.startsWith("app/") && STANDALONE.test(inside)) continue;
      for (const { name, hasContent } of scanDeclarations(this.project.readText(file) ?? "")) {
        const definition = index.get(name) ?? { name, files: [], owned: false };
        index.set(name, definition);
        if (definition.files.includes(file)) continue;
        if (!definition.owned && isNamedAfter(inside, name) && (hasContent || inside.startsWith("app/"))) {
          definition.owned = true;
          definition.files.unshift(file);
        } else if (hasContent) definition.files.push(file);
      }
    }
    return index;
  }
}

/** Finds the program of a file: everything below the outermost folder that holds a Gemfile. */
export function programFinder(project: ProjectFiles): (file: string) => Program {
  const roots = project.all
    .filter((file) => path.posix.basename(file) === "Gemfile")
    .map((file) => file.slice(0, -"Gemfile".length))
    .sort((a, b) => a.length - b.length);
  const rootOf = (file: string): string => roots.find((root) => file.startsWith(root)) ?? "";
  const programs = new Map<string, Program>();
  const byFile = new Map<string, Program>();
  return (file) => {
    const known = byFile.get(file);
    if (known) return known;
    const root = rootOf(file);
    const members = (): string[] => project.all.filter((other) => other.endsWith(".rb") && rootOf(other) === root);
    const program = programs.get(root) ?? new Program(project, root, members());
    programs.set(root, program);
    byFile.set(file, program);
    return program;
  };
}

function isNamedAfter(file: string, name: string): boolean {
  if (/(^|\/)(config|core_ext)\//.test(file)) return false;
  const path = `/${file}`.replaceAll("_", "");
  const ending = `/${name.replaceAll("::", "/").replaceAll("_", "").toLowerCase()}.rb`;
  return path.endsWith(ending) && !PATCHES.test(path.slice(0, -ending.length));
}
