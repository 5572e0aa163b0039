// The version of a dependency, as the nearest lock file or manifest above a file gives it.
import path from "node:path";

interface Pins {
  readonly files: readonly string[];
  /** Captures a name, a major version and a minor one. */
  readonly entry: RegExp;
}

const NPM: Pins = { files: ["package.json"], entry: /"([^"]+)"\s*:\s*"[^"\d]*(\d+)(?:\.(\d+))?/g };
const PYTHON: Pins = {
  files: ["uv.lock", "poetry.lock", "requirements.txt", "pyproject.toml"],
  entry: /(?<![\w-])([\w-]+)(?:"\s+version = "|(?:\[[^\]]*\])?"?\s*(?:==|~=|= "[\^~]?)\s*)(\d+)\.(\d+)/g,
};

interface Version {
  readonly major: number;
  readonly minor: number;
}

type ReadText = (file: string) => string | undefined;

export class Versions {
  /** A lock file can be megabytes long, and a pack may ask on every route. */
  private readonly pinned = new Map<string, ReadonlyMap<string, Version>>();

  of(dependency: string, fromFile: string, readText: ReadText): Version | undefined {
    const { files, entry } = fromFile.endsWith(".py") ? PYTHON : NPM;
    for (let folder = path.posix.dirname(fromFile); ; folder = path.posix.dirname(folder)) {
      for (const file of files) {
        const version = this.pinnedIn(path.posix.join(folder, file), entry, readText).get(dependency.toLowerCase());
        if (version) return version;
      }
      if (folder === "." || folder === "/") return undefined;
    }
  }

  private pinnedIn(file: string, entry: RegExp, readText: ReadText): ReadonlyMap<string, Version> {
    // Reading it each time is what makes the asking unit depend on the file.
    const text = readText(file) ?? "";
    const versions = this.pinned.get(file) ?? versionsIn(text, entry);
    this.pinned.set(file, versions);
    return versions;
  }
}

/** A name's first entry counts. */
function versionsIn(text: string, entry: RegExp): Map<string, Version> {
  const entries = [...text.matchAll(entry)].reverse();
  return new Map(
    entries.map(([, name = "", major, minor = 0]) => [
      name.toLowerCase(),
      { major: Number(major), minor: Number(minor) },
    ]),
  );
}
