// Follows a name through imports, exports and aliases in the neutral tree. It evaluates nothing, so it stops at a call.
import type { Node, Span } from "@suss/syntax";
import type { Item } from "../answer.js";
import type { Place } from "../units.js";
import { findBinding, lineAt, spanOn } from "./scopes.js";
import type { Source } from "./source.js";

export interface Trace {
  hops: Item[];
  /** The definition that the name comes down to, with the ways to spell it. */
  end?: { names: string[]; place?: Place };
}

const MOST_HOPS = 40;

export function traceName(source: Source, typed: string, line: number): Trace {
  const [name = "", ...members] = typed.replace(/\(\)$/, "").split(".");
  return follow(source, source.file, name, members, [], spanOn(source.module(source.file), line, name));
}

function follow(source: Source, file: string, name: string, members: string[], hops: Item[], at?: Span): Trace {
  const module = source.module(file);
  const binding = hops.length < MOST_HOPS ? findBinding(module, name, at) : undefined;
  if (!binding) return { hops };
  // Names that start with % are the adapter's own.
  const shown = name.replace(/^%(export:)?/, "");
  const hop = ({ start }: Span, reason: string): Item[] => [...hops, { file, line: lineAt(module, start), reason }];
  if ("parameterOf" in binding)
    return { hops: hop(binding.parameterOf, `${shown} is a parameter, so the caller chooses it`) };
  const [assignment, ...others] = binding.assignments;
  if (others.length > 0) return { hops: hop(assignment, `${shown} is assigned in ${others.length + 1} places`) };

  const [value, path] = takeApart(assignment.value, members);
  const spelled = path.slice(0, path.length - members.length).join(".");
  if (value.type === "name") {
    const reason = `${shown} stands for ${[value.name, spelled].filter(Boolean).join(".")}`;
    return follow(
      source,
      file,
      value.name,
      path,
      value.name.startsWith("%") ? hops : hop(assignment, reason),
      assignment,
    );
  }
  if (value.type === "import") {
    const [target, rest] = importTarget(source, file, value.specifier, path);
    const origin = `"${value.specifier}"${target && "file" in target ? `, in ${target.file}` : ""}`;
    const next = hop(assignment, `${shown} is ${spelled ? `${spelled} of` : "the module"} ${origin}`);
    if (!target) return { hops: next };
    if ("file" in target) return exported(source, target.file, rest, next, new Set()) ?? { hops: next };
    return { hops: next, end: { names: [[target.library, ...path].join("."), target.library, ...path.slice(-1)] } };
  }
  if (path.length === 0 && (value.type === "function" || value.type === "class")) {
    const own = value.name ?? shown;
    const place = { file, line: lineAt(module, value.start) };
    return {
      hops: hop(value, `${own} is a ${value.type} defined here`),
      end: { names: [`${file}::${own}`, own, file], place },
    };
  }
  return {
    hops: hop(
      assignment,
      `${shown} is ${value.type === "call" ? "the result of a call" : "a value that is built here"}`,
    ),
  };
}

/** Where every variable of a module is exported, a member that it lacks may be a module of its package. */
function importTarget(
  source: Source,
  from: string,
  specifier: string,
  path: string[],
): [ReturnType<Source["resolve"]>, string[]] {
  const [name, ...rest] = path;
  const target = source.resolve(specifier, from);
  const isDefined = name && target && ("library" in target || findBinding(source.module(target.file), name));
  if (!name || isDefined || source.module(from).exports !== "all") return [target, path];
  const inner = `${specifier.replace(/\.$/, "")}.${name}`;
  const found = source.resolve(inner, from);
  return found && "file" in found ? importTarget(source, from, inner, rest) : [target, path];
}

/** Moves member reads from a value to the path, and takes those that a literal record answers off it again. */
function takeApart(value: Node, path: string[]): [Node, string[]] {
  if (value.type === "member") return takeApart(value.object, [value.name, ...path]);
  if (value.type === "await") return takeApart(value.value, path);
  const [module, member] = value.type === "intrinsic" ? value.args : [];
  if (module?.type === "import") return [module, member?.type === "literal" ? [String(member.value), ...path] : path];
  const entry =
    value.type === "record" &&
    value.entries.findLast(
      (each) => each.type === "spread" || (each.key.type === "literal" && each.key.value === path[0]),
    );
  return entry && entry.type === "entry" ? takeApart(entry.value, path.slice(1)) : [value, path];
}

function exported(source: Source, file: string, path: string[], hops: Item[], seen: Set<string>): Trace | undefined {
  const [name, ...members] = path;
  if (name === undefined) return { hops, end: { names: [file] } };
  if (seen.has(file)) return undefined;
  seen.add(file);
  const module = source.module(file);
  const variable = module.exports === "all" ? name : module.exports.get(name);
  if (variable && findBinding(module, variable)) return follow(source, file, variable, members, hops);
  for (const specifier of module.starImports) {
    const target = source.resolve(specifier, file);
    const line = lineAt(module, Math.max(0, module.text.indexOf(specifier)));
    const hop = { file, line, reason: `${file} passes on every export of "${specifier}"` };
    const found = target && "file" in target && exported(source, target.file, path, [...hops, hop], seen);
    if (found) return found;
  }
  return undefined;
}
