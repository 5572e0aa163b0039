import path from "node:path";
import { describe, expect, it } from "vitest";
import { extracted } from "./shop.js";
import { project, type Ran, suss } from "./suss.js";

const root = extracted({
  "package.json": { name: "shop", dependencies: { express: "^5", "@prisma/client": "^6" } },
  "prisma/schema.prisma": `datasource db {
  provider = "postgresql"
  url = env("DATABASE_URL")
}
model Order {
  id String @id
  status String
  note String?
  @@map("orders")
}`,
  "api/app.ts": `import express from "express";
import { loadOrder, mark } from "./orders/index";
import { format } from "./money";
const app = express();
function requireKey(req, res, next) {
  if (req.headers.key !== process.env.API_KEY) return res.status(401).end();
  next();
}
app.get("/orders/:id", async function getOrder(req, res) {
  const order = await loadOrder(req.params.id);
  if (!order) return res.status(404).json({ error: "none" });
  res.json({ note: format(order.note) });
});
app.post("/orders/:id/cancel", requireKey, async function cancel(req, res) {
  await mark(req.params.id, "cancelled");
  res.status(204).end();
});
app.post("/orders/:id/ship", async function ship(req, res) {
  await mark(req.params.id, "shipped");
  res.status(204).end();
});`,
  "api/money.ts": "export function format(x) { return x; }",
  "api/orders/index.ts": 'export * from "./load";\nexport { setStatus as mark } from "./store";',
  "api/orders/load.ts": `import { findOrder } from "./store";
function format(id) { return id; }
export function loadOrder(id) {
  return findOrder(format(id));
}`,
  "api/orders/store.ts": `import { PrismaClient } from "@prisma/client";
const prisma = new PrismaClient();
export function findOrder(id) {
  return prisma.order.findUnique({ where: { id }, select: { note: true } });
}
export function setStatus(id, status) {
  return prisma.order.update({ where: { id }, data: { status }, select: { id: true } });
}`,
  "web/order.ts": `export async function show(key) {
  const response = await fetch(\`/orders/\${key}\`);
  return response.ok;
}
export const elsewhere = (key) => fetch(\`https://partner.example.com/orders/\${key}\`);`,
});

const text = (question: string, ...flags: string[]): Promise<Ran> =>
  suss(root, "ask", question, "--dir", "sums", ...flags);
const answer = async (question: string) => (await text(question, "--json")).json;
const column = async (question: string, key: string) =>
  (await answer(question)).items.map((item: Record<string, unknown>) => item[key]);

describe("suss ask", () => {
  it("lists a table's fields and a route's statuses", async () => {
    expect(await column("what can I project from orders", "name")).toEqual(["id", "status", "note"]);
    expect(await column("what does GET /orders/:id declare?", "name")).toEqual(["200", "404"]);
  });

  it("names each access once, in the function that holds it", async () => {
    expect(await answer("w<- postgresql:Order")).toMatchObject({
      shape: "writes",
      found: true,
      items: [
        { unit: "api/orders/store.ts::setStatus", file: "api/orders/store.ts", line: 7, via: "prisma.order.update" },
      ],
    });
    expect(await column("what reads orders.note", "unit")).toEqual(["api/orders/store.ts::findOrder"]);
    expect(await column("what reads API_KEY", "line")).toEqual([6]);
  });

  it("counts a service call as a call, a read and a write", async () => {
    for (const verb of ["calls", "reads", "writes"]) {
      expect(await column(`what ${verb} GET /orders/{id}`, "unit")).toEqual(["web/order.ts::show"]);
    }
  });

  it("keeps a request to another host apart from the route with its path", async () => {
    expect(await column("elsewhere ->", "boundary")).toEqual(["GET partner.example.com/orders/{key}"]);
  });

  it("lists direct callers, and the routes that a wrapper runs with", async () => {
    expect(await column("<- findOrder", "unit")).toEqual(["api/orders/load.ts::loadOrder"]);
    expect(await column("what calls requireKey", "provides")).toEqual(["POST /orders/{id}/cancel"]);
  });

  it("follows calls in both directions", async () => {
    const chain = ["api/app.ts::getOrder", "api/orders/load.ts::loadOrder", "api/orders/store.ts::findOrder"];
    expect((await answer("GET /orders/:id ->")).items).toMatchObject([
      { boundary: "postgresql:Order", relation: "reads", chain },
    ]);
    expect((await answer("what reaches findOrder")).items).toMatchObject([{ boundary: "GET /orders/{id}", chain }]);
    expect(await column("what reaches orders.status", "boundary")).toEqual([
      "POST /orders/{id}/cancel",
      "POST /orders/{id}/ship",
    ]);
  });

  it("lists what a file provides", async () => {
    expect(await column("what does api/app.ts provide", "boundary")).toHaveLength(3);
  });

  it("groups calls by the arguments that reach a boundary", async () => {
    const { items } = await answer("how is setStatus used");
    expect(items.filter(({ kind }: { kind: string }) => kind === "group")).toEqual([
      { kind: "group", group: 'setStatus(id varies, status = "cancelled")', count: 1 },
      { kind: "group", group: 'setStatus(id varies, status = "shipped")', count: 1 },
    ]);
  });

  it("explains a chain with its source, and fails when there is none", async () => {
    const { stdout } = await text("ship -> orders.status ?");
    expect(stdout).toContain(
      '1. ship calls mark, which is setStatus\n     api/app.ts:19  await mark(req.params.id, "shipped");',
    );
    expect(stdout).toContain("2. setStatus writes postgresql:Order");
    expect(await text("why does ship reach findOrder")).toMatchObject({ code: 1 });
  });

  it("explains how a name resolves", async () => {
    expect(await column("why does mark at api/app.ts:15 resolve to setStatus", "file")).toEqual([
      "api/app.ts",
      "api/orders/index.ts",
      "api/orders/store.ts",
    ]);
    expect(await column("why does loadOrder at app.ts:10 resolve to loadOrder", "reason")).toContain(
      'api/orders/index.ts passes on every export of "./load"',
    );
    expect(await answer("why does format at api/app.ts:12 resolve to api/orders/load.ts::format")).toMatchObject({
      found: false,
      headline: expect.stringContaining("resolves to api/money.ts::format, not to"),
    });
  });

  it("follows a name into a module of a package", async () => {
    const files = {
      "app/__init__.py": "",
      "app/crud.py": "def save(): pass",
      "app/main.py": "from app import crud\ncrud.save()",
    };
    const { json } = await text(
      "why does crud.save at main.py:2 resolve to save",
      "--project",
      project(files),
      "--json",
    );
    expect(json.items).toMatchObject([
      { file: "app/main.py", line: 1 },
      { file: "app/crud.py", line: 1 },
    ]);
  });

  it("follows a message to its receiver, and leaves out the platform's variables", async () => {
    const deployed = path.resolve(import.meta.dirname, "../../test/cases/deploys/sam-queue-field-never-sent");
    const about = async (question: string) =>
      (await suss(deployed, "ask", question, "--json", "--no-cache")).json.items;
    expect(await about("POST /orders -> src/receipt/index.ts ?")).toMatchObject([{ via: "bus:aws_sqs OrdersQueue" }]);
    expect(await about("what does runtime-config declare")).toMatchObject([{ name: "ORDERS_QUEUE_URL" }]);
  });

  it("suggests the nearest subject, and refuses an ambiguous one", async () => {
    expect(await answer("what reads ordrs")).toMatchObject({
      found: false,
      candidates: expect.arrayContaining(["postgresql:Order"]),
    });
    expect(await answer("what calls format")).toMatchObject({
      found: false,
      candidates: ["api/money.ts::format", "api/orders/load.ts::format"],
    });
  });

  it("exits with 0 on an empty answer and 1 on an unknown form", async () => {
    expect(await text("what calls POST /orders/:id/ship")).toMatchObject({ code: 0 });
    expect(await text("what invokes orders")).toMatchObject({ code: 0 });
    const unknown = await text("is it good", "--json");
    expect([unknown.code, unknown.json.answer]).toEqual([1, null]);
    expect((await suss(root, "ask")).stdout).toContain("what reaches T");
  });
});
