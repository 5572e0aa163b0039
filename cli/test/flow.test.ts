import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { project, suss, write } from "./suss.js";

const ELB = "AWS::ElasticLoadBalancingV2";
const rule = (name: string, priority: string, condition: string, action: string): string => `
  ${name}:
    Type: ${ELB}::ListenerRule
    Properties: { ListenerArn: !Ref Secure, Priority: ${priority}, Conditions: [${condition}], Actions: [${action}] }`;
const path = (pattern: string): string => `{ Field: path-pattern, Values: ["${pattern}"] }`;
const forward = (group: string): string => `{ Type: forward, TargetGroupArn: !Ref ${group} }`;
const answer = (status: number): string => `{ Type: fixed-response, FixedResponseConfig: { StatusCode: ${status} } }`;

const TEMPLATE = `AWSTemplateFormatVersion: "2010-09-09"
Resources:
  Front: { Type: ${ELB}::LoadBalancer }
  Plain:
    Type: ${ELB}::Listener
    Properties: { LoadBalancerArn: !Ref Front, Port: 80, DefaultActions: [{ Type: redirect, RedirectConfig: { StatusCode: HTTP_301 } }] }
  Secure:
    Type: ${ELB}::Listener
    Properties: { LoadBalancerArn: !Ref Front, Port: 443, DefaultActions: [${answer(404)}] }
  ApiGroup: { Type: ${ELB}::TargetGroup }
  Empty: { Type: ${ELB}::TargetGroup }
  ReportGroup: { Type: ${ELB}::TargetGroup, Properties: { Targets: [{ Id: !GetAtt Report.Arn }] } }
  Report: { Type: AWS::Serverless::Function, Properties: { CodeUri: report, Handler: index.handler, Runtime: nodejs20.x } }
  Task:
    Type: AWS::ECS::TaskDefinition
    Metadata: { SussCodeScope: api }
    Properties: { ContainerDefinitions: [{ Name: web }] }
  Service:
    Type: AWS::ECS::Service
    Properties: { TaskDefinition: !Ref Task, LoadBalancers: [{ TargetGroupArn: !Ref ApiGroup, ContainerName: web }] }
${[
  rule("Orders", "20", path("/orders*"), forward("ApiGroup")),
  rule("Blocked", "10", path("/orders/admin"), answer(403)),
  rule("Beta", "5", `${path("/orders/beta")}, { Field: http-header }`, forward("Empty")),
  rule("Reports", "30", "{ Field: host-header, HostHeaderConfig: { Values: [reports.*] } }", forward("ReportGroup")),
  rule("Debug", "!Ref Order", "{ Field: query-string, QueryStringConfig: { Values: [{ Key: debug }] } }", answer(400)),
].join("")}`;

const API = `import express from "express";
const app = express();
app.get("/orders/:id", function show(req, res) { res.json({}); });
app.listen(80);`;

const root = mkdtempSync(join(tmpdir(), "suss-flow-"));
beforeAll(async () => {
  write(root, {
    "template.yaml": TEMPLATE,
    "api/app.js": API,
    "report/index.js": "export const handler = async () => ({ statusCode: 200 });",
  });
  await suss(root, "extract", "--out-dir", "out");
});
afterAll(() => rmSync(root, { recursive: true }));

const flow = (request: string, ...flags: string[]) =>
  suss(root, "inspect", "--dir", "out", "--flow", request, ...flags);

test("a request is walked from the load balancer to its handler", async () => {
  expect((await flow("get https://shop.test/orders/7")).stdout).toBe(`GET shop.test/orders/7, entering at Front

It is served by api/app.js::show (line 3).
  Front -> Secure  (listens: port 443)
  Secure -> Orders  (matches: priority 20, path /orders*)
  Orders -> ApiGroup  (forwards)
  ApiGroup -> Task/web  (targets)
  Task/web -> api/app.js::show  (serves: GET /orders/{id})
`);
});

test.each([
  ["GET https://shop.test/orders/admin", ["certain response Blocked"]],
  ["GET http://shop.test/orders/7", ["certain response Plain"]],
  ["GET https://shop.test/Orders/7", ["certain response Secure"]],
  ["GET https://shop.test:8443/", ["certain unserved Front"]],
  ["POST https://shop.test/orders/7", ["certain unserved Task/web"]],
  ["GET https://reports.shop.test/", ["certain handler Report"]],
  ["GET https://shop.test/?debug=1", ["certain response Debug"]],
  ["GET https://shop.test/orders/7?debug=1", ["possible response Debug", "possible handler Task/web"]],
  ["GET https://shop.test/orders/beta", ["possible unserved Empty", "possible handler Task/web"]],
  ["GET /", ["possible response Plain", "possible handler Report", "possible response Secure"]],
])("%s ends as %j", async (request, ends) => {
  const { code, json } = await flow(request, "--json");
  expect([code, Object.keys(json)]).toEqual([0, ["request", "entry", "chains", "omitted"]]);
  const chains: { certainty: string; end: { type: string; at: string } }[] = json.chains;
  expect(chains.map(({ certainty, end }) => `${certainty} ${end.type} ${end.at}`)).toEqual(ends);
});

test("routing adds no boundary to a check", async () => {
  const { json } = await suss(root, "check", "--dir", "out", "--json");
  expect(JSON.stringify([json.pairs, json.unmatched, json.findings])).not.toMatch(/Secure|ApiGroup/);
});

test("namesakes in two documents are told apart by --scope", async () => {
  const twice = project({ "a/template.yaml": TEMPLATE, "b/template.yaml": TEMPLATE });
  const ask = (...flags: string[]) => suss(twice, "inspect", "--flow", "GET https://shop.test/orders/7", ...flags);
  const unclear = await ask("--entry", "Front");
  expect([unclear.code, unclear.stderr]).toEqual([1, expect.stringContaining("--entry Front --scope b/template.yaml")]);
  expect((await ask("--scope", "b/template.yaml")).stdout).toContain("ends at Task/web: no code that was read");
  expect((await ask("--entry", "Back")).stderr).toContain("There is no such way in.");
});

test("with no routing declared, the routes are asked directly", async () => {
  const { stdout } = await suss(project({ "app.js": API }), "inspect", "--flow", "GET /orders/7");
  expect(stdout).toBe("GET /orders/7, with no routing declared\n\nIt is served by app.js::show (line 3).\n");
});

test.each(["/orders", "GET orders", "GET https://"])("%j is refused", async (request) => {
  expect(await flow(request)).toMatchObject({ code: 1, stderr: expect.stringContaining("takes a method and a URL") });
});
