import path from "node:path";
import { Args, Flags } from "@oclif/core";
import { writeAtomically } from "@suss/documents";
import {
  acceptFindings,
  buildMap,
  checkSummaries,
  editorLinks,
  githubLinks,
  loadSuppressions,
  relativeTo,
  stateFolder,
} from "@suss/workspace";
import { SussCommand } from "../command.js";
import { readFlags, summariesFlag } from "../flags.js";
import { printable } from "../output/text.js";

export default class ProjectMap extends SussCommand {
  static override summary = "Write one offline page that shows the project's routes, tables, callers and findings.";
  static override args = {
    project: Args.string({ default: ".", description: "The project's folder.", ignoreStdin: true }),
  };
  static override flags = {
    dir: summariesFlag,
    out: Flags.string({
      char: "o",
      aliases: ["output"],
      helpValue: "<file>",
      summary: "Where to write, instead of .suss/map.html.",
    }),
    links: Flags.option({ options: ["editor", "github"] as const })({
      default: "editor",
      summary: "Where links to source lead. Use github for a page to share.",
    }),
    json: Flags.boolean({ summary: "Write the page's data, to .suss/map.json, instead of the page." }),
    ...readFlags,
  };

  async run(): Promise<void> {
    const { args, flags } = await this.parse(ProjectMap);
    const workspace = await this.openWorkspace(flags, this.resolve(args.project));
    const { root } = workspace;
    const links = flags.links === "github" ? githubLinks(root) : editorLinks(root);
    const { rules } = loadSuppressions({ cwd: root });
    const results = flags.dir === undefined ? await this.read(workspace) : [];
    const set = flags.dir === undefined ? workspace.gather(results) : this.summaryFolder(flags.dir);
    this.requireSummaries(set);

    const { hosts, services } = workspace.config;
    const { report } = acceptFindings(checkSummaries(set, { hosts, services }), rules);
    const data = await this.timed("map", () =>
      buildMap({ project: path.basename(root), set, report, results, services }),
    );
    const file = flags.out
      ? this.resolve(flags.out)
      : path.join(stateFolder(root, "map", this.cacheDir(flags)), flags.json ? "map.json" : "map.html");
    const shown = flags.out ?? relativeTo(this.cwd, file);
    const text = flags.json ? `${JSON.stringify(data)}\n` : (await import("@suss/map")).renderMap(data, links);
    writeAtomically(file, text, shown);

    const { routes, tables, envVars, checked, boundaries, notFollowed } = data.counts;
    const counts = {
      Routes: routes,
      Tables: tables,
      "Env vars": envVars,
      Checked: `${checked} of ${boundaries}`,
      "Not followed": notFollowed,
    };
    this.note(data.problems.map((problem) => `Warning: ${problem}`));
    this.emit([
      ...Object.entries(counts).map(([title, count]) => `${title.padEnd(14)}${count}`),
      "",
      `Wrote ${printable(shown)}`,
    ]);
  }
}
