// The methods that every value has, and the functions of `Kernel`.
import path from "node:path";
import type { Call, Machine, Value } from "@suss/syntax";
import type { Program } from "../program.js";
import type { Constants } from "./constants.js";
import { allArguments, hasBlock, isHash, type Method, type Methods, runBlock, truthOf } from "./methods.js";
import { formatted } from "./strings.js";

export function objectMethods(machine: Machine): Methods {
  const nil = machine.literal(null);
  const dispatch = (self: Value, call: Call): Value => {
    const [name, ...args] = call.args;
    if (!name) return runBlock(machine, call, self);
    return spelled(machine, machine.parts(name), (one) => {
      const known = machine.string(one);
      if (known) return machine.callMethod(self, known, { ...call, args });
      const picked = self.kind === "unknown" ? machine.index(self, one) : undefined;
      if (picked?.kind === "native") return machine.call(picked, { ...call, args });
      machine.gap(`the method that \`${call.name}\` calls is chosen at run time`);
      return machine.unknown();
    });
  };
  return {
    "freeze itself to_proc html_safe with_indifferent_access": (self) => self,
    "dup clone": (self) => copy(machine, self),
    deep_dup: (self) => machine.deepCopy(self),
    tap(self, call) {
      runBlock(machine, call, self);
      return self;
    },
    "then yield_self": (self, call) => runBlock(machine, call, self),
    "send public_send __send__": dispatch,
    "try try!": (self, call) =>
      machine.branch(
        machine.isNull(self),
        () => nil,
        () => dispatch(self, call),
      ),
    "instance_eval instance_exec"(self, { name, args, block }) {
      if (block) return machine.callOn(block, { args: name === "instance_eval" ? [self] : args, receiver: self });
      const file = fileReadAs(machine, args[0]);
      if (file) machine.runFile(file, self);
      return file ? nil : undefined;
    },
    instance_variable_get(self, { args }) {
      const name = machine.string(args[0]);
      return name ? machine.get(self, name) : undefined;
    },
    instance_variable_set(self, { args: [name, value] }) {
      const known = machine.string(name);
      if (known && value) machine.set(self, known, value);
      else machine.forget(self);
      return value;
    },
    "present?": (self) => isPresent(machine, self),
    "blank?": (self) => machine.not(isPresent(machine, self)),
    presence: (self) =>
      machine.branch(
        isPresent(machine, self),
        () => self,
        () => nil,
      ),
    "nil?": (self) => machine.isNull(self),
    "== eql? equal?": (self, { args: [other] }) => other && machine.compare("eq", self, other),
    "in?": (self, { args: [collection] }) => collection && machine.callMethod(collection, "include?", { args: [self] }),
    to_s: (self) => machine.text([self]),
    "instance_of?"(self, { args: [wanted] }) {
      const cls = self.kind === "object" ? machine.classOf(self) : undefined;
      return cls && wanted?.kind === "class"
        ? machine.literal(cls === wanted)
        : wanted && machine.instanceOf(self, wanted);
    },
    class: (self) => machine.classOf(self),
    "respond_to?"(self, { args }) {
      const [cls, name] = [machine.classOf(self), machine.string(args[0])];
      return cls && name && machine.method(cls, name) ? machine.literal(true) : undefined;
    },
  };
}

export function kernelFunctions(machine: Machine, constants: Constants, programOf: (file: string) => Program): Methods {
  const nil = machine.literal(null);
  return {
    "require require_relative require_dependency load"(_, { name, args }) {
      const written = machine.string(args[0]);
      if (!written) return nil;
      const specifier = name === "require_relative" ? `./${path.posix.normalize(written)}` : written;
      const found = programOf(machine.file).resolve(specifier, machine.file);
      if ("file" in found) constants.load(found.file);
      return nil;
    },
    "puts pp warn sleep": () => nil,
    "exit exit! abort": (_, { args }) => machine.exit(args[0]),
    loop: (_, call) => machine.breakable(() => runBlock(machine, call)),
    ...jumps(machine),
    suppress(_, call) {
      const rescue = (error: Value): Value =>
        machine.branch(
          machine.instanceOf(error, machine.list(call.args)),
          () => nil,
          () => machine.raise(error),
        );
      return hasBlock(machine, call) ? machine.intercept(() => runBlock(machine, call), rescue) : undefined;
    },
    "lambda proc": (_, { block }) => block,
    sprintf: (_, call) => formatted(machine, call.args[0], allArguments(machine, call).slice(1)),
    Array: (_, { args: [value] }) => value && toList(machine, value),
    String: (_, { args }) => machine.text(args),
    "Integer Float": (_, { name, args: [value] }) =>
      value && machine.callMethod(value, name === "Integer" ? "to_i" : "to_f"),
    URI: (_, call) => machine.callMethod(constants.absolute("URI"), "parse", call),
    method(self, { args }) {
      const name = machine.string(args[0]);
      return name ? machine.native(name, (call) => machine.callMethod(self, name, call)) : undefined;
    },
  };
}

/** Runs once for each text that the parts can spell. */
function spelled(machine: Machine, parts: readonly (string | Value)[], use: (text: Value) => Value): Value {
  const at = parts.findIndex((part) => typeof part !== "string" && part.kind === "choice");
  const choice = parts[at];
  if (typeof choice !== "object") return use(machine.text(parts));
  return machine.split(choice, (one) => spelled(machine, parts.with(at, one), use));
}

/** `catch` and `throw`. A throw that no running `catch` waits for is left to a library. */
function jumps(machine: Machine): Methods {
  const waiting: { tag: string | undefined; cls: Value }[] = [];
  return {
    catch(_, call) {
      const cls = machine.makeClass("throw", []);
      waiting.push({ tag: machine.string(call.args[0]), cls });
      try {
        return machine.intercept(
          () => runBlock(machine, call),
          (jump) => (machine.classOf(jump) === cls ? machine.get(jump, "@value") : machine.raise(jump)),
        );
      } finally {
        waiting.pop();
      }
    },
    throw(_, { args: [tag, value = machine.literal(null)] }) {
      const target = waiting.findLast((each) => each.tag !== undefined && each.tag === machine.string(tag));
      if (!target) return undefined;
      const jump = machine.allocate(target.cls);
      machine.set(jump, "@value", value);
      return machine.raise(jump);
    },
  };
}

export function procMethods(machine: Machine): Methods {
  return { "call [] yield ===": (self, call) => machine.call(self, { ...call, receiver: undefined }) };
}

export function nilMethods(machine: Machine): Methods {
  return { to_a: () => machine.list([]), to_h: () => machine.record([]), "to_i to_f": () => machine.literal(0) };
}

export function numberMethods(machine: Machine): Methods {
  const computed = (self: Value, compute: (value: number) => number | boolean): Value =>
    machine.literal(compute(machine.number(self) ?? 0));
  const onBits =
    (compute: (left: bigint, right: bigint) => bigint): Method =>
    (self, { args: [other] }) => {
      const [left, right] = [self, other].map((value) => machine.number(value) ?? Number.NaN) as [number, number];
      if (!Number.isSafeInteger(left) || !Number.isSafeInteger(right)) return undefined;
      const result = Number(compute(BigInt(left), BigInt(right)));
      return Number.isSafeInteger(result) ? machine.literal(result) : undefined;
    };
  return {
    // A longer shift gives no safe integer either, and could use up the memory.
    "<<": onBits((left, right) => left << (right < 64n ? right : 64n)),
    "|": onBits((left, right) => left | right),
    "&": onBits((left, right) => left & right),
    "to_i floor": (self) => computed(self, Math.floor),
    to_f: (self) => self,
    abs: (self) => computed(self, Math.abs),
    times(self, call) {
      if (hasBlock(machine, call)) machine.breakable(() => runBlock(machine, call, machine.unknown()));
      return self;
    },
  };
}

/** Comparisons that are written as methods, which read the same on a known and an unknown number. */
export function comparisons(machine: Machine): Methods {
  const zero = machine.literal(0);
  return {
    "zero?": (self) => machine.compare("eq", self, zero),
    "positive?": (self) => machine.compare("gt", self, zero),
    "negative?": (self) => machine.compare("lt", self, zero),
    "between?": (self, { args: [low = zero, high = zero] }) =>
      machine.branch(
        machine.compare("gte", self, low),
        () => machine.compare("lte", self, high),
        () => machine.literal(false),
      ),
  };
}

/** What `*value` and `Array(value)` give. */
export function toList(machine: Machine, value: Value): Value {
  return machine.split(value, (one) => {
    if (machine.isNothing(one)) return machine.list([]);
    if (one.kind === "list" || one.kind === "unknown") return one;
    return isHash(machine, one) ? machine.callMethod(one, "to_a") : machine.list([one]);
  });
}

function isPresent(machine: Machine, value: Value): Value {
  const text = machine.string(value);
  if (text !== undefined) return machine.literal(text.trim() !== "");
  if (value.kind === "list" || isHash(machine, value)) return machine.not(machine.callMethod(value, "empty?"));
  if (value.kind === "text") {
    const [first, ...others] = machine.parts(value);
    return typeof first === "object" && others.length === 0 ? isPresent(machine, first) : machine.literal(true);
  }
  const isCollection = machine.libraryPath(value) !== undefined && machine.classOf(value) === undefined;
  return isCollection ? machine.derive(value, "present?") : truthOf(machine, value);
}

function copy(machine: Machine, value: Value): Value {
  if (value.kind === "list") return machine.list(machine.possibleItems(value), !machine.items(value));
  return isHash(machine, value) ? machine.record(machine.entries(value) ?? [], machine.isOpen(value)) : value;
}

/** The project's source file whose text this is, as from `File.read(path)` or `path.read`. */
function fileReadAs(machine: Machine, text: Value | undefined): string | undefined {
  const read = machine.madeBy(text);
  const file = read?.name === "read" ? (machine.string(read.args[0]) ?? machine.string(read.receiver)) : undefined;
  return file?.endsWith(".rb") && machine.fileExists(file) ? file : undefined;
}
