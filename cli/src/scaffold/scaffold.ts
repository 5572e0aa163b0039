import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { UserError, writeAtomically } from "@suss/documents";
import { relativeTo } from "@suss/workspace";

export interface Scaffold {
  name: string;
  /** Folders of `@suss/templates`, laid over one another. */
  templates: string[];
  /** Packages of this copy of suss that the new one's test and types use. */
  links: string[];
  /** Replaces the language in the plugin's manifest. */
  language?: string;
}

const MANIFEST = "manifest.json";

/** Copies templates into a new folder under a new name, and gives the files that it wrote. */
export function scaffold(folder: string, shownAs: string, { name, templates, links, language }: Scaffold): string[] {
  if (!/^[a-z][a-z0-9]*(-[a-z0-9]+)*$/.test(name)) {
    throw new UserError(
      `"${name}" cannot be a name. Use lower-case letters, digits and dashes, starting with a letter.`,
    );
  }
  if (existsSync(folder) && (!statSync(folder).isDirectory() || readdirSync(folder).length > 0)) {
    throw new UserError("already exists. Choose another name, or another folder with --dir.", { file: shownAs });
  }
  const spellings: Record<string, string> = {
    "acme-lib": name,
    acme_lib: name.replaceAll("-", "_"),
    AcmeLib: name.replace(/(?:^|-)(.)/g, (_, letter: string) => letter.toUpperCase()),
  };
  const rename = (text: string): string => text.replace(/acme[-_]lib|AcmeLib/g, (found) => spellings[found] ?? found);

  const files = new Map([[".gitignore", "node_modules/\n*.tgz\n"]]);
  for (const template of templates.map((each) => path.join(folderOf("@suss/templates"), each))) {
    for (const file of readdirSync(template, { recursive: true, encoding: "utf8" })) {
      const source = path.join(template, file);
      if (statSync(source).isFile()) files.set(rename(file), rename(readFileSync(source, "utf8")));
    }
  }
  const manifest = JSON.parse(files.get(MANIFEST) ?? "{}");
  files.delete(MANIFEST);
  for (const [file, text] of files) writeAtomically(path.join(folder, file), text, path.join(shownAs, file));

  if (language) manifest.sussPlugin.language = language;
  // suss may be on no registry, so the links lead to this copy of it.
  const link = (used: string): string => `file:${relativeTo(realpathSync(folder), folderOf(used))}`;
  manifest.devDependencies = Object.fromEntries(links.map((used) => [used, link(used)]));
  writeAtomically(path.join(folder, "package.json"), `${JSON.stringify(manifest, null, 2)}\n`);
  return [...files.keys(), "package.json"].sort();
}

function folderOf(name: string): string {
  return path.dirname(createRequire(import.meta.url).resolve(`${name}/package.json`));
}
