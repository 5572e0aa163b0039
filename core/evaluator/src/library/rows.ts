// What each kind of row does. They are written with a pack's own context, so a hook can do the same.
import type { Row } from "@suss/extractor";
import { unserialised } from "../clients/sends.js";
import { unknownMember } from "../interpret/members.js";
import { applyRouterRow } from "../routes/rows.js";
import type { Run } from "../run.js";
import { pendingStatus, replyOf, setReplyStatus } from "../units/responses.js";
import { alternatives } from "../values/choice.js";
import { derive } from "../values/derive.js";
import { isNothing, literal, numberOf, stringOf } from "../values/make.js";
import type { Args, Unknown, Val } from "../values/types.js";
import { qualify } from "./access-path.js";
import { libraryRoot } from "./calls.js";
import type { Context } from "./context.js";
import type { PackRow } from "./library.js";
import { statusNamed } from "./status-names.js";

const BASE_URL = "%baseUrl";
const SHARED_QUERY = "%sharedQuery";
const INTERCEPTED = "%intercepted";

export function applyRead(run: Run, { row, context }: PackRow, holder: Val | undefined, name: string): Val | undefined {
  switch (row.type) {
    case "constant":
      return literal(row.value);
    case "statusCodes": {
      const status = /^\d/.test(name) ? undefined : statusNamed(name);
      return status === undefined ? undefined : literal(status);
    }
    case "alias": {
      const role = /^<([\w-]+)>$/.exec(row.to)?.[1];
      return role && run.unit ? context.role(role) : libraryRoot(run, qualify(row.to, context.pack.name));
    }
    case "middleware":
      return row.itself ? applyRouterRow(run, context, row, { name, args: [] }) : undefined;
    case "status":
      return row.status || !run.unit ? undefined : statusHeld(run, holder);
    case "read":
      return row.run(holder, name, context.api) as Val | undefined;
    default:
      return undefined;
  }
}

function statusHeld(run: Run, holder: Val | undefined): Val | undefined {
  const reply = replyOf(run, holder);
  if (!reply) return pendingStatus(run);
  return typeof reply.status === "number" ? literal(reply.status) : (reply.status as Val | undefined);
}

export function applyWrite(
  run: Run,
  { row, context }: PackRow,
  holder: Val,
  name: string,
  value: Val,
): true | undefined {
  if (row.type === "write") row.run(holder, name, value, context.api);
  else if (row.type === "status" && !row.status) setReplyStatus(run, holder, value);
  else return undefined;
  return true;
}

export function applyCall(run: Run, { row, context }: PackRow, call: Args, path: string): Val | undefined {
  const pick = (selector: string | undefined): Val | undefined => context.pick(call, selector);
  const baseUrl = (selector: string | undefined): Val | undefined =>
    pick(selector) ?? context.field(call.receiver && context.underlying(call.receiver), BASE_URL);
  switch (row.type) {
    case "call":
      return row.run(call, context.api, path) as Val | undefined;
    case "returns":
      return row.kind ? makeKind(context, row.kind, row.fields ?? {}, call) : pick(row.value);
    case "input":
      return readInput(run, call, row.path, pick(row.name));
    case "status": {
      const status = statusOf(context, call, row.status);
      if (status && call.receiver) setReplyStatus(run, call.receiver, status);
      return status && call.receiver;
    }
    case "send":
    case "response": {
      const status =
        statusOf(context, call, row.status, row.default) ?? (row.default ? literal(row.default) : pendingStatus(run));
      const reply = {
        status,
        body: bodyOf(run, call, pick(row.body)),
        shape: row.text ? ({ type: "text" } as const) : undefined,
      };
      if (row.type === "response") return context.response(Object.assign(reply, { maker: path }));
      context.respond(reply);
      return call.receiver ?? run.nothing;
    }
    case "error":
      return makeError(context, row, call, path);
    case "client": {
      const client = context.kind("client");
      const base = baseUrl(row.baseUrl);
      if (base) context.set(client, BASE_URL, base);
      if (call.open || pick(row.hooks)) context.set(client, INTERCEPTED, literal(true));
      if (pick(row.query)) context.set(client, SHARED_QUERY, literal(true));
      return client;
    }
    case "request": {
      const [url, method] = [row.url, row.method ?? "$name"].map(pick);
      // A spread that was not read may hold either part, and so may a setting that was assigned on the client.
      const settings = call.receiver?.kind === "unknown" ? [...(call.receiver.fields?.keys() ?? [])] : [];
      const unread = call.open || settings.some((name) => !name.startsWith("%")) ? context.unknown() : undefined;
      // As with a form's fields and its files, the body is then made of both.
      const isInParts = new Set(row.body?.split("|").flatMap((selector) => pick(selector) ?? [])).size > 1;
      const body = isInParts ? context.unknown() : (pick(row.body) ?? unread);
      const client = call.receiver && context.underlying(call.receiver);
      const addsQuery = context.field(client, SHARED_QUERY) || settings.some((name) => row.query?.includes(name));
      const query = addsQuery ? context.unknown() : (pick(row.query) ?? unread);
      // What sees each response before the caller does may raise for a failure.
      const isIntercepted = context.field(client, INTERCEPTED);
      const metadata = isIntercepted && { http: { statusPassedOn: true } };
      return (
        url &&
        context.request({ metadata, method, url, baseUrl: baseUrl(row.baseUrl), body, query, response: row.response })
      );
    }
    default:
      return applyRouterRow(run, context, row, call);
  }
}

/** A text of JSON stands for its value, unless the call writes it as JSON once more. */
function bodyOf(run: Run, { name }: Args, given: Val | undefined): Val | undefined {
  const isJson = given?.kind === "unknown" && /json\.\w+\(\)$/i.test(given.access?.text ?? "");
  return isJson && !/json/i.test(name) ? unserialised(run, given) : given;
}

function makeKind(context: Context, kind: string, fields: Readonly<Record<string, string>>, call: Args): Val {
  const made = Object.assign(context.kind(kind), { madeBy: { ...call, constructs: true } });
  for (const [name, selector] of Object.entries(fields))
    context.set(
      made,
      name,
      context.pick(call, selector) ?? (call.open ? context.unknown() : context.literal(undefined)),
    );
  return made;
}

function statusOf(
  context: Context,
  call: Args,
  selector: string | number | undefined,
  fallback?: number,
): Val | undefined {
  if (typeof selector === "number") return literal(selector);
  // Where there is a default, the argument may be something else, such as a body.
  const isSole = fallback === undefined;
  const mayBeStatus = (each: Val): boolean =>
    numberOf(each) !== undefined ||
    (isSole && /^[1-5]\d\d$/.test(stringOf(each) ?? "")) ||
    each.kind === "unknown" ||
    (each.kind === "object" && each.fields.has("value"));
  for (const one of selector?.split("|") ?? []) {
    const spelled = one === "$name" ? statusNamed(call.name) : undefined;
    if (spelled) return literal(spelled);
    const value = context.pick(call, one);
    if (!value || !alternatives(value).some(mayBeStatus)) continue;
    if (value.kind !== "choice" || !fallback) return value;
    return context.split(value, (each) => (isNothing(each) ? literal(fallback) : each));
  }
  return undefined;
}

function makeError(context: Context, row: Extract<Row, { type: "error" }>, call: Args, path: string): Val | undefined {
  const status = statusOf(context, call, row.status, row.default) ?? (row.default ? literal(row.default) : undefined);
  if (!status) return undefined;
  const error = Object.assign(context.error(path, { status }), { madeBy: { ...call, constructs: true } });
  for (const field of row.fields ?? []) context.set(error, field, status);
  return row.raises ? context.raise(error) : error;
}

function readInput(run: Run, call: Args, path: readonly string[], name: Val | undefined): Val | undefined {
  let root = call.receiver;
  while (root?.kind === "unknown" && root.parent) root = root.parent;
  const key = isNothing(name) ? [] : [stringOf(name)];
  if (root?.kind !== "unknown" || key.includes(undefined)) return undefined;
  const value = [...path, ...key].reduce<Unknown>((holder, each) => unknownMember(run, holder, each as string), root);
  // With a default, a test of the result does not say whether the request has the field.
  const fallback = call.args[1] ?? call.keywords?.get("default");
  const hasDefault = fallback !== undefined && !isNothing(fallback) && stringOf(fallback) !== "";
  return hasDefault ? derive(run, value, "or", [fallback], undefined) : value;
}
