// https://hapi.dev/module/boom/api
import { type Call, closedErrorRow, type PackContext, type Row, type Value } from "@suss/extractor";

const MODULE = "{@hapi/boom,boom}";
const CLASS = "@hapi/boom.Boom";
/** The helpers that are not named after their status. */
const STATUSES: Readonly<Record<string, number>> = {
  clientTimeout: 408,
  resourceGone: 410,
  entityTooLarge: 413,
  teapot: 418,
  badData: 422,
  illegal: 451,
  internal: 500,
  badImplementation: 500,
  serverUnavailable: 503,
};

export const BOOM: readonly Row[] = [
  { type: "statusCodes", on: "<statuses>.*" },
  { type: "call", on: `${MODULE}.isBoom`, run: ({ args }, context) => context.literal(context.is(args[0], CLASS)) },
  { type: "call", on: `${MODULE}.{boomify,Boom}`, run: wrap },
  {
    type: "call",
    on: `${MODULE}.*`,
    run({ name }, context) {
      const status = STATUSES[name] ?? context.number(context.get(context.kind("statuses"), name));
      return status === undefined ? undefined : boom(context.literal(status), context);
    },
  },
  { type: "extends", on: CLASS, base: "global.Error" },
  { type: "constant", on: `${CLASS}().isBoom`, value: true },
  closedErrorRow(CLASS, ["isBoom", "isServer", "data", "typeof", "reformat"]),
];

function wrap(call: Call, context: PackContext): Value | undefined {
  const status = context.pick(call, "1.statusCode");
  return !status && context.is(call.args[0], CLASS) ? call.args[0] : boom(status ?? context.literal(500), context);
}

/** Only a handler that reads `output` answers with its status. */
function boom(statusCode: Value, context: PackContext): Value {
  const error = context.error(CLASS, { status: 500 });
  const payload = context.record([["statusCode", statusCode]], true);
  context.set(error, "output", context.record(Object.entries({ statusCode, payload, headers: context.unknown() })));
  return error;
}
