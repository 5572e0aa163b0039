// A function often sends through a client that it is not seen to get: one that another function stores for it, or one
// that only a type or a parameter's default speaks of.

import type { Node } from "@suss/syntax";
import { callValue } from "../interpret/calls.js";
import { coreOf, declaredIn } from "../interpret/declared-types.js";
import { getMember } from "../interpret/members.js";
import type { PackRow } from "../library/library.js";
import { ROOT } from "../logic/path.js";
import { sourceOf } from "../project/places.js";
import type { Run } from "../run.js";
import { rootArguments } from "../units/inputs.js";
import { alternatives } from "../values/choice.js";
import { native, unknown } from "../values/make.js";
import { derivedFrom } from "../values/refs.js";
import type { Args, Fn, Unknown, Val } from "../values/types.js";

/** Characters of a function that is too long to be there for storing a client. */
const LONGEST_SETTER = 2_500;

/** The client that a value is declared to be. Nothing is known of its settings, and so of its base URL. */
export function declaredClient(run: Run, value: Unknown): Unknown | undefined {
  const type = coreOf(value.type?.());
  if (type?.kind !== "unknown" || !type.access) return undefined;
  // `typeof fetch` stands for the function itself, where a class or an interface stands for what it makes.
  if (!/^[A-Z]/.test(type.access.lastName)) return isClient(run, type) ? type : undefined;
  const makesOne = ({ row, context }: PackRow): boolean =>
    Boolean(context.pack.client) && ["client", "call"].includes(row.type);
  if (type.access.root === "global" || !run.library.rowsFor(type.access).some(makesOne)) return undefined;
  const made = derivedFrom(run, value, "%client", () => {
    const client = callValue(run, type, { name: "", args: [unknown(run)], open: true, constructs: true });
    return client.kind === "unknown" ? client : unknown(run);
  });
  return made.access ? made : undefined;
}

/** A method of a declared client. It is called on the value that stands for the client, so it brings the client along. */
export function methodOfClient(run: Run, client: Unknown, name: string): Val {
  const member = getMember(run, client, name);
  if (member.kind !== "unknown" || !run.library.describes(member.access)) return member;
  return native(run, name, (call) => callValue(run, member, { ...call, receiver: client }));
}

/** `client[method]`, where the method is not known. It sends as `get` does, and its callers may know more. */
export function methodNamedBy(run: Run, holder: Unknown, name: Val): Val | undefined {
  const { unit } = run;
  if (!unit?.pending) return undefined;
  const client = holder.access ? holder : declaredClient(run, holder);
  const rows = client?.access ? run.library.rowsFor(client.access.member("get")) : [];
  if (!client || !rows.some(({ context }) => context.pack.client)) return undefined;
  return native(run, "request", (call) => {
    unit.unreadMethod = name;
    const get = getMember(run, client, "get");
    const response = callValue(run, get, {
      ...call,
      name: "get",
      receiver: client,
      args: call.args.slice(0, 1),
      open: true,
    });
    unit.unreadMethod = undefined;
    return response;
  });
}

/** A parameter's default, when that is a client, its class or a function that sends. Callers seldom pass another but in tests. */
export function defaultClient(run: Run, fn: Fn, fallback: Node | undefined): Val | undefined {
  if (!run.unit?.pending || !fallback || !["name", "member", "call"].includes(fallback.type)) return undefined;
  const value = declaredIn(run, fallback, fn.frame)();
  const isTransport = value.kind === "class" && value.members.has("request");
  return isClient(run, value) || isTransport ? value : undefined;
}

/** The functions that seem to store a client, each with the variables or fields that it assigns. */
export function settersAmong(
  { project, library, semantics }: Run,
  functions: readonly Fn[],
): { fn: Fn; names: readonly string[] }[] {
  const libraries = library.contexts.flatMap(({ pack }) => (pack.client && pack.modules) || []);
  return functions.flatMap((fn) => {
    // It has run already, and may name the library only in the type of the field that it leaves empty.
    if (fn.member === semantics.constructorName) return [];
    const { start, end } = fn.node;
    const text = end - start < LONGEST_SETTER ? sourceOf(fn) : "";
    if (!libraries.some((name) => text.includes(`${name}.`))) return [];
    return { fn, names: project.adapter.scanWrites(text).own.map((name) => name.replace(".", "")) };
  });
}

/** Runs one for the client that it stores. Whether it would return or fail is of no interest. */
export function runSetter(run: Run, fn: Fn, receiver: Val | undefined): void {
  const { path, exits } = run;
  run.exits = [];
  // It ran earlier, so its client is there on every path, and not only on the one that needs it first.
  run.path = ROOT;
  callValue(run, fn, { name: "", receiver, ...rootArguments(run, fn) });
  Object.assign(run, { path, exits });
}

/** A library that adds a cache or retries, as in `withCache(axios.create())`, gives back the client. */
export function decoratedClient(run: Run, { access }: Unknown, { args: [given], constructs }: Args): Val | undefined {
  const isMade = given?.kind === "unknown" && given.access?.isOfPack === true;
  return isMade && access && !access.isOfPack && !constructs && isClient(run, given) ? given : undefined;
}

export function clientAmong(run: Run, value: Val): Val | undefined {
  return alternatives(value).find((each) => isClient(run, each));
}

export function isClient({ library }: Run, value: Val): boolean {
  if (value.kind !== "unknown" || !value.access) return false;
  const rows = [value.access, value.access.member("get"), value.access.member("GET")].flatMap((path) =>
    library.rowsFor(path),
  );
  return rows.some(({ context }) => context.pack.client);
}
