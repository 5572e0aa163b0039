// Part of a project may be written in a language that has no adapter. Its calls or routes are then missing, and the user
// should know.
import path from "node:path";
import { groupBy } from "../collections.js";
import type { Problem } from "../files/list.js";
import { isInTestFolder } from "../files/paths.js";

/** One file of these may send requests. */
const FOR_PAGES = { coffee: "CoffeeScript", elm: "Elm", res: "ReScript", cljs: "ClojureScript" };
/** A few files of these are a tool or the shell of a mobile app, and many may be the server. */
const FOR_SERVERS = { go: "Go", java: "Java", kt: "Kotlin", php: "PHP", rs: "Rust", cs: "C#", ex: "Elixir" };
const FILES_OF_A_SERVER = 20;

const LANGUAGES: Readonly<Record<string, string>> = { ...FOR_PAGES, ...FOR_SERVERS };
const SOURCE = new RegExp(`\\.(${Object.keys(LANGUAGES).join("|")})$`);

/** One for each language, at its first file. */
export function unreadLanguages(files: readonly string[]): Problem[] {
  const sources = files.filter((file) => SOURCE.test(file) && !isInTestFolder(file));
  return [...groupBy(sources, (file) => path.extname(file).slice(1))]
    .filter(([extension, { length }]) => extension in FOR_PAGES || length >= FILES_OF_A_SERVER)
    .map(([extension, [file, ...others]]) => ({
      file,
      message: `is ${LANGUAGES[extension]}, which is not read${others.length > 0 ? ` (${others.length + 1} such files)` : ""}`,
      isHarmless: true,
    }));
}
