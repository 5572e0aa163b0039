import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import path from "node:path";
import type { MapData } from "@suss/workspace";
import { describe, expect, it } from "vitest";
import { extracted, SHOP } from "./shop.js";
import { project, suss } from "./suss.js";

const root = extracted({
  ...SHOP,
  "package.json": { name: "shop", dependencies: { express: "^5", "@prisma/client": "^6" } },
  "prisma/schema.prisma": 'datasource db {\n  provider = "postgresql"\n}\nmodel Visit {\n  id Int @id\n}',
  "api.js": `${SHOP["api.js"]}
import { PrismaClient } from "@prisma/client";
const prisma = new PrismaClient();
function count() { return prisma.visit.create({ data: { id: 1 } }); }
app.get("/visit", async (req, res) => res.json(await count()));
app.get("/</script><img onerror=alert(1)>", (req, res) => res.end());`,
});
const read = (file: string): string => readFileSync(path.join(root, file), "utf8");

describe("suss map", () => {
  it("gives each route its outcomes, callers, reach and findings", async () => {
    const { stdout } = await suss(root, "map", "--json");
    expect(stdout).toMatch(
      /^Routes +5\nTables +1\nEnv vars +0\nChecked +3 of 6\nNot followed +0\n\nWrote .suss\/map.json/,
    );
    const data: MapData = JSON.parse(read(".suss/map.json"));
    const entry = (id: string) => data.entries.find((each) => each.id === id);
    expect(entry("route/GET /orders/{id}")).toMatchObject({
      outcomes: [
        { status: 404, when: 'req.params.id === "0"' },
        { status: 200, when: "otherwise" },
      ],
      callers: [{ name: "loadTotal", file: "web.js" }],
      findings: [0],
    });
    expect(entry("route/GET /visit")?.reach).toContainEqual({
      entry: "table/postgresql:Visit",
      relation: "writes",
      through: ["count"],
    });
    expect(data.cards.map(({ title }) => title)).toEqual([
      "The two sides of GET /orders/{id} disagree",
      "1 GET route can write to a table",
    ]);
    expect(data.graph.edges.map(({ from, to }) => `${from} ${to}`)).toEqual([
      "part/service/shop part/store/postgresql:Visit",
      "part/client/shop clients part/service/shop",
    ]);
    expect(JSON.stringify(data)).not.toContain(root);
  });

  it("writes a page in which the project's text is no markup", async () => {
    await suss(root, "map", "--dir", "sums", "-o", "out/page.html");
    expect(read("out/page.html").match(/<\/script>|<img/g)).toEqual(["</script>", "</script>"]);
  });

  it("links to a commit on GitHub, with no local path and no token", async () => {
    expect((await suss(root, "map", "--links", "github")).stderr).toContain("needs a git repository");
    const commands = [
      "init -q",
      "commit -q --allow-empty -m first",
      "remote add origin https://me:secret@github.com/acme/shop.git",
    ];
    for (const command of commands)
      execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@t.test", ...command.split(" ")], { cwd: root });
    await suss(root, "map", "--links", "github");
    expect(read(".suss/map.html")).toMatch(/https:\/\/github.com\/acme\/shop\/blob\/[0-9a-f]{40}\//);
    expect([root, "secret"].filter((text) => read(".suss/map.html").includes(text))).toEqual([]);
  });

  it("fails when no pack matches", async () => {
    expect(await suss(project({ "package.json": {}, "a.js": "" }), "map")).toMatchObject({ code: 1, stdout: "" });
  });
});
