import path from "node:path";
import { UserError } from "@suss/documents";
import type { ProjectModule } from "@suss/evaluator";
import type { Config } from "../config/schema.js";
import { isWithin, relativeTo } from "../files/paths.js";
import { ECOSYSTEMS } from "./ecosystems.js";
import type { Survey } from "./plan.js";

/** The configured modules, each with those of its public files that are among a read's `sources`. */
export function modulesOf(
  { root, config, survey }: { root: string; config: Config; survey: Survey },
  language: string,
  sources: readonly string[],
): ProjectModule[] {
  const ecosystem = ECOSYSTEMS.find((each) => each.language === language);
  return (config.modules ?? []).map(({ name, root: given, public: stated }) => {
    const folder = relativeTo(root, given);
    const listed = stated === undefined ? undefined : [stated].flat().map((file) => relativeTo(root, file));
    const fault = faultOf(name, folder, listed ?? [], survey);
    if (fault) throw new UserError(`The module "${name}" of the config ${fault}.`);
    const faces = listed ?? ecosystem?.moduleFaces(name).map((file) => path.posix.join(folder, file)) ?? [];
    return {
      name,
      root: folder,
      publicFiles: faces.filter((file) => sources.includes(file) && ecosystem?.source.test(file)),
    };
  });
}

function faultOf(name: string, folder: string, listed: string[], { files, projects }: Survey): string | undefined {
  if (projects.some((project) => project.name === name)) {
    return "has the name of a package, so their exports could not be told apart";
  }
  if (!files.some((file) => isWithin(folder, file))) return `has no file below its root, ${folder}`;
  const missing = listed.find((file) => !files.includes(file));
  return missing && `names a public file that does not exist, ${missing}`;
}
