import type { PackContext } from "@suss/extractor";

export interface Manifest {
  readonly file: string;
  /** Empty for the root, and otherwise with a slash at its end. */
  readonly folder: string;
  readonly name: string;
  readonly exports: unknown;
}

const known = new WeakMap<PackContext, Manifest[]>();

/** The repository's named packages. */
export function manifestsOf(context: PackContext): Manifest[] {
  const found =
    known.get(context) ??
    context
      .filesUnder("")
      .filter((file) => /(^|\/)package\.json$/.test(file))
      .flatMap((file) => readManifest(file, context.readText(file) ?? "") ?? []);
  known.set(context, found);
  return found;
}

/** The entry points, with "" for the main one. A pattern such as `./*` names no one file. */
export function subpathsOf({ exports }: Manifest): string[] {
  const mapped = Object.entries(Object(exports)).filter(([key]) => key.startsWith("."));
  if (mapped.length === 0) return [""];
  return mapped.filter(([key, target]) => target !== null && !/\*|\.json$/.test(key)).map(([key]) => key.slice(2));
}

function readManifest(file: string, text: string): Manifest | undefined {
  try {
    const { name, exports } = JSON.parse(text);
    return typeof name === "string"
      ? { file, folder: file.slice(0, -"package.json".length), name, exports }
      : undefined;
  } catch {
    // Planning has already reported a manifest that does not parse.
    return undefined;
  }
}
