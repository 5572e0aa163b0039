import type { Machine, Semantics, Value } from "@suss/syntax";
import { method, perMachine } from "./support.js";

const SUBCLASSES = ["TypeError", "RangeError", "SyntaxError", "ReferenceError", "URIError", "EvalError"];

export const OWN_FAILURES: Semantics["ownFailures"] = {
  paths:
    /^(global|crypto|path|url|util|os)\.|^[?<].*\.(filter|some|every|reduce|sort|slice|join|trim|split|replace|match)$/,
  fields: new Map([
    ["name", /^(Type|Range|Syntax|Reference|URI|Abort|Timeout|Aggregate|InvalidCharacter)?Error$/],
    ["code", /^(E[A-Z\d]+|(ERR|EAI|UND_ERR)_\w+|ABORT_ERR|MODULE_NOT_FOUND)$/],
    ["message", /JSON|URL|Unexpected|fetch|abort|timeout/],
  ]),
};

const initialise = method((machine, self, { args: [message, options] }) => {
  machine.set(self, "message", message && !machine.isNothing(message) ? message : machine.literal(""));
  machine.set(self, "stack", machine.unknown(machine.type("text")));
  const cause = machine.field(options, "cause");
  if (cause) machine.set(self, "cause", cause);
  return undefined;
});

/** Real classes, not library values, so that a field which an error lacks is known to be missing. */
const classes = perMachine((machine) => {
  const create = (name: string, bases: Value[]): Value => {
    const cls = machine.makeClass(name, bases);
    machine.define(cls, "name", machine.literal(name), "instance");
    return cls;
  };
  const base = create("Error", []);
  machine.define(
    base,
    "constructor",
    machine.native("Error", (call) => initialise(machine, call)),
    "instance",
  );
  machine.define(
    base,
    "captureStackTrace",
    machine.native("captureStackTrace", () => undefined),
    "class",
  );
  return new Map([["Error", base], ...SUBCLASSES.map((name) => [name, create(name, [base])] as const)]);
});

export function errorClass(machine: Machine, name: string): Value | undefined {
  return name.endsWith("Error") ? classes(machine).get(name) : undefined;
}

/** An instance of a library's error class, or of a project class that extends one. */
export function isLibraryError(machine: Machine, value: Value): boolean {
  if (machine.is(value, "global.Error")) return true;
  const cls = machine.classOf(value);
  const paths = (cls ? machine.ancestors(cls) : [value]).map((each) => machine.libraryPath(each) ?? "");
  return paths.some((path) => (cls ? /(?:Error|Exception)$/ : /(?:Error|Exception)\(\)$/).test(path));
}
