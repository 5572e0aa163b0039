// https://docs.aws.amazon.com/lambda/latest/dg/python-handler.html
import { eventRows, type LambdaRuntime, registerHandlers } from "@suss/aws-functions";
import { type Call, definePack, type PackContext, type Value } from "@suss/extractor";

const JSON_MODULE = "{json,simplejson,ujson,orjson}";
const POWERTOOLS = "aws_lambda_powertools";
const ADAPTER = /\b((app|resolver|api)\.resolve|awsgi\.response|serverless_wsgi\.handle_request|Mangum)\(/;

/** Libraries that read variables of their own. */
const LIBRARY_VARIABLES: [RegExp, RegExp][] = [
  [/^aws_lambda_powertools/, /^(POWERTOOLS_|LOG_LEVEL$)/],
  [/^(psycopg|asyncpg|sqlalchemy)/, /^PG[A-Z]/],
  [/^(requests|httpx|urllib|boto)/, /_PROXY$|_CA_BUNDLE$/i],
  // A class of settings has its own names for them, and a child process inherits them all.
  [/^(pydantic|environ|decouple|dynaconf|subprocess|aws_lambda_env_modeler)/, /./],
];

const PYTHON: LambdaRuntime = {
  name: /^python/,
  extension: /\.py$/,
  roles: ["request", "context"],
  setsVariables: /\bload_dotenv\(|\benviron(\[[^\]]*\]\s*=[^=]|\.(update|setdefault)\()|\bputenv\(/,
  readsAllVariables: /\benviron\s*(\.(items|keys|values|copy)\(|[):])|\*\*(os\.)?environ\b/,
  offers: (text, name) => [`\ndef ${name}(`, `\n${name} =`].some((start) => `\n${text}`.includes(start)),
  librariesOf: () => (library, variable) =>
    LIBRARY_VARIABLES.some(([module, names]) => module.test(library) && names.test(variable)),
  encode: (value, _handler, _isRequest, context) => context.call(context.library("json.dumps"), { args: [value] }),
  isAdapter: (handler, context) =>
    ADAPTER.test(context.readText(context.signature(handler)?.file ?? "") ?? "") &&
    context.outline(handler)?.calls.some((name) => /^(resolve|response|handle_request|Mangum)$/.test(name)) === true,
};

export default definePack({
  name: "aws-lambda-python",
  language: "python",
  start: (sources, context) => registerHandlers(sources, PYTHON, context),
  rows: [
    ...eventRows,
    { type: "call", on: "<request>{,.requestContext,.requestContext.http}.get", run: getMember },
    { type: "call", on: `${JSON_MODULE}.loads`, run: decode },
    {
      type: "call",
      on: `{${POWERTOOLS}{,.*,.*.*}.{Logger,Tracer,Metrics}().{inject_lambda_context,capture_lambda_handler,capture_method,log_metrics},aws_xray_sdk.core.xray_recorder.capture}`,
      run: observe,
    },
    { type: "call", on: `${POWERTOOLS}.utilities.batch.{,async_}process_partial_response`, run: processBatch },
  ],
});

function getMember({ receiver, args: [key, fallback] }: Call, context: PackContext): Value | undefined {
  const value = receiver && key && context.index(receiver, key);
  // Only a part of the event that was not made for the trigger may be missing.
  if (value?.kind !== "unknown" || context.madeBy(value) || !fallback) return value;
  const isContext = context.is(value, "<request>.requestContext{,.http}");
  return isContext
    ? value
    : context.branch(
        context.isNull(value),
        () => fallback,
        () => value,
      );
}

function decode({ args: [text] }: Pick<Call, "args">, context: PackContext): Value | undefined {
  return context.is(text, `${JSON_MODULE}.dumps()`) ? context.madeBy(text)?.args[0] : undefined;
}

/** These decorators only watch a function. Each may be given options first. */
function observe({ args: [given] }: Call, context: PackContext): Value {
  return given && context.string(given) === undefined ? given : context.native("decorator", ({ args }) => args[0]);
}

/** The processor catches what the record's handler raises, and reports the record as failed. */
function processBatch(call: Call, context: PackContext): Value | undefined {
  const [event, handler] = [context.pick(call, "0|event"), context.pick(call, "1|record_handler")];
  if (!event || !handler) return undefined;
  context.each(context.index(event, context.literal("Records")), (record) => {
    const [wrapped, body] = [context.kind("record"), context.field(record, "body")];
    if (body) context.set(wrapped, "body", body);
    if (body) context.set(wrapped, "json_body", decode({ args: [body] }, context) ?? context.unknown());
    const run = (): Value => context.awaited(context.call(handler, { args: [wrapped], open: true }));
    context.intercept(run, () => undefined);
  });
  return context.unknown();
}
