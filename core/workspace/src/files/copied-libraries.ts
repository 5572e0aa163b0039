// Some projects keep a copy of a library beside their own code. It is read no more than an installed one is.
import path from "node:path";
import type { LanguageAdapter } from "@suss/syntax";
import { distinct } from "../collections.js";
import { isManifestName } from "../plan/ecosystems.js";
import { isWithin } from "./paths.js";

/** Captures a folder that has a licence of its own, and the name of the folder that holds it. */
const LICENSED =
  /^((?:.*\/)?(libs?|public|static|assets|vendors?|third[-_]?party)\/[^/]+)\/(?:mit-)?(?:licen[cs]e|copying)(?:\.(?:md|txt))?$/i;
/** In any other folder, a package with a manifest is one of the project's own, unless it is served as it was released. */
const HOLDS_ONLY_COPIES = /^(vendor|third)/i;
/** The part of a project that is sold has its own licence too. */
const OWN_EDITION = /\/\(?(ee|enterprise|pro|premium|commercial|cloud)\)?$/i;

/** The folders, such as `lib/busboy`, that are copies of libraries. */
export function copiedLibraries(files: readonly string[]): string[] {
  const hasManifest = (folder: string): boolean =>
    files.some((file) => file.startsWith(`${folder}/`) && isManifestName(file.slice(folder.length + 1)));
  const isRelease = (folder: string, holder: string): boolean =>
    /^(public|static)$/i.test(holder) && files.includes(`${folder}/CHANGELOG.md`);
  const found = files.flatMap((file) => {
    const [, folder, holder = ""] = LICENSED.exec(file) ?? [];
    return folder &&
      !OWN_EDITION.test(folder) &&
      (HOLDS_ONLY_COPIES.test(holder) || isRelease(folder, holder) || !hasManifest(folder))
      ? folder
      : [];
  });
  return distinct(found);
}

/** Has an import of a copy lead to the library, so that the pack for that library applies. */
export function withCopiedLibraries(adapter: LanguageAdapter, folders: readonly string[]): LanguageAdapter {
  if (folders.length === 0) return adapter;
  const resolve: LanguageAdapter["resolve"] = (specifier, fromFile) => {
    const found = adapter.resolve(specifier, fromFile);
    const file = "file" in found ? found.file : "";
    const folder = folders.find((each) => isWithin(each, file));
    if (!folder) return found;
    const name = path.posix
      .basename(folder)
      .replace(/(?<=[a-z])(?=[A-Z])/g, "-")
      .toLowerCase();
    return { library: name + file.slice(folder.length).replace(/(\/(index|__init__))?\.\w+$/, "") };
  };
  return { ...adapter, resolve };
}
