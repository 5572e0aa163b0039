import picomatch from "picomatch";

/** Tests paths that are already relative and use `/`. A glob's fixed ending rules most of them out at little cost. */
export function globMatcher(globs: readonly string[]): (file: string) => boolean {
  const tests = globs.map((glob) => ({
    ending: glob.startsWith("!") ? "" : (/[\w.-]*$/.exec(glob)?.[0] ?? ""),
    pattern: picomatch.makeRe(glob, { dot: true }),
  }));
  return (file) => tests.some(({ ending, pattern }) => file.endsWith(ending) && pattern.test(file));
}
