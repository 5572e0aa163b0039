// The plain scripts of a page share one scope, with no imports. A name that one uses is taken for an import of the only
// script that declares it, in the project or else in the nearest site.
import type { ProjectFiles } from "@suss/syntax";
import { isPageTemplate, isSource, isTest } from "../files.js";
import { helperIn } from "../route-helpers.js";
import { foldersFrom } from "./paths.js";

export const SCRIPT_SCHEME = "script:";

const SERVED = /(?:^|\/)(?:static|public|assets|templates|webapp|www|wwwroot|js|frontend(?!\/src\/))\/.*\.js$/;
/** The folder that holds a script's `assets` or `static`, with its slash. */
const SITE = /^(|.*\/)(?:static|public|assets)\//;
const IS_MODULE = /^(?:import|export)\b|(?<![\w.])(?:require|define)\(/m;
const EXPORTS = /\bmodule\.exports\b/;
const MAY_BE_PLAIN = /\btypeof module\b/;
const DECLARED = /^(?:(?:async +)?function +|(?:const|class) +)([\w$]{3,})/gm;
const PUT_ON_WINDOW = /^window\.([\w$]{3,}) *= *(?:[{(]|async\b|function\b)/gm;
/** A script that wraps itself in a function hands out what it declared there. */
const HANDED_OUT = /^\s+window\.([\w$]{3,}) *= *\1\s*;?$/gm;
const ON_WINDOW = /\bwindow\.([\w$]{3,})/g;
const CALLED = /(?<![\w$.])([A-Za-z_][\w$]{2,})(?:\s*\.\w+){0,2}\(/g;
/** A page hands a route's path to its scripts in a variable. */
const HANDED_PATH = /\b(?:const|let|var) +([\w$]+) *= *["'`]([{<].*)/g;
const NAMED_LIKE_PATH = /(?<![\w$.])([\w$]*(?:_url|Url|URL|_path|Path))\b/g;

export function runsInPage(file: string): boolean {
  return SERVED.test(file) || isPageTemplate(file);
}

/** A specifier for each name that the text calls, or may take a path from, and does not declare. */
export function scanScriptNames(text: string): string[] {
  if (isModule(text)) return [];
  const own = declaredIn(text);
  const used = new Set([CALLED, NAMED_LIKE_PATH, ON_WINDOW].flatMap((pattern) => namesIn(text, pattern)));
  return [...used].filter((name) => !own.has(name)).map((name) => SCRIPT_SCHEME + name);
}

export function createScriptFinder(files: ProjectFiles): (name: string, folder: string) => string | undefined {
  let homes: Map<string, string[]> | undefined;
  return (name, folder) => {
    homes ??= homesOfNames(files);
    const found = homes.get(name) ?? [];
    const [only, another] = found.length > 1 ? inNearestSite(found, folder) : found;
    return another ? undefined : only;
  };
}

function inNearestSite(scripts: readonly string[], folder: string): string[] {
  const within = (above: string): string[] => scripts.filter((file) => SITE.exec(file)?.[1] === (above && `${above}/`));
  return (
    foldersFrom(folder)
      .map(within)
      .find(({ length }) => length > 0) ?? []
  );
}

function homesOfNames(files: ProjectFiles): Map<string, string[]> {
  const homes = new Map<string, string[]>();
  for (const file of files.all.filter((each) => SERVED.test(each) && isSource(each) && !isTest(each))) {
    const text = files.readText(file) ?? "";
    if (isModule(text)) continue;
    for (const name of declaredIn(text)) homes.set(name, [...(homes.get(name) ?? []), file]);
  }
  for (const [name, page] of pagesHandingPaths(files)) if (page && !homes.has(name)) homes.set(name, [page]);
  // A polyfill stands for the real thing.
  homes.delete("fetch");
  return homes;
}

/** A page that declares each such variable, unless pages put different routes in it. */
function pagesHandingPaths(files: ProjectFiles): Map<string, string | undefined> {
  const pages = new Map<string, string | undefined>();
  const helpers = new Map<string, string>();
  for (const page of files.all.filter(isPageTemplate)) {
    for (const [, name = "", tag = ""] of (files.readText(page) ?? "").matchAll(HANDED_PATH)) {
      const helper = helperIn(tag);
      if (!helper) continue;
      if (!helpers.has(name)) pages.set(name, page);
      else if (helpers.get(name) !== helper) pages.set(name, undefined);
      helpers.set(name, helper);
    }
  }
  return pages;
}

/** A script that exports only where it can, for its tests, is a plain one in the page. */
function isModule(text: string): boolean {
  return IS_MODULE.test(text) || (EXPORTS.test(text) && !MAY_BE_PLAIN.test(text));
}

function declaredIn(text: string): Set<string> {
  return new Set([DECLARED, PUT_ON_WINDOW, HANDED_OUT].flatMap((pattern) => namesIn(text, pattern)));
}

function namesIn(text: string, pattern: RegExp): string[] {
  return Array.from(text.matchAll(pattern), ([, name = ""]) => name);
}
