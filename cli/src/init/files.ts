import type { Config, Read } from "@suss/workspace";
import { applyEdits, modify } from "jsonc-parser";

export const WORKFLOW_FILE = ".github/workflows/suss.yml";

/** Everything that the earlier config said stays, apart from its reads. */
export function configText(earlier: Config, read: readonly Read[]): string {
  return `${JSON.stringify({ ...earlier, version: 1, read }, null, 2)}\n`;
}

/** The text of a `suss.json` with other reads. Its comments and the rest of its layout stay. */
export function withReads(text: string, read: readonly Read[]): string {
  const options = { formattingOptions: { insertSpaces: true, tabSize: 2 } };
  const versioned = applyEdits(text, modify(text, ["version"], 1, options));
  return applyEdits(versioned, modify(versioned, ["read"], read, options));
}

export const EMPTY_RULES = `# Findings that this project accepts. suss check prints a rule to paste here under each finding.
version: 1
rules:
`;

export const WORKFLOW = `# suss must be one of this project's devDependencies.
name: suss
on: pull_request
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: npm ci
      - run: npx --no -- suss check --base "origin/$GITHUB_BASE_REF" --format github
`;
