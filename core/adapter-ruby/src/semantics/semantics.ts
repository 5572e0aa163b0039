import type { Machine, Semantics, Value } from "@suss/syntax";
import type { Program } from "../program.js";
import { Classes } from "./classes.js";
import { Constants } from "./constants.js";
import { BASES, isOfCoreType } from "./core-classes.js";
import { Inflections } from "./inflections.js";
import { intrinsics } from "./intrinsics.js";
import { glob, standardLibrary } from "./library.js";
import { concatenated, difference } from "./lists.js";
import { listOf, memberFinder } from "./members.js";
import { some } from "./methods.js";
import { Ranges } from "./ranges.js";
import { formatted } from "./strings.js";
import { isOfResponseClass } from "./web.js";

/** The state of one evaluation. */
export interface Runtime {
  readonly programOf: (file: string) => Program;
  readonly constants: Constants;
  readonly classes: Classes;
  readonly inflections: Inflections;
  readonly ranges: Ranges;
  /** Methods defined at the top of a file, which every object has. */
  readonly functions: Map<string, Value>;
}

export function createSemantics(machine: Machine, programOf: (file: string) => Program): Semantics {
  const constants = new Constants(machine, programOf);
  const classes = new Classes(machine, constants);
  const inflections = new Inflections();
  const runtime = { programOf, constants, classes, inflections, ranges: new Ranges(machine), functions: new Map() };
  const library = standardLibrary(machine, classes, inflections);
  return {
    constructorName: "initialize",
    instanceSeparator: "#",
    nothing: null,
    sameText: ["to_s", "to_sym"],
    keysAreMembers: false,
    bareCallsAreReads: true,
    keywordsFillPositionals: false,
    emptyCollectionsAreFalse: false,
    isTruthy: (value) => value !== false && value !== null && value !== undefined,
    toText: (value) => String(value ?? ""),
    global: (name) => (/^(::)?[A-Z]/.test(name) ? constants.named(name) : machine.literal(null)),
    member: memberFinder(machine, runtime),
    index: (object, key) => index(machine, object, key),
    binary: (operator, left, right) => binary(machine, operator, left, right),
    instanceOf: (value, cls) => instanceOf(machine, value, cls),
    iterate: (value) => listOf(machine, runtime, value),
    library: (path) => library.get(path),
    libraryBase: (path) => BASES.get(path),
    thrown(value) {
      const isText = value.kind === "text" || machine.string(value) !== undefined;
      if (isText) return machine.call(constants.absolute("RuntimeError"), { args: [value], constructs: true });
      return value.kind === "class" || constants.nameOf(value)
        ? machine.call(value, { args: [], constructs: true })
        : undefined;
    },
    intrinsics: intrinsics(machine, runtime),
  };
}

function index(machine: Machine, object: Value, key: Value): Value | undefined {
  const library = machine.libraryPath(object);
  if (library === "ENV") return machine.environment(key);
  if (library === "Dir") return glob(machine, { name: "[]", args: [key] });

  const position = machine.number(key) ?? 0;
  if (object.kind === "list" && position < 0) return machine.items(object)?.at(position);
  const cls = machine.classOf(object);
  const overloaded = cls ? machine.method(cls, "[]") : object.kind === "class" || object.kind === "function";
  return overloaded ? machine.callMethod(object, "[]", { args: [key] }) : undefined;
}

function binary(machine: Machine, operator: string, left: Value, right: Value): Value | undefined {
  // A module that is not seen among the ancestors may still be included by code that was not read.
  if (left.kind === "class" && operator === "lt" && left !== right && machine.ancestors(left).includes(right))
    return machine.literal(true);
  if (left.kind === "list" && operator === "add") return concatenated(machine, [left, right]);
  if (left.kind === "list" && operator === "subtract") return difference(machine, left, right);
  if (left.kind === "list" && operator === "multiply" && machine.string(right) !== undefined)
    return machine.callMethod(left, "join", { args: [right] });
  const cls = operator === "add" && left.kind === "object" ? machine.classOf(left) : undefined;
  if (cls && machine.method(cls, "+")) return machine.callMethod(left, "+", { args: [right] });
  if (operator === "remainder") return formatted(machine, left, machine.items(right) ?? [right]);

  const [dividend, divisor] = [machine.number(left), machine.number(right)];
  if (operator !== "divide" || dividend === undefined || !divisor) return undefined;
  // `2.0` and `2` are one number here, so only an exact quotient is known.
  return dividend % divisor === 0 ? machine.literal(dividend / divisor) : machine.derive(left, "/", [right]);
}

function instanceOf(machine: Machine, value: Value, cls: Value): Value | undefined {
  if (cls.kind === "list") return some(machine, machine.possibleItems(cls), (one) => machine.instanceOf(value, one));
  const path = machine.libraryPath(cls);
  if (path === "StandardError" || path === "Exception") {
    // What a library's error extends is not known, but nearly all of them are standard errors.
    const isLibraryError = machine.is(value, "**") && !machine.is(value, "{Exception,ScriptError,SystemExit}**");
    return isLibraryError ? machine.literal(true) : undefined;
  }
  return path === undefined
    ? undefined
    : (isOfCoreType(machine, value, path) ?? isOfResponseClass(machine, value, path));
}
