// Libraries that name statuses or make HTTP errors, whichever framework they are used with.
import { definePack } from "@suss/extractor";

const FIELDS = ["status", "statusCode"];

export default definePack({
  name: "http-status",
  language: "typescript",
  rows: [
    { type: "statusCodes", on: "{http-status-codes,http-status-codes.StatusCodes,http-status,http-status.status}.*" },
    { type: "statusCodes", on: "{stoker/http-status-codes,axios.HttpStatusCode}.*" },

    { type: "error", on: "http-errors", status: "0", default: 500, fields: FIELDS },
    { type: "error", on: "http-errors.*", status: "$name", fields: FIELDS },
    { type: "extends", on: "http-errors.HttpError", base: "global.Error" },
    { type: "extends", on: "http-errors{,.*}", base: "http-errors.HttpError" },
    {
      type: "call",
      on: "http-errors.isHttpError",
      run: ({ args }, context) => context.literal(context.is(args[0], "http-errors.HttpError")),
    },
  ],
});
