import { type Call, closedErrorRow, type PackContext, type Row, type Value } from "@suss/extractor";

const BASE = "@nestjs/common.HttpException";

const STATUSES: Readonly<Record<string, number>> = {
  BadRequest: 400,
  Unauthorized: 401,
  Forbidden: 403,
  NotFound: 404,
  MethodNotAllowed: 405,
  NotAcceptable: 406,
  RequestTimeout: 408,
  Conflict: 409,
  Gone: 410,
  PreconditionFailed: 412,
  PayloadTooLarge: 413,
  UnsupportedMediaType: 415,
  ImATeapot: 418,
  Misdirected: 421,
  UnprocessableEntity: 422,
  InternalServerError: 500,
  NotImplemented: 501,
  BadGateway: 502,
  ServiceUnavailable: 503,
  GatewayTimeout: 504,
  HttpVersionNotSupported: 505,
};

const NAMES = Object.keys(STATUSES).map((name) => `${name}Exception`);
const ANY = `@nestjs/common.{HttpException,${NAMES}}`;

export const exceptionRows: Row[] = [
  { type: "extends", on: BASE, base: "global.Error" },
  { type: "extends", on: ANY, base: BASE },
  { type: "statusCodes", on: "@nestjs/common.HttpStatus.*" },
  {
    type: "call",
    on: BASE,
    run: ({ args: [response, status] }, context) => create(BASE, status ?? context.unknown(), response, context),
  },
  { type: "call", on: ANY, run: named },
  {
    type: "call",
    on: `${ANY}().getStatus`,
    run: ({ receiver }, context) => receiver && context.get(receiver, "status"),
  },
  {
    type: "call",
    on: `${ANY}().getResponse`,
    run: ({ receiver }, context) => receiver && context.get(receiver, "response"),
  },
  closedErrorRow(ANY, ["getStatus", "getResponse", "options", "initCause"]),
  {
    type: "call",
    on: "@nestjs/core.BaseExceptionFilter().catch",
    run: ({ args: [error] }, context) => error && context.raise(error),
  },
];

export function mayFail(condition: string, status: Value | number, context: PackContext): void {
  context.branch(context.undecided(condition), () => fail(status, context));
}

export function fail(status: Value | number, context: PackContext): Value {
  const code = typeof status === "number" ? status : context.number(status);
  const name = Object.keys(STATUSES).find((each) => STATUSES[each] === code);
  const value = typeof status === "number" ? context.literal(status) : status;
  return context.raise(
    create(name ? `@nestjs/common.${name}Exception` : BASE, value, context.unknown(context.type("text")), context),
  );
}

function named({ args: [response] }: Call, context: PackContext, path: string): Value {
  const status = STATUSES[path.replace(/^.*\.|Exception$/g, "")];
  return create(path, context.literal(status), response, context);
}

/** An object is the body as it is. A message is put into the standard one. */
function create(path: string, status: Value, response: Value | undefined, context: PackContext): Value {
  const text = context.unknown(context.type("text"));
  const standard = { statusCode: status, message: response ?? text, ...(response && path !== BASE && { error: text }) };
  const isMessage = !response || response.kind === "literal" || response.kind === "text" || response.kind === "list";
  const body = response?.kind === "object" ? response : context.record(Object.entries(standard), !isMessage);
  const error = context.error(path, { status, body });
  context.set(error, "status", status);
  context.set(error, "response", path === BASE && response ? response : body);
  return error;
}
