import type { Call, PackContext, Reply, Row, Value } from "@suss/extractor";
import { hook, type Options, withOptions } from "../calls.js";
import { templateBody } from "../views/templates.js";
import { CONTROLLER } from "./declarations.js";
import { jsonReply } from "./json.js";
import { statusOf, statusTable } from "./statuses.js";

const SELF = `${CONTROLLER}()`;
const TEXT = { shape: { type: "text" } } as const;

export const responseRows: Row[] = [
  hook(`${SELF}.render`, (call, context) =>
    reply(call, context, undefined, (options, [template]) => rendered(call, options, template, context)),
  ),
  // The api-pagination gem renders a page of what it is given.
  hook(`${SELF}.paginate`, (call, context) =>
    withOptions(call, context).options.has("json") ? reply(call, context, undefined, () => ({})) : undefined,
  ),
  hook(`${SELF}.{send_data,send_file,send_stream}`, (call, context) => reply(call, context, 200, () => ({}))),
  hook(`${SELF}.{redirect_to,redirect_back,redirect_back_or_to}`, (call, context) =>
    reply(call, context, 302, () => ({})),
  ),
  hook(`${SELF}.head`, (call, context) => {
    const { args, options } = withOptions(call, context);
    const status = args[0] ?? options.get("status");
    context.respond({ status: status ? statusOf(status, context) : 200 });
    return context.literal(true);
  }),
  hook(`${SELF}.{response_body=,response.body=,response.stream.write}`, (_, context) => {
    context.respond({});
    return context.literal(true);
  }),
  hook(`${SELF}.{status=,response.status=}`, ({ args: [status] }, context) => {
    if (status) context.changeStatus(statusOf(status, context));
    return status;
  }),
  hook("Rack.Utils.status_code", ({ args: [status] }, context) => status && statusOf(status, context)),
  { type: "read", on: "Rack.Utils.SYMBOL_TO_STATUS_CODE", run: (_utils, _name, context) => statusTable(context) },
  hook(`${SELF}.{performed?,response_body}`, (_, context) => context.answered()),
  hook(`${SELF}.{stale?,fresh_when}`, (_, context) => {
    const isFresh = context.undecided("request.fresh?(response)");
    context.branch(isFresh, () => void context.respond({ status: 304 }));
    return context.not(isFresh);
  }),
];

/** Answers with the call's `status` option. An options hash may differ from path to path. */
function reply(
  call: Call,
  context: PackContext,
  usual: number | undefined,
  bodyOf: (options: Options, args: readonly Value[]) => Reply,
): Value {
  const send = (args: readonly Value[]): Value => {
    const split = withOptions({ ...call, args }, context);
    const status = split.options.get("status");
    const isGiven = status && !context.isNothing(status);
    context.respond(
      Object.assign({}, bodyOf(split.options, split.args), { status: isGiven ? statusOf(status, context) : usual }),
    );
    return context.literal(true);
  };
  const last = call.args.at(-1);
  return last ? context.split(last, (one) => send([...call.args.slice(0, -1), one])) : send([]);
}

function rendered({ receiver }: Call, options: Options, template: Value | undefined, context: PackContext): Reply {
  const json = options.get("json");
  if (json) return jsonReply(json, options, context);
  if (options.has("body") && options.has("content_type")) return { shape: { type: "unknown" } };
  if (["plain", "html", "body", "inline", "xml", "js"].some((key) => options.has(key))) return TEXT;
  const named = template ?? options.get("action") ?? options.get("template");
  const isPartial = options.has("partial") || (named && context.string(named) === undefined);
  return receiver && !isPartial
    ? templateBody(receiver, context.string(named), context)
    : { shape: { type: "unknown" } };
}
