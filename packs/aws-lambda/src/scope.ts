import { posix } from "node:path";
import type { Metadata } from "@suss/behavioral-ir";
import type { DeployedFunction } from "@suss/contract-cloudformation";
import { deployedScope, type PackContext } from "@suss/extractor";

/** Libraries that read variables of their own. */
const LIBRARY_VARIABLES: [RegExp, RegExp][] = [
  [/powertools/, /^(POWERTOOLS_|LOG_LEVEL$|ENVIRONMENT$)/],
  [/prisma/, /DATABASE|^PRISMA_|^DIRECT_URL$/],
  [/^(pg|postgres|knex|sequelize|typeorm)\b/, /^PG[A-Z]/],
  [/^(debug|express)$/, /^DEBUG$/],
  // A child process inherits them all.
  [/^((node:)?child_process|execa)$/, /./],
];

const SETS_VARIABLES =
  /["']@?dotenv|loadEnvFile|\bsetToEnv\b|assign\(\s*process\.env|process\.env(\.\w+|\[[^\]]*\])\s*(\?\?|\|\|)?=[^=]/;
const READS_ALL = /(Object\.(entries|keys|values)\(\s*|\bfor \(.* in )process\.env\s*\)/;

/** The files that a function loads, and which of its variables they may read. */
export function scopeOf(
  { manifest, variables, hasLayers }: DeployedFunction,
  entry: string,
  context: PackContext,
): NonNullable<Metadata["codeScope"]> {
  const family = familyOf(packageName(entry, context));
  const readBy = (library: string, variable: string): boolean =>
    isLibraryVariable(library, variable) || (family !== undefined && familyOf(library) === family);
  const scope = deployedScope({ entry, manifest, variables, readBy, sets: SETS_VARIABLES }, context);
  if (!scope.mentions || scope.mentions.length === variables.length) return scope;
  const mayReadAny = hasLayers || scope.loads?.some(({ file }) => READS_ALL.test(context.readText(file) ?? ""));
  return mayReadAny ? { ...scope, mentions: variables } : scope;
}

/** A library's variables commonly start with its name, as `SENTRY_DSN` and `OPENAI_API_KEY` do. */
function isLibraryVariable(library: string, variable: string): boolean {
  const [vendor = ""] = library.replace(/^@/, "").split(/[/-]/);
  const isOwn = vendor !== "aws" && variable.startsWith(`${vendor.toUpperCase()}_`);
  return isOwn || LIBRARY_VARIABLES.some(([module, names]) => module.test(library) && names.test(variable));
}

/** A team's own packages share a scope or the start of a name, and read whatever its deployments set. */
function familyOf(name: string): string | undefined {
  return /^(@[^/]+\/|(?!aws-|serverless-)\w+-\w+-)/.exec(name)?.[0];
}

function packageName(file: string, context: PackContext): string {
  const folder = posix.dirname(file);
  const manifest = posix.join(folder, "package.json");
  if (context.fileExists(manifest)) return /"name"\s*:\s*"([^"]*)"/.exec(context.readText(manifest) ?? "")?.[1] ?? "";
  return folder === "." ? "" : packageName(folder, context);
}
