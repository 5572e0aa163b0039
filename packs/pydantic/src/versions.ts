import type { PackContext } from "@suss/extractor";

const PINNING_FILES = ["uv.lock", "poetry.lock", "requirements.txt", "pyproject.toml"];

/** The major and minor version of a package, as the nearest lock file or manifest above the running file pins it. */
export function pinnedVersion(name: string, context: PackContext): [major: number, minor: number] | undefined {
  const pin = new RegExp(
    String.raw`(?<![\w-])${name}(?:"\s+version = "|(?:\[[^\]]*\])?"?\s*(?:==|~=|= "[\^~]?)\s*)(\d+)\.(\d+)`,
    "i",
  );
  const folders = context.file.split("/").map((_, depth, names) => names.slice(0, depth));
  for (const file of folders
    .toReversed()
    .flatMap((folder) => PINNING_FILES.map((each) => [...folder, each].join("/")))) {
    const [, major, minor] = pin.exec(context.readText(file) ?? "") ?? [];
    if (major) return [Number(major), Number(minor)];
  }
  return undefined;
}
