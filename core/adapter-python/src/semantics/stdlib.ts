import { STATUS_CODES } from "node:http";
import type { Value } from "@suss/syntax";
import { setAttribute } from "./builtins.js";
import { dataClass, replaced } from "./classes.js";
import { merged, product, toList } from "./collections.js";
import { partial, partialMethod, singleDispatch } from "./functools.js";
import { importModule, listMembers, listModules, moduleFromSpec, specFromFile } from "./modules.js";
import { PATH_FUNCTIONS } from "./paths.js";
import { argument, type Builtin, type Runtime, table } from "./runtime.js";

const STATUSES = new Map([
  ...Object.entries(STATUS_CODES).map(([code, phrase = ""]) => [constantName(phrase), Number(code)] as const),
  ...table({
    "REQUEST_ENTITY_TOO_LARGE CONTENT_TOO_LARGE": 413,
    REQUEST_URI_TOO_LONG: 414,
    REQUESTED_RANGE_NOT_SATISFIABLE: 416,
    "UNPROCESSABLE_ENTITY UNPROCESSABLE_CONTENT": 422,
  }),
]);

function constantName(phrase: string): string {
  return phrase.toUpperCase().replace("'", "").replace(/\W/g, "_");
}

export function standardLibrary(path: string, python: Runtime): Value | undefined {
  const builtin = FUNCTIONS.get(path);
  if (builtin) return python.native(path, builtin);
  if (path === "typing.TYPE_CHECKING") return python.machine.literal(false);
  if (path === "os.sep" || path === "os.path.sep") return python.machine.literal("/");
  // Paths are read with `/`, so set-up code that takes them apart must not also go the way of Windows.
  if (path === "sys.platform")
    return python.machine.inUnit ? python.machine.unknown() : python.machine.literal("linux");
  const status = STATUSES.get(/^http\.(?:HTTPStatus|client)\.(\w+)$/.exec(path)?.[1] ?? "");
  return status === undefined ? undefined : python.machine.literal(status);
}

const getEnvironment: Builtin = (call, { machine }) => {
  const name = argument(call, 0, "key");
  const fallback = argument(call, 1, "default");
  const value = name && machine.environment(name, fallback);
  if (!value || !fallback) return value;
  return machine.branch(
    machine.isNull(value),
    () => fallback,
    () => value,
  );
};

const first: Builtin = ({ args }) => args[0];

/** A cached function without parameters makes a singleton, such as the settings, so it runs only once. */
const cache: Builtin = ({ args: [fn] }, python) => {
  const { machine } = python;
  if (!fn || fn.kind === "literal") return python.native("functools.cache", cache);
  if (machine.signature(fn)?.parameters.length !== 0) return fn;
  let value: Value | undefined;
  return machine.native(machine.nameOf(fn) ?? "cached", () => {
    value ??= machine.atSetUp(() => machine.call(fn, { args: [] }));
    return value;
  });
};

const callWithRest: Builtin = ({ args: [fn, ...args], keywords }, { machine }) =>
  fn && machine.call(fn, { args, keywords });

/** A decorator that asks this calls the function in two places, which a stack of them would multiply. */
const isCoroutineFunction: Builtin = ({ args: [fn] }, { machine }) => {
  const signature = machine.signature(fn);
  if (signature) return machine.literal(signature.async === true && !signature.generator);
  return fn && machine.derive(fn, "iscoroutinefunction", [], machine.type("boolean"));
};

const markWrapper: Builtin = ({ args: [wrapper, wrapped] }, { machine }) => {
  if (wrapper && wrapped) machine.set(wrapper, "__wrapped__", wrapped);
  return wrapper;
};

const FUNCTIONS = table<Builtin>({
  // Any other class that skips its constructor fills its instance by ways that are not read.
  "builtins.object.__new__": ({ args: [cls] }, { machine }) =>
    cls && machine.is(cls, "enum.*") ? machine.allocate(cls) : machine.unknown(),
  ...PATH_FUNCTIONS,
  "os.getenv os.environ.get os.environ.setdefault os.environ.pop": getEnvironment,
  "sys.exit os._exit": ({ args }, { machine }) => machine.exit(args[0]),
  // An instance, so that `if logger is None` is decided.
  "logging.getLogger": (_call, { machine }) =>
    machine.allocate(machine.makeClass("Logger", [machine.library("logging.Logger")])),
  "builtins.object.__setattr__": setAttribute,
  // A proxy keeps the project's own object there, which is no library's value.
  "builtins.object.__getattribute__": (_call, { machine }) => machine.unknown(),
  "importlib.import_module": importModule,
  "importlib.util.spec_from_file_location": specFromFile,
  "importlib.util.module_from_spec": moduleFromSpec,
  "inspect.getmembers": listMembers,
  "pkgutil.iter_modules": listModules(false),
  "pkgutil.walk_packages": listModules(true),
  "dataclasses.dataclass attrs.define attrs.frozen attr.define attr.frozen attr.dataclass": dataClass,
  "dataclasses.replace attrs.evolve attr.evolve": replaced,
  "dataclasses.asdict types.MappingProxyType": ({ args }, python) => merged(args.slice(0, 1), python),
  "types.SimpleNamespace": ({ keywords }, { machine }) => {
    const namespace = machine.allocate(machine.makeClass("SimpleNamespace", []));
    for (const [name, value] of keywords ?? []) machine.set(namespace, name, value);
    return namespace;
  },
  "functools.cache functools.lru_cache": cache,
  "functools.partial": partial,
  "functools.partialmethod": partialMethod,
  "functools.singledispatch": singleDispatch,
  "functools.update_wrapper": markWrapper,
  "functools.wraps": ({ args }, python) =>
    python.machine.native("wraps", (call) => markWrapper({ ...call, args: [...call.args, ...args] }, python)),
  // A generator gives the list of what it yields, and `with` enters a list by taking its item.
  "contextlib.contextmanager contextlib.asynccontextmanager contextlib.closing contextlib.aclosing": first,
  "typing.NewType typing_extensions.NewType": ({ args }) => args[1],
  "typing.cast": ({ args: [type, value] }, { machine }) =>
    type?.kind === "class" && value?.kind === "unknown" && !machine.classOf(value) ? machine.unknown(type) : value,
  "asyncio.run asyncio.wait_for asyncio.shield http.HTTPStatus urllib.parse.quote urllib.parse.quote_plus": first,
  "asyncio.iscoroutinefunction inspect.iscoroutinefunction": isCoroutineFunction,
  "asyncio.gather": ({ args }, { machine }) => machine.list(args),
  "asyncio.to_thread": callWithRest,
  "copy.deepcopy": ({ args: [value] }, { machine }) => value && machine.deepCopy(value),
  "copy.copy": ({ args: [value] }, python) => {
    if (value?.kind === "list") return toList(value, python);
    return value && python.isDictionary(value) ? merged([value], python) : value;
  },
  "itertools.chain": ({ args }, { machine }) => {
    const list = machine.list([]);
    for (const items of args) machine.each(items, (item) => machine.push(list, item));
    return list;
  },
  "itertools.product": ({ args, keywords }, python) => (keywords?.size ? undefined : product(args, python)),
  "urllib.parse.urljoin": ({ args: [base, url] }, { machine }) => {
    if (!base || !url) return undefined;
    const [start] = machine.parts(url);
    if (typeof start === "string" && /^https?:/.test(start)) return url;
    const text = machine.string(base);
    const isRooted = typeof start === "string" && start.startsWith("/");
    if (text === undefined) return machine.text(isRooted ? [base, url] : [base, "/", url]);
    return machine.text([
      isRooted ? text.replace(/(?<=\/\/[^/]+)\/.*/, "") : text.replace(/(?<!\/)\/[^/]*$|$/, "/"),
      url,
    ]);
  },
});
