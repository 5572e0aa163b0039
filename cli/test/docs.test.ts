// Holds the manual to the product: its links lead somewhere, its commands exist, and its transcripts are true.
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { project, suss } from "./suss.js";

const ROOT = path.resolve(import.meta.dirname, "../..");
const inFolder = (folder: string): string[] => readdirSync(path.join(ROOT, folder)).map((name) => `${folder}/${name}`);
const PAGES = [
  "README.md",
  "CONTRIBUTING.md",
  ...inFolder("docs").filter((file) => file.endsWith(".md")),
  ...["cli", "templates", ...["core", "packs", "contracts", "examples", "plugins", "tools"].flatMap(inFolder)]
    .map((folder) => `${folder}/README.md`)
    .filter((file) => existsSync(path.join(ROOT, file))),
];

const textOf = (page: string): string => readFileSync(path.join(ROOT, page), "utf8");
const wordsOf = (command: string): string[] =>
  (command.match(/"[^"]*"|\S+/g) ?? []).map((word) => word.replaceAll('"', ""));

function blocksOf(page: string): { language: string; text: string }[] {
  const blocks = textOf(page).matchAll(/^```(\w*)\n(.*?)^```/gms);
  return Array.from(blocks, ([, language = "", text = ""]) => ({ language, text }));
}

function leadsSomewhere(page: string, link: string): boolean {
  const [file = "", anchor] = link.split("#");
  const target = file ? path.join(path.dirname(page), file) : page;
  if (!existsSync(path.join(ROOT, target))) return false;
  const slugOf = (heading: string): string =>
    heading
      .toLowerCase()
      .replace(/^#+ |[^\w -]/g, "")
      .replaceAll(" ", "-");
  return !anchor || (textOf(target).match(/^#+ .*/gm) ?? []).map(slugOf).includes(anchor);
}

test("every link leads to a file and a heading", () => {
  const broken = PAGES.flatMap((page) =>
    Array.from(textOf(page).matchAll(/\]\((?!\w+:)([^)\s]+)\)/g), ([, link = ""]) => link)
      .filter((link) => !leadsSomewhere(page, link))
      .map((link) => `${page}: ${link}`),
  );
  expect(broken).toEqual([]);
});

test("the README leads to every page of the manual", () => {
  expect(PAGES.filter((page) => page.startsWith("docs/") && !textOf("README.md").includes(`(${page})`))).toEqual([]);
});

test("every command and flag that is shown exists", () => {
  const commands: Record<string, { flags: Record<string, { char?: string }> }> = JSON.parse(
    textOf("cli/oclif.manifest.json"),
  ).commands;
  const faultsIn = (line: string): string[] => {
    const words = wordsOf(line);
    const command = commands[words.slice(0, 2).join(":")] ?? commands[words[0] ?? ""];
    if (!command) return /^(plugins|autocomplete|new$|COMMAND|-)/.test(line) ? [] : [line];
    const known = Object.entries(command.flags).flatMap(([name, { char }]) => [`--${name}`, `-${char}`]);
    return words.filter((word) => /^--?[a-z]/.test(word) && !known.includes(word)).map((flag) => `${line}: ${flag}`);
  };
  const shown = PAGES.flatMap((page) => {
    const shell = blocksOf(page).filter(({ language }) => ["sh", "console", "yaml", ""].includes(language));
    return [
      ...shell.flatMap(({ text }) => [...text.matchAll(/(?:^|\$ |-- |npx |: )suss ([^#>\n]+)/gm)]),
      ...textOf(page).matchAll(/`suss ([^`]+)`/g),
    ].map(([, line = ""]) => line.trim());
  });
  expect(shown.length).toBeGreaterThan(50);
  expect(shown.flatMap(faultsIn)).toEqual([]);
});

/** A block opens with `--- FILE`, and its other lines start with a space, `-` or `+`. */
function applyDiff(root: string, diff: string): void {
  const [header = "", ...lines] = diff.trimEnd().split("\n");
  const without = (mark: string): string =>
    lines.flatMap((line) => (line.startsWith(mark) ? [] : line.slice(1))).join("\n");
  const file = path.join(root, header.slice("--- ".length));
  expect(readFileSync(file, "utf8")).toContain(without("+"));
  writeFileSync(
    file,
    readFileSync(file, "utf8").replace(without("+"), () => without("-")),
  );
}

test.each([
  ["README.md", "examples/shop"],
  ["docs/quickstart.md", "."],
])("the transcripts of %s are what suss prints", async (page, place) => {
  const root = project();
  cpSync(path.join(ROOT, "examples/shop"), path.join(root, place), { recursive: true });
  const steps = blocksOf(page).filter(({ language }) => language === "console" || language === "diff");
  expect(steps).not.toEqual([]);
  for (const { language, text } of steps) {
    if (language === "diff") {
      applyDiff(root, text);
      continue;
    }
    const [command = "", ...output] = text.split("\n");
    const [, line = "", cwd = "."] = /^\$ suss (.*?)(?: --cwd (\S+))?$/.exec(command) ?? [];
    const { stdout } = await suss(path.join(root, cwd), ...wordsOf(line));
    // A line of dots stands for any lines.
    const pattern = output
      .join("\n")
      .replace(/[^\w\s]/g, "\\$&")
      .replaceAll("\\.\\.\\.\n", "(?:.*\n)*");
    expect(stdout).toMatch(new RegExp(`^${pattern}$`));
  }
});

test.each([
  ["docs/configuration.md", "json", "suss.json", ["packs"]],
  ["docs/pairing.md", "json", "suss.json", ["packs"]],
  ["docs/stubs.md", "yaml", "suss/stubs/platform.yaml", ["packs"]],
  ["docs/summary-format.md", "json", "out/a.json", ["inspect", "out/a.json"]],
])("the first example of %s is a file that suss accepts", async (page, kind, file, command) => {
  const text = blocksOf(page).find(({ language }) => language === kind)?.text ?? "";
  expect(await suss(project({ [file]: text }), ...command)).toMatchObject({ code: 0, stderr: "" });
});
