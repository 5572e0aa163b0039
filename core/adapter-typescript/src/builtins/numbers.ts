import { type Builtin, type Builtins, fromData, primitives, unary } from "./support.js";

const OPERATORS: Readonly<Record<string, (left: number, right: number) => number>> = {
  "**": (left, right) => left ** right,
  "&": (left, right) => left & right,
  "|": (left, right) => left | right,
  "^": (left, right) => left ^ right,
  "<<": (left, right) => left << right,
  ">>": (left, right) => left >> right,
  ">>>": (left, right) => left >>> right,
};

export const arithmetic: Builtin = (machine, { args }) => {
  const operator = machine.string(args[0]) ?? "";
  const [left, right] = [machine.number(args[1]), machine.number(args[2])];
  const result = left === undefined || right === undefined ? undefined : OPERATORS[operator]?.(left, right);
  if (result !== undefined) return machine.literal(result);
  return machine.derive(args[1] ?? machine.unknown(), operator, args.slice(2), machine.type("number"));
};

/** Runs the real function when every argument is known. */
function pure(name: string, run: (...args: never[]) => number | boolean, form: "number" | "boolean"): Builtin {
  return unary((machine, first, { args }) => {
    const known = primitives(machine, [first, ...args.slice(1)]);
    const result = known && run(...(known as never[]));
    if (typeof result === "boolean" || Number.isFinite(result)) return machine.literal(result);
    return machine.derive(first, name, args.slice(1), machine.type(form));
  });
}

export const toNumber = pure("Number", Number, "number");

const MATH = ["abs", "ceil", "floor", "max", "min", "pow", "round", "trunc"] as const;
const TESTS = ["isFinite", "isInteger", "isNaN", "isSafeInteger"] as const;

export const NUMBER_FUNCTIONS: Builtins = {
  "global.Number": toNumber,
  "global.Boolean": unary((machine, value) => machine.not(machine.not(value))),
  "global.isNaN": pure("isNaN", (value) => Number.isNaN(Number(value)), "boolean"),
  ...Object.fromEntries([
    ...(["parseInt", "parseFloat"] as const).flatMap((name) =>
      [`global.${name}`, `global.Number.${name}`].map((path) => [path, pure(name, Number[name], "number")]),
    ),
    ...MATH.map((name) => [`global.Math.${name}`, pure(`Math.${name}`, Math[name], "number")]),
    ...TESTS.map((name) => [`global.Number.${name}`, pure(`Number.${name}`, Number[name], "boolean")]),
  ]),
  // `JSON.stringify` stays a library call, so that a pack can see what was serialised.
  "global.JSON.parse": unary((machine, text, { args: [, reviver] }) => {
    // It may rename or replace any field.
    if (reviver?.kind === "function" || reviver?.kind === "unknown")
      return machine.derive(text, "JSON.parse", [reviver]);
    const serialised = machine.is(text, "global.JSON.stringify()") ? machine.madeBy(text)?.args[0] : undefined;
    const known = machine.string(text);
    if (known === undefined) return serialised ? machine.deepCopy(serialised) : machine.derive(text, "JSON.parse");
    try {
      return fromData(machine, JSON.parse(known));
    } catch {
      return machine.raise(machine.call(machine.global("SyntaxError"), { args: [] }));
    }
  }),
};
