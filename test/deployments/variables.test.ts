// Each project lacks the variable LOST, beside something that only looks like a fault.
import { expect, it } from "vitest";
import { projectChecker } from "../support/check-project.js";

const check = await projectChecker();
const LOST = ["boundaryFieldUnknown LOST"];
const HANDLER = "export const handler = () => process.env.SET + process.env.LOST.trim();";

const sam = (variables = "", properties = "CodeUri: src, Handler: app.handler") => `Resources:
  Fn:
    Type: AWS::Serverless::Function
    Properties: { ${properties}, Environment: { Variables: { SET: a, ${variables} } } }`;

it.each<[string, string, string?]>([
  ["an SDK's region", 'import { S3Client } from "@aws-sdk/client-s3"; new S3Client({ region: process.env.REGION });'],
  [
    "a logger's level",
    'import { Logger } from "@aws-lambda-powertools/logger"; new Logger({ logLevel: process.env.LEVEL });',
  ],
  ["a scan of all variables", "export const flags = Object.keys(process.env);", "FLAG_A: a"],
  ["a child process", 'import "node:child_process";', "TOOL_HOME: a"],
  ["a package of the same team", 'import "@shop/storage";', "ORDERS: a"],
])("in a function, leaves alone %s", async (_, source, variables) => {
  const files = { "package.json": '{ "name": "@shop/api" }', "template.yaml": sam(variables) };
  expect(await check({ ...files, "src/app.ts": `${source}\n${HANDLER}` })).toEqual(LOST);
});

it.each([
  `import { cleanEnv, str } from "envalid";
   cleanEnv(process.env, { SET: str(), SIZE: str({ default: undefined }), LOST: str({ devDefault: "a" }) });`,
  `import env from "env-var";
   env.get("SET").asString(); env.get("SIZE").asInt(); env.get("LOST").required().asString();`,
])("reads a validator: %s", async (source) => {
  expect(await check({ "template.yaml": sam(), "src/app.ts": `${source}\nexport const handler = () => 1;` })).toEqual(
    LOST,
  );
});

it.each([
  ["a layer's variable", sam("CACHE_TTL: 5", "CodeUri: src, Handler: app.handler, Layers: [arn]")],
  ["a file as the code", sam("", "CodeUri: src/app.js, Handler: app.handler")],
  ["a wrapped handler", sam("DD_LAMBDA_HANDLER: app.handler", "CodeUri: src, Handler: /opt/wrapper.handler")],
])("reads a template with %s", async (_, template) => {
  expect(await check({ "template.yaml": template, "src/app.js": HANDLER })).toEqual(LOST);
});

it("says so when a handler's file is not there", async () => {
  const files = { "template.yaml": sam(), "app.ts": 'export const handler = () => fetch("/a");' };
  expect(await check(files)).toEqual(["runtimeScopeUnknown"]);
});

it.each([
  [
    "a plugin that only exports them",
    "provider: { name: aws, environment: { SET: a } }\nplugins: [serverless-export-env]",
  ],
  ["settings by stage", "provider: { name: aws, environment: '${file(env.yml):${opt:stage}}' }"],
  [
    "an extension",
    "provider: { name: aws }\nresources: { extensions: { ALambdaFunction: { Properties: { Environment: { Variables: { SET: a } } } } } }",
  ],
])("reads a Serverless service with %s", async (_, settings) => {
  const service = `${settings}\nfunctions: { a: { handler: app.handler } }`;
  const stages = "dev: { SET: a }\nprod: { SET: b }";
  expect(await check({ "serverless.yml": service, "env.yml": stages, "app.js": HANDLER })).toEqual(LOST);
});

it.each([
  `resource "aws_lambda_function" "all" {
    for_each = { app = { env = { SET = "a" } } }
    handler  = "\${each.key}.handler"
    dynamic "environment" {
      for_each = var.on ? [1] : []
      content { variables = lookup(each.value, "env", {}) }
    }
  }`,
  `module "api" {
    source                = "terraform-aws-modules/lambda/aws"
    source_path           = "src"
    handler               = "app.handler"
    environment_variables = { SET = "a" }
  }`,
])("reads Terraform's %s", async (module) => {
  expect(await check({ "main.tf": module, "src/app.js": HANDLER })).toEqual(LOST);
});

it("does not take another package's file for the content of a zip", async () => {
  const files = {
    "main.tf": 'resource "aws_lambda_function" "a" {\n handler = "index.handler"\n}',
    "one/package.json": "{}",
    "one/index.js": HANDLER,
    "two/package.json": "{}",
    "two/index.js": HANDLER,
  };
  expect(await check(files)).not.toContain(LOST[0]);
});

const WORKER = 'name = "w"\nmain = "index.ts"\n';
const fetches = (body: string) => `{ fetch(request, env) { ${body}; return env.LOST.get("a") } }`;

it.each([
  `import { DurableObject } from "cloudflare:workers";
   export class Room extends DurableObject {
     join() { if (this.env.STATS) this.count(); return this.env.LOST.get("a") }
     count() { this.env.STATS.write() }
   }
   export default { fetch() {} };`,
  `import { WorkerEntrypoint } from "cloudflare:workers";
   export default class extends WorkerEntrypoint { fetch() { return this.env.LOST.get("a") } }`,
  `import { withSentry } from "@sentry/cloudflare"; export default withSentry(() => ({}), ${fetches("")});`,
  `import { Hono } from "hono"; import { env } from "hono/adapter";
   export default new Hono().get("/", (c) => c.json(env(c).LOST.get("a")));`,
])("finds a Worker's code in %s", async (source) => {
  expect(await check({ "wrangler.toml": WORKER, "index.ts": source })).toEqual(LOST);
});

it.each<[string, string, Record<string, string>?]>([
  ["an optional text", "type Env = { BANNER?: string }; use(env.BANNER)"],
  ["a method of every object", 'env.hasOwnProperty("A")'],
  ["a member that it adds", "use(env.user.id); later(() => { env.user = {} })"],
  ["a secret in the README", "use(env.ACCOUNT)", { "README.md": "wrangler secret put ACCOUNT" }],
  ["a variable of the command line", "use(env.BUILD)", { "deploy.sh": "wrangler deploy --var BUILD:1" }],
  ["Vite's mode", "use(import.meta.env.MODE)", { "vite.config.ts": "" }],
  ["a secret in a comment", "use(env.ACCOUNT)", { "wrangler.toml": `${WORKER}# Secrets: ACCOUNT\n# LOST = "a"\n` }],
  ["a site's store", "use(env.__STATIC_CONTENT)", { "wrangler.toml": `${WORKER}site = { bucket = "public" }` }],
])("in a Worker, leaves alone %s", async (_, body, files) => {
  expect(await check({ "wrangler.toml": WORKER, "index.ts": `export default ${fetches(body)}`, ...files })).toEqual(
    LOST,
  );
});

it("knows what a Worker's library takes from its bindings and adds to them", async () => {
  const files = {
    "wrangler.toml": `${WORKER}kv_namespaces = [{ binding = "OAUTH_KV" }]`,
    "index.ts": `import "@cloudflare/workers-oauth-provider"; export default ${fetches("env.OAUTH_PROVIDER.parse()")}`,
  };
  expect(await check(files)).toEqual(LOST);
});
