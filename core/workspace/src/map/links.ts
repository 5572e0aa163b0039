import { pathToFileURL } from "node:url";
import { UserError } from "@suss/documents";
import { relativeTo } from "../files/paths.js";
import { git, repositoryOf } from "../git/git.js";

/** The URL of a line is `base`, the file's path, `lineMark` and the line's number. */
export interface SourceLinks {
  base: string;
  lineMark: string;
}

export function editorLinks(root: string): SourceLinks {
  return { base: `vscode://file${pathToFileURL(root).pathname.replace(/\/$/, "")}/`, lineMark: ":" };
}

/** Links to the commit that is checked out, at the remote called origin. */
export function githubLinks(root: string): SourceLinks {
  const repository = repositoryOf(root);
  if (!repository) throw new UserError("--links github needs a git repository, and this folder is in none.");
  const hasOrigin = git(repository, ["remote"]).split("\n").includes("origin");
  const remote = hasOrigin ? git(repository, ["remote", "get-url", "origin"]).trim() : "";
  // A remote may hold a token, so only its host and its name are kept.
  const [, host, name] =
    /^(?:[\w+]+:\/\/)?(?:[^/]*@)?([\w.-]+\.\w+)(?::\d+)?[:/]([\w.-]+\/[\w.-]+?)(?:\.git)?\/?$/.exec(remote) ?? [];
  if (!host)
    throw new UserError(
      "--links github needs a remote called origin, with an address such as git@github.com:owner/name.",
    );
  const commit = git(repository, ["rev-parse", "HEAD"]).trim();
  const folders = relativeTo(repository, root)
    .split("/")
    .filter((part) => part !== ".");
  return {
    base: `https://${[host, name, "blob", commit, ...folders.map(encodeURIComponent)].join("/")}/`,
    lineMark: "#L",
  };
}
