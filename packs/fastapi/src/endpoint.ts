import type { TypeShape } from "@suss/behavioral-ir";
import type { PackContext, Step, Value } from "@suss/extractor";
import { typeShape } from "@suss/pack-pydantic";
import { guarded, inject, innermost, parameterSteps } from "./dependencies.js";
import { checkRateLimit } from "./limits.js";
import { rejectInvalidRequest } from "./parameters.js";
import { send } from "./responses.js";
import { inRouteClass } from "./route-class.js";
import { requireScopes } from "./security.js";
import { renewState } from "./state.js";

export interface Options {
  readonly keywords: ReadonlyMap<string, Value>;
  readonly responseClass: Value | undefined;
  readonly routeClass: Value | undefined;
  /** A plain Starlette route, which gets no injection. */
  readonly takesRequestOnly: boolean;
}

export function endpointSteps(endpoint: Value, options: Options, context: PackContext): Step[] {
  const { routeClass, takesRequestOnly } = options;
  const run = (running: PackContext): Value | undefined => {
    renewState(running);
    return inRouteClass(routeClass, () => serve(endpoint, options, running), running);
  };
  const solvesInside = takesRequestOnly || (routeClass && context.method(routeClass, "get_route_handler"));
  return [...(solvesInside ? [] : parameterSteps(endpoint, context)), { fn: endpoint, run }];
}

function serve(endpoint: Value, options: Options, context: PackContext): Value | undefined {
  const call = options.takesRequestOnly ? { args: [context.role("request")] } : inject(endpoint, context);
  rejectInvalidRequest(context);
  requireScopes(endpoint, context);
  noteUnreadDecorators(endpoint, context);
  checkRateLimit(endpoint, context);
  const shape = declaredShape(innermost(endpoint, context), options, context);
  const result = guarded(() => context.call(endpoint, call), context);
  return result && context.split(result, (returned) => send(returned, shape, context));
}

/** What is sent for a returned value is cut down to the response model, when there is one. */
function declaredShape(
  endpoint: Value,
  { keywords, responseClass }: Options,
  context: PackContext,
): TypeShape | undefined {
  if (context.is(responseClass, "{fastapi,starlette}.responses.{HTMLResponse,PlainTextResponse}"))
    return { type: "text" };
  const stated = keywords.get("response_model");
  if (stated && context.isNothing(stated)) return undefined;
  const isStated = stated && (stated.kind === "class" || stated.kind === "type");
  const model = isStated ? stated : context.signature(endpoint)?.returns;
  if (context.primitive(keywords.get("response_model_by_alias")) === false) return { type: "unknown" };
  const shape = typeShape(model, "output", context);
  if (model?.kind === "class") return shape;
  const saysLittle = shape.type === "unknown" || (shape.type === "dictionary" && shape.values.type === "unknown");
  return saysLittle ? undefined : shape;
}

/** A decorator from an unknown library may answer in place of the function. */
function noteUnreadDecorators(fn: Value, context: PackContext): void {
  const [unread, wrapped] = [context.field(fn, "__unread_decorator__"), context.field(fn, "__wrapped__")];
  const name = context.libraryPath(unread)?.replaceAll("()", "") ?? "on it";
  if (unread) context.gap(`The decorator ${name} was not read. It is taken to call the function that it is given.`);
  if (wrapped && wrapped !== fn) noteUnreadDecorators(wrapped, context);
}
