import type { Worker } from "@suss/contract-wrangler";
import { deployedScope, type PackContext } from "@suss/extractor";

/** Libraries that use bindings whose names they choose, or that they find by type. */
const LIBRARY_BINDINGS: [RegExp, RegExp][] = [
  [/^chanfana$/, /^DB$/],
  [/^@sentry\//, /^CF_VERSION_METADATA$/],
  [/^r2-explorer$/, /./],
  // The application that a bundler builds from other files.
  [/^virtual:|\/server-entry$/, /./],
];

/** The files that a Worker loads, and which of its variables and bindings they may read. */
export function scopeOf(
  { at, vars, secrets, bindings }: Worker,
  entry: string,
  context: PackContext,
): ReturnType<typeof deployedScope> {
  const variables = [...vars, ...secrets, ...bindings.map((binding) => binding.name)];
  // A variable may hold the name of a binding, for code that picks one at run time.
  const settings = JSON.stringify(
    at
      .get("vars")
      .entries()
      .map(([, { value }]) => value),
  );
  const readBy = (library: string, variable: string): boolean =>
    settings.includes(variable) ||
    isNamedAfter(library, variable) ||
    LIBRARY_BINDINGS.some(([module, names]) => module.test(library) && names.test(variable));
  return deployedScope({ entry, manifest: at.file, variables, readBy }, context);
}

/** As `OAUTH_KV` is after `workers-oauth-provider`, and `CLERK_SECRET_KEY` after `@hono/clerk-auth`. */
function isNamedAfter(library: string, variable: string): boolean {
  const words = library.toUpperCase().split(/\W+/);
  return words.some(
    (word) => word.length > 3 && !/^(CLOUDFLARE|WORKERS?)$/.test(word) && variable.startsWith(`${word}_`),
  );
}
