import type { Call, TypeForm, Value } from "@suss/syntax";
import { DICTIONARY_METHODS, inOrder, merged, toList } from "./collections.js";
import { importModule } from "./modules.js";
import { type Builtin, type Runtime, table } from "./runtime.js";

const LONGEST_UNROLLED_RANGE = 8;

export function length(value: Value | undefined, python: Runtime): Value | undefined {
  const { machine } = python;
  const keys = value && python.isDictionary(value) ? machine.listEntries(value, (key) => machine.literal(key)) : value;
  const known = machine.string(value) ?? machine.items(keys);
  if (known !== undefined) return machine.literal(known.length);
  return value && machine.derive(value, "length", [], machine.type("integer"));
}

/** `isinstance` for what is no project class: a built-in class, a tuple or a union. */
export function isInstance(value: Value, cls: Value, python: Runtime): Value | undefined {
  const { machine } = python;
  const parts = machine.typeParts(cls);
  const options = parts?.form === "union" ? parts.args : machine.items(cls);
  if (options)
    return anyOf(
      options.map((option) => machine.instanceOf(value, option)),
      python,
    );
  const name = /^builtins\.(str|int|float|bool|list|tuple|set|dict)$/.exec(python.pathOf(cls) ?? "")?.[1];
  if (!name && !parts && !python.enums.has(cls)) return undefined;
  if (parts?.form === "null") return machine.isNull(value);
  if (!name) return machine.derive(value, "isinstance", [cls], machine.type("boolean"));
  return machine.split(value, (alternative) => {
    const known = builtinClassesOf(alternative, python);
    return known ? machine.literal(known.includes(name)) : machine.typeTest(alternative, name);
  });
}

function builtinClassesOf(value: Value, python: Runtime): string[] | undefined {
  // A response that a pack made is an object of its library.
  if (value.kind === "unknown")
    return /^<[\w:-]*response>$/.test(python.machine.libraryPath(value) ?? "") ? [] : undefined;
  if (value.kind === "list") return [python.listClasses.get(value) ?? "list"];
  if (python.isDictionary(value)) return ["dict"];
  const primitive = python.machine.primitive(value);
  if (value.kind === "text" || typeof primitive === "string") return ["str"];
  if (value.kind === "test" || typeof primitive === "boolean") return ["bool", "int"];
  if (typeof primitive === "number") return [Number.isInteger(primitive) ? "int" : "float"];
  return python.machine
    .ancestors(python.machine.classOf(value) ?? value)
    .flatMap((base) => python.machine.nameOf(base) ?? []);
}

function anyOf([test, ...others]: readonly Value[], python: Runtime): Value {
  const { machine } = python;
  if (!test) return machine.literal(false);
  return machine.branch(
    test,
    () => machine.literal(true),
    () => anyOf(others, python),
  );
}

function quantifier(isAll: boolean): Builtin {
  return ({ args }, python) => {
    const { machine } = python;
    const items = machine.items(args[0]);
    if (!items) return machine.unknown(machine.type("boolean"));
    return isAll
      ? machine.not(
          anyOf(
            items.map((item) => machine.not(item)),
            python,
          ),
        )
      : anyOf(items, python);
  };
}

function toNumber(form: TypeForm): Builtin {
  return ({ args: [value], name }, { machine }) => {
    const convert = (one: Value): Value => {
      const number = one.kind === "literal" ? Number(machine.primitive(one)) : Number.NaN;
      if (Number.isFinite(number)) return machine.literal(form === "integer" ? Math.trunc(number) : number);
      return machine.derive(one, name, [], machine.type(form));
    };
    return value ? machine.split(value, convert) : machine.literal(0);
  };
}

/** An instance of a project's exception has what the project gave it, and `args`. */
function isLacking(object: Value, name: string, { machine }: Runtime): boolean {
  const cls = object.kind === "object" && !machine.isOpen(object) ? machine.classOf(object) : undefined;
  if (!cls || name === "args" || name.startsWith("__") || machine.field(object, name)) return false;
  const isRead = (base: Value): boolean =>
    base.kind === "class" ||
    /^builtins\.(Exception|(Value|Runtime|Lookup|Key)Error)$/.test(machine.libraryPath(base) ?? "");
  if (!machine.ancestors(cls).every(isRead) || machine.method(cls, name) || machine.method(cls, "__getattr__"))
    return false;
  // An instance that outlives requests may be given the attribute by one of its methods.
  const value = machine.get(object, name);
  return value.kind !== "unknown" || machine.ancestors(cls).some(({ kind }) => kind !== "class");
}

const getAttribute: Builtin = ({ args: [object, name, fallback] }, python) => {
  const { machine } = python;
  if (!object || !name) return undefined;
  return machine.split(name, (alternative) => {
    const known = machine.string(alternative);
    if (known === undefined) return object.kind === "unknown" ? machine.index(object, alternative) : machine.unknown();
    if (fallback && isLacking(object, known, python)) return fallback;
    const value = machine.get(object, known);
    return fallback && machine.isNothing(value) ? fallback : value;
  });
};

export const setAttribute: Builtin = ({ args: [object, name, value] }, python) => {
  const known = python.machine.string(name);
  if (object && value && known !== undefined) python.machine.set(object, known, value);
  else if (object?.kind === "object") forgetData(object, python);
  else if (object?.kind === "unknown" && value && python.machine.classOf(object))
    python.machine.set(object, "*", value);
  if (object?.kind === "class" && value && known !== undefined && !python.machine.inUnit)
    python.machine.define(object, known, value, "instance");
  return python.none;
};

/** Attributes with names that are not known replace an object's data, and not the services that it was given. */
function forgetData(object: Value, python: Runtime): void {
  const { machine } = python;
  const isService = (held: Value): boolean =>
    held.kind === "function" ||
    (held.kind === "object" && !python.isDictionary(held)) ||
    machine.libraryPath(held) !== undefined;
  machine.assign(object, machine.unknown());
  for (const [name, held] of machine.entries(object) ?? [])
    if (!isService(held)) machine.set(object, name, machine.unknown());
}

const hasAttribute: Builtin = ({ args: [object, name] }, python) => {
  const { machine } = python;
  const known = machine.string(name);
  if (!object || !name) return undefined;
  if (known !== undefined && isLacking(object, known, python)) return machine.literal(false);
  // A dictionary's keys are not its attributes.
  const isKey = known !== undefined && python.isDictionary(object) && !DICTIONARY_METHODS.has(known);
  const value = known === undefined || isKey ? undefined : machine.get(object, known);
  if (value && value.kind !== "unknown" && !machine.isNothing(value)) return machine.literal(true);
  return machine.derive(object, "hasattr", [name], machine.type("boolean"));
};

function asList({ args: [items] }: Call, python: Runtime): Value {
  if (!items) return python.machine.list([]);
  return items.kind === "unknown" ? items : toList(items, python);
}

export function asClass(name: "tuple" | "set", list: Value, { listClasses }: Runtime): Value {
  if (list.kind === "list") listClasses.set(list, name);
  return list;
}

export const BUILTINS: ReadonlyMap<string, Builtin> = table<Builtin>({
  str: ({ args: [value] }, { machine }) => {
    if (!value || value.kind === "literal" || value.kind === "text") return machine.text(value ? [value] : []);
    return value.kind === "object" ? machine.unknown(machine.type("text")) : machine.text([value]);
  },
  "repr format": (_call, { machine }) => machine.unknown(machine.type("text")),
  int: toNumber("integer"),
  float: toNumber("number"),
  bool: ({ args: [value] }, { machine }) => (value ? machine.not(machine.not(value)) : machine.literal(false)),
  len: ({ args }, python) => length(args[0], python),
  "list frozenset iter": asList,
  tuple: (call, python) => asClass("tuple", asList(call, python), python),
  set: (call, python) => asClass("set", asList(call, python), python),
  sorted: (call, python) => {
    const list = asList(call, python);
    const items = inOrder(list, call, python);
    return items ? python.machine.list(items) : list;
  },
  reversed: (call, python) => {
    const list = asList(call, python);
    const items = python.machine.items(list);
    return items ? python.machine.list(items.toReversed()) : list;
  },
  dict: ({ args: [source], keywords, open }, python) => {
    const { machine } = python;
    const result = merged(source && source.kind !== "list" ? [source] : [], python);
    const setPair = (pair: Value): void =>
      machine.setIndex(result, machine.index(pair, machine.literal(0)), machine.index(pair, machine.literal(1)));
    if (source?.kind === "list") machine.each(source, setPair);
    // An instance decides for itself which pairs it gives.
    if (open || machine.classOf(source)) machine.assign(result, machine.unknown());
    for (const [name, value] of keywords ?? []) machine.set(result, name, value);
    return result;
  },
  range: ({ args }, { machine }) => {
    const [start, stop] = (args.length === 1 ? [machine.literal(0), ...args] : args).map((arg) => machine.number(arg));
    if (start === undefined || stop === undefined || args.length > 2 || stop - start > LONGEST_UNROLLED_RANGE) {
      return machine.list([], true);
    }
    return machine.list(Array.from({ length: stop - start }, (_, offset) => machine.literal(start + offset)));
  },
  enumerate: ({ args: [items, start], keywords }, python) => {
    const { machine } = python;
    const isShifted = start !== undefined || keywords?.has("start");
    return items && toList(items, python, (item, index) => machine.list([isShifted ? machine.unknown() : index, item]));
  },
  zip: ({ args: [first, ...others] }, python) => {
    const { machine } = python;
    const row = (item: Value, index: Value): Value =>
      machine.list([item, ...others.map((other) => machine.index(other, index))]);
    const rows = first && toList(first, python, row);
    const known = machine.items(rows);
    const lengths = others.map((other) => machine.items(other)?.length ?? Number.POSITIVE_INFINITY);
    return known ? machine.list(known.slice(0, Math.min(...lengths))) : rows;
  },
  map: ({ args: [fn, items] }, python) =>
    fn && items && toList(items, python, (item) => python.machine.call(fn, { args: [item] })),
  filter: ({ args: [fn, items] }, { machine }) => {
    if (!fn || !items) return undefined;
    const kept = machine.list([]);
    machine.each(items, (item) => {
      const holds = machine.isNothing(fn) ? item : machine.call(fn, { args: [item] });
      machine.branch(holds, () => void machine.push(kept, item));
    });
    return kept;
  },
  "next anext": ({ args: [items, fallback] }, { machine }) => {
    const known = machine.items(items);
    if (known || items?.kind !== "list") return (known && (known[0] ?? fallback)) ?? machine.unknown();
    const first = machine.index(items, machine.literal(0));
    return machine.split(first, (each) => (machine.isNothing(each) ? (fallback ?? machine.unknown()) : each));
  },
  any: quantifier(false),
  all: quantifier(true),
  isinstance: ({ args: [value, cls] }, { machine }) => value && cls && machine.instanceOf(value, cls),
  issubclass: ({ args: [cls, base] }, { machine }) =>
    base && cls?.kind === "class"
      ? machine.instanceOf(machine.allocate(cls), base)
      : machine.unknown(machine.type("boolean")),
  type: ({ args: [value] }, python) => {
    const { machine } = python;
    if (value && machine.isNothing(value)) return machine.type("null");
    const name = value?.kind === "literal" ? builtinClassesOf(value, python)?.[0] : undefined;
    const builtin = name && BUILTINS.get(name);
    if (builtin) return python.native(`builtins.${name}`, builtin);
    return (value?.kind === "object" && machine.classOf(value)) || machine.unknown();
  },
  callable: ({ args: [value] }, { machine }) => {
    if (!value || value.kind === "unknown" || value.kind === "object" || value.kind === "choice") {
      return machine.unknown(machine.type("boolean"));
    }
    return machine.literal(["function", "native", "class"].includes(value.kind));
  },
  getattr: getAttribute,
  hasattr: hasAttribute,
  setattr: setAttribute,
  vars: ({ args }, python) =>
    args[0]?.kind === "module" ? python.machine.record(python.machine.entries(args[0]) ?? []) : merged(args, python),
  __import__: (call, python) =>
    call.keywords?.has("fromlist") || call.args.length > 3
      ? importModule({ name: call.name, args: call.args.slice(0, 1) }, python)
      : python.machine.unknown(),
  "staticmethod classmethod": ({ args }) => args[0],
  print: (_call, python) => python.none,
  "exit quit": ({ args }, { machine }) => machine.exit(args[0]),
});
