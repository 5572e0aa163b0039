import { posix } from "node:path";
import type { BoundaryBinding } from "@suss/behavioral-ir";
import type { DeployedFunction } from "@suss/contract-cloudformation";
import { deployedScope, type PackContext, type Value } from "@suss/extractor";
import { runHandler } from "./events.js";
import { functionsOf } from "./manifests.js";

type Binding = Omit<BoundaryBinding, "recognition">;

/** Libraries that read variables of their own. */
const LIBRARY_VARIABLES: [RegExp, RegExp][] = [
  [/powertools/, /^(POWERTOOLS_|LOG_LEVEL$|ENVIRONMENT$)/],
  [/prisma/, /DATABASE|^PRISMA_|^DIRECT_URL$/],
  [/^(pg|postgres|knex|sequelize|typeorm)\b/, /^PG[A-Z]/],
  [/^(debug|express)$/, /^DEBUG$/],
];

const SETS_VARIABLES =
  /["']@?dotenv|loadEnvFile|assign\(\s*process\.env|process\.env(\.\w+|\[[^\]]*\])\s*(\?\?|\|\|)?=[^=]/;

export function registerHandlers(sources: readonly string[], context: PackContext): void {
  const byStem = new Map(sources.map((file) => [stemOf(file), file]));
  for (const deployed of functionsOf(context)) {
    const entry = /^(node|$|\{)/.test(deployed.runtime) ? entryOf(deployed, byStem) : undefined;
    const handler = entry && context.get(context.module(entry), deployed.code.entryExport ?? "handler");
    if (entry && handler) register(deployed, entry, handler, context);
  }
}

const stemOf = (file: string): string => file.replace(/\.[cm]?[jt]sx?$/, "");

/** A manifest may name what a build makes of the source. Terraform may name only a zip, which could hold any folder. */
function entryOf(
  { code: { entry, path = "." }, manifest }: DeployedFunction,
  byStem: ReadonlyMap<string, string>,
): string | undefined {
  if (!entry) return undefined;
  const stem = stemOf(entry);
  const built = /(^|\/)\.?(dist|build|out|lib)\//;
  const near = [
    stem,
    stem.replace(built, "$1src/"),
    stem.replace(built, "$1"),
    posix.join(path, "src", posix.relative(path, stem)),
  ];
  const found = near.map((one) => byStem.get(one)).find(Boolean);
  if (found || !manifest.endsWith(".tf")) return found;
  const [only, ...others] = [...byStem].filter(([one]) => `/${one}`.endsWith(`/${posix.relative(path, stem)}`));
  return others.length === 0 ? only?.[1] : undefined;
}

function register(deployed: DeployedFunction, entry: string, handler: Value, context: PackContext): void {
  const { name, manifest, variables, routes, channels } = deployed;
  const deployableUnit = { deploymentTarget: "lambda", instanceName: name } as const;
  const metadata = { codeScope: deployedScope({ entry, manifest, variables, readBy, sets: SETS_VARIABLES }, context) };
  const invoked: Binding = { transport: "aws-sdk", semantics: { name: "unit-invocation", ...deployableUnit } };
  if (!holdsFunction(handler, context)) {
    // An adapter around a web framework, whose routes are units of their own.
    context.declare({
      kind: "handler",
      name,
      binding: invoked,
      deployableUnit,
      metadata,
      place: { file: entry, range: { start: 1, end: 1 } },
    });
    return;
  }
  const triggers: Binding[] = [
    ...routes.map((route): Binding => ({ transport: "http", semantics: { name: "rest", ...route } })),
    ...channels.map((semantics) => ({ transport: semantics.messageBus, semantics })),
  ];
  for (const binding of triggers.length > 0 ? triggers : [invoked]) {
    const kind = binding.semantics.name === "message-bus" ? "consumer" : "handler";
    context.unit({
      kind,
      fn: handler,
      binding,
      deployableUnit,
      metadata,
      roles: ["request", "context", "callback"],
      run: () => runHandler(handler, binding, context),
    });
  }
}

function holdsFunction(value: Value, context: PackContext): boolean {
  return value.kind === "function" || (context.madeBy(value)?.args.some((arg) => holdsFunction(arg, context)) ?? false);
}

/** A library's variables commonly start with its name, as `SENTRY_DSN` and `OPENAI_API_KEY` do. */
function readBy(library: string, variable: string): boolean {
  const [vendor = ""] = library.replace(/^@/, "").split(/[/-]/);
  const isOwn = vendor !== "aws" && variable.startsWith(`${vendor.toUpperCase()}_`);
  return isOwn || LIBRARY_VARIABLES.some(([module, names]) => module.test(library) && names.test(variable));
}
