import type { Call, PackContext, Row, Value } from "@suss/extractor";
import { isMarkable } from "./marks.js";

interface Fixture {
  readonly name: string;
  readonly fn: Value;
  readonly isAutomatic: boolean;
}

const declared = new WeakMap<Value, Call["keywords"]>();
const PROVIDED: Readonly<Record<string, string>> = { monkeypatch: "pytest.MonkeyPatch()", mocker: "unittest.mock" };

export const fixtureRows: Row[] = [{ type: "call", on: "{pytest,pytest_asyncio}.fixture", run: declare }];

function declare({ args: [first], keywords }: Call, context: PackContext): Value {
  const register = (fn: Value): Value => {
    declared.set(fn, keywords);
    return fn;
  };
  return isMarkable(first) ? register(first) : context.native("fixture", ({ args: [fn] }) => fn && register(fn));
}

export const isFixture = (value: Value): boolean => declared.has(value);

/** The fixtures of some modules and classes, given from the farthest to the nearest. Gives the nearest first. */
export function fixturesIn(scopes: readonly Value[], context: PackContext): Fixture[] {
  return scopes.toReversed().flatMap((scope) =>
    (context.entries(scope) ?? []).flatMap(([name, fn]) => {
      if (!declared.has(fn)) return [];
      const options = declared.get(fn);
      const isAutomatic = context.primitive(options?.get("autouse")) === true;
      return { name: context.string(options?.get("name")) ?? name, fn, isAutomatic };
    }),
  );
}

/** Calls a test with its fixtures, each of which runs once. */
export function runWithFixtures(
  test: Value,
  { fixtures, used, receiver }: { fixtures: readonly Fixture[]; used: readonly string[]; receiver: Value | undefined },
  context: PackContext,
): Value {
  const values = new Map<Fixture, Value | undefined>();
  for (const name of [...fixtures.filter(({ isAutomatic }) => isAutomatic).map(({ name }) => name), ...used])
    resolve(name);
  return call(test);

  function call(fn: Value): Value {
    const wrapped = context.field(fn, "__wrapped__");
    const parameters = context.signature(wrapped ?? fn)?.parameters ?? [];
    const requested = parameters.filter(
      ({ kind, fallback }) => (kind === "positional" || kind === "keyword") && !fallback,
    );
    const keywords = new Map(
      requested.map(({ name, annotation }) => [name, resolve(name) ?? context.input(name, { type: annotation })]),
    );
    return context.call(fn, {
      args: [],
      keywords,
      receiver: parameters[0]?.kind === "receiver" ? receiver : undefined,
    });
  }

  /** A fixture that asks for its own name gets the one that it overrides. */
  function resolve(name: string): Value | undefined {
    const fixture = fixtures.find((one) => one.name === name && !(values.has(one) && !values.get(one)));
    if (!fixture) return PROVIDED[name] ? context.library(PROVIDED[name]) : undefined;
    if (!values.has(fixture)) {
      values.set(fixture, undefined);
      const result = call(fixture.fn);
      const yielded = context.signature(fixture.fn)?.generator ? context.possibleItems(result)[0] : result;
      values.set(fixture, yielded ?? context.unknown());
    }
    return values.get(fixture);
  }
}
