import { mkdtempSync, rmSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { afterAll, beforeAll } from "vitest";
import { type Files, suss, write } from "./suss.js";

export const API = `import express from "express";
const app = express();
app.get("/orders/:id", function getOrder(req, res) {
  if (req.params.id === "0") return res.status(404).json({ error: "none" });
  res.json({ total: 1 });
});
app.post("/orders", function addOrder(req, res) {
  res.status(201).json({ id: 1 });
});
app.get("/health", function health(req, res) {
  res.json({ ok: true });
});
`;

export const WEB = `export async function loadTotal(id) {
  const response = await fetch(\`/orders/\${id}\`);
  const order = await response.json();
  return order.total;
}
export async function order() {
  const response = await fetch("/orders", { method: "POST" });
  const made = await response.json();
  return made.id;
}
`;

/** One unhandled 404, one pair that agrees, and one route that nothing calls. */
export const SHOP = { "package.json": { name: "shop", dependencies: { express: "^5" } }, "api.js": API, "web.js": WEB };

/** The shop's API, where POST /orders may also answer 409. */
export const API_WITH_CONFLICT = API.replace(
  "  res.status(201)",
  '  if (req.headers.again) return res.status(409).json({ error: "twice" });\n  res.status(201)',
);

/** A project that the tests of one file share and never change, with its summaries in `sums`. */
export function extracted(files: Files): string {
  const root = mkdtempSync(path.join(os.tmpdir(), "suss-test-"));
  beforeAll(async () => {
    write(root, files);
    const { code, stderr } = await suss(root, "extract", "--out-dir", "sums");
    if (code !== 0) throw new Error(stderr);
  });
  afterAll(() => rmSync(root, { recursive: true, force: true }));
  return root;
}
