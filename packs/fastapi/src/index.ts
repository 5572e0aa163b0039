// https://fastapi.tiangolo.com/reference/
import { definePack } from "@suss/extractor";
import { runLifespans } from "./lifespan.js";
import { limitRows } from "./limits.js";
import { middlewareRows } from "./middleware.js";
import { requestRows } from "./request.js";
import { answerUncaught, responseRows } from "./responses.js";
import { routingRows, spellPath } from "./routing.js";
import { securityRows } from "./security.js";
import { serviceRows } from "./services.js";
import { usersRows } from "./users.js";

export default definePack({
  name: "fastapi",
  language: "python",
  modules: ["fastapi", "starlette", "fastapi_users"],
  provider: {
    dispatch: "filters",
    registrations:
      /\b(FastAPI|Starlette|\w*Router)\(|\.(include_router|add_(api_route|route|middleware|exception_handler)|mount)\(|@[\w.]+\.(get|post|put|patch|delete|\w*route|middleware|exception_handler)\(/,
    method: "request.method",
    returned: "response",
    firstRouteWins: true,
    hoistsMiddleware: true,
    catchesInside: true,
    closestCatch: true,
    path: spellPath,
    uncaught: answerUncaught,
  },
  start: (_sources, context) => runLifespans(context),
  rows: [
    ...routingRows,
    ...middlewareRows,
    ...serviceRows,
    ...requestRows,
    ...responseRows,
    ...securityRows,
    ...limitRows,
    ...usersRows,
  ],
});
