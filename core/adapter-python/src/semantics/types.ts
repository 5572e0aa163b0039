// Types are ordinary values in Python, so `Annotated[User, Depends(load)]` may be stored, imported and used later.
import type { TypeForm, Value } from "@suss/syntax";
import { type Runtime, table } from "./runtime.js";

const FORMS = table<TypeForm>({
  "str Text AnyStr LiteralString": "text",
  int: "integer",
  float: "number",
  bool: "boolean",
  "list tuple set frozenset List Tuple Set FrozenSet Sequence MutableSequence Iterable Iterator Collection deque":
    "array",
  "Generator AsyncGenerator AsyncIterator AsyncIterable": "array",
  "dict Dict Mapping MutableMapping OrderedDict DefaultDict defaultdict": "dictionary",
});

export const TRUTH_METHODS = ["__bool__", "__len__"];

const TRANSPARENT = new Set(["ClassVar", "Final", "Required", "NotRequired", "ReadOnly", "Awaitable", "Coroutine"]);
const TYPING = /^(?:builtins|typing|typing_extensions|collections|collections\.abc)\.(\w+)(\(\))?$/;
const SENT_AS_TEXT =
  /^(uuid\.UUID|datetime\.(date|time|datetime)|decimal\.Decimal|pathlib\.\w*Path|ipaddress\.\w+|builtins\.bytes)$/;

/** The type that a value means when it is used as an annotation. */
export function toType(value: Value, python: Runtime): Value {
  const { machine } = python;
  if (machine.isNothing(value)) return machine.type("null");
  const members = python.enums.get(value);
  // It may turn any other value into a member.
  if (members && machine.method(value, "_missing_")) return machine.type("unknown");
  if (members) return literals([...members.values()], python);
  if (value.kind === "type" || value.kind === "class") return value;
  const path = python.pathOf(value);
  if (path === undefined) return machine.type("unknown");
  if (SENT_AS_TEXT.test(path)) return machine.type("annotated", [machine.type("text"), machine.library(path)]);
  const name = TYPING.exec(path)?.[1];
  return name && !/(Error|Exception)$/.test(name) ? generic(name, [], python) : value;
}

/** A class of records that leaves its truth alone, or a UUID. */
export function isAlwaysTrue(type: Value, python: Runtime): boolean {
  const { machine } = python;
  const parts = machine.typeParts(type);
  if (parts) return parts.form === "annotated" && parts.args.some((arg) => isAlwaysTrue(arg, python));
  if (type.kind !== "class") return /^(uuid|pydantic)\.UUID\d?$/.test(machine.libraryPath(type) ?? "");
  if (machine.is(type, "{builtins,collections,collections.abc,typing,typing_extensions}.*")) return false;
  return machine.declaredFields(type).length > 0 && !TRUTH_METHODS.some((name) => machine.method(type, name));
}

/** Whether a type has no room for None or for a sentinel. */
export function isData(type: Value, python: Runtime): boolean {
  const form = python.machine.typeParts(type)?.form;
  return (form !== undefined && form !== "boolean" && [...FORMS.values()].includes(form)) || isAlwaysTrue(type, python);
}

export function isTypeLike(value: Value, python: Runtime): boolean {
  if (value.kind === "type" || value.kind === "class") return true;
  return /^builtins\.\w+$|^[\w.]+\.[A-Z]\w*[a-z]\w*$|^uuid\.UUID$|^datetime\.\w+$/.test(python.pathOf(value) ?? "");
}

export function union(variants: readonly Value[], python: Runtime): Value {
  const types = variants.map((variant) => toType(variant, python));
  return python.machine.type("union", types);
}

/** `generic[arguments]`, or undefined when the object is no generic type. */
export function subscript(object: Value, key: Value, python: Runtime): Value | undefined {
  if (object.kind === "class") return specialised(object, key, python);
  if (object.kind === "type") return object;
  const path = python.pathOf(object);
  if (path === undefined) return undefined;
  const args = python.machine.items(key) ?? [key];
  const [, name, called] = TYPING.exec(path) ?? [];
  if (name && !called) return generic(name, args, python);
  if (!isTypeLike(object, python) || (key.kind !== "list" && !isTypeLike(key, python))) return undefined;
  return python.machine.type("annotated", [object, ...args.map((arg) => toType(arg, python))]);
}

/** A generic class of records gets a subclass, whose `__type_arguments__` packs read by the parameters' full names. */
function specialised(cls: Value, key: Value, python: Runtime): Value {
  const { machine } = python;
  if (machine.declaredFields(cls).length === 0) return cls;
  const parameters = machine.items(machine.get(cls, "__parameters__")) ?? [];
  const args = machine.items(key) ?? [key];
  if (parameters.length !== args.length) return cls;
  const given = args.map((arg, at) => [machine.string(parameters[at]) ?? "", toType(arg, python)] as const);
  const subclass = machine.makeClass(machine.nameOf(cls) ?? "", [cls]);
  machine.define(subclass, "__type_arguments__", machine.record(given), "class");
  machine.define(subclass, "__parameters__", machine.list([]), "class");
  return subclass;
}

function generic(name: string, args: readonly Value[], python: Runtime): Value {
  const { machine } = python;
  const typeAt = (position: number): Value => {
    const arg = args.at(position);
    return arg ? toType(arg, python) : machine.type("unknown");
  };
  if (name === "Annotated") return machine.type("annotated", [typeAt(0), ...args.slice(1)]);
  if (name === "Literal") return literals(args, python);
  if (name === "Union") return union(args, python);
  if (name === "Optional") return union([...args, python.none], python);
  if (TRANSPARENT.has(name)) return typeAt(-1);
  const form = FORMS.get(name) ?? "unknown";
  const isMixed = /^tuple$/i.test(name) && args.length > 1 && python.pathOf(args[1]) !== "builtins.Ellipsis";
  if (form === "array") return machine.type(form, [isMixed ? machine.type("unknown") : typeAt(0)]);
  return machine.type(form, form === "dictionary" ? [typeAt(1)] : []);
}

function literals(values: readonly Value[], python: Runtime): Value {
  const { machine } = python;
  const types = values.map((value) =>
    value.kind === "literal" && !machine.isNothing(value) ? machine.type("literal", [value]) : toType(value, python),
  );
  return types.length === 1 && types[0] ? types[0] : machine.type("union", types);
}
