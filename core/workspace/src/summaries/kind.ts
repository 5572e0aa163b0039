import path from "node:path";
import { CONFIG_FILES } from "../config/load.js";
import { loadFile } from "../files/source-text.js";
import { namesIn } from "../files/top.js";
import { isManifestName } from "../plan/ecosystems.js";
import { NOTE_SUFFIX } from "./notes.js";

/** Tells a folder of summaries from a project, for a flag that takes either. */
export function holdsSummaries(folder: string): boolean {
  const names = namesIn(folder);
  if (names.some((name) => isManifestName(name) || CONFIG_FILES.includes(name))) return false;
  const looksLikeSummaries = (name: string): boolean =>
    /^\s*\[\s*(\]|\{.*"transitions")/s.test(loadFile(path.join(folder, name)).text ?? "");
  return names.some((name) => name.endsWith(NOTE_SUFFIX) || (/\.json$/i.test(name) && looksLikeSummaries(name)));
}
