// Some build tools give every component the composables of a project, with no import. A name such as `useApi` that a file
// calls and does not have is taken for an import of the nearest file that exports it.
import type { ProjectFiles } from "@suss/syntax";
import { isSource, isTest } from "../files.js";
import { firstOf, folderOf, foldersFrom } from "./paths.js";

export const AUTO_SCHEME = "auto:";

const GIVEN_NAMES = /\.vue$|(?:^|\/)(?:composables|stores)\/.*\.[jt]s$/;
const OFFERS_NAMES = /(?:^|\/)(?:composables|stores|utils)\/(?:[^/]+\/)?([\w-]+)\.[jt]s$/;
const NAME = String.raw`(?:use|\$?fetch)[A-Z]\w*|\$?\w*(?:[aA]pi|Fetch|Request)\w*`;
const CALLED = new RegExp(String.raw`(?<![\w$.])(${NAME})(?:\.\w+)?[(<]`, "g");
const WHOLE_NAME = new RegExp(`^(?:${NAME})$`);
const EXPORTED = /^export +(?:const|class|enum|(?:async +)?function) +([\w$]+)/gm;
const DECLARED = /\bimport\b[^;"']*|\b(?:const|let|function) +[\w$]+/g;
const SERVER_CODE = /(?:^|\/)server\/.*\.[jt]s$/;
/** A server's handlers and the helpers that take their event are given every name that its `utils` export. */
const OF_SERVER = /\(\s*event\b|\bcreateError\(\{|^export default \w+[(<]/m;
const USED = /(?<![\w$.])([A-Za-z_$][\w$]+)(?=[(<]|\.\w)/g;

export function getsAutoImports(file: string, text: string): boolean {
  return GIVEN_NAMES.test(file) || isOfServer(file, text);
}

export function mayBeAutoImported(name: string, file: string): boolean {
  return SERVER_CODE.test(file) || (GIVEN_NAMES.test(file) && WHOLE_NAME.test(name));
}

function isOfServer(file: string, text: string): boolean {
  return SERVER_CODE.test(file) && OF_SERVER.test(text);
}

export function scanAutoImports(text: string, file: string): string[] {
  const called = new Set(Array.from(text.matchAll(isOfServer(file, text) ? USED : CALLED), ([, name = ""]) => name));
  const declarations = text.match(DECLARED)?.join(" ");
  const own = new Set(declarations?.match(/[\w$]+/g));
  return [...called].filter((name) => !own.has(name)).map((name) => AUTO_SCHEME + name);
}

export function createAutoImportFinder(files: ProjectFiles): (name: string, folder: string) => string | undefined {
  let homes: Map<string, string[]> | undefined;
  return (name, folder) => {
    homes ??= homesOfNames(files);
    const found = homes.get(name) ?? [];
    return firstOf(foldersFrom(folder), (above) =>
      found.find((file) => `${folderOf(file)}/`.startsWith(above && `${above}/`)),
    );
  };
}

function homesOfNames(files: ProjectFiles): Map<string, string[]> {
  const homes = new Map<string, string[]>();
  if (!files.all.some((file) => /(?:^|\/)(?:nuxt|nitro)\.config\.\w+$/.test(file))) return homes;
  for (const file of files.all.filter((each) => OFFERS_NAMES.test(each) && isSource(each) && !isTest(each))) {
    const text = files.readText(file) ?? "";
    const names = Array.from(text.matchAll(EXPORTED), ([, name = ""]) => name);
    const stem = OFFERS_NAMES.exec(file)?.[1]?.replace(/-(\w)/g, (_, letter) => letter.toUpperCase()) ?? "";
    for (const name of /^export default\b/m.test(text) ? [...names, stem] : names)
      homes.set(name, [...(homes.get(name) ?? []), file]);
  }
  return homes;
}
