// Writes what is derived from the built code: the findings catalog, the list of plugins and the API report.
import fs from "node:fs";
import path from "node:path";
import "./catalog.mjs";
import { generate } from "./generated.mjs";
import { root, workspaces } from "./workspaces.mjs";

/** What a plugin's author compiles against. */
const API = [
  "core/extractor/dist/manifest.d.ts",
  "core/extractor/dist/pack/pack.d.ts",
  "core/extractor/dist/pack/rows.d.ts",
  "core/extractor/dist/pack/context.d.ts",
  "core/syntax/dist/evaluation.d.ts",
  "core/extractor/dist/contract-reader.d.ts",
  "core/extractor/dist/index.d.ts",
  "core/testing/dist/index.d.ts",
];

generate("docs/packs.md", pluginPage(), "npm run docs");
generate("api/report.txt", API.map(declarationsIn).join("\n"), "npm run docs");

function pluginPage() {
  const plugins = workspaces().filter(({ manifest }) => manifest.sussPlugin);
  const table = (title, belongs) => [
    `## ${title}`,
    ["| Name | What it does | On when the project has |", "|---|---|---|"]
      .concat(plugins.filter(({ manifest }) => belongs(manifest.sussPlugin)).map(row))
      .join("\n"),
  ];
  const languages = { typescript: "TypeScript and JavaScript", python: "Python", ruby: "Ruby" };
  return `${[
    "<!-- Written by tools/repo/docs.mjs from each plugin's package.json. -->",
    "# Packs and readers",
    "These come with suss. `suss packs` says which are on in your project, and you can [write your own](writing-packs.md).",
    ...Object.entries(languages).flatMap(([name, title]) => table(title, ({ language }) => language === name)),
    ...table("Contract readers", ({ kind }) => kind === "contract"),
  ].join("\n\n")}\n`;
}

function row({ folder, manifest: { description, sussPlugin } }) {
  const { name, dependencies = [], files = [], contents, companion, tests } = sussPlugin;
  const named = [...dependencies, ...files].map((each) => `\`${each}\``);
  const triggers = [
    ...(named.length > 4 ? [...named.slice(0, 3), `${named.length - 3} more`] : named),
    ...(companion ? ["any other pack of its language"] : contents && named.length === 0 ? ["source that uses it"] : []),
  ];
  const when = tests ? "`--intent`, or `-f`" : triggers.join(", ") || "its name in the config or on the command line";
  return `| [${name}](../${folder}) | ${description.replace(/\.$/, "")} | ${when} |`;
}

/** Without comments, so that only a change to the types changes the report. */
function declarationsIn(file) {
  const text = fs.readFileSync(path.join(root, file), "utf8");
  return `// ${file.replace("/dist", "")}\n${text.replace(/^\s*\/\*\*[\s\S]*?\*\/\n|^import .*\n/gm, "")}`;
}
