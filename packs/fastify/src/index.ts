// https://fastify.dev/docs/latest/Reference/
import { definePack } from "@suss/extractor";
import { instanceRows, startFromScripts } from "./instances.js";
import { answerUncaught, replyRows } from "./replies.js";
import { routeRows } from "./routes.js";
import { typeBoxRows } from "./typebox.js";

export default definePack({
  name: "fastify",
  language: "typescript",
  modules: ["fastify"],
  provider: {
    dispatch: "filters",
    parameters: ["request", "response"],
    method: "request.method",
    returned: "body",
    hoistsMiddleware: true,
    errorStatus: ["statusCode", "status"],
    path: (written) => written.replace(/(:\w+)\((?:[^()]|\([^()]*\))*\)/g, "$1"),
    uncaught: answerUncaught,
  },
  entries: [{ files: /(?:^|\/)package\.json$/, mentions: /\bfastify start\b/, run: startFromScripts }],
  rows: [...instanceRows, ...routeRows, ...replyRows, ...typeBoxRows],
});
