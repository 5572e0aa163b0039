// Libraries that name statuses or make HTTP errors, whichever framework they are used with.
import { STATUS_CODES } from "node:http";
import { type Call, closedErrorRow, definePack, type PackContext, type Value } from "@suss/extractor";
import { BOOM } from "./boom.js";

const FIELDS = ["status", "statusCode"];

export default definePack({
  name: "http-status",
  language: "typescript",
  rows: [
    { type: "statusCodes", on: "{http-status-codes,http-status-codes.StatusCodes,http-status,http-status.status}.*" },
    { type: "statusCodes", on: "{stoker/http-status-codes,axios.HttpStatusCode,http-codes}.*" },

    { type: "error", on: "http-errors", status: "0", default: 500, fields: FIELDS },
    { type: "error", on: "http-errors.*", status: "$name", fields: FIELDS },
    { type: "read", on: "http-errors{,.*}().*", run: memberOfError },
    closedErrorRow("http-errors{,.*}"),
    { type: "extends", on: "http-errors.HttpError", base: "global.Error" },
    { type: "extends", on: "http-errors{,.*}", base: "http-errors.HttpError" },
    {
      type: "call",
      on: "http-errors.isHttpError",
      run: ({ args }, context) => context.literal(context.is(args[0], "http-errors.HttpError")),
    },
    { type: "call", on: "http-assert{,.ok}", run: assert },
    ...BOOM,
  ],
});

/** The error takes the fields of any record or error among its arguments. */
function memberOfError(error: Value | undefined, name: string, context: PackContext): Value | undefined {
  const status = context.number(context.field(error, "status"));
  const given = context.madeBy(error)?.args.filter(({ kind }) => kind === "object") ?? [];
  const own = given.map((each) => context.field(each, name)).find(Boolean);
  if (own || given.some((each) => context.isOpen(each))) return own ?? context.unknown();
  if (name === "expose") return status ? context.literal(status < 500) : context.unknown();
  const phrase = status ? STATUS_CODES[status] : undefined;
  if (name === "message") {
    const said = context
      .madeBy(error)
      ?.args.find((each) => each.kind !== "object" && context.number(each) === undefined);
    if (!said && given.length === 0 && phrase) return context.literal(phrase);
    return said?.kind === "literal" || said?.kind === "text" ? said : undefined;
  }
  return name === "name" && phrase ? context.literal(`${phrase.replace(/\W|Error$/g, "")}Error`) : undefined;
}

function assert({ args: [test, ...args] }: Call, context: PackContext): Value | undefined {
  const fail = (): Value => context.raise(context.call(context.library("http-errors"), { args }));
  return test && context.branch(context.not(test), fail);
}
