import type { Primitive } from "@suss/syntax";
import type { Run } from "../run.js";
import { derive } from "../values/derive.js";
import { callWith, list, literal, native, stringOf } from "../values/make.js";
import { identityOf } from "../values/refs.js";
import { askRoute, isAfterwards, type Routed, routedValue, settled } from "../values/routed.js";
import { samplePaths } from "../values/sample-paths.js";
import type { Args, Unknown, Val } from "../values/types.js";
import { callValue } from "./calls.js";
import { knownItems } from "./collections.js";
import { getMember } from "./members.js";

const TESTS = /^(includes|indexOf|match|search|=~|(starts|ends)_?with)$|\?$/i;
const EDITS = /^(replace|slice|substring|[lr]?strip|remove(pre|suf)fix|delete_(pre|suf)fix|chomp|sub)$/;
const TO_LOWER = /^(lower|toLowerCase|downcase)$/;
/** The answer of a pattern that fits, whose groups differ from route to route. */
const MATCHED = "matched";

/** A test such as `path.startsWith("/admin")` splits the routes by its answer, and not by their whole path. */
export function memberOfRouted(run: Run, holder: Unknown, routed: Routed, name: string): Val {
  if (run.semantics.sameText?.includes(name)) return native(run, name, () => holder);
  if (TO_LOWER.test(name)) {
    const of: Routed["of"] = (unit) => routed.of(unit)?.toString().toLowerCase();
    return native(run, name, () => routedValue(run, { ...routed, name: `${routed.name}.${name}()`, of }));
  }
  const isPathMethod =
    routed.holes !== undefined && !isAfterwards(run, routed) && (name === "split" || EDITS.test(name));
  if (!TESTS.test(name) && !isPathMethod) return getMember(run, settled(run, holder), name);
  return native(run, name, (call) => {
    const args = call.args.flatMap((arg) => knownItems(run, arg) ?? arg);
    const callOn = (fact: Val): Val => callValue(run, getMember(run, fact, name), callWith(call, name, fact));
    const onWhole = (): Val => callOn(settled(run, holder));
    const isOpenQuestion = routed.holes && !isPathMethod && args.some(isUnread);
    if (isOpenQuestion) return derive(run, holder, name, call.args, undefined);
    if (call.block || call.keywords || args.some(({ kind }) => kind !== "literal" && kind !== "regex"))
      return onWhole();
    const question = `${name} ${args.map((arg) => (arg.kind === "regex" ? `${arg.source} ${arg.flags}` : identityOf(arg)))}`;
    if (name === "split") return piecesOf(run, routed, call) ?? onWhole();
    if (isPathMethod) return edited(run, routed, question, (text) => stringOf(callOn(literal(text)))) ?? onWhole();
    const answer = askRoute(run, routed, question, (fact) => {
      const result = callOn(fact);
      return result.kind === "literal" ? result.value : result.kind === "list" ? MATCHED : undefined;
    });
    if (answer === MATCHED) return onWhole();
    return answer === undefined ? derive(run, holder, name, call.args, undefined) : literal(answer);
  });
}

/** An edit of the path is a fact of the route too, if it does to the route's own path what it does to a request's. */
function edited(run: Run, routed: Routed, question: string, edit: (text: string) => Primitive): Val | undefined {
  const holes = routed.holes as RegExp;
  const of: Routed["of"] = (unit) => {
    const path = String(routed.of(unit));
    const result = edit(path);
    const samples = samplePaths(path, holes);
    const fits = typeof result === "string" && `${samples.map(edit)}` === `${samplePaths(result, holes)}`;
    return fits && samples.length > 0 ? result : undefined;
  };
  const name = `${routed.name}.${question}`;
  run.unit?.questions?.note(`${name} fits`, (unit) => of(unit) !== undefined);
  return run.unit && of(run.unit) !== undefined ? routedValue(run, { name, of, holes }) : undefined;
}

/** The segments of a path, or the path and its query. */
function piecesOf(run: Run, routed: Routed, { args: [separator, limit] }: Args): Val | undefined {
  const [mark, path] = [stringOf(separator), run.unit && routed.of(run.unit)];
  const isPlain = typeof path === "string" && samplePaths(path, routed.holes as RegExp).length > 0;
  if (!isPlain || limit || (mark !== "/" && mark !== "?")) return undefined;
  run.unit?.questions?.note(routed.name, routed.of);
  const pieceAt = (piece: string, at: number): Val =>
    routed.holes?.test(piece)
      ? routedValue(run, { ...routed, name: `${routed.name}.split(${mark})[${at}]`, of: () => piece })
      : literal(piece);
  return list(run, path.split(mark).map(pieceAt));
}

function isUnread(value: Val): boolean {
  if (value.kind === "text") return typeof value.parts[0] === "object" && isUnread(value.parts[0]);
  return value.kind === "unknown" || value.kind === "choice";
}
