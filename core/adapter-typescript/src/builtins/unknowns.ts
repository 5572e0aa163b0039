// The methods that an unknown is taken to have. Any other call on it is a call into code that was not read.
import type { Value } from "@suss/syntax";
import { ARRAY_METHODS } from "./arrays.js";
import { FUNCTION_METHODS } from "./functions.js";
import { OBJECT_METHODS } from "./objects.js";
import { PROMISE_METHODS } from "./promises.js";
import { PRIMITIVE_METHODS } from "./strings.js";
import { type Builtins, method, named } from "./support.js";

function only(table: Builtins, names: string): Builtins {
  return Object.fromEntries(Object.entries(table).filter(([name]) => names.split(" ").includes(name)));
}

const OF_LIBRARY_MEMBER: Builtins = only(FUNCTION_METHODS, "bind apply");

/** Names that a library's builder or a request's data hardly ever use for something else. */
const OF_RESULT: Builtins = {
  ...OF_LIBRARY_MEMBER,
  ...PROMISE_METHODS,
  ...only(ARRAY_METHODS, "forEach map flatMap"),
  ...only(
    PRIMITIVE_METHODS,
    "toLowerCase toUpperCase toString startsWith endsWith includes substring padStart toFixed",
  ),
};

const OF_ROLE_MEMBER: Builtins = { ...OF_RESULT, ...FUNCTION_METHODS };

const OF_DATA: Builtins = { ...OF_RESULT, ...only(PRIMITIVE_METHODS, "trim split slice replace replaceAll indexOf") };

const selecting = method((machine, self, call) => {
  const [callback] = call.args;
  const visit = (item: Value): void => {
    if (!callback) return;
    if (/sort/i.test(call.name)) machine.call(callback, { args: [item, item] });
    else machine.branch(machine.call(callback, { args: [item, machine.unknown()] }), () => undefined);
  };
  if (callback?.kind === "function") machine.each(self, visit);
  return /^(find|findLast|at)$/.test(call.name) ? machine.index(self, machine.literal(0)) : self;
});

/** A body is plain data. A selection from one of its lists stands for the list, as the items have the same fields. */
export const BODY_METHODS: Builtins = {
  ...only(OBJECT_METHODS, "hasOwnProperty"),
  ...only(ARRAY_METHODS, "some every reduce findIndex"),
  ...named("filter slice sort toSorted reverse toReversed find findLast at", selecting),
};

const NAMES = new Set([...Object.keys(OF_ROLE_MEMBER), ...Object.keys(OF_DATA)]);

export function isMethodOfUnknown(name: string): boolean {
  return NAMES.has(name);
}

export function methodsOfUnknown(libraryPath: string | undefined): Builtins {
  if (libraryPath === undefined) return OF_DATA;
  // A method of a request or response, which middleware saves before it puts its own in its place.
  if (/^<[^>]+>\.\w+$/.test(libraryPath)) return OF_ROLE_MEMBER;
  return /[(<]/.test(libraryPath) ? OF_RESULT : OF_LIBRARY_MEMBER;
}
