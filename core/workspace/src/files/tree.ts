import path from "node:path";
import { hashOf } from "../hash.js";
import { listFiles, type Problem } from "./list.js";
import { isWithin, relativeTo } from "./paths.js";
import { findTop } from "./top.js";

/**
 * The files that a run can see. The user's `root` may be one package of a monorepo, whose imports lead to its
 * siblings, so paths inside a read start at `top`. Every path that a user sees starts at `root`.
 */
export class FileTree {
  readonly top: string;
  /** Where `root` is, from `top`. */
  readonly base: string;
  /** From `top`, sorted. */
  readonly all: readonly string[];
  readonly folders: readonly string[];
  /** The files below `root`, from `root`. */
  readonly own: readonly string[];
  readonly problems: readonly Problem[];
  /** Changes when a file is added, renamed or removed. */
  readonly digest: string;
  readonly isCurrent: () => boolean;
  readonly #listed: ReadonlySet<string>;

  constructor(readonly root: string) {
    this.top = findTop(root);
    this.base = relativeTo(this.top, root);
    const { files, folders, problems, isCurrent } = listFiles(this.top, root);
    this.isCurrent = () => findTop(root) === this.top && problems.length === 0 && isCurrent();
    const offset = this.base === "." ? 0 : this.base.length + 1;
    this.all = files;
    this.folders = folders;
    this.own = files.filter((file) => isWithin(this.base, file)).map((file) => file.slice(offset));
    this.problems = problems
      .filter(({ file }) => isWithin(this.base, file))
      .map((problem) => ({ ...problem, file: problem.file.slice(offset) || "." }));
    this.digest = hashOf(files.join("\n"));
    this.#listed = new Set(files);
  }

  /** Takes a path from `root`, or an absolute one. */
  has(file: string): boolean {
    return this.#listed.has(relativeTo(this.top, path.resolve(this.root, file)));
  }
}
