// A page's scripts may be written in a language that has no adapter. Their calls are then missing, and the user should know.
import path from "node:path";
import { groupBy } from "../collections.js";
import type { Problem } from "../files/list.js";
import { isInTestFolder } from "../files/paths.js";

const LANGUAGES = new Map([
  ["coffee", "CoffeeScript"],
  ["elm", "Elm"],
  ["res", "ReScript"],
  ["cljs", "ClojureScript"],
]);
const SCRIPT = new RegExp(`\\.(${[...LANGUAGES.keys()].join("|")})$`);

/** One for each language, at its first file. */
export function unreadLanguages(files: readonly string[]): Problem[] {
  const scripts = files.filter((file) => SCRIPT.test(file) && !isInTestFolder(file));
  return [...groupBy(scripts, (file) => path.extname(file).slice(1))].map(([extension, [file, ...others]]) => ({
    file,
    message: `is ${LANGUAGES.get(extension)}, which is not read${others.length > 0 ? ` (${others.length + 1} such files)` : ""}`,
    isHarmless: true,
  }));
}
