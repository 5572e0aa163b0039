import { expect, it } from "vitest";
import { probed } from "./probe.js";

const main = (code: string): string => `import probe from "probe"; ${code}`;

it("gives a library one access path however it is imported", async () => {
  const code = `import a from "lib"; import * as b from "lib"; import { c } from "node:os"; import d = require("lib");
    probe(a, b.default, c, d, require("lib").default.e, (await import("lib")).default, window.fetch, Response.json)`;
  const paths = ["lib", "lib", "os.c", "lib", "lib.e", "lib", "global.fetch", "global.Response.json"];
  expect(await probed({ "main.ts": main(code) })).toEqual(paths);
});

it("lets ES modules and CommonJS import each other", async () => {
  const files = {
    "main.js":
      main(`import whole, { a } from "./common.cjs"; import data from "./data.json"; import compiled from "./compiled.js";
      import { renamed, b } from "./barrel"; const { default: d } = require("./barrel");
      probe(whole(), a, data.x, compiled, renamed, b, d, require("./data.json"))`),
    "common.cjs": "exports = module.exports = () => 1; exports.a = 2",
    "compiled.js": `Object.defineProperty(exports, "__esModule", { value: true }); exports.default = 4`,
    "data.json": '{ "x": -3 }',
    "barrel.ts": `export { a as renamed } from "./common.cjs"; export * from "./leaf"; export default 6`,
    "leaf.ts": "export const b = 5",
  };
  expect(await probed(files)).toEqual([1, 2, -3, 4, 2, 5, 6, { x: -3 }]);
});

it("answers folder listings and globs from the project's files", async () => {
  const files = {
    "src/main.js":
      main(`import fs from "fs"; import path from "path"; import { fileURLToPath } from "url"; import { globSync } from "glob";
      const folder = path.join(path.dirname(fileURLToPath(import.meta.url)), "routes");
      const names = fs.readdirSync(folder).filter((name) => fs.statSync(path.join(folder, name)).isFile());
      probe(names.map((name) => require(path.resolve(__dirname, "routes", name))), globSync("src/routes/**/*.js"),
        Object.keys(import.meta.glob("./routes/*.js")), fileURLToPath(new URL("./routes", import.meta.url)),
        globSync("./routes/*.js", { cwd: __dirname }).map((name) => require(name)))`),
    "src/routes/a.js": "module.exports = 1",
    "src/routes/deep/b.js": "module.exports = 2",
  };
  expect(await probed(files)).toEqual([
    [1],
    ["src/routes/a.js", "src/routes/deep/b.js"],
    ["./routes/a.js"],
    "/src/routes",
    [1],
  ]);
});

it("keeps the known parts of a URL", async () => {
  const code = `const base = process.env.API, id = process.env.ID;
    probe("/u/:id/x".replace(":id", id), \`\${base}/\`.replace(/\\/$/, ""), new URL(\`/u/\${id}?a=1\`, base).pathname)`;
  expect(await probed({ "main.ts": main(code) })).toEqual(["/u/{}/x", "{}", "/u/{}"]);
});

it("reads declared types apart from values of the same name", async () => {
  const files = {
    "main.ts": main(
      `import type { User } from "./barrel"; probe.shape(async (): Promise<Omit<User, "secret">[]> => [])`,
    ),
    "barrel.ts": `export { User } from "./user"`,
    "user.ts": `export const User = 1; enum Role { Admin = "admin" } interface Base { id: number; secret: string }
      export interface User extends Base { role?: Role }`,
  };
  const role = { type: "union", variants: [{ type: "literal", value: "admin" }, { type: "undefined" }] };
  expect(await probed(files)).toEqual([
    { type: "array", items: { type: "record", properties: { id: { type: "number" }, role } } },
  ]);
});
