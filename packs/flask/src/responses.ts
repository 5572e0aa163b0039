import type { Call, PackContext, Reply, Row, Value } from "@suss/extractor";

export const EXCEPTIONS = "werkzeug.exceptions";
const RESPONSE_MODULES = ["flask", "flask.wrappers", "werkzeug", "werkzeug.wrappers", "werkzeug.wrappers.response"];
const RESPONSE = `{${RESPONSE_MODULES}}.Response`;
const ERRORS: Readonly<Record<string, number>> = {
  BadRequest: 400,
  Unauthorized: 401,
  Forbidden: 403,
  NotFound: 404,
  MethodNotAllowed: 405,
  NotAcceptable: 406,
  RequestTimeout: 408,
  Conflict: 409,
  Gone: 410,
  LengthRequired: 411,
  PreconditionFailed: 412,
  RequestEntityTooLarge: 413,
  UnsupportedMediaType: 415,
  UnprocessableEntity: 422,
  Locked: 423,
  FailedDependency: 424,
  PreconditionRequired: 428,
  TooManyRequests: 429,
  InternalServerError: 500,
  NotImplemented: 501,
  BadGateway: 502,
  ServiceUnavailable: 503,
  GatewayTimeout: 504,
};

export const responseRows: Row[] = [
  { type: "extends", on: `${EXCEPTIONS}.HTTPException`, base: "builtins.Exception" },
  { type: "read", on: `${EXCEPTIONS}.default_exceptions`, run: (_module, _name, context) => errorsByStatus(context) },
  { type: "call", on: "flask.{jsonify,json.jsonify}", run: jsonify },
  { type: "status", on: "<response>.{status_code,status}" },
  {
    type: "call",
    on: "{flask,flask.current_app,<router>}.make_response",
    run: ({ args }, context) => toResponse(args, context),
  },
  { type: "call", on: "flask.Flask.make_response", run: ({ args }, context) => toResponse(args.slice(1), context) },
  { type: "response", on: "{flask,werkzeug.utils}.redirect", status: "1|code", default: 302 },
  {
    type: "response",
    on: RESPONSE,
    status: "1|status",
    default: 200,
  },
  { type: "response", on: "{flask.current_app,<router>}.response_class", status: "1|status", default: 200 },
  ...RESPONSE_MODULES.map((module): Row => ({ type: "extends", on: "<response>", base: `${module}.Response` })),
  { type: "response", on: "flask.send_file", default: 200 },
  { type: "call", on: "flask.send_from_directory", run: sendFromDirectory },
  {
    type: "call",
    on: "flask.render_template{,_string}",
    run: (_call, context) => context.unknown(context.type("text")),
  },
  { type: "call", on: `{flask,flask_restful,flask_restx,<api>,${EXCEPTIONS}}.abort`, run: abort },
  { type: "call", on: `${EXCEPTIONS}.*`, run: createError },
  {
    type: "call",
    on: `${EXCEPTIONS}.*().get_response`,
    run: ({ receiver }, context) =>
      context.response({ status: context.replyOf(receiver)?.status, shape: { type: "unknown" } }),
  },
  ...Object.entries(ERRORS).map(
    ([name, value]): Row => ({ type: "constant", on: `${EXCEPTIONS}.${name}.code`, value }),
  ),
  ...Object.keys(ERRORS).map(
    (name): Row => ({ type: "extends", on: `${EXCEPTIONS}.${name}`, base: `${EXCEPTIONS}.HTTPException` }),
  ),
];

/** Answers with what a view returned. */
export function send(returned: Value, context: PackContext, usual?: Reply): Value {
  return context.split(toResponse([returned], context, usual), (response) => {
    const reply = context.replyOf(response);
    if (reply) context.respond(reply);
    return response;
  });
}

/** Answers with what an error handler returned. What was not read, such as `error.response`, is taken to keep the error's status. */
export function sendFor(error: Value, returned: Value, context: PackContext): Value {
  return context.split(returned, (each) => {
    const isUnread = each.kind === "unknown" && !context.typeOf(each) && !context.replyOf(each);
    const status = context.replyOf(error)?.status ?? context.unknown();
    return send(each, context, isUnread ? { status, shape: { type: "unknown" } } : undefined);
  });
}

/** Takes a body, then a status or headers or both, given apart or as one tuple. `usual` stands in for a bare body. */
export function toResponse([first, second]: readonly Value[], context: PackContext, usual?: Reply): Value {
  if (!first) return context.response({ status: 200 });
  if (second?.kind === "choice") return context.split(second, (each) => toResponse([first, each], context, usual));
  return context.split(first, (body) => {
    const items = context.items(body);
    if (!second && items && isTuple(items, context)) return toResponse(items, context, usual);
    const reply: Reply | undefined = context.replyOf(body);
    const status = second && !isHeaders(second) && !context.isNothing(second) ? statusIn(second, context) : undefined;
    if (reply && !status) return body;
    // The constructor of a project's own response class may not have been followed to its end.
    if (!reply && context.is(body, RESPONSE))
      return context.response({ status: status ?? context.unknown(), shape: { type: "unknown" } });
    return context.response({ ...(reply ?? usual ?? { body }), status: status ?? usual?.status ?? 200 });
  });
}

const isHeaders = ({ kind }: Value): boolean => kind === "object" || kind === "list";

/** A list is sent as JSON, and cannot be told from a tuple except by what it holds. */
function isTuple([body, second, ...others]: readonly Value[], context: PackContext): boolean {
  if (!body || !second || others.length > 1) return false;
  const status = context.number(statusIn(second, context));
  if (second.kind === "literal") return status !== undefined && status >= 100 && status < 600;
  return second.kind === "choice" || second.kind === "unknown" || body.kind !== second.kind;
}

/** A status may also be written as "404 Not Found". */
function statusIn(value: Value, context: PackContext): Value {
  const digits = /^\d{3}\b/.exec(context.string(value) ?? "")?.[0];
  return digits ? context.literal(Number(digits)) : value;
}

function jsonify({ args, keywords, open }: Call, context: PackContext): Value {
  const body = args.length > 1 ? context.list(args) : (args[0] ?? context.record(keywords ?? [], open));
  return context.response({ status: 200, body });
}

/** A file that the project names itself is taken to be there. */
function sendFromDirectory(call: Call, context: PackContext): Value {
  const found = (): Value => context.response({ status: 200 });
  if (context.pick(call, "1|path|filename")?.kind === "literal") return found();
  const missing = (): Value => context.raise(httpError(`${EXCEPTIONS}.NotFound`, context.literal(404), context));
  return context.branch(context.undecided("the file exists"), found, missing);
}

export function abort(call: Pick<Call, "args" | "keywords">, context: PackContext): Value | undefined {
  const given = call.args[0] ?? call.keywords?.get("code") ?? call.keywords?.get("http_status_code");
  return (
    given &&
    context.split(given, (status) => {
      if (context.replyOf(status))
        return context.raise(context.error(`${EXCEPTIONS}.HTTPException`, { ...context.replyOf(status) }));
      const name = Object.keys(ERRORS).find((known) => ERRORS[known] === context.number(status)) ?? "HTTPException";
      return context.raise(httpError(`${EXCEPTIONS}.${name}`, status, context));
    })
  );
}

/** A subclass may state its own `code`. */
function createError({ receiver }: Call, context: PackContext, path: string): Value | undefined {
  const own = receiver && context.classOf(receiver) ? context.number(context.get(receiver, "code")) : undefined;
  const status = own ?? ERRORS[path.slice(EXCEPTIONS.length + 1)];
  return status ? httpError(path, context.literal(status), context) : undefined;
}

function errorsByStatus(context: PackContext): Value {
  const pairs = Object.entries(ERRORS).map(([name, status]) =>
    context.list([context.literal(status), context.library(`${EXCEPTIONS}.${name}`)]),
  );
  return context.call(context.global("dict"), { args: [context.list(pairs)] });
}

export function httpError(path: string, status: Value, context: PackContext): Value {
  const error = context.error(path, { status, shape: { type: "unknown" } });
  context.set(error, "code", status);
  return error;
}
