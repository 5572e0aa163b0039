import { posix } from "node:path";
import type { ContractContext } from "@suss/extractor";

const LISTED = /^\w+(?=\s*=)/gm;
const PUT = /(?<=\bsecret put\s+["']?)\w+/g;

/** Where people note the secrets that they set with `wrangler secret put`. */
const NOTES: [string, RegExp][] = [
  [".dev.vars.example", LISTED],
  [".dev.vars.sample", LISTED],
  [".dev.vars.template", LISTED],
  [".env.example", LISTED],
  ["README.md", PUT],
  ["package.json", PUT],
];
/** What Vite replaces in `import.meta.env` when it builds the Worker. */
const VITE = ["MODE", "DEV", "PROD", "SSR", "BASE_URL"];

/** The names that a Worker is given by something other than its configuration. */
export async function namesSetElsewhere(config: string, context: ContractContext): Promise<string[]> {
  const beside = (name: string): readonly string[] => context.filesUnder(posix.join(posix.dirname(config), name));
  const notes = [...NOTES, [posix.basename(config), PUT] as const];
  const secrets = await Promise.all(
    notes.flatMap(([name, pattern]) =>
      beside(name).map(async (file) => (await context.readText(file)).match(pattern) ?? []),
    ),
  );
  const usesVite = ["ts", "js", "mts", "mjs"].some((extension) => beside(`vite.config.${extension}`).length > 0);
  return [...secrets.flat(), ...(usesVite ? VITE : [])];
}
