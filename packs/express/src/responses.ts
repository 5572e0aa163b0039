import type { Call, PackContext, Row, Value } from "@suss/extractor";

const KEEPS_RESPONSE =
  "{set,setHeader,header,append,type,contentType,cookie,clearCookie,location,links,vary,attachment,on,once}";

const prototypes = new WeakMap<PackContext, Value>();

export const RESPONSES: readonly Row[] = [
  { type: "read", on: "{express,<router>}.response", run: (_app, _name, context) => prototypeOf(context) },
  { type: "alias", on: "<response>.req", to: "<request>" },
  {
    type: "read",
    on: "<response>.{headersSent,writableEnded,finished}",
    run: (_response, _name, context) => context.answered(),
  },
  { type: "returns", on: `<response>.${KEEPS_RESPONSE}`, value: "$receiver" },
  { type: "status", on: "<response>.{status,writeHead}", status: "0" },
  { type: "status", on: "<response>.statusCode" },
  { type: "call", on: "<response>.{json,jsonp,send}", run: sendWithStatus },
  { type: "call", on: "<response>.format", run: negotiate },
  { type: "call", on: "<response>.{render,sendFile,download}", run: sendWithCallback },
  { type: "send", on: "<response>.{json,jsonp,send}", body: "0" },
  { type: "send", on: "<response>.{write,render,sendFile,download}", text: true },
  {
    type: "call",
    on: "<response>.end",
    run({ args: [data], receiver }, context) {
      if (context.is(data, "global.JSON.stringify()")) return undefined;
      const hasBody = !context.isNothing(data) && data?.kind !== "function";
      context.respond(hasBody ? { shape: { type: "text" } } : {});
      return receiver;
    },
  },
  { type: "send", on: "<response>.end", body: "0" },
  { type: "send", on: "<response>.sendStatus", status: "0", text: true },
  {
    type: "call",
    on: "<response>.redirect",
    run({ args, receiver }, context) {
      context.respond({ status: args.length > 1 ? (args.find((arg) => context.number(arg)) ?? args[0]) : 302 });
      return receiver;
    },
  },
  {
    type: "call",
    on: "**.{pipe,pipeline}",
    run({ args }, context) {
      const response = args.find((arg) => context.is(arg, "<response>"));
      if (response) context.respond({ shape: { type: "unknown" } });
      return response;
    },
  },
  { type: "read", on: "<response>.*", run: addedMethod },
];

/** What a project adds here, every response has. It keeps Express's own methods, which a replacement calls. */
function prototypeOf(context: PackContext): Value {
  const prototype = prototypes.get(context) ?? context.atSetUp(() => context.library("<response>"));
  prototypes.set(context, prototype);
  return prototype;
}

function addedMethod(response: Value | undefined, name: string, context: PackContext): Value | undefined {
  const method = context.field(prototypes.get(context), name);
  const isNew = !/^(json|send|end|status|render|redirect)$/.test(name);
  return method?.kind === "function" && isNew ? context.bind(method, response) : undefined;
}

/** Version 4 still takes `res.send(404)` and `res.json(201, body)`. */
function sendWithStatus({ name, args, receiver }: Call, context: PackContext): Value | undefined {
  const status = args.findLast((arg) => context.number(arg) !== undefined);
  if (!status || (args.length === 1 && name !== "send") || context.majorVersion("express") !== 4) return undefined;
  const body = args.find((arg) => arg !== status);
  context.respond(body ? { status, body } : { status, shape: { type: "text" } });
  return receiver;
}

/** The 406 for a format that is not offered is left out, since any client can avoid it. */
function negotiate({ args: [offers], receiver }: Call, context: PackContext): Value | undefined {
  const entries = context.entries(offers)?.toSorted(([a], [b]) => Number(a === "default") - Number(b === "default"));
  const format = context.input("request", { path: ["format"] });
  const from = (position: number): Value | undefined => {
    const [type, handler] = entries?.[position] ?? [];
    if (!type || !handler) return undefined;
    const serve = (): Value => context.call(handler, { args: [context.role("request"), context.role("response")] });
    if (position + 1 === entries?.length) return serve();
    const isAsked = context.compare("eq", format, context.literal(type.replace(/^.*\//, "")));
    return context.branch(isAsked, serve, () => from(position + 1));
  };
  return from(0) && receiver;
}

/** A callback is told of a failure. That of `render` also gets the page, and nothing is sent. */
function sendWithCallback({ name, args }: Call, context: PackContext): Value | undefined {
  const callback = args.find(({ kind }) => kind === "function");
  if (!callback) return undefined;
  const [error, page] = [context.unknown(), context.unknown(context.type("text"))];
  if (name !== "render") context.branch(context.not(error), () => void context.respond({ shape: { type: "text" } }));
  context.call(callback, { args: [error, page] });
  return context.literal(undefined);
}

/** Express answers an error that has no status with the failure status that the response was given before. */
export function keepFailureStatus(error: Value, context: PackContext): void {
  const hasOwn = (field: string): boolean => !context.isNothing(context.field(error, field));
  if (error.kind !== "object" || context.replyOf(error) || ["status", "statusCode"].some(hasOwn)) return;
  context.split(context.get(context.role("response"), "statusCode"), (status) => {
    if ((context.number(status) ?? 0) >= 400) context.respond({ status, shape: { type: "unknown" } });
    return undefined;
  });
}
