import type { Run } from "../run.js";
import type { Fn, Mod } from "../values/types.js";

/** Source that may hand a URL to a client. */
const HAS_TARGET = /["'`}]\/?[\w-]*\/[\w${:]|["'`]\/[\w${]|\.\$?(get|post|put|patch|delete|request)\b|\burl\b/i;

/** Gives what finds the sign of a request in a function's text. The file's constants must have been run. */
export function signFinder(
  run: Run,
  module: Mod,
  wrappers: () => readonly string[],
): (fn: Fn) => "a client" | "a path" | undefined {
  const packs = run.library.contexts.map(({ pack }) => pack).filter(({ client }) => client);
  const patterns = packs.flatMap(({ mentions }) => mentions ?? []);
  const instances = [...module.scope.all()].flatMap(([name, cell]) => {
    const { value } = cell;
    return value.kind === "unknown" && value.access?.isOfPack && module.constants.includes(cell) ? name : [];
  });
  const clients = [...packs.flatMap(({ modules = [] }) => modules), ...instances];
  return ({ frame, node }) => {
    const text = frame.module.lowered?.text.slice(node.start, node.end) ?? "";
    const isNamed = (name: string): boolean => text.includes(name);
    if (patterns.some((pattern) => pattern.test(text)) || clients.some(isNamed) || wrappers().some(isNamed))
      return "a client";
    return HAS_TARGET.test(text) ? "a path" : undefined;
  };
}
