import { posix } from "node:path";
import type { Call, Machine, Value } from "@suss/syntax";
import { workingFolder } from "./modules.js";
import { type Builtin, fromData } from "./support.js";

const NAMES = [
  "join",
  "resolve",
  "relative",
  "dirname",
  "basename",
  "extname",
  "normalize",
  "parse",
  "isAbsolute",
] as const;

/** Paths with a part that is not known. They need not start as they are written. */
export const joinedPaths = new WeakSet<Value>();

export const PATH_FUNCTIONS: Readonly<Record<string, Builtin>> = Object.fromEntries(
  NAMES.flatMap((name) =>
    ["path", "path.posix", "path/posix"].map((module) => [
      `${module}.${name}`,
      (machine, call) => compute(machine, name, call),
    ]),
  ),
);

function compute(machine: Machine, name: (typeof NAMES)[number], { args }: Call): Value {
  const known = args.flatMap((arg) => machine.string(arg) ?? []);
  if (known.length < args.length || (known.length === 0 && name !== "resolve")) {
    // What is not known may climb out of the folder before it, which is what a guard against traversal asks.
    const [start] = args[0] ? machine.parts(args[0]) : [];
    const losesStart = typeof start === "string" && (name === "resolve" || known.some((part) => part.includes("..")));
    if (losesStart || (name !== "join" && name !== "resolve"))
      return machine.derive(args[0] ?? machine.unknown(), `path.${name}`, args.slice(1));
    const joined = machine.text(
      args.flatMap((arg, index) => (index === 0 || startsWithSlash(machine, arg) ? [arg] : ["/", arg])),
    );
    if (joined.kind === "text") joinedPaths.add(joined);
    return joined;
  }
  // Left to itself, Node would resolve against the folder that suss runs in.
  const absolute = (...paths: string[]): string => posix.resolve(workingFolder(machine), ...paths);
  if (name === "resolve") return machine.literal(absolute(...known));
  if (name === "relative") return machine.literal(posix.relative(absolute(known[0] ?? ""), absolute(known[1] ?? "")));
  return fromData(machine, Reflect.apply(posix[name], posix, known));
}

function startsWithSlash(machine: Machine, value: Value): boolean {
  const [first] = machine.parts(value);
  return typeof first === "string" && first.startsWith("/");
}
