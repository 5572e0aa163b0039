import type { Parameter, Signature, Slot } from "@suss/syntax";
import type { Run } from "../run.js";
import { list, record, unknown } from "../values/make.js";
import { mark } from "../values/marks.js";
import type { Args, Fn, Val } from "../values/types.js";
import { assign, orFallback } from "./assign.js";
import { declaredBy } from "./declared-types.js";
import { evaluate } from "./evaluate.js";
import { entriesOf } from "./records.js";

export function bindParameters(run: Run, fn: Fn, call: Args): void {
  const { parameters } = fn.node;
  if (!call.keywords?.size && parameters.every(isPositional)) {
    for (let at = 0; at < parameters.length; at++) bindOne(run, fn, parameters[at] as Parameter, call.args[at], call);
  } else bindAny(run, fn, call);
  if (!run.unit) for (const cell of run.frame.scope.all().values()) cell.isParameter = true;
}

function isPositional({ kind }: Parameter): boolean {
  return kind === "positional";
}

function bindAny(run: Run, fn: Fn, call: Args): void {
  const { parameters } = fn.node;
  const args = [...call.args];
  const hasKeywords = parameters.some(({ kind }) => kind.startsWith("keyword"));
  const takesKeywords = run.semantics.keywordsFillPositionals || hasKeywords;
  const keywords = call.keywords?.size ? new Map(call.keywords) : hasKeywords ? takeOptions(run, fn, args) : undefined;
  if (keywords && !takesKeywords) args.push(record(run, keywords, call.open));
  const takeKeyword = (name: string | undefined): Val | undefined => {
    const value = name === undefined || !takesKeywords ? undefined : keywords?.get(name);
    if (name !== undefined) keywords?.delete(name);
    return value;
  };
  const given = ({ kind, target }: Parameter, position: number): Val | undefined => {
    const name = target.type === "name" ? target.name : undefined;
    switch (kind) {
      case "receiver":
        return receiverFor(fn, call) ?? args.shift();
      case "positional":
        return args.shift() ?? (run.semantics.keywordsFillPositionals ? takeKeyword(name) : undefined);
      case "rest": {
        const later = parameters.slice(position + 1).filter((each) => each.kind === "positional").length;
        return list(run, args.splice(0, Math.max(0, args.length - later)), call.open);
      }
      case "keyword":
        return takeKeyword(name);
      case "keywordRest":
        return record(run, keywords ?? [], call.open);
      case "block":
        return call.block ?? run.nothing;
    }
  };
  for (const [position, parameter] of parameters.entries())
    bindOne(run, fn, parameter, given(parameter, position), call);
}

/** Keywords that went through a rest parameter arrive as a last record, for which no other parameter has room. */
function takeOptions(run: Run, { node: { parameters } }: Fn, args: Val[]): Map<string, Val> | undefined {
  const last = args.at(-1);
  const hasRoom =
    parameters.some(({ kind }) => kind === "rest") || args.length <= parameters.filter(isPositional).length;
  if (run.semantics.keywordsFillPositionals || hasRoom || last?.kind !== "object" || last.cls) return undefined;
  return new Map(entriesOf(run, args.pop()));
}

function bindOne(run: Run, fn: Fn, parameter: Parameter, given: Val | undefined, { open }: Args): void {
  const value = given ?? (open ? unknown(run) : undefined);
  const { fallback, annotation } = parameter;
  const bound = value ? orFallback(run, value, fallback) : fallback ? evaluate(run, fallback) : run.nothing;
  if (annotation && bound.kind === "unknown" && !bound.type && !bound.central && bound.origin.isUnit)
    mark(run, bound, "type", () => annotationOf(run, fn, parameter)?.());
  assign(run, parameter.target, bound, "block");
}

export function signatureOf(run: Run, fn: Fn): Signature<Val> {
  const { node, frame } = fn;
  run.origin.files.add(frame.module.skeleton);
  const parameters = node.parameters.map(
    (parameter, position): Slot<Val> => ({
      name: nameOf(parameter, position),
      kind: parameter.kind,
      keys: keysOf(parameter),
      get annotation() {
        return annotationOf(run, fn, parameter)?.();
      },
      get fallback() {
        return declaredBy(run, fn, parameter.fallback)?.();
      },
    }),
  );
  return {
    name: node.name,
    file: frame.module.file,
    parameters: withoutBound(parameters, fn),
    generator: node.generator === true,
    async: node.async === true || node.coroutine === true,
    get returns() {
      return declaredBy(run, fn, node.returns)?.();
    },
    owner: fn.owner ?? frame.nesting[0],
  };
}

/** What `bind` has filled in is no longer asked of the caller. */
function withoutBound(parameters: readonly Slot<Val>[], { bound }: Fn): readonly Slot<Val>[] {
  if (!bound?.args.length) return parameters;
  const filled = parameters.filter(({ kind }) => kind === "positional").slice(0, bound.args.length);
  return parameters.filter((slot) => !filled.includes(slot));
}

export function nameOf({ target }: Parameter, position: number): string {
  return target.type === "name" ? target.name : `argument${position}`;
}

export function annotationOf(run: Run, fn: Fn, { annotation }: Parameter): (() => Val) | undefined {
  return declaredBy(run, fn, annotation);
}

/** A method that is read off its class takes its receiver as the first argument. */
function receiverFor(fn: Fn, { receiver }: Args): Val | undefined {
  if (fn.bound?.receiver) return fn.receives === "nothing" ? undefined : fn.bound.receiver;
  if (!receiver || receiver.kind === "module" || fn.receives === "nothing") return undefined;
  return receiver.kind === "class" && fn.receives !== "class" ? undefined : receiver;
}

function keysOf({ target }: Fn["node"]["parameters"][number]): string[] | undefined {
  if (target.type !== "recordPattern") return undefined;
  const keys = target.entries.flatMap(({ key }) => (key?.type === "literal" ? String(key.value) : []));
  return keys.length === target.entries.length ? keys : undefined;
}
