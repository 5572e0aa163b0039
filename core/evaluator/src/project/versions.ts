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

export function versionOf(
  dependency: string,
  fromFile: string,
  readText: (file: string) => string | undefined,
): { major: number; minor: number } | undefined {
  const { files, entry } = fromFile.endsWith(".py") ? PYTHON : NPM;
  for (let folder = path.posix.dirname(fromFile); ; folder = path.posix.dirname(folder)) {
    for (const file of files) {
      for (const [, name, major, minor = 0] of readText(path.posix.join(folder, file))?.matchAll(entry) ?? [])
        if (name?.toLowerCase() === dependency.toLowerCase()) return { major: Number(major), minor: Number(minor) };
    }
    if (folder === "." || folder === "/") return undefined;
  }
}
