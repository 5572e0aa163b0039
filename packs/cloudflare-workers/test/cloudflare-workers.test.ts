import { readFixture } from "@suss/testing";
import { expect, it } from "vitest";
import { interactionLines } from "../../../test/support/interactions.js";
import hono from "../../hono/src/index.js";
import node from "../../node/src/index.js";
import pack from "../src/index.js";

const CONFIG = `name = "w"
main = "index.ts"
kv_namespaces = [{ binding = "LINKS" }]
queues = { producers = [{ binding = "OUT", queue = "jobs" }], consumers = [{ queue = "jobs" }] }`;

const read = async (source: string) =>
  interactionLines(
    await readFixture({ packs: [pack, hono, node], files: { "wrangler.toml": CONFIG, "index.ts": source } }),
  );

it("reads the bindings that each handler uses", async () => {
  const source = `export default {
    fetch(request, env) { env.LINKS.get("a"); env.OTHER.get("a"); request.LINKS.put("a"); env.OUT.send({ id: 1 }) },
    queue(batch) { for (const message of batch.messages) use(message.body.id) },
  };`;
  expect(await read(source)).toEqual([
    "LINKS",
    "read cloudflare-kv:LINKS",
    "OTHER",
    "OUT",
    "message-send bus:cloudflare-queues {OUT}",
    "message-receive bus:cloudflare-queues jobs",
  ]);
});

it("reads them through a framework's context", async () => {
  const source =
    'import { Hono } from "hono"; export default new Hono().put("/", (c) => c.json(c.env.LINKS.put("a", c.env.TTL ?? 1)));';
  expect(await read(source)).toEqual(["LINKS", "TTL?", "write cloudflare-kv:LINKS"]);
});
