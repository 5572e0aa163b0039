// A client may go against the imports: a provider imports a context, and the context's users get what it was given.
import type { Run } from "../run.js";

/** For each file that puts a client into something that it imports, the files where that may come from. */
export function suppliedFiles({ project: { scans }, library }: Run): Map<string, string[]> {
  const patterns = library.contexts.flatMap(({ pack }) => pack.suppliesClient ?? []);
  const names = patterns.flatMap((pattern) => [
    ...scans.search(`supplies ${pattern}`, (text) => pattern.exec(text)?.[1]),
  ]);
  const holding = (file: string, name: string): string[] =>
    scans.targetsOf(file).filter((target) => !target.startsWith("\0") && scans.mayName(target, name));
  return new Map(
    names.map(([file, name]) => [file, holding(file, name)] as const).filter(([, files]) => files.length > 0),
  );
}
