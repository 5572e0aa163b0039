// https://github.com/heartcombo/responders
import type { Call, PackContext, Reply, Row, Value } from "@suss/extractor";
import { hook, names, withOptions } from "../calls.js";
import { CONTROLLER } from "../controllers/declarations.js";
import { endpointOf } from "../controllers/dispatch.js";
import { statusOf } from "../controllers/statuses.js";
import { templateBody, templateOf } from "../views/templates.js";

const FORMATS = "%respondsTo";

export const responderRows: Row[] = [
  hook(`${CONTROLLER}.respond_to`, (call, context) => {
    const { receiver } = call;
    const own = names(context, ...withOptions(call, context).args);
    const formats = [...formatsOf(receiver, context), ...own].map((format) => context.literal(format));
    if (receiver) context.set(receiver, FORMATS, context.list(formats));
    return context.literal(null);
  }),
  hook(`${CONTROLLER}().respond_with`, (call, context) => {
    context.respond(replyTo(call, context));
    return context.literal(true);
  }),
];

function formatsOf(cls: Value | undefined, context: PackContext): string[] {
  const declared = cls && context.ancestors(cls).flatMap((each) => context.field(each, FORMATS) ?? []);
  return names(context, ...context.possibleItems(declared?.[0]));
}

function replyTo(call: Call, context: PackContext): Reply {
  const endpoint = endpointOf(context);
  const method = context.current?.method;
  const formats = endpoint?.format ? [endpoint.format] : formatsOf(endpoint?.controller, context);
  const isApi = formats.length > 0 && formats.every((format) => format === "json" || format === "xml");
  if (method === "GET") return { status: 200 };
  if (!endpoint || !call.receiver || !isApi || call.block) {
    context.gap("the status that `respond_with` chooses is not read");
    return { status: context.unknown() };
  }
  context.gap("`respond_with` answers 422 instead if the record has errors, which is not read");
  const given = withOptions(call, context).options.get("status");
  const stated = given && statusOf(given, context);
  if (templateOf(endpoint, endpoint.action, context))
    return { ...templateBody(call.receiver, undefined, context), status: stated ?? 200 };
  return method === "POST" ? { status: stated ?? 201, shape: { type: "unknown" } } : { status: 204 };
}
