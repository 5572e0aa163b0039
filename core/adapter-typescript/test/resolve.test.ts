import { describe, expect, it } from "vitest";
import { adapterFor } from "./support.js";

const PROJECT = {
  "package.json": { name: "root", workspaces: ["apps/*", "packages/*"] },
  "tsconfig.base.json": '\uFEFF{ // shared\n "compilerOptions": { "paths": { "@org/log": ["libs/log/main.ts"], }, }, }',
  "libs/log/main.ts": "",
  "apps/web/package.json": {
    name: "web",
    imports: { "#db/*": "./dist/db/*.js" },
    dependencies: { "@org/ui": "workspace:*", "@org/old": "^1.0.0", redis: "^4.0.0", typed: "^1.0.0" },
  },
  "apps/web/tsconfig.json": { files: [], references: [{ path: "./tsconfig.app.json" }] },
  "apps/web/tsconfig.app.json": {
    extends: "@org/config/base",
    compilerOptions: {
      baseUrl: "src",
      paths: { "@/*": ["*"], "@/deep/*": ["missing/*", "db/*"], typed: ["typed.d.ts"] },
    },
  },
  "apps/web/src/main.ts": "",
  "apps/web/src/typed.d.ts": "",
  "apps/web/src/path.ts": "",
  "apps/web/src/db/index.ts": "",
  "apps/web/src/db/client.ts": "",
  "apps/web/src/data.json": "{}",
  "apps/web/src/user.graphql": "",
  "apps/api/package.json": { dependencies: {}, _moduleAliases: { "@store": "src/db" } },
  "apps/api/src/db/users.js": "",
  "apps/kit/package.json": {},
  "apps/kit/vite.config.js": `export default { resolve: { alias: {
    $api: "./src/lib/api.js",
    "@lib/*": path.resolve(__dirname, "src/lib/*"),
    "#own": fileURLToPath(new URL("./src/lib/", import.meta.url)),
  } } };`,
  "apps/kit/tsconfig.json": { extends: ["./.generated/tsconfig.json", "./tsconfig.json"] },
  "apps/kit/src/lib/api.js": "",
  "packages/config/package.json": { name: "@org/config" },
  "packages/config/base.json": {},
  "packages/ui/package.json": {
    name: "@org/ui",
    exports: {
      ".": { types: "./dist/index.d.ts", import: "./dist/index.mjs" },
      "./icons": "./dist/esm/icons/index.js",
    },
  },
  "packages/ui/src/index.tsx": "",
  "packages/ui/src/icons/index.ts": "",
  "packages/kit/package.json": { name: "@org/kit", main: "dist/index.js" },
  "packages/kit/lib/index.ts": "",
  "packages/old/package.json": { name: "@org/old", version: "2.0.0" },
  "packages/old/index.js": "",
  "examples/redis/package.json": { name: "redis", version: "1.0.0" },
  "examples/redis/index.js": "",
};

describe("resolve", async () => {
  const adapter = await adapterFor(PROJECT);

  it.each([
    ["./db", { file: "apps/web/src/db/index.ts" }],
    ["./db/client.js", { file: "apps/web/src/db/client.ts" }],
    ["./data.json", { file: "apps/web/src/data.json" }],
    ["./user.graphql?raw", { library: "file:apps/web/src/user.graphql" }],
    ["../../../packages/ui/dist/icons", { file: "packages/ui/src/icons/index.ts" }],
    ["../dist/gone", { missing: "apps/web/dist/gone" }],
    ["./gone", { missing: "apps/web/src/gone" }],
    ["/apps/web/src/db", { file: "apps/web/src/db/index.ts" }],
    ["@/db/client", { file: "apps/web/src/db/client.ts" }],
    ["@/deep/client", { file: "apps/web/src/db/client.ts" }],
    ["@/gone", { missing: "apps/web/gone" }],
    ["db", { file: "apps/web/src/db/index.ts" }],
    ["#db/client", { file: "apps/web/src/db/client.ts" }],
    ["@org/log", { file: "libs/log/main.ts" }],
    ["@org/ui", { file: "packages/ui/src/index.tsx" }],
    ["@org/ui/icons", { file: "packages/ui/src/icons/index.ts" }],
    ["@org/kit", { file: "packages/kit/lib/index.ts" }],
    ["@org/old", { library: "@org/old" }],
    ["redis", { library: "redis" }],
    ["next/server.js", { library: "next/server" }],
    ["@hapi/chart.js", { library: "@hapi/chart.js" }],
    ["typed", { library: "typed" }],
    ["path", { library: "path" }],
    ["node:fs/promises", { library: "fs/promises" }],
    ["npm:hono@4/cors", { library: "hono/cors" }],
  ])("%s", (specifier, expected) => {
    expect(adapter.resolve(specifier, "apps/web/src/main.ts")).toEqual(expected);
  });

  it.each(["@store/users", "db/users"])("finds %s by the manifest's aliases, or below src", (specifier) => {
    expect(adapter.resolve(specifier, "apps/api/main.js")).toEqual({ file: "apps/api/src/db/users.js" });
  });

  it.each(["$api", "@lib/api", "#own/api"])("finds %s by the aliases of a bundler's config", (specifier) => {
    expect(adapter.resolve(specifier, "apps/kit/src/routes/page.js")).toEqual({ file: "apps/kit/src/lib/api.js" });
  });

  it.each(["$lib/api", "~/lib/api", "@/lib/api"])("finds %s when no config maps it", (specifier) => {
    expect(adapter.resolve(specifier, "apps/kit/src/routes/page.js")).toEqual({ file: "apps/kit/src/lib/api.js" });
  });
});

describe("files", async () => {
  const adapter = await adapterFor();

  it("tells source from declarations and bundles", () => {
    const files = ["a.ts", "a.cjs", "a.vue", "a.d.ts", "a.min.js", "a.json"];
    expect(files.filter(adapter.isSource)).toEqual(["a.ts", "a.cjs", "a.vue"]);
  });

  it("tells tests from routes named test", () => {
    const files = ["a.test.ts", "test/app/a/route.js", "pages/api/__mocks__/a.ts", "app/e2e/route.ts", "latest/a.ts"];
    expect(files.filter(adapter.isTest)).toEqual(files.slice(0, 3));
    const besidePages = ["app/[id]/spec/__tests__/a.ts", "app/[id]/spec/Form.tsx", "src/app/(shop)/exams/test/a.ts"];
    expect(besidePages.filter(adapter.isTest)).toEqual(besidePages.slice(0, 1));
    expect(["scripts/smoke-test.mjs", "pages/ab-test.tsx"].filter(adapter.isTest)).toEqual(["scripts/smoke-test.mjs"]);
  });
});
