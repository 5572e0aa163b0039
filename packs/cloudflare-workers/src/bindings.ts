import type { Worker } from "@suss/contract-wrangler";
import { type Call, type PackContext, type Row, recordAccess, type Value } from "@suss/extractor";

const KINDS = new Map([
  ["kv_namespaces", "kv"],
  ["r2_buckets", "r2"],
  ["d1_databases", "d1"],
  ["queues", "queue"],
]);

/** For each read, the kind of each binding by its name. */
const kinds = new WeakMap<PackContext, Map<string, string | undefined>>();
const optionals = new WeakMap<PackContext, Set<string>>();
const names = new WeakMap<Value, string>();

export const BINDING_ROWS: Row[] = [
  {
    type: "read",
    on: "{<env>,cloudflare:workers.env}.*",
    run: (_, name, context) => binding(name, context),
  },
  { type: "read", on: "<hono:context>.env", run: (_, __, context) => bindingsOf(context) },
  { type: "call", on: "hono/adapter.env", run: (_, context) => bindingsOf(context) },
  access("<kv>.{get,getWithMetadata,list}", "cloudflare-kv", () => "read"),
  access("<kv>.{put,delete}", "cloudflare-kv", () => "write"),
  access("<r2>.{get,head,list}", "cloudflare-r2", () => "read"),
  access("<r2>.{put,delete,createMultipartUpload}", "cloudflare-r2", () => "write"),
  access("<d1>.{prepare,exec}", "cloudflare-d1", (text) => (/^\s*select\b/i.test(text) ? "read" : "write")),
  { type: "call", on: "<queue>.{send,sendBatch}", run: send },
];

export function declareBindings({ bindings }: Worker, context: PackContext): void {
  const declared = bindings.map(({ name, section }) => [name, KINDS.get(section)] as const);
  kinds.set(context, new Map([...(kinds.get(context) ?? []), ...declared]));
}

/** Notes the members of `env` that a deployment need not give. */
export function declareOptional(source: string, context: PackContext): void {
  const added = Array.from(
    source.matchAll(/\.\.\.(?:\w+\.)?env\s*,([^}]*)/g),
    ([, rest = ""]) => rest.match(/\w+/g) ?? [],
  );
  const declared = [
    // The type of `env` marks it with `?`.
    ...(source.match(/\b[A-Z][A-Z\d_]*(?=\?: *string\b)/g) ?? []),
    // The code puts it there itself, or a library does.
    ...Array.from(source.matchAll(/\benv\.(\w+) *(?:\?\?|\|\|)?=[^=]/g), ([, name = ""]) => name),
    ...added.flat(),
    ...(source.includes("workers-oauth-provider") ? ["OAUTH_PROVIDER"] : []),
  ];
  optionals.set(context, new Set([...(optionals.get(context) ?? []), ...declared]));
}

/** As a role, it is followed into every helper that it is handed to. */
function bindingsOf(context: PackContext): Value | undefined {
  return kinds.has(context) ? context.role("env") : undefined;
}

function binding(name: string, context: PackContext): Value | undefined {
  if (!kinds.has(context) || name in Object.prototype) return undefined;
  const variable = context.environment(
    context.literal(name),
    optionals.get(context)?.has(name) ? context.unknown() : undefined,
  );
  const kind = kinds.get(context)?.get(name);
  if (!kind) return variable;
  const value = context.kind(kind);
  names.set(value, name);
  return value;
}

function access(on: string, system: string, kindOf: (firstArgument: string) => "read" | "write"): Row {
  return {
    type: "call",
    on,
    run({ name: operation, receiver, args: [first] }, context) {
      const [text] = first ? context.parts(first) : [];
      const kind = kindOf(typeof text === "string" ? text : "");
      recordAccess(context, system, {
        container: (receiver && names.get(receiver)) ?? null,
        interaction: { kind, fields: [], operation },
      });
      return undefined;
    },
  };
}

function send({ name, receiver, args: [first] }: Call, context: PackContext): undefined {
  const variable = receiver && names.get(receiver);
  const bodies =
    name === "send" ? [first] : (context.items(first)?.map((message) => context.field(message, "body")) ?? [undefined]);
  for (const body of bodies) {
    context.effect(
      {
        transport: "cloudflare",
        semantics: { name: "message-bus", messageBus: "cloudflare-queues", channel: variable ? `{${variable}}` : null },
      },
      { class: "message-send", body: body ? context.shape(body) : { type: "unknown" } },
    );
  }
}
