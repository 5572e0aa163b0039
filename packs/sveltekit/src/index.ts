// https://svelte.dev/docs/kit/routing#server
import { type Call, closedErrorRow, definePack, type PackContext, type Value, webRequestRows } from "@suss/extractor";
import { registerEndpoint } from "./routes.js";

const KIT = "@sveltejs/kit";

export default definePack({
  name: "sveltekit",
  language: "typescript",
  provider: {
    dispatch: "nested",
    method: "request.method",
    returned: "response",
    catchesInside: true,
    invoke(step, context, resolve) {
      const event = context.role("event");
      return context.call(step, { args: [resolve ? context.record(Object.entries({ event, resolve })) : event] });
    },
  },
  entries: [{ files: /(?:^|\/)src\/routes\/(?:.*\/)?\+server\.[jt]s$/, isIndependent: true, run: registerEndpoint }],
  rows: [
    { type: "response", on: `${KIT}.json`, body: "0", status: "1.status", default: 200 },
    { type: "response", on: `${KIT}.text`, text: true, status: "1.status", default: 200 },
    { type: "call", on: `${KIT}.error`, run: raiseError },
    { type: "call", on: `${KIT}.redirect`, run: ({ args }, context) => raise("Redirect", args[0], undefined, context) },
    { type: "call", on: `${KIT}.{isHttpError,isRedirect}`, run: isThrown },
    closedErrorRow(`${KIT}.{HttpError,Redirect}`, ["location"]),
    { type: "call", on: `${KIT}/hooks.sequence`, run: ({ args }, context) => context.list(args) },
    { type: "call", on: "$app/server.getRequestEvent", run: (_, context) => context.current && context.role("event") },
    { type: "read", on: "<event>.route.id", run: (_route, _name, context) => context.fromRoute("route.id", idOf) },
    ...webRequestRows,
  ],
});

function raiseError({ args: [status, given] }: Call, context: PackContext): Value | undefined {
  const isBody = given?.kind === "object" || given?.kind === "unknown";
  const body = context.record([["message", given ?? context.unknown(context.type("text"))]]);
  return raise("HttpError", status, isBody ? given : body, context);
}

function raise(
  name: string,
  status: Value | undefined,
  body: Value | undefined,
  context: PackContext,
): Value | undefined {
  if (!status) return undefined;
  const error = context.error(`${KIT}.${name}`, { status, body });
  context.set(error, "status", status);
  if (body) context.set(error, "body", body);
  return context.raise(error);
}

function isThrown({ name, args: [error, status] }: Call, context: PackContext): Value | undefined {
  if (!error) return undefined;
  const isOne = context.instanceOf(error, context.library(`${KIT}.${name.slice("is".length)}`));
  const hasStatus = (): Value => (status ? context.compare("eq", context.get(error, "status"), status) : isOne);
  return context.branch(isOne, hasStatus, () => context.literal(false));
}

function idOf({ data }: { data: unknown }): string | undefined {
  return typeof data === "string" ? data : undefined;
}
