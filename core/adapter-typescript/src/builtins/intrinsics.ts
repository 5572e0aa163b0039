import type { Machine, Value } from "@suss/syntax";
import type { IntrinsicName } from "../names.js";
import { decorate } from "./decorators.js";
import { looseEquality } from "./equality.js";
import { dynamicImport, importMeta, required, typeMember } from "./modules.js";
import { arithmetic, toNumber } from "./numbers.js";
import { assignAll, keysOf } from "./objects.js";
import { setPrototype, setPrototypeMember } from "./prototypes.js";
import { argument, type Builtin, unary } from "./support.js";
import { isSymbol } from "./symbols.js";
import { indexedType, utilityType } from "./types.js";

export const INTRINSICS: Readonly<Record<IntrinsicName, Builtin>> = {
  arithmetic,
  assign: assignAll,
  decorate,
  delete: (machine, call) => {
    const [holder, key] = [argument(machine, call, 0), argument(machine, call, 1)];
    const name = machine.string(key);
    // Where more fields may hide, only an `undefined` says that this one is gone.
    if (name === undefined || machine.isOpen(holder) || holder.kind !== "object")
      machine.setIndex(holder, key, machine.literal(undefined));
    else machine.remove(holder, name);
    return machine.literal(true);
  },
  dynamicImport,
  importMeta,
  indexedType,
  jsx: (machine) => machine.get(machine.global("globalThis"), "jsx"),
  keys: unary(keysOf),
  looseEquality,
  prototype: setPrototype,
  prototypeMember: setPrototypeMember,
  require: unary(required),
  toNumber,
  typeMember,
  typeOf: unary((machine, value) => {
    const name = typeNameOf(machine, value);
    return name ? machine.literal(name) : machine.derive(value, "typeof", [], machine.type("text"));
  }),
  typeTest: unary((machine, value, call) => {
    const wanted = machine.string(call.args[1]) ?? "";
    const name = typeNameOf(machine, value);
    return name ? machine.literal(name === wanted) : machine.typeTest(value, wanted);
  }),
  utilityType,
};

function typeNameOf(machine: Machine, value: Value): string | undefined {
  if (isSymbol(machine, value)) return "symbol";
  switch (value.kind) {
    case "literal":
      return typeof machine.primitive(value);
    case "text":
      return "string";
    case "test":
      return "boolean";
    case "function":
    case "native":
    case "class":
      return "function";
    case "unknown":
    case "choice":
      return undefined;
    default:
      return "object";
  }
}
