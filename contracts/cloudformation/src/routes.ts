import type { GatewayFeature, GatewayRoute } from "@suss/contract-aws-apigateway";
import type { DocumentNode } from "@suss/extractor";
import { FUNCTION_TYPES } from "./code.js";
import type { Resource, Stack } from "./stack.js";

type Route = GatewayRoute & {
  handler: Resource | undefined;
  payload?: 1 | 2;
  /** The gateway builds the request and the response from templates, so the function's status is not the route's. */
  isMapped?: boolean;
};
type Features = Partial<Record<GatewayFeature, unknown>>;

const MAX_PATH_DEPTH = 50;

export function routesOf(stack: Stack): Route[] {
  const events = stack.ofType(...FUNCTION_TYPES).flatMap((fn) =>
    fn.properties
      .get("Events")
      .entries()
      .flatMap(([, event]) => eventRoute(fn, event, stack)),
  );
  const defined = stack.resources.flatMap((api) => definedRoutes(api, stack));
  const isSame = (a: Route, b: Route): boolean => a.method === b.method && a.path === b.path;
  // SAM leaves alone an integration that the definition already has.
  const added = events.filter((event) => !defined.some((one) => one.isMapped && isSame(one, event)));
  return [
    ...added,
    ...defined.filter((one) => !added.some((event) => isSame(one, event))),
    ...stack.ofType("AWS::ApiGateway::Method").flatMap((method) => restMethod(method, stack)),
    ...stack.ofType("AWS::ApiGatewayV2::Route").flatMap((one) => httpRoute(one, stack)),
  ];
}

/** The OpenAPI document that is written inside an API's resource. */
export function definitionOf({ type, properties }: Resource): DocumentNode {
  if (!/^AWS::(Serverless|ApiGateway(V2)?)::(Rest|Http)?Api$/.test(type)) return properties.with(undefined);
  return properties.get(type.includes("Serverless") ? "DefinitionBody" : "Body");
}

function eventRoute(fn: Resource, event: DocumentNode, stack: Stack): Route[] {
  if (!/^(Http)?Api$/.test(event.get("Type").text ?? "")) return [];
  const own = event.get("Properties");
  const api =
    stack.target(own.get(own.get("ApiId").exists ? "ApiId" : "RestApiId"))?.properties ??
    fn.apiDefaults?.get(event.get("Type").text ?? "") ??
    own.with(undefined);
  const authorizer = own.get("Auth", "Authorizer").text ?? api.get("Auth", "DefaultAuthorizer").text;
  const handler = own.get("Integration").text === "AWS" ? undefined : fn;
  const payload = event.get("Type").text === "HttpApi" ? payloadOf(own.get("PayloadFormatVersion"), 2) : 1;
  return route(fn, event, own.get("Method").text, own.get("Path").text, handler, {
    authorizer: authorizer && authorizer !== "NONE",
    apiKey: own.get("Auth", "ApiKeyRequired").value ?? api.get("Auth", "ApiKeyRequired").value,
    validator: own.get("RequestModel", "ValidateBody").value || own.get("RequestModel", "ValidateParameters").value,
    throttle: /Throttl/.test(JSON.stringify([own.value, api.value])),
    cors: [own.get("Cors"), api.get("Cors"), api.get("CorsConfiguration")].some(({ value }) => value),
  }).map((one) => ({ ...one, payload }));
}

function payloadOf({ text }: DocumentNode, fallback: 1 | 2): 1 | 2 {
  if (text === undefined) return fallback;
  return text.startsWith("2") ? 2 : 1;
}

function definedRoutes(api: Resource, stack: Stack): Route[] {
  return definitionOf(api)
    .get("paths")
    .entries()
    .flatMap(([path, item]) =>
      item.entries().flatMap(([method, operation]) => {
        const integration = operation.get("x-amazon-apigateway-integration");
        if (!integration.isMap) return [];
        const isMapped = !/proxy/i.test(integration.get("type").text ?? "");
        const proxied = isMapped ? undefined : stack.target(integration.get("uri"));
        const payload = payloadOf(integration.get("payloadFormatVersion"), 1);
        return route(api, operation, method.replace("x-amazon-apigateway-any-method", "ANY"), path, proxied, {
          authorizer: operation.get("security").items().length > 0,
          validator: operation.get("x-amazon-apigateway-request-validator").exists,
        }).map((one) => ({ ...one, isMapped, payload }));
      }),
    );
}

function restMethod(method: Resource, stack: Stack): Route[] {
  const { properties } = method;
  const parts: string[] = [];
  let parent = stack.target(properties.get("ResourceId"));
  while (parent?.type === "AWS::ApiGateway::Resource" && parts.length < MAX_PATH_DEPTH) {
    parts.unshift(parent.properties.get("PathPart").text ?? "{part}");
    parent = stack.target(parent.properties.get("ParentId"));
  }
  // The path starts in another stack.
  if (!parent) return [];
  const isProxy = properties.get("Integration", "Type").text === "AWS_PROXY";
  const handler = isProxy ? stack.target(properties.get("Integration", "Uri")) : undefined;
  return route(method, method.at, properties.get("HttpMethod").text, `/${parts.join("/")}`, handler, {
    ...accessOf(properties),
    validator: properties.get("RequestValidatorId").exists,
  });
}

function httpRoute(resource: Resource, stack: Stack): Route[] {
  const { properties } = resource;
  const api = stack.target(properties.get("ApiId"))?.properties;
  const key = properties.get("RouteKey").text ?? "";
  if (api?.get("ProtocolType").text === "WEBSOCKET" || !/ \/|^\$default$/.test(key)) return [];
  const [method, path] = key === "$default" ? [] : key.split(" ");
  const integration = stack.target(properties.get("Target"))?.properties;
  const uri = integration?.get("IntegrationUri");
  const payload = integration && payloadOf(integration.get("PayloadFormatVersion"), 1);
  return route(resource, resource.at, method, path, uri && stack.target(uri), {
    ...accessOf(properties),
    cors: api?.get("CorsConfiguration").exists,
  }).map((one) => ({ ...one, payload }));
}

function accessOf(properties: DocumentNode): Features {
  return {
    authorizer: (properties.get("AuthorizationType").text ?? "NONE").toUpperCase() !== "NONE",
    apiKey: properties.get("ApiKeyRequired").text === "true",
  };
}

function route(
  owner: Resource,
  at: DocumentNode,
  method = "ANY",
  path = "$default",
  target: Resource | undefined,
  has: Features,
): Route[] {
  const handler = target && FUNCTION_TYPES.includes(target.type) ? target : undefined;
  const features = Object.entries({ ...has, lambda: handler, timeout: true }).flatMap(([name, on]) =>
    on ? (name as GatewayFeature) : [],
  );
  const verb = method.toUpperCase();
  if (!/^([A-Z]+|\*)$/.test(verb)) return [];
  return [
    {
      method: verb === "ANY" ? "*" : verb,
      path: /^\/?\$default$/.test(path) ? "/{proxy*}" : path,
      features,
      file: owner.label,
      range: at.lines,
      handler,
    },
  ];
}
