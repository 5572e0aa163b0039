// https://ts-rest.com/server/nest
import type { Call, PackContext, Row, Value } from "@suss/extractor";
import { type DecoratedRoute, routeDecorator } from "@suss/pack-nestjs";
import { describeRoute, routesIn } from "./contract.js";
import { answer, inputOf } from "./server.js";

const NAMES = ["req", "res"] as const;

export const nestRows: Row[] = [
  { type: "call", on: "@ts-rest/nest.{TsRest,Api,TsRestHandler}", run: serve },
  { type: "call", on: "@ts-rest/nest.{TsRestRequest,ApiDecorator}", run: (_, context) => requestDecorator(context) },
  { type: "returns", on: "@ts-rest/nest.nestControllerContract", value: "0" },
  { type: "returns", on: "@ts-rest/nest.initNestServer", kind: "nest-server", fields: { route: "0" } },
  { type: "returns", on: "@ts-rest/nest.tsRestHandler", value: "1" },
  { type: "alias", on: "@ts-rest/nest.TsRestException", to: "@ts-rest/core.TsRestResponseError" },
];

/** Under `TsRestHandler` the method gives the handlers. Under the others it is the handler. */
function serve({ name, args: [contract] }: Call, context: PackContext): Value | undefined {
  if (!contract) return undefined;
  if (contract.kind === "unknown") return routeDecorator([{ method: "*", path: context.unknown() }], context);
  const routes = routesIn(contract, context).map(
    ({ route, keys }): DecoratedRoute => ({
      method: context.string(context.field(route, "method")) ?? "*",
      path: context.get(route, "path"),
      name: keys.at(-1),
      metadata: { http: describeRoute(route, context) },
      answer(invoke, unit) {
        const throughHandlers = (): Value => {
          const handler = keys.reduce((holder, key) => unit.get(holder, key), invoke());
          return unit.call(handler, { args: [inputOf(NAMES, unit)] });
        };
        const directly = (): Value => unit.split(invoke(), (result) => asResponse(route, result, unit));
        answer(route, name === "TsRestHandler" ? throughHandlers : directly, undefined, unit);
      },
    }),
  );
  return routeDecorator(routes, context);
}

/** A result with no status is the body, and gets Nest's own. */
function asResponse(route: Value, result: Value, context: PackContext): Value {
  const mayHaveStatus = result.kind === "unknown" || (result.kind === "object" && context.isOpen(result));
  if (mayHaveStatus || context.field(result, "status")) return result;
  const isPost = context.string(context.field(route, "method")) === "POST";
  return context.record([
    ["status", context.literal(isPost ? 201 : 200)],
    ["body", result],
  ]);
}

function requestDecorator(context: PackContext): Value {
  const factory = context.native("TsRestRequest", () => inputOf(NAMES, context));
  const decorator = context.call(context.library("@nestjs/common.createParamDecorator"), { args: [factory] });
  return context.call(decorator, { args: [] });
}
