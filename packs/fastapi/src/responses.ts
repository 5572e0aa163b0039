import type { TypeShape } from "@suss/behavioral-ir";
import type { Call, PackContext, Row, Value } from "@suss/extractor";
import { typeShape } from "@suss/pack-pydantic";

export const HTTP_EXCEPTION = "starlette.exceptions.HTTPException";
const RESPONSES = "{fastapi,fastapi.responses,starlette.responses}";
const STATUS = "1|status_code";

const FASTCRUD = "fastcrud{,.exceptions.http_exceptions}";
const FASTCRUD_ERRORS = {
  BadRequest: 400,
  Unauthorized: 401,
  Forbidden: 403,
  NotFound: 404,
  UnprocessableEntity: 422,
  DuplicateValue: 422,
  RateLimit: 429,
};

export const responseRows: Row[] = [
  { type: "statusCodes", on: "{fastapi,starlette}.status.*" },
  { type: "alias", on: "fastapi.exceptions.HTTPException", to: "fastapi.HTTPException" },
  { type: "extends", on: "fastapi.HTTPException", base: HTTP_EXCEPTION },
  { type: "extends", on: HTTP_EXCEPTION, base: "builtins.Exception" },
  { type: "call", on: `{fastapi.HTTPException,${HTTP_EXCEPTION}}`, run: createError },
  ...Object.entries(FASTCRUD_ERRORS).flatMap(([name, status]): Row[] => [
    { type: "extends", on: `${FASTCRUD}.${name}Exception`, base: "fastapi.HTTPException" },
    {
      type: "call",
      on: `${FASTCRUD}.${name}Exception`,
      run: (call, context, path) =>
        createError({ ...call, args: [context.literal(status), ...call.args] }, context, path),
    },
  ]),
  { type: "error", on: "fastapi.exceptions.RequestValidationError", status: 422 },
  { type: "response", on: `${RESPONSES}.{,OR,U}JSONResponse`, status: STATUS, default: 200, body: "0|content" },
  { type: "response", on: `${RESPONSES}.{HTML,PlainText}Response`, status: STATUS, default: 200, text: true },
  { type: "response", on: `${RESPONSES}.{,File,Streaming}Response`, status: STATUS, default: 200 },
  { type: "response", on: `${RESPONSES}.RedirectResponse`, status: STATUS, default: 307 },
  { type: "response", on: "sse_starlette.**EventSourceResponse", status: STATUS, default: 200 },
  { type: "response", on: "**.Jinja2Templates().TemplateResponse", status: "status_code", default: 200, text: true },
  { type: "status", on: "{<outgoing>,<response>}.status_code" },
  { type: "returns", on: "fastapi.encoders.jsonable_encoder", value: "0|obj" },
  {
    type: "call",
    on: "<response>",
    run: ({ receiver }, context) => receiver && send(receiver, undefined, context),
  },
  {
    type: "call",
    on: "fastapi.exception_handlers.{http_exception_handler,request_validation_exception_handler}",
    run: (call, context) => {
      const error = context.pick(call, "1|exc");
      if (!error) return undefined;
      const { status, body, shape } = context.replyOf(error) ?? { status: context.get(error, "status_code") };
      return context.response({ status, body, shape });
    },
  },
];

export function httpError(status: Value, detail: Value, context: PackContext, cls = "fastapi.HTTPException"): Value {
  const error = context.error(cls, { status, body: context.record([["detail", detail]]) });
  context.set(error, "status_code", status);
  context.set(error, "detail", detail);
  return error;
}

function createError(call: Call, context: PackContext, path: string): Value {
  const [status, detail] = [context.pick(call, "0|status_code"), context.pick(call, "1|detail")];
  const message = detail && !context.isNothing(detail) ? detail : context.unknown(context.type("text"));
  const error = httpError(status ?? context.unknown(), message, context, path);
  if (status && call.receiver && context.classOf(call.receiver)) context.set(call.receiver, "status_code", status);
  return error;
}

/** A subclass may hold its status in a class attribute, and never call the constructor that it inherits. */
export function answerUncaught(error: Value, context: PackContext): void {
  if (!context.classOf(error) || !context.is(error, HTTP_EXCEPTION)) return;
  const body = context.record([["detail", context.get(error, "detail")]]);
  context.respond({ status: context.get(error, "status_code"), body });
}

/** Answers with a returned value: a response as it is, anything else as JSON with the pending status. */
export function send(returned: Value, shape: TypeShape | undefined, context: PackContext): undefined {
  // An exception that is returned, not raised, is sent as any other object is.
  const reply = context.is(returned, HTTP_EXCEPTION) ? undefined : context.replyOf(returned);
  const cls = context.classOf(returned);
  if (reply) context.respond(reply);
  else if (returned === context.role("outgoing")) context.respond({});
  else context.respond({ body: returned, shape: shape ?? (cls && typeShape(cls, "output", context)) });
}
