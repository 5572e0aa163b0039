import type { Run } from "../run.js";
import { fact } from "../values/facts.js";
import { cannotBe } from "../values/own-failures.js";
import { describe, identityOf, refOf } from "../values/refs.js";
import { ALWAYS, askChoice, both, either, known, NEVER, negation, test } from "../values/tests.js";
import { isNull, truthOf } from "../values/truth.js";
import type { Class, Test, Unknown, Val } from "../values/types.js";
import { ancestorsOf } from "./ancestry.js";
import { classOf } from "./declared-types.js";

const REFUSAL = /http|auth|forbidden|denied|not_?found|limit|request|valid(?<!invalid)/i;

export function instanceOf(run: Run, value: Val, cls: Val): Test {
  if (value.kind === "choice") return askChoice(run, value, (each) => instanceOf(run, each, cls));
  if (cls.kind === "choice") return askChoice(run, cls, (each) => instanceOf(run, value, each));
  if (cls.kind === "list") return cls.items.map((item) => instanceOf(run, value, item.value)).reduce(either, NEVER);
  if (value === run.unit?.controller) run.unit.questions?.noteClass();
  const builtIn = run.semantics.instanceOf?.(value, cls);
  if (builtIn) return truthOf(run, builtIn);
  const wanted = cls.kind === "unknown" ? cls.access?.text : undefined;
  const own = classOf(value);
  const isAmongAncestors = own !== undefined && ancestorsOf(own).includes(cls);
  if (isAmongAncestors || (wanted !== undefined && libraryClassesOf(run, value).includes(wanted))) {
    return value.kind === "unknown" && (isAmongAncestors || !value.madeBy) ? negation(isNull(run, value)) : ALWAYS;
  }
  if (isResponseOf(value, cls)) return ALWAYS;
  if (cls.kind === "unknown" && !cls.access) return typeTest(run, value, cls);
  if (value.kind !== "unknown") return mayInherit(run, value, cls) ? typeTest(run, value, cls) : NEVER;
  // A guard often gives either the request or the response that turns it away.
  if (value === run.unit?.roles.get("request") && wanted?.endsWith("Response")) return NEVER;
  // The project's own errors are seen where they are thrown, so the error of a failing call is none of them.
  const isExact = value.present && (value.reply !== undefined || value.madeBy?.constructs === true);
  if (
    isOtherClass(run, value, cls) ||
    isOfOtherLibrary(run, value, cls) ||
    areSiblings(own, cls) ||
    (value.anonymous && cannotBe(run, value, cls))
  )
    return NEVER;
  return isExact || (value.anonymous && cls.kind === "class" && cls.site) ? NEVER : typeTest(run, value, cls);
}

/** A library offers its response classes under several paths, and names each after its base, as `JSONResponse` is. */
function isResponseOf(value: Val, cls: Val): boolean {
  const name = cls.kind === "unknown" ? cls.access?.lastName : undefined;
  return value.kind === "unknown" && name !== undefined && value.reply?.maker?.endsWith(name) === true;
}

/** Whether it extends a class of the same library as `cls`, and nothing says how that library's classes are related. */
function mayInherit(run: Run, value: Val, cls: Val): boolean {
  const wanted = cls.kind === "unknown" ? cls.access : undefined;
  const own = classOf(value);
  if (!wanted || !own || run.library.mayDescribe(wanted) || wanted.root === "global") return false;
  return ancestorsOf(own).some(
    (base) =>
      base.kind === "unknown" && base.access?.root === wanted.root && !run.semantics.libraryBase?.(base.access.text),
  );
}

/** A new instance of one built-in class, such as `ValueError()`, is of no class but those that it extends. */
function isOtherClass(run: Run, { access, madeBy }: Unknown, cls: Val): boolean {
  const isBuiltIn = madeBy && access && run.semantics.libraryBase?.(access.classPath);
  return Boolean(isBuiltIn) && (cls.kind !== "unknown" || cls.access !== undefined);
}

/**
 * A new instance of a library's class is of none of the project's. It is of a class of another library that a pack knows
 * only if no pack knows its own, and its names hint that it extends that library's errors.
 */
function isOfOtherLibrary(run: Run, { access, madeBy }: Unknown, cls: Val): boolean {
  if (!access || !/^[A-Z]\w*\(\)$/.test(access.lastName)) return false;
  if (cls.kind === "class") return madeBy !== undefined && cls.site !== undefined;
  const wanted = cls.kind === "unknown" ? cls.access : undefined;
  if (!wanted || wanted.root === access.root || run.semantics.libraryBase?.(wanted.text)) return false;
  const mayExtend = access.root.includes(wanted.root) || REFUSAL.test(access.text);
  return run.library.mayDescribe(wanted) && (run.library.mayDescribe(access) || !mayExtend);
}

/** Classes on different branches below one of the project's, such as two models, have no instance in common. */
function areSiblings(own: Class | undefined, cls: Val): boolean {
  if (!own || cls.kind !== "class") return false;
  const others = ancestorsOf(cls);
  return (
    !others.includes(own) &&
    ancestorsOf(own).some((base) => base.kind === "class" && base.firstBody && others.includes(base))
  );
}

/** The access paths of the library classes that a value or a class is one of, nearest first. */
export function libraryClassesOf(run: Run, value: Val): readonly string[] {
  const cls = value.kind === "class" ? value : classOf(value);
  const access = value.kind === "unknown" ? value.access : undefined;
  const key = cls && access ? undefined : (access ?? (cls && ancestorsOf(cls)));
  const classes = (key && run.library.classes.get(key)) ?? lineageOf(run, cls, access);
  if (key) run.library.classes.set(key, classes);
  return classes;
}

function lineageOf(run: Run, cls: Class | undefined, access: Unknown["access"]): string[] {
  const made = access?.classPath;
  const inherited = cls ? ancestorsOf(cls).flatMap((each) => (each.kind === "unknown" && each.access?.text) || []) : [];
  const paths = new Set([...(made ? [made] : []), ...inherited]);
  for (const path of paths) {
    const bases = run.library.basesOf(path);
    for (const base of bases.length > 0 ? bases : [run.semantics.libraryBase?.(path)]) if (base) paths.add(base);
  }
  return [...paths];
}

export function typeTest(run: Run, value: Val, type: Val | string): Test {
  if (value.kind === "choice") return askChoice(run, value, (each) => typeTest(run, each, type));
  if (typeof type === "string" && value.kind !== "unknown") return known(typeNameOf(value) === type);
  if (type === "function" && isLibraryFunction(run, value)) return ALWAYS;
  const expectedType = typeof type === "string" ? type : describe(type);
  const key = typeof type === "string" || type.kind === "unknown" ? expectedType : identityOf(type);
  const is = test(fact(run, value, `type:${key}`), () => ({ type: "typeCheck", subject: refOf(value), expectedType }));
  if (type === "undefined" || type === "object") return is;
  const isSomething = type === "function" ? truthOf(run, value) : negation(isNull(run, value));
  return test(both(is, isSomething).bdd, () => is.predicate());
}

export function wasTypeTested(value: Val, type: string): boolean {
  return value.known?.facts?.get(`type:${type}`) !== undefined;
}

/** What a library exports is a function when a pack says what calling it does. */
function isLibraryFunction(run: Run, value: Val): boolean {
  const path = value.kind === "unknown" ? value.access : undefined;
  return (
    path !== undefined &&
    /^[^()<]+$/.test(path.text) &&
    run.library.rowsFor(path).some(({ row }) => row.type === "call")
  );
}

function typeNameOf(value: Val): string {
  if (value.kind === "literal") return value.value === null ? "object" : typeof value.value;
  if (value.kind === "text") return "string";
  if (value.kind === "test") return "boolean";
  return value.kind === "function" || value.kind === "native" || value.kind === "class" ? "function" : "object";
}
