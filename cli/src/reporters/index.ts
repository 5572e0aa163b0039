import { relativeTo, repositoryOf } from "@suss/workspace";
import { github } from "./github.js";
import { gitlab } from "./gitlab.js";
import type { Report } from "./items.js";
import { markdown } from "./markdown.js";
import { sarif } from "./sarif.js";

const REPORTERS = { sarif, github, gitlab, markdown };

export type Format = keyof typeof REPORTERS;
export const FORMATS = Object.keys(REPORTERS) as Format[];

/** Writes a report for a code host. `root` is the folder that the report's files start at. */
export function renderAs(format: Format, report: Report, { version, root }: { version: string; root: string }): string {
  return REPORTERS[format](report, { version, folder: relativeTo(repositoryOf(root) ?? root, root) });
}
