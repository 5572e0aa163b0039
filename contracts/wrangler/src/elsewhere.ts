import { posix } from "node:path";
import type { ContractContext } from "@suss/extractor";

const SAMPLES = [".dev.vars.example", ".dev.vars.sample", ".dev.vars.template", ".env.example"];
const SAMPLED = /^\w+(?=\s*=)/gm;
/** Where people keep the commands that deploy a Worker. */
const SCRIPTS = ["README.md", "package.json", "deploy.sh"];
const COMMAND = /(?:\bsecret put|--var)[ =]+["']?(\w+)/g;
const COMMENT_BLOCK = /(?:^[ \t]*(?:#|\/\/).*\n)+/gm;
/** What Vite replaces in `import.meta.env` when it builds the Worker. */
const VITE = ["MODE", "DEV", "PROD", "SSR", "BASE_URL"];

/** The names that a Worker is given by something other than its configuration. */
export async function namesSetElsewhere(config: string, context: ContractContext): Promise<string[]> {
  const beside = (...names: string[]): string[] =>
    names.flatMap((name) => context.filesUnder(posix.join(posix.dirname(config), name)));
  const read = async (files: string[]): Promise<string> =>
    (await Promise.all(files.map((file) => context.readText(file)))).join("\n");
  const commands = await read([config, ...beside(...SCRIPTS), ...context.filesUnder(".github/workflows")]);
  const usesVite = beside(...["ts", "js", "mts", "mjs"].map((extension) => `vite.config.${extension}`)).length > 0;
  return [
    ...((await read(beside(...SAMPLES))).match(SAMPLED) ?? []),
    ...Array.from(commands.matchAll(COMMAND), ([, name = ""]) => name),
    ...notedSecrets(await read([config])),
    ...(usesVite ? VITE : []),
  ];
}

/** Secrets are often listed in a comment. A setting that is commented out is not one of them. */
function notedSecrets(text: string): string[] {
  return (text.match(COMMENT_BLOCK) ?? [])
    .filter((block) => /\bsecrets?\b/i.test(block))
    .flatMap((block) => block.split("\n").filter((line) => !/[=:]\s*["'[{]/.test(line)))
    .flatMap((line) => line.match(/\b[A-Z][A-Z\d_]{2,}\b/g) ?? []);
}
