// `URI`, and the classes that `Net::HTTP` gives its responses.
import { STATUS_CODES } from "node:http";
import type { Call, Machine, Native, Value } from "@suss/syntax";

const FAMILIES = ["Information", "Success", "Redirection", "ClientError", "ServerError"];

const STATUSES = new Map<string, readonly [number, number]>([
  ...FAMILIES.map((name, at) => [`Net.HTTP${name}`, [(at + 1) * 100, (at + 1) * 100 + 99]] as const),
  ...Object.entries(STATUS_CODES).map(
    ([code, text = ""]) => [`Net.HTTP${text.replace(/\W/g, "")}`, [+code, +code]] as const,
  ),
]);

/** Whether a response is of a class such as `Net::HTTPSuccess`. Undefined for any other class. */
export function isOfResponseClass(machine: Machine, response: Value, classPath: string): Value | undefined {
  const [lowest, highest] = STATUSES.get(classPath)?.map((code) => machine.literal(code)) ?? [];
  if (!lowest || !highest) return undefined;
  const status = machine.callMethod(machine.callMethod(response, "code"), "to_i");
  if (machine.number(lowest) === machine.number(highest)) return machine.compare("eq", status, lowest);
  return machine.callMethod(status, "between?", { args: [lowest, highest] });
}

/** A URI is an object that holds its origin, its path and its query as text. */
export function uriFunctions(machine: Machine): Record<string, Native> {
  let cls: Value | undefined;
  const parse = (written: Value): Value => {
    const parts = machine.parts(machine.callMethod(written, "to_s"));
    if (parts.every((part) => typeof part !== "string")) return written;
    cls ??= machine.atSetUp(() => uriClass(machine, merged));
    const uri = machine.allocate(cls);
    const [first = "", ...others] = parts;
    const [, origin = "", path = ""] = typeof first === "string" ? (/^(\w+:\/\/[^/?]*)?(.*)$/s.exec(first) ?? []) : [];
    const hostHasHole = origin !== "" && path === "";
    const cut = hostHasHole ? others.findIndex((part) => typeof part === "string" && part.startsWith("/")) : 0;
    const inOrigin = others.slice(0, cut < 0 ? others.length : cut);
    machine.set(uri, "@origin", machine.text([typeof first === "string" ? origin : first, ...inOrigin]));
    machine.set(uri, "@path", machine.text([path, ...others.slice(inOrigin.length)]));
    machine.set(uri, "@query", machine.literal(""));
    return uri;
  };
  // What is not rooted takes the place of the last segment.
  const merged = (uri: Value, other: Value): Value => {
    const [start] = machine.parts(other);
    const [origin, path] = [machine.field(uri, "@origin"), machine.field(uri, "@path")];
    if (typeof start === "string" && start.startsWith("/")) return parse(machine.text([origin ?? uri, other]));
    if (typeof start === "string" && /^\w+:/.test(start)) return parse(other);
    const folder = path && machine.editPath(machine.text([path, "/"]), (text) => text.replace(/[^/]*\/$/, "") || "/");
    if (origin && folder) return parse(machine.text([origin, folder, other]));
    return typeof start === "string" && !origin ? parse(machine.text([uri, "/", other])) : machine.unknown();
  };
  return {
    "URI.parse": ({ args: [written] }) => written && parse(written),
    "URI.HTTP.build URI.HTTPS.build": ({ keywords }) => {
      const [host, path = "", query] = ["host", "path", "query"].map((name) => keywords?.get(name));
      return host ? parse(machine.text(["https://", host, path, ...(query ? ["?", query] : [])])) : machine.unknown();
    },
    "URI.join": ({ args: [base, ...others] }) => base && others.reduce(merged, parse(base)),
  };
}

function uriClass(machine: Machine, merged: (uri: Value, other: Value) => Value): Value {
  const cls = machine.makeClass("URI", []);
  const joined = ({ receiver }: Call, ...fields: string[]): Value =>
    machine.text(fields.flatMap((name) => machine.field(receiver, name) ?? []));
  const assign = ({ receiver, args: [value] }: Call, field: string, prefix: string): Value | undefined => {
    if (receiver && value) machine.set(receiver, field, machine.text([prefix, value]));
    return value;
  };
  const host = (call: Call): Value => {
    const origin = joined(call, "@origin");
    const known = machine.string(origin);
    return known === undefined ? origin : machine.literal(known.replace(/^\w+:\/\/|:\d+$/g, ""));
  };
  const merge: Native = ({ receiver, args: [other] }) => receiver && other && merged(receiver, other);
  const methods: Record<string, Native> = {
    to_s: (call) => joined(call, "@origin", "@path", "@query"),
    request_uri: (call) => joined(call, "@path", "@query"),
    path: (call) => joined(call, "@path"),
    "path=": (call) => assign(call, "@path", ""),
    "query=": (call) => assign(call, "@query", "?"),
    "+": merge,
    merge,
    host,
    hostname: host,
  };
  for (const [name, run] of Object.entries(methods)) machine.define(cls, name, machine.native(name, run), "instance");
  return cls;
}
