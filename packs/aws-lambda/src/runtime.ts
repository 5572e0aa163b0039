import { posix } from "node:path";
import type { LambdaRuntime } from "@suss/aws-functions";
import type { PackContext } from "@suss/extractor";
import { errorResponse, usesMiddleware } from "./middy.js";

/** Libraries that read variables of their own. */
const LIBRARY_VARIABLES: [RegExp, RegExp][] = [
  [/powertools/, /^(POWERTOOLS_|LOG_LEVEL$|ENVIRONMENT$)/],
  [/prisma/, /DATABASE|^PRISMA_|^DIRECT_URL$/],
  [/^(pg|postgres|knex|sequelize|typeorm)\b/, /^PG[A-Z]/],
  [/^(debug|express)$/, /^DEBUG$/],
  // A child process inherits them all.
  [/^((node:)?child_process|execa)$/, /./],
];

export const NODE: LambdaRuntime = {
  name: /^node/,
  extension: /\.[cm]?[jt]sx?$/,
  roles: ["request", "context", "callback"],
  setsVariables:
    /["']@?dotenv|loadEnvFile|\bsetToEnv\b|assign\(\s*process\.env|process\.env(\.\w+|\[[^\]]*\])\s*(\?\?|\|\|)?=[^=]/,
  readsAllVariables: /(Object\.(entries|keys|values)\(\s*|\bfor \(.* in )process\.env\s*\)/,
  offers(text, name) {
    const word = name.replaceAll("$", "\\$");
    return new RegExp(`\\bexport(s\\.|s\\s*=\\s*\\{[^}]*|\\s*\\{[^}]*|[ a-z]* )\\b${word}\\b`).test(text);
  },
  librariesOf(entry, context) {
    const family = familyOf(packageName(entry, context));
    return (library, variable) =>
      LIBRARY_VARIABLES.some(([module, names]) => module.test(library) && names.test(variable)) ||
      (family !== undefined && familyOf(library) === family);
  },
  encode: (value, handler, isRequest, context) =>
    usesMiddleware(handler, isRequest ? "http-json-body-parser" : "event-normalizer", context)
      ? value
      : context.callMethod(context.global("JSON"), "stringify", { args: [value] }),
  guard: (handler, run, context) =>
    usesMiddleware(handler, "http-error-handler", context)
      ? context.intercept(run, (error) => errorResponse(error, context))
      : run(),
};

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
