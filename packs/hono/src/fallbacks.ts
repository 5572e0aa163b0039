// What answers other than by a handler's return value: `c.res`, `notFound` and a mounted application.
import type { Call, PackContext, Row, Value } from "@suss/extractor";

const RESPONSE = "%res";
const NOT_FOUND = "%notFound";

export const FALLBACKS: readonly Row[] = [
  { type: "write", on: "<context>.res", run: assignResponse },
  { type: "call", on: "<router>.notFound", run: setNotFound },
  { type: "call", on: "<context>.notFound", run: answerNotFound },
  {
    type: "call",
    on: "<router>.mount",
    run({ receiver, args: [path] }, context) {
      if (receiver) context.mount(receiver, context.unknown(), { path });
      return receiver;
    },
  },
];

function assignResponse(request: Value, _name: string, response: Value, context: PackContext): void {
  context.set(request, RESPONSE, response);
  // Middleware that reads the body of the later steps and answers with another has most often wrapped it.
  if (/\.res(\.clone\(\))?\.json\(\)/.test(context.readText(context.file) ?? ""))
    context.annotate("http", { fieldsRewritten: true });
}

/** A step that returns no response may have left one in `c.res`. */
export function answerWithAssigned(returned: Value, context: PackContext): void {
  const assigned = context.field(context.role("context"), RESPONSE);
  if (!assigned || context.replyOf(returned)) return;
  context.split(assigned, (each) => {
    const reply = context.replyOf(each);
    if (reply) context.respond(reply);
    return undefined;
  });
}

function setNotFound({ receiver, args: [handler] }: Call, context: PackContext): Value | undefined {
  if (!receiver || !handler) return receiver;
  const earlier = context.field(shared(context), NOT_FOUND);
  // A request does not say which application it came through, so with two handlers neither is used.
  const isSecond = earlier && context.outline(earlier)?.start !== context.outline(handler)?.start;
  context.set(shared(context), NOT_FOUND, isSecond ? context.unknown() : handler);
  if (context.outline(handler)?.calls.some((name) => name === "fetch" || name === "proxy"))
    context.mount(receiver, context.unknown());
  return receiver;
}

function answerNotFound(_call: Call, context: PackContext): Value {
  const handler = context.field(shared(context), NOT_FOUND);
  if (handler?.kind === "function") return context.call(handler, { args: [context.role("context")] });
  return context.response({ status: 404, shape: { type: handler ? "unknown" : "text" } });
}

/** A value that set-up and every request see alike. */
function shared(context: PackContext): Value {
  return context.global("Response");
}
