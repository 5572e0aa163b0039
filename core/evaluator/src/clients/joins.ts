import { spellingsOf } from "../routes/paths.js";
import type { Args, Fn, Val } from "../values/types.js";

const JOINER = /^(url|path)?_?join_?(url|path|segment)?s?$/i;

/** What a project's own `join(...parts)` gives. Its way of tidying slashes cannot be run on a part that is not known. */
export function joinedPath({ node }: Fn, { args, open }: Args): Val | undefined {
  if (open || node.parameters.at(-1)?.kind !== "rest" || !JOINER.test(node.name ?? "")) return undefined;
  const isPiece = ({ kind }: Val): boolean => kind === "literal" || kind === "text" || kind === "unknown";
  if (!args.every(isPiece)) return undefined;
  if (!args.some((arg) => spellingsOf(arg)[0]?.includes("/"))) return undefined;
  const partsOf = (arg: Val): readonly (string | Val)[] =>
    arg.kind === "text" ? arg.parts : [arg.kind === "literal" ? String(arg.value ?? "") : arg];
  return { kind: "text", parts: args.flatMap((arg, at) => (at === 0 ? partsOf(arg) : ["/", ...partsOf(arg)])) };
}
