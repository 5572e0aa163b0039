import type { BehavioralSummary, Range, Transition } from "@suss/behavioral-ir";
import { declaredSummary, transitionId } from "@suss/extractor";

/** What the gateway answers, without asking the handler, when a route has the feature. */
const STATUSES = {
  validator: [400],
  authorizer: [401, 403],
  apiKey: [403],
  throttle: [429],
  lambda: [502],
  timeout: [504],
  cors: [204],
};

export type GatewayFeature = keyof typeof STATUSES;

export interface GatewayRoute {
  /** In upper case, or `*`. */
  method: string;
  path: string;
  /** With `cors`, the path also gets a preflight route. */
  features: GatewayFeature[];
  file: string;
  range: Range;
}

/** A handler for each route, holding the statuses that the platform itself can send. */
export function gatewaySummaries(routes: readonly GatewayRoute[]): BehavioralSummary[] {
  const hasOwnPreflight = (path: string): boolean =>
    routes.some((route) => route.path === path && route.method === "OPTIONS");
  const shared = routes.filter(({ path, features }) => features.includes("cors") && !hasOwnPreflight(path));
  const preflights = [...new Map(shared.map((route) => [route.path, route])).values()];
  return [
    ...routes.map((route) => summarize({ ...route, features: route.features.filter((feature) => feature !== "cors") })),
    ...preflights.map((route) => ({
      ...summarize({ ...route, method: "OPTIONS", features: ["cors"] }),
      metadata: { synthetic: "cors-preflight" },
    })),
  ];
}

function summarize({ method, path, features, file, range }: GatewayRoute): BehavioralSummary {
  const name = `${method === "*" ? "ANY" : method} ${path}`;
  const statuses = [...new Set(features.flatMap((feature) => STATUSES[feature]))].sort();
  const transitions = statuses.map((status): Transition => {
    const text = `aws:apigateway:status-${status}`;
    const output = {
      type: "response",
      statusCode: { type: "literal", value: status },
      body: null,
      headers: {},
    } as const;
    return {
      id: transitionId(name, output, [{ text, positive: true }]),
      conditions: [{ type: "opaque", sourceText: text, reason: "externalFunction" }],
      output,
      effects: [],
      location: range,
      isDefault: false,
      metadata: { causes: features.filter((feature) => STATUSES[feature].includes(status)) },
    };
  });
  const binding = {
    transport: "http",
    semantics: { name: "rest", method, path },
    recognition: "aws-apigateway",
  } as const;
  return declaredSummary({ kind: "handler", name, file, range, binding, transitions });
}
