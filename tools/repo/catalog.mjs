// Writes docs/findings.md from what each kind of finding declares. With --check, fails when the page is stale.
import { readFileSync, writeFileSync } from "node:fs";
import { FINDING_KINDS, RUN_KINDS } from "@suss/checker";
import { INTENT_KINDS } from "@suss/intent-ir";

const PAGE = new URL("../../docs/findings.md", import.meta.url);

const section = (title, introduction, kinds) => {
  const reported = Object.entries(kinds).filter(([, { reserved }]) => !reserved);
  return [
    `## ${title}`,
    introduction,
    [
      "| Kind | Severity | Meaning |",
      "| --- | --- | --- |",
      ...reported.map(
        ([name, kind]) => `| [\`${name}\`](#${name.toLowerCase()}) | ${kind.severity} | ${kind.message} |`,
      ),
    ].join("\n"),
    ...reported.flatMap(([name, { message, help }]) => [`### ${name}`, `${message}. ${help}`]),
  ];
};

const reserved = Object.keys(FINDING_KINDS).filter((name) => FINDING_KINDS[name].reserved);
const page = `${[
  "<!-- Written by tools/repo/catalog.mjs. Edit the kind in its package's catalog.ts. -->",
  "# Findings",
  "An **error** means that some input gives a wrong result. A **warning** needs a person's judgement. **Info** is about the reading itself. suss reports an error or a warning only when the summaries prove it. To accept one, see [Accepting findings](suppressions.md).",
  ...section("Between two sides of a boundary", "These are under `findings` in the JSON report.", FINDING_KINDS),
  ...section("About the run", "These are under `run`. No rule can accept them.", RUN_KINDS),
  ...section("Against intent", "These come with `--intent`, under `intent.findings`.", INTENT_KINDS),
  "## Reserved names",
  `A rule may name ${reserved.map((name) => `\`${name}\``).join(", ")}. No check reports them.`,
].join("\n\n")}\n`;

if (!process.argv.includes("--check")) writeFileSync(PAGE, page);
else if (readFileSync(PAGE, "utf8") !== page) {
  console.error("docs/findings.md is stale. Run: node tools/repo/catalog.mjs");
  process.exitCode = 1;
}
