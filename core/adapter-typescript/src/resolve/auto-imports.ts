// Some builds give files the exports of others, with no import. A name such as `useApi` that a file uses and does not have
// is taken for an import of the nearest file that exports it. Packs say which files give and get names.
import type { AutoImport, ProjectFiles } from "@suss/syntax";
import { isSource, isTest } from "../files.js";
import { ALL_AUTO, AUTO_SCHEME } from "../names.js";
import { firstOf, folderOf, foldersFrom } from "./paths.js";

const EXPORTED = /^export +(?:const|class|enum|(?:async +)?function) +([\w$]+)/gm;
const DECLARED = /\bimport\b[^;"']*|\b(?:const|let|function) +[\w$]+/g;
const ASKED = new RegExp(String.raw`\bimport *\{([^}]*)\} *from *["']${ALL_AUTO}["']`);
const USED = /(?<![\w$.])([A-Za-z_$][\w$]+)(?=[(<]|\.\w)/g;

export class AutoImports {
  #homes: Map<string, string[]> | undefined;

  constructor(
    private readonly files: ProjectFiles,
    private readonly rules: readonly AutoImport[],
  ) {}

  /** The specifiers of the names that a file may be given. Undefined for a file that is given none. */
  scan(text: string, file: string): string[] | undefined {
    const rules = this.rules.filter((rule) => reaches(rule, file, () => text));
    const asked = text.includes(ALL_AUTO) ? (ASKED.exec(text)?.[1]?.match(/[\w$]+/g) ?? []) : [];
    if (rules.length === 0 && asked.length === 0) return undefined;
    const used = new Set(Array.from(text.matchAll(USED), ([, name = ""]) => name));
    const own = new Set(text.match(DECLARED)?.flatMap((declaration) => declaration.match(/[\w$]+/g) ?? []));
    const given = [...used].filter((name) => !own.has(name) && rules.some((rule) => covers(rule, name)));
    return [...asked, ...given].map((name) => AUTO_SCHEME + name);
  }

  gives(name: string, file: string, text: () => string): boolean {
    return this.rules.some((rule) => covers(rule, name) && reaches(rule, file, text));
  }

  homeOf(name: string, folder: string): string | undefined {
    this.#homes ??= this.#homesOfNames();
    const found = this.#homes.get(name) ?? [];
    return firstOf(foldersFrom(folder), (above) =>
      found.find((file) => `${folderOf(file)}/`.startsWith(above && `${above}/`)),
    );
  }

  #homesOfNames(): Map<string, string[]> {
    const homes = new Map<string, string[]>();
    const offers = (file: string): boolean => this.rules.some(({ from }) => from.test(file));
    for (const file of this.files.all.filter((each) => offers(each) && isSource(each) && !isTest(each))) {
      for (const name of exportedNames(file, this.files.readText(file) ?? ""))
        homes.set(name, [...(homes.get(name) ?? []), file]);
    }
    return homes;
  }
}

function reaches({ into, mentions }: AutoImport, file: string, text: () => string): boolean {
  return into.test(file) && (mentions?.test(text()) ?? true);
}

function covers({ names }: AutoImport, name: string): boolean {
  return names?.test(name) ?? true;
}

/** A default export goes by the name of its file. */
function exportedNames(file: string, text: string): string[] {
  const names = Array.from(text.matchAll(EXPORTED), ([, name = ""]) => name);
  const stem = file.replace(/^.*\/|\.\w+$/g, "").replace(/-(\w)/g, (_, letter) => letter.toUpperCase());
  return /^export default\b/m.test(text) ? [...names, stem] : names;
}
