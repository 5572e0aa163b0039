import { expect, it } from "vitest";
import { type GatewayFeature, gatewaySummaries } from "../src/index.js";

const route = (method: string, ...features: GatewayFeature[]) => ({
  method,
  path: "/a",
  features,
  file: "t",
  range: { start: 1, end: 1 },
});
const names = (...routes: ReturnType<typeof route>[]) => gatewaySummaries(routes).map(({ identity }) => identity.name);

it("gives a status one transition, with all its causes", () => {
  expect(gatewaySummaries([route("GET", "apiKey", "authorizer")])[0]?.transitions).toMatchObject([
    { output: { statusCode: { value: 401 } }, metadata: { causes: ["authorizer"] } },
    { output: { statusCode: { value: 403 } }, metadata: { causes: ["apiKey", "authorizer"] } },
  ]);
});

it("adds one preflight per path, unless the path has its own", () => {
  expect(names(route("GET", "cors"), route("PUT", "cors"))).toEqual(["GET /a", "PUT /a", "OPTIONS /a"]);
  expect(names(route("OPTIONS"), route("*", "cors"))).toEqual(["OPTIONS /a", "ANY /a"]);
});
