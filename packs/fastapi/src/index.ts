// https://fastapi.tiangolo.com/reference/
import { definePack } from "@suss/extractor";
import { middlewareRows } from "./middleware.js";
import { requestRows } from "./request.js";
import { answerUncaught, responseRows } from "./responses.js";
import { routingRows } from "./routing.js";
import { securityRows } from "./security.js";

export default definePack({
  name: "fastapi",
  language: "python",
  modules: ["fastapi"],
  provider: {
    dispatch: "filters",
    method: "request.method",
    returned: "response",
    hoistsMiddleware: true,
    catchesInside: true,
    closestCatch: true,
    path: (written) => written.replace(/\{(\w+):(\w+)\}/g, (_, name, kind) => `{${name}${kind === "path" ? "*" : ""}}`),
    uncaught: answerUncaught,
  },
  rows: [...routingRows, ...middlewareRows, ...requestRows, ...responseRows, ...securityRows],
});
