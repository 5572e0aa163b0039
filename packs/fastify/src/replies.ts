// The request and the reply, with what the official plugins add to them.
import { type Call, closedErrorRow, type PackContext, type Row, requestPath, type Value } from "@suss/extractor";
import { asSent } from "./late-hooks.js";

const HTTP_ERRORS = "{<router>.httpErrors,@fastify/sensible.httpErrors}";

export const replyRows: Row[] = [
  { type: "call", on: "<response>.{code,status}", run: setStatus },
  { type: "status", on: "<response>.statusCode" },
  {
    type: "read",
    on: "<response>.{sent,raw.headersSent,raw.writableEnded}",
    run: (_reply, _name, context) => context.answered(),
  },
  { type: "call", on: "<response>.send", run: send },
  { type: "call", on: "<response>.redirect", run: redirect },
  { type: "send", on: "<response>.{sendFile,download,view}" },
  { type: "send", on: "<response>.callNotFound", status: 404 },
  {
    type: "returns",
    on: "<response>.{header,headers,type,removeHeader,serializer,setCookie,cookie,clearCookie}",
    value: "$receiver",
  },
  {
    type: "read",
    on: "<request>.{url,originalUrl,raw.url}",
    run: (_request, _name, context) => requestPath(context, { query: true }),
  },
  { type: "status", on: "<response>.raw.writeHead", status: "0" },
  { type: "send", on: "<response>.raw.{write,end}", text: true },
  {
    type: "call",
    on: "{<request>,<response>,<router>}.log.{fatal,error,warn,info,debug,trace}",
    run: (_, context) => context.literal(undefined),
  },

  { type: "statusCodes", on: "<statuses>.*" },
  {
    type: "call",
    on: `${HTTP_ERRORS}.{createError,getHttpError}`,
    run: ({ args: [status] }, context) => status && failure(status, context),
  },
  {
    type: "call",
    on: `${HTTP_ERRORS}.*`,
    run: ({ name }, context) => withStatus(name, context, (status) => failure(status, context)),
  },
  { type: "call", on: "<response>.*", run: answerByName },
  { type: "call", on: "{<router>.assert,<router>.assert.ok}", run: assert },
  { type: "call", on: "{@fastify/error,@fastify/error.createError}", run: errorClass },
  closedErrorRow("fastify.FastifyError", ["validationContext", "headers", "expose"]),
  {
    type: "call",
    on: "fastify-type-provider-zod.hasZodFastifySchemaValidationErrors",
    run: ({ args: [error] }, context) => error && context.not(context.not(context.get(error, "validation"))),
  },
  { type: "call", on: "<request>.jwtVerify", run: (_, context) => mayFail("the token is not valid", 401, context) },
  {
    type: "call",
    on: "<request>.{file,saveRequestFiles}",
    run: (_, context) => mayFail("the request is not multipart", 406, context),
  },
];

/** A status that was set before the error wins over the error's own. */
export function answerUncaught(_error: Value, context: PackContext): void {
  const pending = context.field(context.role("response"), "%status");
  if (!pending) return;
  context.split(pending, (status) => {
    if ((context.number(status) ?? 0) >= 400) context.respond({ status, body: context.unknown() });
    return undefined;
  });
}

export function failure(status: Value | number, context: PackContext): Value {
  const error = context.error("fastify.FastifyError", { status, body: context.unknown() });
  for (const field of ["statusCode", "status"])
    context.set(error, field, typeof status === "number" ? context.literal(status) : status);
  return error;
}

export function mayFail(condition: string, status: number, context: PackContext): Value {
  const fail = (): Value => {
    const error = failure(status, context);
    context.set(error, "code", context.text(["FST_", context.unknown()]));
    return context.raise(error);
  };
  return context.branch(context.undecided(condition), fail, () => context.unknown());
}

export function isError(value: Value, context: PackContext): boolean {
  return context.truth(context.instanceOf(value, context.global("Error"))) === true;
}

function setStatus({ args: [status], receiver }: Call, context: PackContext): Value | undefined {
  if (!status || !receiver) return receiver;
  context.setStatus(status);
  context.set(receiver, "%status", status);
  return receiver;
}

function send({ args: [payload], receiver }: Call, context: PackContext): Value | undefined {
  context.split(payload ?? context.literal(undefined), (body) =>
    isError(body, context) ? context.raise(body) : void context.respond({ body: asSent(body, context) }),
  );
  return receiver;
}

function redirect({ args, receiver }: Call, context: PackContext): Value | undefined {
  const given = args.find((arg) => context.number(arg) !== undefined);
  context.respond({ status: given ?? context.field(receiver, "%status") ?? 302 });
  return receiver;
}

function withStatus(name: string, context: PackContext, use: (status: number) => Value | undefined): Value | undefined {
  const status = context.number(context.get(context.kind("statuses"), name)) ?? 0;
  return status >= 400 ? use(status) : undefined;
}

/** `reply.notFound()` and its siblings. The error handler decides the body. */
function answerByName({ name, receiver }: Call, context: PackContext): Value | undefined {
  return withStatus(name, context, (status) => {
    context.respond({ status, body: context.unknown() });
    return receiver;
  });
}

function assert({ args: [test, status] }: Call, context: PackContext): Value | undefined {
  return test && context.branch(context.not(test), () => context.raise(failure(status ?? 500, context)));
}

function errorClass({ args: [code, , status] }: Call, context: PackContext): Value {
  return context.native(context.string(code) ?? "FastifyError", () => {
    const error = failure(status ?? 500, context);
    if (code) context.set(error, "code", code);
    return error;
  });
}
