import type { Metadata } from "@suss/behavioral-ir";
import type { DeployedFunction } from "@suss/contract-cloudformation";
import { deployedScope, type PackContext } from "@suss/extractor";
import type { LambdaRuntime } from "./runtime.js";

/** The files that a function loads, and which of its variables they may read. */
export function scopeOf(
  { manifest, variables, hasLayers }: DeployedFunction,
  entry: string,
  runtime: LambdaRuntime,
  context: PackContext,
): NonNullable<Metadata["codeScope"]> {
  const isRead = runtime.librariesOf(entry, context);
  const readBy = (library: string, variable: string): boolean =>
    isNamedAfter(library, variable) || isRead(library, variable);
  const scope = deployedScope({ entry, manifest, variables, readBy, sets: runtime.setsVariables }, context);
  if (!scope.mentions || scope.mentions.length === variables.length) return scope;
  const mayReadAny =
    hasLayers || scope.loads?.some(({ file }) => runtime.readsAllVariables.test(context.readText(file) ?? ""));
  return mayReadAny ? { ...scope, mentions: variables } : scope;
}

/** A library's variables commonly start with its name, as `SENTRY_DSN` and `OPENAI_API_KEY` do. */
function isNamedAfter(library: string, variable: string): boolean {
  const [vendor = ""] = library.replace(/^@/, "").split(/[/._-]/);
  return vendor !== "aws" && variable.startsWith(`${vendor.toUpperCase()}_`);
}
